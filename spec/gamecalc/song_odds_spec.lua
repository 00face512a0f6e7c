local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local model = require "spec.support.model"
local Random = require "spec.support.random"

local casual = { perfect = 0.6, great = 0.2, cool = 0.1, bad = 0.06, miss = 0.04 }

-- Every possible score, with its chance.
local function enumerate(chart, player, rules)
  local chances, notes = {}, {}
  local function play(index, chance)
    if index > #chart then
      local score = model.score(notes, rules)
      chances[score] = (chances[score] or 0) + chance
      return
    end
    local previous = index > 1 and notes[index - 1][2] or nil
    for grade, share in pairs(type(player) == "table" and player or player(chart[index], previous)) do
      notes[index] = { chart[index], grade }
      play(index + 1, chance * share)
    end
  end
  play(1, 1)
  return chances
end

local function chart_of(random, count)
  local chart = {}
  for i = 1, count do
    chart[i] = random:int(6, 11)
  end
  return chart
end

-- Worse on hard notes, and each grade makes itself likelier.
local function bursty(usual)
  return function(level, previous)
    local chances, total = {}, 0
    for grade, share in pairs(usual) do
      chances[grade] = share
        * (grade == previous and 3 or 1)
        / (grade == "perfect" and level - 5 or 1)
      total = total + chances[grade]
    end
    for grade, share in pairs(chances) do
      chances[grade] = share / total
    end
    return chances
  end
end

