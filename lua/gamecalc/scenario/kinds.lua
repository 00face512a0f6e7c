--- The four kinds of scenario: what each takes and expects, and how the C module plays it.
local format = require "gamecalc.text.format"
local gamecalc = require "gamecalc"

local kinds = {}

--- The longest log that is made to explain or to draw a scenario.
local LOG_MAX = 1000000

--- A `fight`, `fight_odds` or `song` result, or a song's odds. Empty if the input is invalid.
---@class gamecalc.Outcome
---@field survived? boolean
---@field health_left? integer
---@field lowest_health? integer
---@field died_at? integer
---@field required_health? integer
---@field survival_chance? number
---@field error_bound? number
---@field score? integer
---@field perfect_score? integer
---@field best_streak? integer
---@field counts? table<gamecalc.Grade, integer>
---@field mean_score? number
---@field stddev? number
---@field target? integer
---@field target_chance? number

---@class gamecalc.Kind
---@field name string
---@field keys string[] of its definition
---@field fields string[] that it may expect
---@field outcome fun(inputs: table): gamecalc.Outcome?, string? or why the input is invalid
---@field log? fun(inputs: table): table[]?

local function timeline_of(inputs)
  return inputs.timeline or gamecalc.timeline(inputs.attacks)
end

local FIGHT_KEYS = { "bandage", "health", "attacks", "expect" }

---@type gamecalc.Kind
kinds.fight = {
  name = "fight",
  keys = FIGHT_KEYS,
  fields = { "survived", "health_left", "lowest_health", "died_at", "required_health" },
  outcome = function(inputs)
    return gamecalc.fight(inputs.bandage, inputs.health, timeline_of(inputs))
  end,
  log = function(inputs)
    local timeline = timeline_of(inputs)
    return #timeline <= LOG_MAX and gamecalc.fight_log(inputs.bandage, inputs.health, timeline)
      or nil
  end,
}

---@type gamecalc.Kind
kinds.fight_odds = {
  name = "fight_odds",
  keys = FIGHT_KEYS,
  fields = { "survival_chance" },
  outcome = function(inputs)
    return gamecalc.fight_odds(inputs.bandage, inputs.health, timeline_of(inputs))
  end,
}

---@type gamecalc.Kind
kinds.song = {
  name = "song",
  keys = { "notes", "rules", "expect" },
  fields = { "score" },
  outcome = function(inputs)
    return gamecalc.song(inputs.notes, inputs.rules)
  end,
  log = function(inputs)
    return #inputs.notes <= LOG_MAX and gamecalc.song_log(inputs.notes, inputs.rules) or nil
  end,
}

--- The least score that is at least `percent` of `score`. Percents count to four decimal places.
---@param score number
---@param percent number 0 to 100
---@return integer
function kinds.share(score, percent)
  local millionths, rest = math.floor(percent * 1e4 + 0.5), score % 1e6
  return math.floor((score - rest) / 1e6 * millionths) + math.ceil(rest * millionths / 1e6)
end

--- Runs are drawn only where something sampled is wanted.
---@param inputs table
---@param sampled? any
---@return gamecalc.Odds
function kinds.odds(inputs, sampled)
  local options = { rules = inputs.rules, runs = inputs.runs, seed = inputs.seed }
  if options.runs == nil and not sampled then
    options.runs = 1
  end
  return gamecalc.song_odds(inputs.chart, inputs.player, options)
end

---@type gamecalc.Kind
kinds.song_odds = {
  name = "song_odds",
  keys = { "chart", "player", "rules", "target", "target_percent", "runs", "seed", "expect" },
  fields = { "mean_score", "target_chance" },
  outcome = function(inputs)
    local target = inputs.target ---@type any
    local percent = tonumber(inputs.target_percent)
    if inputs.target_percent ~= nil and not (percent and percent >= 0 and percent <= 100) then
      return nil,
        "target_percent: 0 to 100 expected, got " .. format.describe(inputs.target_percent)
    end
    local odds = kinds.odds(inputs, target or percent)
    if percent then
      target = kinds.share(odds.perfect_score, percent)
    end
    return {
      mean_score = odds.mean,
      stddev = odds.stddev,
      perfect_score = odds.perfect_score,
      target = target and math.floor(target),
      target_chance = target and odds:chance(target),
      error_bound = target and odds.error_bound,
    }
  end,
}

return kinds
