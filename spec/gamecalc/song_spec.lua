local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local model = require "spec.support.model"
local Random = require "spec.support.random"

local MAX = helpers.MAX

describe("score", function()
  -- The rules of Baekjoon problem 30794, then their variants.
  local cases = {
    { 0, 6, "miss" },
    { 1200, 6, "bad" },
    { 4400, 11, "cool" },
    { 4800, 8, "great", 0 },
    { 4800, 8, "great", 9 },
    { 7000, 7, "perfect" },
    { 7000, 7, "perfect", 1 },
    { 21000, 7, "perfect", 3 },
    { 21000, "7", "PerFECT", 3.0 },
    { 14000, 7, "perfect", 3, { combo_cap = 2 } },
    { 7000, 7, "perfect", 3, { combo_cap = 1 } },
    { 60, 12, "miss", 1, { miss = 5, max_level = 12 } },
    { 0, 0, "great", 1, { min_level = 0 } },
    { MAX, 1, "perfect", MAX, { perfect = 1, min_level = 1 } },
  }
  for i, case in ipairs(cases) do
    it("answers case " .. i, function()
      assert.equal(case[1], gamecalc.score(helpers.unpack(case, 2)))
      helpers.is_integer(gamecalc.score(helpers.unpack(case, 2)))
    end)
  end

  it("takes nil for the combo and the rules", function()
    assert.equal(7000, gamecalc.score(7, "perfect", nil, nil))
  end)

  it("raises past 2^53-1", function()
    local message = "result of 'score' too large (score is past 2^53-1)"
    helpers.refuses(message, gamecalc.score, 8, "perfect", 2 ^ 50, { perfect = 1 })
    helpers.refuses(message, gamecalc.score, 8, "perfect", 2 ^ 31, { perfect = 2 ^ 30 })
  end)
end)

describe("song and song_log", function()
  it("agree with the model", function()
    local random = Random(3)
    for _ = 1, 300 do
      local notes = random:notes(random:int(0, 25))
      local rules = random:pick { {}, { combo_cap = random:int(1, 4), miss = 3, perfect = 900 } }
      local counts = { miss = 0, bad = 0, cool = 0, great = 0, perfect = 0 }
      local played, flawless, log, combo, best = {}, {}, {}, 0, 0
      for i, note in ipairs(notes) do
        played[i], flawless[i] = note, { note[1], "perfect" }
        counts[note[2]] = counts[note[2]] + 1
        combo = note[2] == "perfect" and combo + 1 or 0
        best = math.max(best, combo)
        local total = model.score(played, rules)
        local points = total - (i > 1 and log[i - 1].total or 0)
        log[i] = { level = note[1], grade = note[2], combo = combo, points = points, total = total }
      end
      assert.same(log, gamecalc.song_log(notes, rules))
      assert.same({
        score = model.score(notes, rules),
        perfect_score = model.score(flawless, rules),
        best_streak = best,
        counts = counts,
      }, gamecalc.song(notes, rules))
    end
  end)

  it("read named notes, and leave a chart's other fields alone", function()
    local notes = { { level = 6, grade = "Perfect", lane = 2 }, { 7, "perfect" } }
    assert.equal(20000, gamecalc.song(notes).score)
  end)

  it("raise for a field past 2^53-1", function()
    local notes, rules = { { 8, "bad" }, { 8, "bad" } }, { bad = 2 ^ 49 }
    local message = "result of '%s' too large (%s is past 2^53-1)"
    helpers.refuses(message:format("song", "score"), gamecalc.song, notes, rules)
    helpers.refuses(message:format("song_log", "total"), gamecalc.song_log, notes, rules)
    helpers.refuses(
      message:format("song", "perfect_score"),
      gamecalc.song,
      notes,
      { perfect = MAX }
    )
  end)
end)
