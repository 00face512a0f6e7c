--- Expectations. Each field of an outcome is measured as one number, so that one test serves for a
--- single outcome and for all that lie between two.
local check = require "gamecalc.check"
local expression = require "gamecalc.scenario.expression"
local format = require "gamecalc.text.format"

local expect = {}

local HUGE, TOLERANCE, FLOAT_ROUNDING = math.huge, 1e-9, 1e-13

---@class gamecalc.Expectation
---@field field string
---@field min number
---@field max number
---@field wanted string in words

--- The largest value of each field that need not be whole.
local FRACTIONAL = { survival_chance = 1, target_chance = 1, mean_score = HUGE }

--- What the dead show in the fields where a range is met only by the living.
local CORPSE = { health_left = -1, lowest_health = 0 }

local function read_number(field, value, place)
  if expression.is(value) then
    check.raise(
      "%s: an expectation is the intent, so it cannot be a parameter; write a number",
      place
    )
  end
  return FRACTIONAL[field] and check.number(value, place, FRACTIONAL[field])
    or check.whole(value, place)
end

---@param field string
---@param value any a value or a range
---@param place string
---@return gamecalc.Expectation
function expect.read(field, value, place)
  local function read(number, where)
    return read_number(field, number, where)
  end
  local min, max, wanted
  if field == "survived" then
    if type(value) ~= "boolean" then
      check.refuse(place, "true or false", value)
    end
    min, max, wanted = value and 1 or 0, value and 1 or 0, tostring(value)
  elseif type(value) == "table" and not expression.is(value) then
    min, max = check.range(value, place, read, true)
    wanted = format.range(min, max)
    min, max = math.max(min or 0, CORPSE[field] and 1 or 0), max or check.WHOLE_MAX
  else
    min = CORPSE[field] and tonumber(value) == CORPSE[field] and CORPSE[field] or read(value, place)
    max, wanted = min, format.number(min)
  end
  if FRACTIONAL[field] then
    min, max = min - TOLERANCE - min * FLOAT_ROUNDING, max + TOLERANCE + max * FLOAT_ROUNDING
  end
  return { field = field, min = min, max = max, wanted = wanted }
end

--- The least and the most that a field can be from the worst outcome to the best.
---@param field string
---@param worst gamecalc.Outcome
---@param best gamecalc.Outcome
---@return number, number
local function measure(field, worst, best)
  if field == "survived" then
    return worst.survived and 1 or 0, best.survived and 1 or 0
  elseif field == "required_health" then
    return best.required_health, worst.required_health
  elseif field == "survival_chance" then
    return worst.survival_chance - worst.error_bound, best.survival_chance + best.error_bound
  end
  return worst[field] or HUGE, best[field] or HUGE -- a survivor dies at no time
end

--- True if every outcome from `worst` to `best` meets them all, false if none can, else nil.
---@param expectations gamecalc.Expectation[]
---@param worst gamecalc.Outcome
---@param best gamecalc.Outcome
---@return boolean?
function expect.judge(expectations, worst, best)
  local verdict = true ---@type boolean?
  for i = 1, #expectations do
    local expectation = expectations[i]
    local low, high = measure(expectation.field, worst, best)
    local min, max = expectation.min, expectation.max
    if high < min or low > max or min > max then
      return false
    elseif low < min or high > max then
      verdict = nil
    end
  end
  return verdict
end

local function happened(field, outcome)
  local value = outcome[field]
  if value == nil then
    return "no death"
  end
  local shown = type(value) == "number" and value % 1 ~= 0 and format.number(value, 12)
    or format.describe(value)
  if field == "survival_chance" and outcome.error_bound > 0 then
    return shown .. " give or take " .. format.cell(outcome.error_bound)
  elseif outcome.died_at and (CORPSE[field] or field == "survived") then
    local note = "%s (died at time %s; %s health would survive)"
    return note:format(
      shown,
      format.number(outcome.died_at),
      format.number(outcome.required_health)
    )
  end
  return shown
end

--- A sentence for each expectation that the outcome does not meet.
---@param expectations gamecalc.Expectation[]
---@param outcome gamecalc.Outcome
---@return string[]
function expect.failures(expectations, outcome)
  local failures = {}
  for _, expectation in ipairs(expectations) do
    if not expect.judge({ expectation }, outcome, outcome) then
      local field = expectation.field
      failures[#failures + 1] = ("%s: expected %s, got %s"):format(
        field,
        expectation.wanted,
        happened(field, outcome)
      )
    end
  end
  return failures
end

return expect
