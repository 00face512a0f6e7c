local games = require "spec.support.games"
local helpers = require "spec.support.helpers"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function moving_to(target, reader, text)
  local script = reader
    .. " suite:params(K, { n = { min = -2000, max = 2000, step = 0.25 } }) suite:expect('it', K.n, %s)"
  return games.of((script:gsub("%%s%)$", target .. ")")), { ["data"] = text })
end

local LUA = "K = dofile 'data'"
local function sheet(separator, number)
  return ([[
    local rows = {}
    for line in io.lines "data" do
      local id, cell = line:match "^(.-)%s(.-)\r?$"
      rows[id] = %s
    end
    K = { n = rows["45"] }]]):format(separator, number or "tonumber(cell)")
end

describe("a fit's files differ in the numbers alone", function()
  -- stylua: ignore
  for _, row in ipairs {
    { LUA, "return { m = 45, n = 45 } -- 45", 50, "return { m = 45, n = 50 } -- 45" },
    { LUA, "\239\187\191local n = 45\r\nreturn { n = n }\r\n", 50, "\239\187\191local n = 50\r\nreturn { n = n }\r\n" },
    { LUA, "return { n = 200 * 2 }", 390, "return { n = 390 }" },
    { LUA, "return { n = 2.0 }", 3, "return { n = 3.0 }" },
    { LUA, "return { n = 0xfa }", 255, "return { n = 0xff }" },
    { LUA, "local function f() return-4 end return { n = f() }", 6, "local function f() return 6 end return { n = f() }" },
    { LUA, "local id = ('%d'):format(7) return { n = ({ ['7'] = 7 })[id] }", 8,
      "local id = ('%d'):format(7) return { n = ({ ['7'] = 8 })[id] }" },
    { sheet(",", "tonumber((cell:gsub('\"', ''):gsub(',', '.')))"), '44,"1,5"\n45,2\n', 2.5, '44,"1,5"\n45,2.5\n' },
    { sheet(",", "tonumber(cell, 10)"), "45,2", 7, "45,7" },
    { sheet ",", "id,n\r\n44,45\r\n45,45\r\n", 46.5, "id,n\r\n44,45\r\n45,46.5\r\n" },
    { sheet "\t", "\239\187\191id\tn\n45\t -3 ", 7, "\239\187\191id\tn\n45\t 7 " },
    { sheet(";", "tonumber((cell:gsub(',', '.')))"), "44;1,5\n45;1,50\n", 2.25, "44;1,5\n45;2,25\n" },
    { sheet(";", "tonumber((cell:gsub(',', '.')))"), "44;1,5\n45;2\n", 2.5, "44;1,5\n45;2,5\n" },
    { sheet(";", "tonumber((cell:gsub(',', '')))"), "45;1,200\n", 1350, "45;1350\n" },
    { sheet("=", "(loadstring or load)('return ' .. cell)()"):gsub("loadstring or ", ""), "45=4 * 10\n", 44, "45=44\n" },
    { "local _, n = io.open('data'):read('*n', '*n') K = { n = n }", "12\n 12.50 12", -1.5, "12\n -1.50 12" },
    { "K = load(io.open('data'):read '*a')()", "return { 3, n = 3 }", 4, "return { 3, n = 4 }" },
    { "K = { n = tonumber(io.open('data'):read('*a'):match '\"n2\": ([^,}]+)') }", '{"\\u0031": 1e1, "n2": 1e1}', 12.5,
      '{"\\u0031": 1e1, "n2": 12.5}' },
  } do
    it(("%q"):format(row[2]), function()
      local game = moving_to(row[3], row[1], row[2])
      local fit = tune.fit(games.load(game))
      assert.same({ data = row[4] }, fit.files)
      assert.is_true(games.passes(games.saved(game, fit)))
    end)
  end

  it("and a negative number keeps its place in a sum or a power", function()
    local script = "require 'game' for _, name in ipairs { 'A', 'B' } do suite:constant('game.lua', name, { min = -9, max = 9 }) end "
      .. "suite:expect('a', A, 13) suite:expect('b', B, -27)"
    local game = games.of(script, { ["game.lua"] = "local n, m = 10, 3 A = n-1 B = 2^m" })
    assert.same(
      { ["game.lua"] = "local n, m = 10, 3 A = n-(-3) B = (-3)^m" },
      tune.fit(games.load(game)).files
    )
  end)

  it("and a suite:param goes into the script, if it has a literal of its own", function()
    local game = games.of [[
      local shared = 5
      local own, other = suite:param("own", 5, { min = 0, max = 9 }), suite:param("other", shared, { min = 0, max = 9 })
      suite:expect("own", own, 7) suite:expect("other", other + shared, { min = 10 })
    ]]
    local suite = games.load(game)
    assert.same(
      { ["script.lua"] = (game["script.lua"]:gsub('"own", 5', '"own", 7')) },
      tune.fit(suite).files
    )
    local fit = tune.fit(suite, { values = { other = 6 } })
    assert.same({ name = "other", before = 5, after = 6 }, fit.changes[1])
    helpers.refuses(
      'save: "other" has no literal of its own in the script; change it by hand, or keep it still',
      tune.save,
      fit
    )
  end)

  it("and report.lua gives them too, without running the source against the host", function()
    local source =
      "OwnConfig = OwnConfig or {} OwnConfig.n = 4 OwnConfig.twice = OwnConfig.n * 2 return OwnConfig"
    local fit = tune.fit(games.load(moving_to(9, LUA, source)))
    assert.equal(source:gsub("4", "9"), report.lua(fit, source))
    assert.is_nil(rawget(_G, "OwnConfig"))
  end)
end)