describe("a function player", function()
  it("is sampled as enumeration has it", function()
    local chart, player = { 6, 11, 7, 9, 6 }, bursty(casual)
    for _, rules in ipairs { { combo_cap = 2 }, { min_level = 0, max_level = 2 ^ 40, miss = 1 } } do
      chart[2] = rules.max_level and 2 ^ 31 or chart[2]
      local odds, chances =
        gamecalc.song_odds(chart, player, { rules = rules }), enumerate(chart, player, rules)
      for _, p in ipairs { 0.1, 0.3, 0.5, 0.7, 0.9 } do
        local target, exact = odds:quantile(p), 0
        for score, chance in pairs(chances) do
          exact = exact + (score >= target and chance or 0)
        end
        assert.near(exact, odds:chance(target), odds.error_bound)
      end
    end
  end)

  it("is asked once for each pair that the chart can meet", function()
    local asked = {}
    gamecalc.song_odds({ 6, 7, 7, 7, 6 }, function(level, previous)
      asked[#asked + 1] = level .. " " .. tostring(previous)
      return level == 6 and { perfect = 1 } or { perfect = 0.5, miss = 0.499 }
    end)
    assert.same({ "6 nil", "7 perfect", "7 miss", "6 miss", "6 perfect" }, asked)
  end)

  it("is named with its arguments when its answer is wrong", function()
    local problem = helpers.error_of(gamecalc.song_odds, { 6, 7 }, function(level)
      return { miss = level == 6 and 1 or 0.9 }
    end)
    helpers.contains(problem, 'player(7, "miss"): probabilities must sum to 1, got 0.9')
  end)
end)

describe("song_odds", function()
  it("scales figures that a dashboard has rounded", function()
    for _, rounded in ipairs { 0.333, 0.3336667 } do
      local odds = gamecalc.song_odds({ 6 }, { perfect = rounded, great = rounded, miss = rounded })
      assert.near(3200, odds.mean, 1e-9)
    end
  end)

  it("gives the mean and deviation that enumeration does, capped or not", function()
    local random = Random(6)
    for round = 1, 120 do
      local p, long = random:int(0, 10) / 10, round % 2 == 0
      local player = long and { perfect = p, cool = 1 - p } or casual
      player = round % 3 == 0 and bursty(player) or player
      local chart = chart_of(random, random:int(0, long and 10 or 4))
      local rules = { combo_cap = random:pick { 1, 2, 3, 4, 7, 99 }, miss = random:int(0, 2000) }
      local mean, variance, chances = 0, 0, enumerate(chart, player, rules)
      for score, chance in pairs(chances) do
        mean = mean + score * chance
      end
      for score, chance in pairs(chances) do
        variance = variance + (score - mean) ^ 2 * chance
      end
      local odds = gamecalc.song_odds(chart, player, { rules = rules, runs = 1 })
      assert.near(mean, odds.mean, 1e-7)
      assert.near(math.sqrt(variance), odds.stddev, 1e-7)
      assert.equal(next(enumerate(chart, { perfect = 1 }, rules)), odds.perfect_score)
    end
  end)

  it("gives a player with one grade one score, in narrow lanes and wide", function()
    local chart = chart_of(Random(7), 3000)
    for grade in pairs(casual) do
      for _, rules in ipairs { {}, { combo_cap = 50, miss = 7 }, { perfect = 1e6, bad = 2 ^ 33 } } do
        local notes = {}
        for i, level in ipairs(chart) do
          notes[i] = { level, grade }
        end
        local score = model.score(notes, rules)
        local odds = gamecalc.song_odds(chart, { [grade] = 1 }, { rules = rules, runs = 40 })
        assert.same(
          { score, 0, score, score },
          { odds.mean, odds.stddev, odds:quantile(0), odds:quantile(1) }
        )
        assert.same({ 1, 0 }, { odds:chance(score), odds:chance(score + 0.5) })
      end
    end
  end)

  it("keeps its error bound at least 95% of the time", function()
    local chart, rules = { 6, 9, 7, 11 }, { combo_cap = 3 }
    local chances, scores, at_least = enumerate(chart, casual, rules), {}, {}
    for score in pairs(chances) do
      scores[#scores + 1] = score
    end
    table.sort(scores)
    for i = #scores, 1, -1 do
      at_least[i] = chances[scores[i]] + (at_least[i + 1] or 0)
    end
    local broken = 0
    for seed = 1, 400 do
      local odds, worst =
        gamecalc.song_odds(chart, casual, { rules = rules, runs = 2000, seed = seed }), 0
      for i, score in ipairs(scores) do
        worst = math.max(worst, math.abs(odds:chance(score) - at_least[i]))
      end
      broken = broken + (worst > odds.error_bound and 1 or 0)
    end
    assert.is_true(broken <= 20)
    assert.near(
      math.sqrt(math.log(40) / 40000),
      gamecalc.song_odds(chart, casual).error_bound,
      1e-15
    )
  end)

  it("gives a chance of 0 or 1 only to what never or always happens", function()
    local odds = gamecalc.song_odds(chart_of(Random(8), 400), { perfect = 0.5, great = 0.5 })
    local rare, common = odds:chance(odds.perfect_score), odds:chance(odds:quantile(0))
    assert.is_true(rare > 0 and common < 1)
    assert.same({ 0, 1 }, { odds:chance(odds.perfect_score + 1), odds:chance(400 * 6 * 600) })
  end)

  it("ranks quantiles by nearest rank", function()
    local odds = gamecalc.song_odds(chart_of(Random(8), 400), casual, { runs = 100 })
    for rank = 1, 100 do
      assert.near((101 - rank) / 100, odds:chance(odds:quantile(rank / 100)), 1e-15)
      assert.equal(odds:quantile(rank / 100), odds:quantile((rank - 0.9) / 100))
    end
    helpers.is_integer(odds:quantile(0.5))
  end)

  it("draws the same whatever the rules", function()
    local chart, scale = chart_of(Random(9), 50), 2 ^ 24
    local rules =
      { bad = 200 * scale, cool = 400 * scale, great = 600 * scale, perfect = 1000 * scale }
    local plain, scaled =
      gamecalc.song_odds(chart, casual), gamecalc.song_odds(chart, casual, { rules = rules })
    for p = 0, 1, 0.125 do
      assert.equal(plain:quantile(p) * scale, scaled:quantile(p))
    end
  end)

  -- From a separate big-integer implementation of SplitMix64 and xoshiro128+.
  it("draws the same on every processor and Lua", function()
    local chart = chart_of(Random(10), 60)
    local function figures(options)
      local odds = gamecalc.song_odds(chart, casual, options)
      return { odds:quantile(0), odds:quantile(0.5), odds:quantile(1) }
    end
    assert.same({ 380600, 781600, 2769600 }, figures())
    assert.same({ 497600, 766000, 1563600 }, figures { seed = 2, runs = 77 })
  end)

  it("refuses", function()
    local function refuses(argument, problem, ...)
      local expected = ("bad argument #%d to 'song_odds' (%s)"):format(argument, problem)
      helpers.refuses(expected, gamecalc.song_odds, ...)
    end
    local levels =
      "chart[2]: 6 to 11 expected, got 12; the rules min_level and max_level set that range"
    local long = "chart: %d notes are past a limit: notes times runs is at most 34359738368, "
      .. "and notes times combo_cap at most 2147483648"
    refuses(1, levels, { 6, 12 }, casual)
    refuses(1, long:format(2049), chart_of(Random(1), 2049), casual, { runs = 2 ^ 24 })
    refuses(
      1,
      long:format(65537),
      chart_of(Random(1), 65537),
      casual,
      { rules = { combo_cap = 2 ^ 15 } }
    )
    refuses(2, "player: probabilities must sum to 1, got 0.95", {}, { perfect = 0.9, miss = 0.05 })
    refuses(2, "player.perfect: probability from 0 to 1 expected, got 90", {}, { perfect = 90 })
    refuses(
      2,
      'player: unknown key "good"; the keys are miss, bad, cool, great, perfect',
      {},
      { good = 1 }
    )
    refuses(
      3,
      'options: unknown key "run"; the keys are rules, runs, seed',
      {},
      casual,
      { run = 1 }
    )
    refuses(3, "options.runs: 1 or more expected, got 0", {}, casual, { runs = 0 })
    local runs = "options.runs: 16777217 is more than the limit of 16777216"
    refuses(3, runs, {}, casual, { runs = 2 ^ 24 + 1 })
    local large = "result of 'song_odds' too large (the best score is past 2^53-1)"
    helpers.refuses(large, gamecalc.song_odds, { 6 }, casual, { rules = { bad = helpers.MAX } })

    local odds = gamecalc.song_odds({}, casual)
    local p = "bad argument #1 to 'quantile' (p: probability from 0 to 1 expected, got 50)"
    helpers.refuses(p, odds.quantile, odds, 50)
    local score = "bad argument #1 to 'chance' (score: number from 0 to 2^53-1 expected, got -1)"
    helpers.refuses(score, odds.chance, odds, -1)
  end)
end)
