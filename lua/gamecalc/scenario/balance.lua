--- A game's nested table, copied so that parameters can take the place of its numbers.
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local tables = require "gamecalc.tables"

--- Where a path leads.
---@class gamecalc.Slot
---@field name string the path, with no `*` left
---@field path any[] its keys
---@field holder table the copy that has the last key
---@field value any

---@class gamecalc.Balance
---@field root table
---@field private copies table<table, table> each table seen, and each copy, to its copy
---@field private originals table<table, table> by copy
---@field private replaced { original: table, key: any, value: number, formula: any }[]
local Balance = {}
Balance.__index = Balance

--- Reads a key while the game's own table holds something else in the place of each parameter.
---@private
function Balance:read_with(source, key, substitute)
  for _, slot in ipairs(self.replaced) do
    rawset(slot.original, slot.key, substitute(slot))
  end
  local ok, value = pcall(function()
    return source[key]
  end)
  for _, slot in ipairs(self.replaced) do
    rawset(slot.original, slot.key, slot.value)
  end
  return ok, value
end

--- An `__index` function reads the game's table and not the copy. If its answer depends on a
--- parameter's number there, it is asked again with the parameter in that place.
---@private
function Balance:ask(source, key)
  local value = source[key]
  if type(value) ~= "number" then
    return self:copy(value)
  end
  local _, nudged = self:read_with(source, key, function(slot)
    return slot.value * 3 + 1
  end)
  if nudged == value then
    return value
  end
  local ok, formula = self:read_with(source, key, function(slot)
    return slot.formula
  end)
  if not ok then
    local problem =
      "%s comes from a parameter through an __index function that takes no formula: %s"
    check.raise(problem, format.describe(key), tostring(formula))
  end
  return formula
end

--- Tables that are shared or inherited in the game stay so in the copy, so that a change reaches
--- the same places in both.
---@private
function Balance:copy(value)
  if type(value) ~= "table" then
    return value
  elseif self.copies[value] then
    return self.copies[value]
  end
  local copy = {}
  self.copies[value], self.copies[copy], self.originals[copy] = copy, copy, value
  for key, child in tables.pairs(value) do
    copy[key] = self:copy(child)
  end
  local parent, length = tables.metafield(value, "__index"), tables.metafield(value, "__len")
  if not parent then
    return copy
  end
  local children = {} -- a proxy may wrap a child afresh each time
  local function inherit(_, key)
    local child = children[key] or self:ask(value, key)
    children[key] = type(child) == "table" and child or nil
    return child
  end
  return setmetatable(copy, {
    __index = type(parent) == "table" and self:copy(parent) or inherit,
    __len = length and function()
      return length(value)
    end,
  })
end

---@param source table
---@return gamecalc.Balance
function Balance.new(source)
  local self = setmetatable({ copies = {}, originals = {}, replaced = {} }, Balance)
  self.root = self:copy(source)
  return self
end

--- Digits in a path also stand for a list's index.
local function keys_for(holder, step)
  if step == "*" then
    return tables.sorted_keys(tables.flatten(holder, {}))
  end
  return { holder[step] == nil and step:match "^%d+$" and tonumber(step) or step }
end

local function follow(slot, key)
  local value = slot.value[key]
  local path = tables.copy(slot.path)
  path[#path + 1] = key
  local name = slot.name and slot.name .. "." .. tostring(key) or tostring(key)
  return value ~= nil and { name = name, path = path, holder = slot.value, value = value } or nil
end

--- Everything that a dotted path leads to. `*` matches every key at its level.
---@param pattern string
---@return gamecalc.Slot[]
function Balance:find(pattern)
  local slots = { { path = {}, value = self.root } }
  for step in (pattern .. "."):gmatch "(.-)%." do
    local deeper = {}
    for _, slot in ipairs(slots) do
      for _, key in ipairs(type(slot.value) == "table" and keys_for(slot.value, step) or {}) do
        deeper[#deeper + 1] = follow(slot, key)
      end
    end
    if #deeper == 0 then
      local missing = step == "*" and "that can be listed" or format.describe(step)
      check.raise("parameter %s: the table has no key %s there", format.describe(pattern), missing)
    end
    slots = deeper
  end
  return slots
end

---@param slot gamecalc.Slot
---@param formula gamecalc.Formula
function Balance:replace(slot, formula)
  local key, original = slot.path[#slot.path], self.originals[slot.holder]
  slot.holder[key] = formula
  local value = rawget(original, key)
  if type(value) == "number" then
    table.insert(
      self.replaced,
      { original = original, key = key, value = value, formula = formula }
    )
  end
end

return Balance
