--- Declaring parameters: their ranges and steps, one at a time or over a game's table.
local Balance = require "gamecalc.scenario.balance"
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local import = require "gamecalc.scenario.import"
local native = require "gamecalc.native"
local tables = require "gamecalc.tables"

local parameters = {}

local RANGE_KEYS = { "min", "max", "within_percent", "step", "weight" }

--- A double holds so many decimal digits for sure.
local DIGITS = 15
local LEAST_DECIMALS, MOST_DECIMALS = 2, 12

--- `{min, max}`, or `{within_percent}` for so far either side of the value.
---@class gamecalc.ParameterRange
---@field min? number
---@field max? number
---@field within_percent? number
---@field step? number 1 for whole numbers; otherwise 0.01, or finer if they have more digits
---@field weight? number multiplies the cost of moving it; 1 by default

---@class gamecalc.Parameter
---@field name string
---@field number integer in its model
---@field formula gamecalc.Formula
---@field value number the script's
---@field min? number
---@field max? number
---@field units? number the step is `units / scale`, both whole
---@field scale? number
---@field weight? number
---@field where gamecalc.Line
---@field path? any[] its keys in the game's table
---@field siblings? gamecalc.Parameter[] all from that table

local function without_noise(number)
  return number % 1 == 0 and number or tonumber(format.number(number, DIGITS))
end

local function decimals_of(number)
  local decimals = 0
  while decimals < MOST_DECIMALS and without_noise(number * 10 ^ decimals) % 1 ~= 0 do
    decimals = decimals + 1
  end
  return decimals
end

--- A decimal as a quotient of two whole numbers, so that its multiples have no noise.
---@param step number
---@return number units
---@return number scale
function parameters.ratio(step)
  local scale = 10 ^ decimals_of(step)
  return math.floor(step * scale + 0.5), scale
end

local function default_step(value, range, size)
  local decimals = decimals_of(value)
  for _, key in ipairs { "min", "max" } do
    decimals = math.max(decimals, decimals_of(tonumber(range[key]) or 0))
  end
  if decimals == 0 then
    return 1
  end
  local room = math.max(DIGITS - #format.number(math.floor(size)), 0)
  return 1 / 10 ^ math.min(math.max(decimals, LEAST_DECIMALS), room)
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

local function read_range(parameter, given, place)
  local range = check.fields(given, place, RANGE_KEYS)
  parameter.min, parameter.max = read_ends(parameter.value, range, place)
  parameter.weight = range.weight == nil and 1 or check.positive(range.weight, place .. ".weight")
  local size = math.max(math.abs(parameter.min), math.abs(parameter.max))
  local step = range.step == nil and default_step(parameter.value, range, size)
    or check.positive(range.step, place .. ".step")
  parameter.units, parameter.scale = parameters.ratio(step)
  if parameter.units == 0 or size * parameter.scale > check.WHOLE_MAX then
    check.raise("%s.step: %s is too fine for this range", place, format.number(step))
  end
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

local function read_parameter(compiled, name, value, range)
  local place = "parameter " .. format.describe(check.name(name, "parameter"))
  if compiled.named_parameters[name] then
    check.raise("%s: the name is taken; reuse the first one, or give each its own", place)
  end
  local parameter = { name = name, value = check.number(value, place), where = check.caller() }
  if range ~= nil then
    read_range(parameter, range, place .. ": range")
  end
  parameters.check_value(parameter, value)
  return parameter
end

local function check_room(compiled, more)
  if #compiled.parameters + more > native.PARAMETERS_MAX then
    local problem = "%s parameters are more than the limit of %s; split the suite"
    check.raise(
      problem,
      format.number(#compiled.parameters + more),
      format.number(native.PARAMETERS_MAX)
    )
  end
end

local function add(compiled, parameter)
  local formula, number = compiled.model:parameter(format.clean(parameter.name), parameter)
  parameter.number, parameter.formula = number, formula
  compiled.parameters[number], compiled.named_parameters[parameter.name] = parameter, parameter
  return formula
end

---@param compiled gamecalc.Compiled
---@param name any
---@param value any
---@param range any
---@return gamecalc.Formula
function parameters.declare(compiled, name, value, range)
  check_room(compiled, 1)
  return add(compiled, read_parameter(compiled, name, value, range))
end

local function count_stars(pattern)
  return select(2, ("." .. pattern:gsub("%.", "..") .. "."):gsub("%.%*%.", ""))
end

local function is_inherited(slot)
  return rawget(slot.holder, slot.path[#slot.path]) == nil
end

--- Every number that a path leads to. Exact paths come first, then patterns with the fewest `*`. A
--- number that a table only inherits comes after the one that it is inherited from.
local function find_slots(balance, ranges)
  local slots = {}
  for _, pattern in ipairs(tables.sorted_keys(ranges)) do
    local stars, before = count_stars(check.name(pattern, "ranges")), #slots
    for _, slot in ipairs(balance:find(pattern)) do
      if stars == 0 or type(slot.value) == "number" then
        slot.pattern, slot.stars, slot.order = pattern, stars, #slots
        slot.name = stars == 0 and pattern or slot.name
        slot.rank = 2 * stars + (stars > 0 and is_inherited(slot) and 1 or 0)
        slots[#slots + 1] = slot
      end
    end
    if #slots == before then
      check.raise("parameter %s: the path matches no number", format.describe(pattern))
    end
  end
  table.sort(slots, function(a, b)
    return a.rank < b.rank or a.rank == b.rank and a.order < b.order
  end)
  return slots
end

--- Each slot stands in the copy for its parameter, until all are known to be right.
local function claim(slots)
  local claimed = {}
  return tables.filter(slots, function(slot)
    local key = slot.path[#slot.path]
    local first = claimed[slot.holder[key]]
    if not first then
      slot.holder[key], claimed[slot] = slot, slot
    elseif slot.stars == 0 then
      local problem = "parameter %s: that number is already %s; name it once"
      check.raise(problem, format.describe(slot.name), format.clean(first.name))
    elseif first.name == slot.name and first.stars == slot.stars then
      local problem = "parameter %s: both %s and %s match it; give it a path of its own"
      check.raise(
        problem,
        format.describe(slot.name),
        format.describe(first.pattern),
        format.describe(slot.pattern)
      )
    end
    return not first
  end)
end

---@param compiled gamecalc.Compiled
---@param source any
---@param ranges any
---@return table
function parameters.declare_table(compiled, source, ranges)
  local balance = Balance.new(check.table(source, "balance"))
  ranges = tables.flatten(check.table(ranges, "ranges"), {})
  local slots = claim(find_slots(balance, ranges))
  check_room(compiled, #slots)
  table.sort(slots, function(a, b)
    return a.name < b.name
  end)
  local siblings = tables.map(slots, function(slot)
    local range = ranges[slot.pattern]
    if range == true then
      range = nil
    end
    return read_parameter(compiled, slot.name, slot.value, range)
  end)
  for i, parameter in ipairs(siblings) do
    parameter.path, parameter.siblings = slots[i].path, siblings
    balance:replace(slots[i], add(compiled, parameter))
  end
  import.share(source, siblings)
  return balance.root
end

return parameters
