local Random = require "spec.support.random"
local from_replays = require("gamecalc.player").from_replays
local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local model = require "spec.support.model"

-- A player with a hidden mood: once rattled, they stay so for a few notes.
local function simulate(random, chart)
  local notes, rattled = {}, false
  for i, level in ipairs(chart) do
    rattled = random:int(1, 1000) <= (rattled and 650 or 8 * (level - 5))
    local grade = random:int(1, 100) <= 99 - 2 * (level - 6) and "perfect" or "great"
    notes[i] = { level, rattled and random:pick { "miss", "miss", "bad" } or grade }
  end
  return notes
end

local function chart_of(random, min, max)
  local chart = {}
  for i = 1, 200 do
    chart[i] = random:int(min, max)
  end
  return chart
end

describe("from_replays", function()
  it("predicts a bursty player's mean on unseen easy and hard charts within 5%", function()
    local random, replays = Random(2), {}
    for i = 1, 400 do
      replays[i] = simulate(random, chart_of(random, 6, 11))
    end
    local player, rules = from_replays(replays), { combo_cap = 50 }
    for _, chart in ipairs { chart_of(random, 6, 7), chart_of(random, 10, 11) } do
      local mean = 0
      for _ = 1, 1000 do
        mean = mean + model.score(simulate(random, chart), rules) / 1000
      end
      assert.near(
        mean,
        gamecalc.song_odds(chart, player, { rules = rules, runs = 1 }).mean,
        0.05 * mean
      )
    end
  end)

  it("leans on the level's figures where notes are few, and then on the nearest level's", function()
    local player = from_replays { { { 6, "Perfect" }, { level = 6, grade = "great" } } }
    assert.same({ miss = 0, bad = 0, cool = 0, great = 0.5, perfect = 0.5 }, player(6, "miss"))
    assert.is_true(player(6, "perfect").great > 0.5 and player(6, "perfect").great < 0.7)
    assert.same(player(6, nil), player(11, nil))
  end)

  it("names a replay that is wrong", function()
    assert.matches(
      "replays%[2%]: .*notes%[1%]%.grade",
      helpers.error_of(from_replays, { {}, { { 6, "good" } } })
    )
    helpers.refuses("replays: at least one note expected, got none", from_replays, { {} })
  end)
end)
