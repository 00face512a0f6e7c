-- Three classes against four bosses whose swings vary by a second, and who slam now and then. Health
-- and damage are `unit` times the usual.
local draws = require "bench.games.draws"
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"

local function attacks_of(boss, swing, unit)
  local slam = { min = 40 * unit, max = 60 * unit }
  return {
    {
      from = { min = 2, max = 4 },
      every = { min = 3, max = 4 + boss % 2 },
      to = 95,
      damage = swing,
    },
    { from = 15, every = { min = 14, max = 18 }, to = 95, damage = slam, chance = 0.8 },
  }
end

return function(seed, unit)
  local draw, suite, hidden, tuned = draws(seed), scenario.suite "brawl", {}, {}
  local function add(name, value)
    hidden[name] = value * unit
    tuned[name] =
      suite:param(name, math.floor(value * draw(85, 115) / 100) * unit, { within_percent = 50 })
  end
  add("bonus", 20)
  for class = 1, 3 do
    add("health " .. class, draw(760, 800))
  end
  for boss = 1, 4 do
    add("swing " .. boss, boss % 2 == 1 and 38 or 30)
  end
  for class = 1, 3 do
    for boss = 1, 4 do
      local function fight(n)
        local attacks = attacks_of(boss, n["swing " .. boss], unit)
        return { 3, 2 * unit, n.bonus }, n["health " .. class], attacks
      end
      local chance = gamecalc.fight_odds(fight(hidden)).survival_chance
      local bandage, health, attacks = fight(tuned)
      suite:fight(("class %d, boss %d"):format(class, boss), {
        bandage = bandage,
        health = health,
        attacks = attacks,
        expect = {
          survival_chance = { min = math.max(chance - 0.1, 0), max = math.min(chance + 0.1, 1) },
        },
      })
    end
  end
  return suite
end
