--- Declaring parameters, with their ranges and steps.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local tables = require "gamecalc.tables"

local parameters = {}

local RANGE_KEYS = { "min", "max", "within_percent", "step", "weight" }

--- A double holds so many decimal digits for sure.
local DIGITS = 15
local LEAST_DECIMALS, MOST_DECIMALS = 2, 12

--- In steps.
local ROUNDING = 1e-9

--- The largest denominator of a step that is no decimal.
local SCALE_MAX = 1e6

--- `{min, max}`, or `{within_percent}` for so far either side of the value.
---@class gamecalc.ParameterRange
---@field min? number
---@field max? number
---@field within_percent? number
---@field step? number 1 for whole numbers; for decimals 0.01, or finer if they have more digits
---@field weight? number multiplies the cost of moving it; 1 by default

---@class gamecalc.Parameter
---@field name string
---@field number integer in its model
---@field formula gamecalc.Formula
---@field value number the script's
---@field min? number
---@field max? number
---@field units? number the step that it starts with is `units / scale`, both whole
---@field scale? number
---@field weight? number
---@field decimal? boolean it is a float, even where it is whole
---@field spelling? string in its source
---@field goes_by_spelling? boolean it has no step of its own, and it and its ends are whole
---@field may_be_whole? boolean its step is decimal, until it goes where only a whole number may
---@field where gamecalc.Line
---@field literal? gamecalc.Literal where it is saved
---@field alone? boolean it is from `suite:param`
---@field path? any[] its keys in the game's table
---@field siblings? gamecalc.Parameter[] all from that table

local function without_noise(number)
  return number % 1 == 0 and number or tonumber(("%." .. DIGITS .. "g"):format(number))
end

local function decimals_of(number)
  local decimals = 0
  while decimals < MOST_DECIMALS and without_noise(number * 10 ^ decimals) % 1 ~= 0 do
    decimals = decimals + 1
  end
  return decimals
end

--- The first convergent of a number's continued fraction that is that number, if one is simple.
local function as_fraction(number)
  local units, scale, last_units, last_scale, rest = 1, 0, 0, 1, number
  while scale <= SCALE_MAX do
    if scale > 0 and without_noise(units / scale) == without_noise(number) then
      return units, scale
    end
    local whole = rest - rest % 1
    units, last_units = whole * units + last_units, units
    scale, last_scale = whole * scale + last_scale, scale
    rest = 1 / (rest - whole)
  end
end

--- A decimal, or a fraction such as 1/60, as a quotient of two whole numbers, so that its multiples
--- have no noise.
---@param step number
---@return number units
---@return number scale
function parameters.ratio(step)
  local decimals = decimals_of(step)
  if 10 ^ decimals > SCALE_MAX then
    local units, scale = as_fraction(step)
    if units then
      return units, scale
    end
  end
  return math.floor(step * 10 ^ decimals + 0.5), 10 ^ decimals
end

local function size_of(parameter)
  return math.max(math.abs(parameter.min), math.abs(parameter.max))
end

