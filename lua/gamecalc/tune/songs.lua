--- Judging a song over a box. Every score, sampled or not, rises with each level and each rule.
local check = require "gamecalc.check"
local expect = require "gamecalc.scenario.expect"
local gamecalc = require "gamecalc"
local interval = require "gamecalc.tune.interval"
local kinds = require "gamecalc.scenario.kinds"
local memo = require "gamecalc.tune.memo"
local pairs = require "gamecalc.pairs"
local template = require "gamecalc.scenario.template"

local songs = {}

local MAX, both = check.WHOLE_MAX, interval.both

--- Like a span, for a whole table of inputs. It also tells whether any two ends differ.
local function table_span(inputs)
  local spans = {}
  for key, input in pairs(type(inputs) == "table" and inputs or {}) do
    spans[key] = interval.span(input, key == "combo_cap" and 1 or 0)
  end
  return function(lows, highs)
    local low, high, wide = {}, {}, false
    local valid = true ---@type boolean?
    for key, span in pairs(spans) do
      local one_valid
      low[key], high[key], one_valid = span(lows, highs)
      valid, wide = both(valid, one_valid), wide or low[key] < high[key]
    end
    return low, high, valid, wide
  end
end

--- Whether the C module takes these levels. A limit of nil is its default.
local function admits(chart, min_level, max_level)
  local rules =
    { bad = 0, cool = 0, great = 0, perfect = 0, min_level = min_level, max_level = max_level }
  return check.attempt(gamecalc.song_odds, chart, { miss = 1 }, { rules = rules, runs = 1 }) ~= nil
end

--- Plays the lowest and the highest corner, with the limits on levels judged apart.
local function corners(chart, rules, play, bytes)
  local chart_span, rules_span = table_span(chart), table_span(rules)
  return memo(template.new { chart, rules }, function(lows, highs)
    local easy, hard, chart_valid, chart_wide = chart_span(lows, highs)
    local low, high, rules_valid, rules_wide = rules_span(lows, highs)
    local ever = admits(easy, 0, high.max_level) and admits(hard, low.min_level, MAX)
    local always = admits(easy, high.min_level, low.max_level)
      and admits(hard, high.min_level, low.max_level)

    low.min_level, low.max_level, high.min_level, high.max_level = 0, MAX, 0, MAX
    local worst, reason = check.attempt(play, easy, low)
    local best = worst
    if chart_wide or rules_wide then
      best = check.attempt(play, hard, high)
    end
    -- A score that is too large at the lowest corner is so everywhere. Not so the work of a cap.
    ever = ever and not (reason or ""):find("2^53", 1, true)
    local valid =
      both(both(chart_valid, rules_valid), ever and (always and worst and best and true or nil))
    return { worst = worst, best = best, valid = valid }, bytes
  end)
end

---@param case gamecalc.Case
---@return gamecalc.Judge
function songs.song(case)
  local chart, notes = {}, {}
  for i, note in ipairs(type(case.inputs.notes) == "table" and case.inputs.notes or {}) do
    chart[i], notes[i] = template.field(note, 1, "level"), { 0, template.field(note, 2, "grade") }
  end
  local songs_over = corners(chart, case.inputs.rules, function(levels, rules)
    for i, note in ipairs(notes) do
      note[1] = levels[i]
    end
    return gamecalc.song(notes, rules)
  end, 1000)

  return function(lows, highs)
    local song = songs_over(lows, highs)
    local verdict = song.worst and expect.judge(case.expectations, song.worst, song.best or {})
    return both(song.valid, verdict), song.valid and song.best.score - song.worst.score or nil
  end
end

---@param case gamecalc.Case
---@return gamecalc.Judge
function songs.song_odds(case)
  local inputs = case.inputs
  local sampled, percent = inputs.expect.target_chance, inputs.target_percent
  local target_span = interval.span(percent or inputs.target or 0, 0, percent and 100)
  local odds_over = corners(inputs.chart, inputs.rules, function(chart, rules)
    return kinds.odds({
      chart = chart,
      player = inputs.player,
      rules = rules,
      runs = inputs.runs,
      seed = inputs.seed,
    }, sampled)
  end, sampled and 2 ^ 16 or 1000)

  local function outcome(odds, target, perfect_score)
    target = percent and kinds.share(perfect_score, target) or target
    return { mean_score = odds.mean, target_chance = odds:chance(target) }
  end

  return function(lows, highs)
    local odds, nearest, furthest, valid = odds_over(lows, highs), target_span(lows, highs)
    valid = both(valid, odds.valid)
    if not odds.worst then
      return both(valid, nil)
    end
    local worst = outcome(odds.worst, furthest, odds.best and odds.best.perfect_score or MAX)
    local best = odds.best and outcome(odds.best, nearest, odds.worst.perfect_score)
      or { target_chance = 1 }
    return both(valid, expect.judge(case.expectations, worst, best))
  end
end

return songs