describe("tune.save", function()
  local function in_folder(use)
    local game = games.of(
      [[
      suite:params({ a = dofile(FOLDER .. "/a.lua"), b = dofile(FOLDER .. "/b/b.lua") }, { ["*.n"] = { min = 0, max = 9 } })
      suite:expect("a", dofile(FOLDER .. "/real.lua").n, 5) suite:expect("b", dofile(FOLDER .. "/b/b.lua").n, 6)
    ]],
      { ["real.lua"] = "return { n = 1 }", ["b/b.lua"] = "return { n = 2 }" }
    )
    helpers.with_files(game, function(folder)
      local function shell(command)
        return (helpers.shell(("cd '%s' && %s"):format(folder, command)))
      end
      shell "ln -s real.lua a.lua && chmod 640 real.lua && chmod 755 b/b.lua"
      use(
        tune.fit(scenario.load(folder .. "/script.lua", { globals = { FOLDER = folder } })),
        shell
      )
    end)
  end
  local STATE = "cat real.lua b/b.lua; stat -c ' %a' real.lua b/b.lua; find . -type f | wc -l"

  it("writes every file, through links and with its permissions", function()
    in_folder(function(fit, shell)
      tune.save(fit)
      assert.equal("return { n = 5 }return { n = 6 } 640\n 755\n3\n", shell(STATE))
    end)
  end)

  it("writes none if one has changed since the load", function()
    in_folder(function(fit, shell)
      shell "printf ' ' >> b/b.lua"
      helpers.contains(helpers.error_of(tune.save, fit), "b/b.lua has changed since the load")
      assert.equal("return { n = 1 }return { n = 2 }  640\n 755\n3\n", shell(STATE))
    end)
  end)

  for _, step in ipairs { "stage", "replace" } do
    it("leaves all as it was if the second cannot " .. step, function()
      local native = require "gamecalc.native"
      local original, failed = native[step], false
      finally(function()
        native[step] = original
      end)
      native[step] = function(path, ...)
        if path:find "b%.lua" and not failed then
          failed = true
          return nil, "No space left on device"
        end
        return original(path, ...)
      end
      in_folder(function(fit, shell)
        helpers.contains(
          helpers.error_of(tune.save, fit),
          "b/b.lua: No space left on device; no file has changed"
        )
        assert.equal("return { n = 1 }return { n = 2 } 640\n 755\n3\n", shell(STATE))
      end)
    end)
  end

  it("refuses a computed number, and says what it comes from", function()
    local fit = tune.fit(
      games.load(moving_to(9, LUA, "local base = 34\nreturn { n = math.floor(base * 1.75) }"))
    )
    helpers.refuses(
      'save: "n" is computed from 34 at data:1, 1.75 at data:2; tune one with suite:constant, or keep it still',
      tune.save,
      fit
    )
  end)

  it("refuses a fit with no values", function()
    local fit = tune.fit(games.load(moving_to(9000, LUA, "return { n = 1 }")))
    helpers.refuses(
      "save: the fit has no values, as its status is impossible; print it to see why",
      tune.save,
      fit
    )
  end)
end)
