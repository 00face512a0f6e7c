-- Scenarios at the edges of what a page has to draw, and the name of one parameter.
local Random = require "spec.support.random"
local scenario = require "gamecalc.scenario"

local suite = scenario.suite "Edges <b>& 가장자리</b>"
local long_name = ("아주 긴 이름 "):rep(8) .. "</text>"
local health = suite:param(long_name, 30, { min = 1, max = 60 })
local time = suite:param("time", 7, { min = 2, max = 12 })
suite:expect("huge", suite:param("huge", 1e15, { min = 1e15, max = 1e15 + 9 }), { max = 1e15 + 4 })
suite:expect("tiny", suite:param("tiny", -0.002, { min = -0.005, max = 0.005 }), { max = 0 })
suite:param("fixed", 5)

local function fight(name, maximum, attacks, expect)
  suite:fight(name, { bandage = { 5, 1, 5 }, health = maximum, attacks = attacks, expect = expect })
end
local function rolled(damage, chance)
  return { { from = 1, every = 3, to = 60, damage = damage, chance = chance } }
end

fight("no attack", health, {}, { survived = true })
fight("one attack", health, { { 0, 10 } }, { health_left = { min = 5, max = 25 } })
fight("an attack at 10^9", health, { { 2, 20 }, { 1e9, 5 } }, { lowest_health = { min = 1 } })
fight("a moving attack", 100, { { 1, 30 }, { time, 10 }, { 13, 10 } }, { health_left = 70 })
fight("<script>alert(1)</script>", 9e15, { { 1e15, 9e15 } }, { died_at = { min = 1 } })
fight(
  ("unbroken"):rep(12),
  50000,
  { { from = 1, every = 7, to = 35000, damage = 20 } },
  { survived = true }
)
fight("rolled", 200, rolled({ min = 5, max = 25 }, 0.8), { survival_chance = { min = 0.1 } })
suite:song("5,000 notes", { notes = Random(1):notes(5000), expect = { score = { min = 1e6 } } })
suite:song("no notes", { notes = {}, expect = { score = 0 } })
suite:song("a flawless player", {
  chart = { 6, 7, 8 },
  player = { perfect = 1 },
  target_percent = 100,
  expect = { mean_score = 44000, target_chance = 1 },
})

return { suite, long_name }
