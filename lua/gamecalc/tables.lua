--- Reading a designer's tables, which may inherit or be read-only proxies.
local native = require "gamecalc.native"
local pairs = require "gamecalc.pairs"

local tables = {}

local INHERITANCE_MAX, LIST_MAX = 100, 2 ^ 24

---@type fun(list: table, first: integer?, last: integer?): ...
tables.unpack = table.unpack or unpack ---@diagnostic disable-line: deprecated

--- Any values, nil included, and their count as `n`.
---@alias gamecalc.Packed { n: integer, [integer]: any }

---@return gamecalc.Packed
function tables.pack(...)
  return { n = select("#", ...), ... }
end

--- A metatable's field, even where `__metatable` hides it.
---@param value any
---@param name string
---@return any
function tables.metafield(value, name)
  local meta = debug.getmetatable(value)
  return meta and rawget(meta, name)
end

--- `pairs`, with `__pairs` honoured on every Lua.
---@param source table
function tables.pairs(source)
  local custom = tables.metafield(source, "__pairs")
  if custom then
    return custom(source)
  end
  return pairs(source)
end

--- A class's methods and metamethods are not data.
local function is_data(key, value)
  return type(key) ~= "string" or type(value) ~= "function" and key:sub(1, 2) ~= "__"
end

--- A plain copy of all that can be seen of `source`, one level deep. An `__index` function shows
--- no keys, so it is asked for a list and for each of `names`.
---@param source table
---@param names string[]
---@return table
function tables.flatten(source, names)
  local copy, layer = {}, source
  for depth = 1, INHERITANCE_MAX do
    for key, value in tables.pairs(layer) do
      if depth == 1 or is_data(key, value) then
        copy[key] = source[key]
      end
    end
    layer = tables.metafield(layer, "__index")
    if type(layer) ~= "table" then
      break
    end
  end
  if type(layer) == "function" then
    local len = tables.metafield(source, "__len")
    local length = len and len(source) or 0
    for i = 1, length > 0 and math.min(length, LIST_MAX + 1) or LIST_MAX + 1 do
      copy[i] = source[i]
      if copy[i] == nil and length == 0 then
        break
      end
    end
    for _, name in ipairs(length > 0 and {} or names) do
      copy[name] = source[name]
    end
  end
  return copy
end

---@generic T: table
---@param source T
---@return T
function tables.copy(source)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = value
  end
  return copy
end

---@param source table
---@return boolean
function tables.is_empty(source)
  local step, state = pairs(source)
  return step(state) == nil
end

--- Each item of a list, made into something else.
---@generic T, U
---@param list T[]
---@param make fun(item: T): U
---@return U[]
function tables.map(list, make)
  local made = {}
  for i, item in ipairs(list) do
    made[i] = make(item)
  end
  return made
end

---@generic T
---@param list T[]
---@param wanted fun(item: T): any
---@return T[]
function tables.filter(list, wanted)
  local kept = {}
  for _, item in ipairs(list) do
    if wanted(item) then
      kept[#kept + 1] = item
    end
  end
  return kept
end

---@generic T
---@param list T[]
---@return table<T, true>
function tables.set(list)
  local set = {}
  for _, item in ipairs(list) do
    set[item] = true
  end
  return set
end

--- In an order that is the same on every run.
---@param source table
---@return any[]
function tables.sorted_keys(source)
  local keys = {}
  for key in pairs(source) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    if type(a) == "number" and type(b) == "number" then
      return a < b
    end
    return native.precedes(type(a) .. tostring(a), type(b) .. tostring(b))
  end)
  return keys
end

--- A copy of a list, in the order of its items' names, whatever the locale.
---@generic T: { name: string }
---@param list T[]
---@return T[]
function tables.by_name(list)
  local sorted = tables.copy(list)
  table.sort(sorted, function(a, b)
    return native.precedes(a.name, b.name)
  end)
  return sorted
end

return tables
