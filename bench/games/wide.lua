-- So many parameters, each in a few duels. Odd units are heroes, and even ones their foes.
local draws = require "bench.games.draws"
local scenario = require "gamecalc.scenario"

local floor = scenario.math.floor

return function(count, seed)
  local draw, suite, units, half = draws(seed), scenario.suite "wide", {}, math.floor(count / 2)
  for i = 1, count do
    units[i] = suite:param("unit " .. i, 100, { min = 10, max = 400 })
  end
  for duel = 1, count do
    local hero, bite, attacks =
      units[2 * (duel % half) + 1], floor(units[2 * draw(1, half)] / 10), {}
    for hit = 1, 10 do
      attacks[hit] = { 3 * hit, bite + draw(0, 5) }
    end
    suite:fight("duel " .. duel, {
      bandage = { 2, 1, 1 },
      health = floor(hero * 10 / 11),
      attacks = attacks,
      expect = { survived = true },
    })
  end
  return suite
end
