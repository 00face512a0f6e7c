--- The page's style: fields and figures as a meeting would say them.
local format = require "gamecalc.format"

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
  return FIELDS[field] or (field:gsub("[_.]", " "))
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
---@param digits? integer in place of those
---@return string
function words.number(number, digits)
  if math.abs(number) >= 1000 and not digits then
    return words.exact(number % 1 == 0 and number or math.floor(number + 0.5))
  end
  return separated(format.number(number, digits or 4))
end

--- A share from 0 to 1. Only never and always are shown as 0% and 100%.
---@param share number
---@param digits? integer in place of tenths
---@return string
function words.percent(share, digits)
  local tenths = math.floor(share * 1000 + 0.5)
  if digits and share < 1 - 1e-12 and share > 1e-12 then
    return format.number(share * 100, digits) .. "%"
  elseif tenths == 0 and share > 0 then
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
  local bound = error_bound or 0
  return words.percent(chance)
    .. (bound >= 0.0005 and " give or take " .. words.percent(bound) or "")
end

---@param seconds number
---@param digits? integer
---@return string
function words.time(seconds, digits)
  return words.number(seconds, digits or 6) .. " s"
end

---@param field string
---@param value any
---@param digits? integer
---@return string
function words.value(field, value, digits)
  if type(value) == "boolean" then
    return value and "yes" or "no"
  elseif field:find "_chance$" then
    return words.percent(value, digits)
  elseif field == "died_at" then
    return words.time(value, digits)
  elseif (field == "health_left" or field == "lowest_health") and value <= 0 then
    return "none"
  end
  return words.number(value, digits)
end

---@param sentence string
---@return string
function words.capital(sentence)
  return (sentence:gsub("^%l", string.upper))
end

return words
