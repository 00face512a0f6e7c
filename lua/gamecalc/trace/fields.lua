--- Reading and writing the game's tables, where the table, the key or the value may be a symbol.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local merge = require "gamecalc.trace.merge"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local fields = {}

local getmetatable, IS_SYMBOL, DEFERRED = debug.getmetatable, symbols.IS_SYMBOL, symbols.DEFERRED
local settle = symbols.settle

--- The most entries that a lookup of numbers may have.
local ENTRIES_MAX = 2000

local function keys_within(holder, key)
  local keys, low, high = {}, native.bounds(key)
  for candidate in pairs(holder) do
    if type(candidate) == "number" and candidate >= low and candidate <= high then
      keys[#keys + 1] = candidate
    end
  end
  table.sort(keys)
  return keys
end

--- A table of numbers takes one decision, however many entries it has: whether the key is there.
local function find_number(holder, key, keys)
  local presence, cases = {}, {}
  for i, number in ipairs(keys) do
    presence[2 * i - 1], presence[2 * i] = number, 1
    cases[2 * i - 1], cases[2 * i] = number, settle(rawget(holder, number))
  end
  if looks.decide(native.choose(key, 0, tables.unpack(presence)), 1) then
    return native.choose(key, cases[2], tables.unpack(cases))
  end
end

--- `rawget`, by a formula.
---@param holder table
---@param key gamecalc.Formula
---@return any
function fields.find(holder, key)
  local keys, all_numbers = keys_within(holder, key), true
  for _, number in ipairs(keys) do
    local value = rawget(holder, number)
    all_numbers = all_numbers and symbols.type(value) == "number" and value == value
  end
  if keys[2] and all_numbers and #keys <= ENTRIES_MAX then
    return find_number(holder, key, keys)
  elseif #keys >= ways.MAX then
    return rawget(holder, looks.pin(key))
  end
  for _, number in ipairs(keys) do
    if looks.equal(key, number) then
      return rawget(holder, number)
    end
  end
end

local function look_up(holder, key)
  holder, key = settle(holder), settle(key)
  if not symbols.is_formula(key) then
    return fields.get(holder, key)
  elseif type(holder) ~= "table" then
    return holder[looks.pin(key)]
  end
  local value, parent = symbols.typed(fields.find(holder, key)), tables.metafield(holder, "__index")
  if value ~= nil or parent == nil then
    return value
  elseif type(parent) == "function" then
    return (parent(holder, key))
  end
  return look_up(parent, key)
end

--- `holder[key]`
---@return any
function fields.get(holder, key)
  if IS_SYMBOL[getmetatable(key)] or getmetatable(holder) == DEFERRED then
    return (ways.call(look_up, holder, key))
  end
  local restore = now.run.world.restore
  if restore and type(key) == "string" then
    return holder[restore(key)]
  end
  return holder[key]
end

--- `rawset`. A value that may be nil would hide what the table inherits, so then it is looked at.
---@param holder table
---@param key any
---@param value any
function fields.store(holder, key, value)
  if getmetatable(value) == DEFERRED and not merge.may_be_absent(holder, key) then
    value = type(key) == "string" and key:find "^__" and settle(value) or symbols.typed(value)
  elseif merge.would_show(holder, key, value) then
    local problem = "this sets a default for %s after an object has had that field "
      .. "at only some tuned values; set it sooner"
    now.stop(format.located(check.innermost(), problem:format(format.describe(key))))
  end
  heap.store(holder, key, value)
end

local function set_settled(holder, key, value)
  fields.set(settle(holder), looks.pin(key), value)
end

--- `holder[key] = value`
function fields.set(holder, key, value)
  local meta, restore = getmetatable(holder), now.run.world.restore
  if restore and type(key) == "string" then
    key = restore(key)
  end
  if meta == DEFERRED or IS_SYMBOL[getmetatable(key)] then
    return ways.call(set_settled, holder, key, value)
  elseif type(holder) ~= "table" then
    holder[key] = symbols.today(value) -- the plain run has the last word on what C keeps
    return
  end
  local handler = meta and rawget(holder, key) == nil and rawget(meta, "__newindex")
  if not handler or handler == rawset then
    fields.store(holder, key, value)
  elseif type(handler) == "function" then
    handler(holder, key, value)
  else
    fields.set(handler, key, value)
  end
end

--- `rawlen`, which looks at whether the last entries are there.
---@param holder table|string
---@return integer
function fields.border(holder)
  local length = rawlen and rawlen(holder) or #holder
  while type(holder) == "table" and length > 0 and symbols.typed(rawget(holder, length)) == nil do
    length = length - 1
  end
  return length
end

--- `#value`
---@return any
function fields.length(value)
  if getmetatable(value) == DEFERRED then
    return (ways.call(function()
      return fields.length(settle(value))
    end))
  elseif type(value) == "table" and not tables.metafield(value, "__len") then
    return fields.border(value)
  end
  return #value
end

local HOLDER = {}
local Target = {
  __newindex = function(target, key, value)
    fields.set(rawget(target, HOLDER), key, value)
  end,
}

--- `at[holder][key] = value` does `fields.set`, in any form of assignment.
fields.at = setmetatable({}, {
  __mode = "kv",
  __index = function(at, holder)
    local target = setmetatable({ [HOLDER] = holder }, Target)
    if type(holder) == "table" then
      at[holder] = target
    end
    return target
  end,
})

function DEFERRED.__index(holder, key)
  symbols.check_traced()
  return fields.get(holder, key)
end

return fields
