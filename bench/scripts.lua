-- Loading, fitting and saving a game's own files.
local scenario = require "gamecalc.scenario"
local timing = require "bench.timing"
local tune = require "gamecalc.tune"

local jobs = {}

local function add(name, measure)
  jobs[#jobs + 1] = { name = name, measure = measure }
end

local function from_ashvale(path)
  local file = io.open("bench/games/ashvale/" .. path)
  return file and file:read "a"
end

local function least_time(call, ...)
  local arguments = { ... }
  return timing.best(function()
    return call(table.unpack(arguments))
  end).seconds
end

add("ashvale: load, fit and save", function()
  local folder = assert(io.popen "mktemp -d"):read "l"
  local code = [[
    local tune = require "gamecalc.tune"
    local fit = tune.fit(require("gamecalc.scenario").load "ashvale_scenario.lua")
    tune.save(fit)
    print(os.clock(), #fit.changes)
    assert(require("gamecalc.scenario").load("ashvale_scenario.lua"):run().passed)]]
  local command = "cp -R bench/games/ashvale/. %s && cd %s && lua5.4 -e '%s' && rm -r %s"
  local pipe = assert(io.popen(command:format(folder, folder, code, folder)))
  local seconds, changes = pipe:read("n", "n")
  assert(pipe:close())
  return ("%s; %d changes"):format(timing.show(seconds), changes)
end)

for _, rounds in ipairs { 1, 20, 80 } do
  add(("load, ashvale with %d scenarios"):format(50 * rounds), function()
    local options = { read = from_ashvale, globals = { ROUNDS = rounds } }
    return timing.show(least_time(scenario.load, "ashvale_scenario.lua", options))
  end)
end

-- Half of it is tables of numbers, and half is functions.
local function source_of(megabytes)
  local parts, size = { "Items, Rules = {}, {}\n" }, 0
  local row = "Items[%d] = { name = 'item %d', price = %d, weight = 2.5, tags = { 'rare', 'sharp' } }\n"
    .. "Rules[%d] = function(o, n) if o.hp < n then o.hp = math.max(o.list[n], 1) end end\n"
  while size < megabytes * 1e6 do
    parts[#parts + 1] = row:format(#parts, #parts, #parts % 700, #parts)
    size = size + #parts[#parts]
  end
  return table.concat(parts)
end

for _, megabytes in ipairs { 1, 4 } do
  add(("load, ashvale and %d MB more"):format(megabytes), function()
    local main = source_of(megabytes) .. from_ashvale "main.lua"
    local function read(path)
      return path == "main.lua" and main or from_ashvale(path)
    end
    return timing.show(least_time(scenario.load, "ashvale_scenario.lua", { read = read }))
  end)
end

for _, count in ipairs { 1000, 4000 } do
  add(("load and fit.files, %d changes"):format(count), function()
    local rows = {}
    for i = 1, count do
      rows[i] = ("add(%d, { hp = %d })"):format(i, i)
    end
    local files = {
      ["units.lua"] = table.concat(rows, "\n"),
      ["script.lua"] = [[
        local suite, units = require("gamecalc.scenario").suite "units", {}
        function add(id, unit) units[("unit %d"):format(id)] = unit end
        dofile "units.lua"
        suite:params(units, { ["*.hp"] = { min = 0, max = 9999 } })
        for name, unit in pairs(units) do suite:expect(name, unit.hp, { min = 5000 }) end
        return suite]],
    }
    local function read(path)
      return files[path]
    end
    return timing.show(least_time(function()
      return assert(tune.fit(scenario.load("script.lua", { read = read })).files["units.lua"])
    end))
  end)
end

add("fit, stopped at 0.1 s in a 1 ms call", function()
  local suite = scenario.suite "slow"
  local function slow(x)
    local start = os.clock()
    repeat
    until os.clock() - start > 1e-3
    return x % 97
  end
  suite:expect("it", scenario.call(slow, suite:param("x", 1, { min = 0, max = 1e6 })), -1)
  return timing.show(least_time(tune.fit, suite, { seconds = 0.1 }))
end)

return jobs
