--- A list of attacks whose length depends on tuned numbers. In the model each place in it is always
--- there, as a pattern that is empty at the settings where the game has no attack.
local heap = require "gamecalc.trace.heap"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local attacks = {}

local KEYS = { "time", "damage", "name", "chance", "from", "every", "to" }
local RANGED = { "from", "every", "damage" }

--- Any tick that fits into an hour fits into this.
local EVERY = 3600

local varying = setmetatable({}, { __mode = "k" })

---@param list any
---@return boolean
function attacks.vary(list)
  if symbols.is_deferred(list) then
    return true
  end
  for _, attack in pairs(type(list) == "table" and list or {}) do
    if symbols.is_deferred(attack) then
      return true
    end
  end
  return false
end

local function as_pattern(attack)
  local fields = tables.flatten(attack, KEYS)
  local time = fields.time or fields[1]
  local latest = type(time) == "table" and time.max or time
  fields.from, fields.every, fields.to =
    fields.from or time, fields.every or EVERY, fields.to or latest
  fields.damage, fields.time, fields[1], fields[2] = fields.damage or fields[2], nil, nil, nil
  return heap.new(fields)
end

local function is_random(list, place)
  local attack = symbols.settle(symbols.settle(list)[place])
  local pattern = attack and as_pattern(attack) or {}
  for _, key in ipairs(RANGED) do
    if type(symbols.settle(pattern[key])) == "table" then
      return true
    end
  end
  return pattern.chance ~= nil
end

--- The form that a random attack and a fixed one have in common.
local function as_random(pattern, settle)
  local fields = tables.copy(pattern)
  for _, key in ipairs(RANGED) do
    local value = settle and settle(fields[key]) or fields[key]
    local range = symbols.is_amount(value) and { min = value, max = value }
    fields[key] = range and heap.new(range) or value
  end
  fields.chance = fields.chance or 1
  return heap.new(fields)
end

local function pattern_at(list, place, random)
  local attack = symbols.settle(symbols.settle(list)[place])
  local pattern = attack and as_pattern(attack)
    or heap.new { from = 0, every = EVERY, to = -EVERY, damage = 0 }
  return random and as_random(pattern, symbols.settle) or pattern
end

--- In the script's world.
---@param list any
---@return table[]
function attacks.as_patterns(list)
  local patterns = {}
  while true do
    local place = #patterns + 1
    local random = ways.call(is_random, list, place) ~= false
    local pattern = symbols.settle(ways.call(pattern_at, list, place, random))
    if pattern.to == -EVERY then
      return patterns
    end
    patterns[place] = pattern
  end
end

---@param patterns table[]
---@return table[]
function attacks.mark(patterns)
  varying[patterns] = true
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
    return tables.filter(tables.map(tables.map(list, as_pattern), as_random), function(pattern)
      return value(pattern.from.min) <= value(pattern.to)
    end)
  end
  return with_hits(plain), with_hits(other)
end

return attacks
