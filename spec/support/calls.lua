-- A small use of every public function. Each returns its whole result as text, so that hosts can be
-- compared with each other, and a call that met a fault with one that did not.
local gamecalc = require "gamecalc"
local pairs = require "gamecalc.pairs"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function show(value)
  if type(value) ~= "table" then
    return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
  local fields = {}
  for key, child in pairs(value) do
    fields[#fields + 1] = show(key) .. "=" .. show(child)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, " ") .. "}"
end

local function drain(iterator)
  local rows = {}
  for a, b, c, d, e in iterator do
    rows[#rows + 1] = { a, b, c, d, e }
  end
  return rows
end

local spec, notes =
  { 5, 1, 5 }, { { 6, "perfect" }, { level = 7, grade = "PERFECT" }, { 8, "great" } }
local attacks =
  { { 2, 10 }, { time = 9, damage = 15 }, setmetatable({}, { __index = { 10, 5 } }), { 11, 5 } }
local player = { perfect = 0.8, great = 0.15, miss = 0.05 }

local function rolled(unit)
  local damage = { min = 3 * unit, max = 17 * unit }
  return gamecalc.timeline { { from = 1, every = 3, to = 19, damage = damage, chance = 0.7 } }
end

local function varied(unit)
  return {
    { from = 2, every = { min = 3, max = 7 }, to = 30, damage = 9 * unit, name = "jab" },
    { time = { min = 9, max = 14 }, damage = { min = unit, max = 9 * unit }, chance = 0.5 },
  }
end

-- A tick, a call, a relation, odds and a player, in a suite with no fit unless `reach` is high.
local function mixed(reach)
  local built = scenario.suite("mixed", { tick = 0.5 })
  local power, cast =
    built:param("power", 1, { min = 0.5, max = reach, step = 0.5 }),
    built:param("cast", 1, { min = 1, max = 2 })
  local definition = {
    bandage = { cast_time = cast, heal_per_tick = 1, bonus = scenario.call(math.abs, cast) },
    health = scenario.math.floor(9 * power),
    attacks = { { from = cast / 2, every = 2, to = 5, damage = 9, name = "bite" } },
  }
  built:expect("lives", built:fight("fixed", definition).lowest_health, { min = 1 })
  definition.attacks[1].chance, definition.expect = 0.5, { survival_chance = { min = 0.3 } }
  built:fight("rolled", definition)
  built:song("sung", {
    chart = { 6, 7 },
    player = player,
    target = 9 * cast,
    runs = 99,
    expect = { target_chance = { min = 0.5 } },
  })
  return built
end

local SOURCE = "return { health = 24, heal = 1 }"

local function suite()
  local built = scenario.suite "붕대"
  local balance = built:params(
    { health = 24, heal = 1 },
    { health = { min = 23, max = 27 }, heal = { min = 0, max = 1 } }
  )
  built:fight("boss", {
    bandage = { 5, balance.heal, 5 },
    health = balance.health,
    attacks = attacks,
    expect = { survived = true },
  })
  return built
end

-- stylua: ignore
local uses = {
  { "score", function() return gamecalc.score(7, "perfect", 2 ^ 40, { perfect = 999 }) end },
  { "bandage", function() return gamecalc.bandage(spec, 30, attacks) end },
  { "timeline", function() return #gamecalc.timeline(attacks, rolled(1), attacks) end },
  { "fight", function() return gamecalc.fight(spec, 25, attacks) end },
  { "fight_log", function() return gamecalc.fight_log(spec, 30, attacks) end },
  { "fight_seconds", function() return drain(gamecalc.fight_seconds(spec, 30, attacks)) end },
  { "fight_odds", function() return gamecalc.fight_odds(spec, 40, rolled(1)) end },
  { "coarse fight_odds", function() return gamecalc.fight_odds(spec, 4e7, rolled(999983)) end },
  { "varied fight_odds", function() return gamecalc.fight_odds(spec, 40, varied(1)) end },
  { "sampled varied fight_odds", function() return gamecalc.fight_odds(spec, 4e8, varied(1e7)) end },
  { "song", function() return gamecalc.song(notes, { combo_cap = 1 }) end },
  { "song_log", function() return gamecalc.song_log(notes) end },
  { "song_odds", function()
    local odds = gamecalc.song_odds({ 6, 7, 8, 9, 10, 11, 6, 7 }, player, { rules = { combo_cap = 3 }, runs = 999 })
    return { odds.mean, odds.stddev, odds.error_bound, odds:quantile(0.3), odds:chance(123456) }
  end },
  { "sweep", function()
    local grid = gamecalc.sweep {
      cast_time = { min = 1, max = 9 }, heal_per_second = { min = 0, max = 9 }, bonus = { min = 0, max = 9 },
      health = { min = 25, max = 26 }, attacks = attacks,
    }
    return { #grid, grid:count { min = 1 }, grid:get(5, 1, 5, 26), (grid:rows { min = 1 }()) }
  end },
  { "refusal", function()
    local _, message = pcall(gamecalc.bandage, spec, 30, { { time = 1, damage = 7.5 } })
    return assert(message:match "got 7.5", message)
  end },
  { "run", function() return (report.text(suite():run()):gsub("[^\n]*calls.lua[^\n]*", "")) end },
  { "solve", function() return tune.solve(suite(), "health") end },
  { "fit", function() return report.lua(tune.fit(suite())) end },
  { "rewrite", function() return report.lua(tune.fit(suite()), SOURCE) end },
  { "mixed fit", function() return tune.fit(mixed(3)) end },
  { "choices", function()
    return report.text(tune.fit(suite(), { fewest = true, minimize = "health", alternatives = 2 }))
  end },
  { "two suites", function() return report.text(tune.compare(suite(), mixed(3))) end },
  { "conflict", function() return report.text(tune.fit(mixed(1))) end },
  { "function player", function()
    local learnt = require("gamecalc.player").from_replays { notes }
    return gamecalc.song_odds({ 6, 7, 8 }, learnt, { runs = 99 }):quantile(0.5)
  end },
  { "map", function() return tune.map(suite(), "health", "heal") end },
  { "compare", function() return report.csv(tune.compare(suite(), { health = 27 })) end },
  { "html", function() return report.html(suite()) end },
}

local calls = {}
for i, use in ipairs(uses) do
  calls[i] = {
    name = use[1],
    call = function()
      return show(use[2]())
    end,
  }
end
return calls
