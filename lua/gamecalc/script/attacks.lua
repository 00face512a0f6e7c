--- A list of attacks whose length depends on tuned numbers. In the model each place in it is always
--- there, as a pattern that is empty at the settings where the game has no attack.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local heap = require "gamecalc.trace.heap"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local attacks = {}

local KEYS = { "time", "damage", "name", "chance", "from", "every", "to" }
local RANGED = { "from", "every", "damage" }

--- In ticks: a gap that no fight outlasts.
local NEVER = 2 ^ 40

--- The gap that stands for that in each list.
local varying = setmetatable({}, { __mode = "k" })

local function is_table(value)
  return type(symbols.settle(value)) == "table"
end

--- Whether a field is a range at some settings, or another range.
local function has_doubtful_range(attack)
  for _, value in pairs(type(attack) == "table" and attack or {}) do
    if symbols.is_deferred(value) and ways.call(is_table, value) ~= false then
      return true
    end
  end
  return false
end

---@param list any
---@return boolean
function attacks.vary(list)
  if symbols.is_deferred(list) then
    return true
  end
  for _, attack in pairs(type(list) == "table" and list or {}) do
    if symbols.is_deferred(attack) or has_doubtful_range(attack) then
      return true
    end
  end
  return false
end

--- Outside the world there are formulas, but nothing is deferred.
local function settled(value)
  return symbols.is_deferred(value) and symbols.settle(value) or value
end

local function as_pattern(attack, never)
  local fields = tables.flatten(attack, KEYS)
  local time = settled(fields.time or fields[1])
  local latest = type(time) == "table" and time.max or time
  fields.from, fields.every, fields.to =
    fields.from or time, fields.every or never, fields.to or latest
  fields.damage, fields.time, fields[1], fields[2] = fields.damage or fields[2], nil, nil, nil
  return heap.new(fields)
end

local function attack_at(list, place)
  list = symbols.settle(list)
  if type(list) == "userdata" then
    now.stop(
      format.located(
        check.caller(),
        "attacks: a timeline takes no tuned number; give the list itself"
      )
    )
  end
  return symbols.settle(list[place])
end

local function is_random(list, place)
  local attack = attack_at(list, place)
  local pattern = attack and as_pattern(attack, NEVER) or {}
  for _, key in ipairs(RANGED) do
    if type(symbols.settle(pattern[key])) == "table" then
      return true
    end
  end
  return pattern.chance ~= nil
end

--- The form that a random attack and a fixed one have in common.
local function as_random(pattern)
  local fields = tables.copy(pattern)
  for _, key in ipairs(RANGED) do
    local value = settled(fields[key])
    local range = symbols.is_amount(value) and { min = value, max = value }
      or type(value) == "table" and tables.flatten(value, { "min", "max" })
    fields[key] = range and heap.new(range) or value
  end
  fields.chance = fields.chance or 1
  return heap.new(fields)
end

local function pattern_at(list, place, random, never)
  local attack = attack_at(list, place)
  local pattern = attack and as_pattern(attack, never)
    or heap.new { from = 0, every = never, to = -never, damage = 0 }
  return random and as_random(pattern) or pattern
end

local function never_in(tick)
  return tick and NEVER * tick or math.floor(NEVER)
end

--- In the script's world.
---@param list any
---@return table[]
function attacks.as_patterns(list)
  local patterns, never = {}, never_in(now.run.tick)
  while true do
    local place = #patterns + 1
    local random = ways.call(is_random, list, place) ~= false
    local pattern = symbols.settle(ways.call(pattern_at, list, place, random, never))
    if pattern.to == -never then
      return patterns
    end
    patterns[place] = pattern
  end
end

---@param patterns table[]
---@return table[]
function attacks.mark(patterns)
  varying[patterns] = never_in(now.run.tick)
  return patterns
end

--- A plain run's list and the model's, in one form and without their empty patterns. Any other two
--- tables stay as they are.
---@param plain table
---@param other table
---@param value_of fun(formula: gamecalc.Formula): number?
---@return table
---@return table
function attacks.comparable(plain, other, value_of)
  if not varying[other] then
    return plain, other
  end
  local function value(amount)
    return symbols.is_formula(amount) and (value_of(amount) or 0) or amount
  end
  local function with_hits(list)
    local patterns = tables.map(list, function(attack)
      return as_random(as_pattern(attack, varying[other]))
    end)
    return tables.filter(patterns, function(pattern)
      return value(pattern.from.min) <= value(pattern.to)
    end)
  end
  return with_hits(plain), with_hits(other)
end

return attacks