local function decimal_step(parameter, decimals)
  local room = math.max(DIGITS - #format.number(math.floor(size_of(parameter))), 0)
  return 1 / 10 ^ math.min(math.max(decimals, LEAST_DECIMALS), room)
end

local function default_step(parameter, range)
  local decimals = decimals_of(parameter.value)
  for _, key in ipairs { "min", "max" } do
    decimals = math.max(decimals, decimals_of(tonumber(range[key]) or 0))
  end
  parameter.goes_by_spelling = decimals == 0
  return decimals == 0 and 1 or decimal_step(parameter, decimals)
end

local function read_ends(value, range, place)
  if range.within_percent == nil then
    check.number(range.min, place .. ".min")
    check.number(range.max, place .. ".max")
    return check.ends(range, place, check.number)
  elseif range.min ~= nil or range.max ~= nil then
    check.raise("%s: give min and max, or within_percent, not both", place)
  end
  local percent = check.up_to(range.within_percent, place .. ".within_percent", math.huge)
  if percent > 0 and percent < 1 then
    local problem = "%s.within_percent: %s of 100 may be meant as a fraction; write 50 for 50%%"
    check.raise(problem, place, format.number(percent))
  end
  local reach = math.abs(value) * percent / 100
  local min = check.number(math.min(without_noise(format.change(reach, value)), value), place)
  return min, check.number(math.max(without_noise(value + reach), value), place)
end

--- An end that is a multiple of the step, but for rounding, becomes that multiple.
local function on_step(parameter, bound)
  local multiple = math.floor(bound * parameter.scale / parameter.units + 0.5)
    * parameter.units
    / parameter.scale
  local is_near = math.abs(multiple - bound) <= ROUNDING * parameter.units / parameter.scale
  return is_near and multiple ~= bound and bound ~= parameter.value and multiple or bound
end

local function read_range(parameter, given, place)
  local range = check.fields(given, place, RANGE_KEYS)
  parameter.min, parameter.max = read_ends(parameter.value, range, place)
  parameter.weight = range.weight == nil and 1 or check.positive(range.weight, place .. ".weight")
  local step = range.step == nil and default_step(parameter, range)
    or check.positive(range.step, place .. ".step")
  parameter.units, parameter.scale = parameters.ratio(step)
  if parameter.units == 0 or size_of(parameter) * parameter.scale > check.WHOLE_MAX then
    check.raise("%s.step: %s is too fine for this range", place, format.number(step))
  end
  parameter.min, parameter.max =
    on_step(parameter, parameter.min), on_step(parameter, parameter.max)
end

--- A value for a parameter, which has to lie in any range that it has.
---@param parameter gamecalc.Parameter
---@param value any
---@return number
function parameters.check_value(parameter, value)
  local number = tonumber(value)
  local min, max = parameter.min or -check.WHOLE_MAX, parameter.max or check.WHOLE_MAX
  if number and number >= min and number <= max then
    return number % 1 == 0 and math.floor(number) or number
  end
  local place = "parameter " .. format.describe(parameter.name)
  check.raise(
    "%s: %s is outside its range, %s; change the value or widen the range",
    place,
    format.number(check.number(value, place)),
    format.range(min, max)
  )
  return 0
end

--- A parameter that is in no model yet.
---@param name any
---@param value any
---@param range any
---@return gamecalc.Parameter
function parameters.read(name, value, range)
  local place = "parameter " .. format.describe(check.name(name, "parameter"))
  local parameter = { name = name, value = check.number(value, place), where = check.caller() }
  parameter.decimal = math.type and math.type(tonumber(value)) == "float"
  if range ~= nil then
    read_range(parameter, range, place .. ": range")
  end
  parameters.check_value(parameter --[[@as gamecalc.Parameter]], value)
  return parameter --[[@as gamecalc.Parameter]]
end

---@param slot gamecalc.Slot
---@return gamecalc.Parameter
function parameters.read_slot(slot)
  local parameter = parameters.read(slot.name, slot.value, slot.range)
  parameter.path = slot.path
  return parameter
end

--- The number that a game would have for one of its values.
---@param parameter gamecalc.Parameter
---@param value number
---@return number
function parameters.typed(parameter, value)
  return parameter.decimal and value + 0.0 or value
end

local function refuse_taken_name(compiled, parameter)
  if compiled.named_parameters[parameter.name] then
    local problem = "parameter %s: the name is taken; reuse the first one, or give each its own"
    check.raise_at(parameter.where, problem:format(format.describe(parameter.name)))
  end
end

--- A whole value that is written as a decimal, such as 1.0, is likely a multiplier.
local function step_by_spelling(parameter)
  local spelling = parameter.spelling
  local decimal = spelling and spelling:find "[.,]" or not spelling and parameter.decimal
  if parameter.goes_by_spelling and decimal then
    parameter.units, parameter.scale = parameters.ratio(decimal_step(parameter, 0))
    parameter.may_be_whole = true
  end
end

--- Adds all of them, in the order of their names, or none.
---@param compiled gamecalc.Compiled
---@param list gamecalc.Parameter[]
function parameters.add_all(compiled, list)
  local count = #compiled.parameters + #list
  if count > native.PARAMETERS_MAX then
    local problem = "%s parameters are more than the limit of %s; split the suite"
    check.raise_at(
      list[1].where,
      problem:format(format.number(count), format.number(native.PARAMETERS_MAX))
    )
  end
  list = tables.by_name(list)
  for _, parameter in ipairs(list) do
    refuse_taken_name(compiled, parameter)
  end
  for _, parameter in ipairs(list) do
    step_by_spelling(parameter)
    parameter.formula, parameter.number =
      compiled.model:parameter(format.clean(parameter.name), parameter)
    compiled.parameters[parameter.number], compiled.named_parameters[parameter.name] =
      parameter, parameter
  end
end

return parameters
