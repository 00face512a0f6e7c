local Random = require "spec.support.random"
local helpers = require "spec.support.helpers"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function load_table(source)
  return assert(helpers.load((source:gsub("^\239\187\191", ""))))()
end

-- A fit that moves each path to its value.
local function fit_to(source, targets)
  local suite, ranges = scenario.suite "suite", {}
  for path in pairs(targets) do
    ranges[path] = { min = -5000, max = 5000, step = 0.25 }
  end
  local balance = suite:params(load_table(source), ranges)
  for path, target in pairs(targets) do
    local formula = balance
    for key in path:gmatch "[^.]+" do
      formula = formula[tonumber(key) or key]
    end
    suite:expect(path, formula, target)
  end
  return tune.fit(suite)
end

local LITERALS = {
  "7",
  "7",
  "7.0",
  "0x7",
  "0X1f",
  "7e0",
  "0.7E+1",
  ".5",
  "5.",
  "1.50",
  "-7",
  "- 7",
  "0",
  "-0.25",
  "1e3",
}
local NOISE = { " ", "\n", "\t", " -- 7, x = 7\n", " --[[ 7 ]] ", " --[==[ ]] 7\n]==] " }
local OTHERS = {
  '"7 \\" = 7"',
  "'\\\\'",
  "[[ = 7 ]]",
  "[=[ ]] 7 ]=]",
  "3 + 4",
  "7 * 1",
  "(function() return 7 end)()",
  "({ [7] = 1 })[7]",
}

-- The text between the literals that will change, and those literals' targets by path.
local function draw_file(random)
  local pieces, literals, targets = { "" }, {}, {}
  local function write(text)
    pieces[#pieces] = pieces[#pieces] .. random:pick(NOISE) .. text
  end
  write "local n = 0 for i = 1, 7 do n = n + i end return {"
  for group = 1, random:int(1, 3) do
    write(("g%d = {"):format(group))
    local listed = 0
    for field = 1, random:int(1, 6) do
      local form, key = random:int(1, 3), "f" .. field
      listed = listed + (form == 1 and 1 or 0)
      write(form == 1 and "" or form == 2 and key .. " =" or ('["%s"] ='):format(key))
      if random:int(1, 2) == 1 then
        write ""
        literals[#pieces], pieces[#pieces + 1] = random:pick(LITERALS), ""
        targets[("g%d.%s"):format(group, form == 1 and listed or key)] =
          random:pick { 9, 40, 2.25, -3, -8.5, 255 }
      else
        write(random:pick(random:pick { LITERALS, OTHERS }))
      end
      write(random:pick { ",", ";" })
    end
    write "},"
  end
  write "}\n"
  for i, piece in ipairs(random:int(1, 2) == 1 and pieces or {}) do
    pieces[i] = (i == 1 and "\239\187\191" or "") .. piece:gsub("\n", "\r\n")
  end
  return pieces, literals, targets
end

describe("report.lua with a source", function()
  it("rewrites the changed literals, and not a byte more", function()
    for seed = 1, 300 do
      local pieces, literals, targets = draw_file(Random(seed))
      local source = ""
      for i, piece in ipairs(pieces) do
        source = source .. piece .. (literals[i] or "")
      end
      local result = report.lua(fit_to(source, targets), source)
      local place, loaded = 1, load_table(result)
      for i, piece in ipairs(pieces) do
        assert.equal(piece, result:sub(place, place + #piece - 1))
        place = literals[i] and result:match("^%-? ?[%w.]+()", place + #piece) or place + #piece
      end
      assert.equal(#result + 1, place)
      for path, target in pairs(targets) do
        local group, key = path:match "(.*)%.(.*)"
        assert.equal(target, loaded[group][tonumber(key) or key])
      end
    end
  end)

  it("keeps a number's style", function()
    local source = "local t = { hex = 0xfa, price = 1.50, rate = 2.0 }\nt.late = -4\nreturn t"
    local fit = fit_to(source, { hex = 255, price = 2.5, rate = 3, late = 6 })
    assert.equal(
      "local t = { hex = 0xff, price = 2.50, rate = 3.0 }\nt.late = 6\nreturn t",
      report.lua(fit, source)
    )
  end)

  for source, problem in pairs {
    ["local n = 2 return { a = n * 50 }"] = "is not a literal of its own",
    ["local base = 100 return { a = base, b = base }"] = "is not a literal of its own",
    ["local t = { a = 100 } t.b = t.a * 2 return t"] = "is not a literal of its own in this source, as other numbers follow from it",
    ["return { a = math.max(100, 1) + 0, b = 100 }"] = "",
  } do
    it("names a number that it cannot rewrite in " .. source, function()
      helpers.contains(
        helpers.error_of(report.lua, fit_to(source, { a = -7 }), source),
        'lua: "a" ' .. problem
      )
    end)
  end

  it("refuses a source that has changed since, or that is no Lua", function()
    local fit = fit_to("return { a = 1 }", { a = 2 })
    helpers.contains(
      helpers.error_of(report.lua, fit, "return { a = 5 }"),
      '"a" is 1 in the script, but 5 in this source'
    )
    helpers.contains(helpers.error_of(report.lua, fit, "data/balance.lua"), "pass the file's text")
  end)
end)
