--- Figures and outcomes in the words of a meeting, each in one form.
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.text.format"

local words = {}

local FIELDS = {
  survived = "survives",
  health_left = "health left",
  lowest_health = "lowest health",
  died_at = "time of death",
  required_health = "health needed",
  survival_chance = "chance to survive",
  score = "score",
  perfect_score = "perfect score",
  best_streak = "best streak",
  mean_score = "mean score",
  stddev = "spread of scores",
  target = "target",
  target_chance = "chance of the target",
  value = "value",
}

---@param field string
---@return string
function words.field(field)
  return FIELDS[field]
end

local function separated(text)
  local sign, digits, rest = text:match "^(%-?)(%d+)(.*)$"
  if not digits or #digits < 4 then
    return text
  end
  return sign .. digits:reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "") .. rest
end

--- A parameter's value, with every digit.
---@param number number
---@return string
function words.exact(number)
  return separated(format.number(number))
end

--- Any other figure, to about four digits if it is not whole.
---@param number number
---@return string
function words.number(number)
  if math.abs(number) >= 1000 then
    return words.exact(number % 1 == 0 and number or math.floor(number + 0.5))
  end
  return format.number(number, 4)
end

--- A share from 0 to 1. Only never and always are shown as 0% and 100%.
---@param share number
---@return string
function words.percent(share)
  local tenths = math.floor(share * 1000 + 0.5)
  if tenths == 0 and share > 0 then
    return "under 0.1%"
  elseif tenths == 1000 and share < 1 then
    return "over 99.9%"
  end
  return format.number(tenths / 10) .. "%"
end

---@param chance number
---@param error_bound? number
---@return string
function words.chance(chance, error_bound)
  local error_shown = (error_bound or 0) >= 0.0005 and " ± " .. words.percent(error_bound or 0)
    or ""
  return words.percent(chance) .. error_shown
end

---@param field string
---@return fun(number: number): string
local function form_of(field)
  if field:find "_chance$" then
    return words.percent
  elseif field == "died_at" then
    return function(seconds)
      return words.exact(seconds) .. " s"
    end
  end
  return words.number
end

--- What a field of an outcome came to.
---@param field string
---@param value any
---@param error_bound? number
---@return string
function words.value(field, value, error_bound)
  if type(value) == "boolean" then
    return value and "yes" or "no"
  elseif value == nil then
    return field == "died_at" and "survives" or "none"
  elseif field:find "_chance$" then
    return words.chance(value, error_bound)
  elseif field == "value" and (error_bound or 0) > 0 then
    return words.number(value) .. " ± " .. format.number(error_bound or 0, 2)
  end
  return form_of(field)(value)
end

--- What was expected of a field, and what it came to.
---@param view gamecalc.View
---@param wanted gamecalc.Expectation
---@param outcome gamecalc.Outcome
---@return string expected
---@return string got
function words.figures(view, wanted, outcome)
  local field = wanted.field
  local min, max = failures.value(view, wanted.min), failures.value(view, wanted.max)
  local expected = wanted.truth ~= nil and words.value(field, wanted.truth)
    or format.range(min, max, form_of(field))
  if field == "health_left" or field == "lowest_health" then
    return wanted.exact and max <= 0 and "dies" or expected,
      outcome.survived and words.number(outcome[field]) or "dies"
  end
  return expected, words.value(field, outcome[field], outcome.error_bound)
end

--- "dies at 60 s to the enrage, 36 health short (has 350, needs 386)".
---@param outcome gamecalc.Outcome
---@param health integer
---@param attack? string
---@return string
function words.death(outcome, health, attack)
  return ("dies at %s s%s, %s health short (has %s, needs %s)"):format(
    words.exact(outcome.died_at),
    attack and " to " .. format.attack(attack) or "",
    words.exact(outcome.required_health - health),
    words.exact(health),
    words.exact(outcome.required_health)
  )
end

---@param sentence string
---@return string
function words.sentence(sentence)
  return sentence:gsub("^%l", string.upper) .. "."
end

return words
