-- Jobs with no like-for-like peer: searches that brute force cannot finish, reports, and busted.
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local timing = require "bench.timing"
local tune = require "gamecalc.tune"
local windows = require("bench.suites").windows

local jobs = {}

local function add(name, measure)
  jobs[#jobs + 1] = { name = name, measure = measure }
end

-- Seeds apart from those that the specs use.
local function add_fit(name, shape, fights, contradiction)
  add("fit, " .. name, function()
    local times, statuses, shown = {}, {}, {}
    for seed = 101, 105 do
      local suite, start = windows(shape, fights, seed, contradiction), os.clock()
      local fit = tune.fit(suite, { seconds = 10 })
      assert(not fit.values or suite:run(fit.values).passed)
      times[#times + 1], statuses[fit.status] = os.clock() - start, (statuses[fit.status] or 0) + 1
    end
    for _, status in ipairs { "fitted", "impossible", "timeout" } do
      shown[#shown + 1] = statuses[status] and statuses[status] .. " " .. status
    end
    table.sort(times)
    return ("%s to %s; %s"):format(
      timing.show(times[1]),
      timing.show(times[5]),
      table.concat(shown, ", ")
    )
  end)
end
add_fit("5 parameters, 20 fights", "one_class", 20)
add_fit("10 parameters in 3 classes, 120 fights", "three_classes", 120)
add_fit("10 parameters, all coupled, 120 fights", "five_bosses", 120)
add_fit("10 parameters, two fights clash", "three_classes", 120, "clash")
add_fit("5 parameters, one window is far off", "one_class", 20, "far")

local function add_growth(name, prepare)
  add(name .. ", 100 and 1000 scenarios", function()
    local small, large =
      timing.best(prepare(windows("one_class", 100, 1)), prepare(windows("one_class", 1000, 1)))
    return ("%s and %s, %.1fx"):format(
      timing.show(small.seconds),
      timing.show(large.seconds),
      large.seconds / small.seconds
    )
  end)
end
for _, name in ipairs { "text", "csv", "html" } do
  add_growth(name, function(suite)
    local value = name == "html" and suite or suite:run()
    return function()
      return report[name](value)
    end
  end)
end
add_growth("compare", function(suite)
  return function()
    return tune.compare(suite, { heal = 50 })
  end
end)

local function add_call(name, calls, prepare)
  add(name, function()
    local call = prepare()
    local best = timing.best(function()
      for i = 1, calls do
        call(i)
      end
    end)
    return timing.show(best.seconds / calls)
  end)
end
for _, method in ipairs { "quantile", "chance" } do
  add_call("odds:" .. method, 10000, function()
    local odds = require("gamecalc").song_odds({ 6, 7, 8 }, { perfect = 0.5, great = 0.5 })
    return function(i)
      return odds[method](odds, method == "chance" and 4 * i or i / 10000)
    end
  end)
end
add_call("scenario.load, the example game", 1, function()
  return function()
    return scenario.load "examples/game_scenario.lua"
  end
end)
add_call("report.lua, 5 parameters", 100, function()
  local fit = tune.fit(windows("one_class", 20, 1))
  return function()
    return report.lua(fit)
  end
end)

add("html, the example game", function()
  local suite = scenario.load "examples/game_scenario.lua"
  return timing.show(timing.best(function()
    return report.html(suite, { x = "classes.tank.base", y = "classes.tank.per_level" })
  end).seconds)
end)

add("busted, 1000 scenarios", function()
  local function seconds(lua, tests)
    local command = 'TESTS=%s %s "$(command -v busted)" -o TAP bench/thousand.lua'
    local output = assert(io.popen(command:format(tests, lua))):read "a"
    assert(output:find "\nok 1000 " and not output:find "not ok", output)
    return tonumber(output:match "CPU (%S+)")
  end
  local ours = seconds("lua5.4", "scenarios")
  local plain, compiled =
    seconds("lua5.4", "plain"), seconds("LUA_PATH=';;' LUA_CPATH=';;' luajit", "plain")
  return ("%s; %.2fx plain tests on Lua 5.4, %.2fx on LuaJIT"):format(
    timing.show(ours),
    plain / ours,
    compiled / ours
  )
end)

return jobs
