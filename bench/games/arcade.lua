-- A rhythm game: grade points, a combo cap and a rank for each of four players, who do worse on hard
-- notes and miss in bursts. Each chance of a rank is wished to be near what hidden rules give.
local draws = require "bench.games.draws"
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"

-- Each: the rank, accuracy, its fall with each level, and the chance of starting and of prolonging
-- a burst of errors.
local PLAYERS = {
  { "C", 0.55, 0.05, 0.05, 0.7 },
  { "B", 0.75, 0.04, 0.03, 0.65 },
  { "A", 0.92, 0.02, 0.015, 0.6 },
  { "S", 0.995, 0.005, 0.005, 0.55 },
}

local function player_of(row)
  return function(level, previous)
    local erring = row[4] * (1 + 0.3 * (level - 6))
    if previous == "miss" or previous == "bad" then
      erring = row[5]
    end
    local perfect = (1 - erring) * (row[2] - row[3] * (level - 6))
    local near = 1 - erring - perfect
    return {
      miss = 0.7 * erring,
      bad = 0.3 * erring,
      cool = 0.25 * near,
      great = 0.75 * near,
      perfect = perfect,
    }
  end
end

return function(songs, seed)
  local draw, suite, charts = draws(seed), scenario.suite "arcade", {}
  local hidden = { great = 50 * draw(10, 16), cool = 50 * draw(5, 9), combo_cap = draw(8, 16) }
  local points = { min = 250, max = 950, step = 50 }
  local rules =
    { great = suite:param("great", 600, points), cool = suite:param("cool", 400, points) }
  rules.combo_cap = suite:param("combo_cap", 30, { min = 1, max = 50 })
  suite:expect("a great beats a cool", rules.great - rules.cool, { min = 50 })
  for song = 1, songs do
    charts[song] = {}
    for note = 1, draw(80, 900) do
      charts[song][note] = 7 + song % 3 + draw(-1, 1)
    end
  end
  for _, row in ipairs(PLAYERS) do
    local player, percent, rank = player_of(row), nil, nil
    for song, chart in ipairs(charts) do
      local odds = gamecalc.song_odds(chart, player, { rules = hidden })
      percent = percent or math.floor(100 * odds.mean / odds.perfect_score)
      rank = rank or suite:param(row[1], math.min(percent + draw(3, 9), 99), { min = 1, max = 99 })
      local chance = odds:chance(math.ceil(odds.perfect_score * percent / 100))
      suite:song(("rank %s on song %d"):format(row[1], song), {
        chart = chart,
        player = player,
        rules = rules,
        target_percent = rank,
        expect = {
          target_chance = { min = math.max(chance - 0.15, 0), max = math.min(chance + 0.15, 1) },
        },
      })
    end
  end
  return suite
end
