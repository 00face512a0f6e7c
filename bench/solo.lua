-- Jobs with no like-for-like peer: long odds, reports, and busted.
local build = require "bench.games.build"
local gamecalc = require "gamecalc"
local realm = require "bench.games.realm"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local timing = require "bench.timing"
local tune = require "gamecalc.tune"

local jobs = {}

local function add(name, measure)
  jobs[#jobs + 1] = { name = name, measure = measure }
end

local function timed(call, ...)
  local start = os.clock()
  local result = call(...)
  return timing.show(os.clock() - start), result
end

for _, row in ipairs { { 600, 950000 }, { 3600, 5690000 } } do
  add(("fight_odds, %d hits of 0 to 4000"):format(row[1]), function()
    local hits = gamecalc.timeline {
      { from = 1, every = 1, to = row[1], damage = { min = 0, max = 4000 }, chance = 0.8 },
    }
    local time, odds = timed(gamecalc.fight_odds, { 5, 100, 500 }, row[2], hits)
    return ("%s; %.4f give or take %.4f"):format(time, odds.survival_chance, odds.error_bound)
  end)
end

add("solve, arcade's 50 caps", function()
  local suite = require "bench.games.arcade"(40, 1)
  local values = tune.fit(suite).values
  return timed(tune.solve, suite, "combo_cap")
    .. "; after a fit, "
    .. timed(tune.solve, suite, "combo_cap", { values = values })
end)

add("solve, 10000 fights of 1800 hits", function()
  local suite = scenario.suite "long"
  local heal = suite:param("heal", 1, { min = 0, max = 99 })
  for i = 1, 10000 do
    local attacks = { { from = i, every = 3, to = i + 5399, damage = 50 } }
    suite:fight(
      "fight " .. i,
      { bandage = { 5, heal, 5 }, health = 20000, attacks = attacks, expect = { survived = true } }
    )
  end
  local time = timed(tune.solve, suite, "heal")
  return ("%s; %.0f MB in all"):format(time, collectgarbage "count" / 1024)
end)

add("html, realm with its repair", function()
  local time, page = timed(report.html, build(realm { classes = 6, bosses = 12, seed = 1 }))
  return ("%s; %.2f MB"):format(time, #page / 1e6)
end)
for _, size in ipairs { 100, 1000 } do
  add(("html, %d parameters and fights"):format(size), function()
    local suite = scenario.suite "wide"
    for i = 1, size do
      local health = suite:param("health " .. i, 500, { min = 1, max = 999 })
      local attacks = { { from = 1, every = 3, to = 90, damage = 10 } }
      suite:fight(
        "fight " .. i,
        { bandage = { 5, 1, 5 }, health = health, attacks = attacks, expect = { survived = true } }
      )
    end
    return (timed(report.html, suite))
  end)
end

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
