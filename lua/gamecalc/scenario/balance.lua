--- A game's nested table, copied so that parameters can take the place of its numbers.
local check = require "gamecalc.check"
local expression = require "gamecalc.scenario.expression"
local format = require "gamecalc.text.format"
local tables = require "gamecalc.tables"

local balance = {}

--- Tables that are shared or inherited in the game stay so in the copy, so that a change reaches
--- the same places in both.
---@param value any
---@param copies table<table, table> each table seen, and each copy, to its copy
---@return any
function balance.copy(value, copies)
  if type(value) ~= "table" or expression.is(value) then
    return value
  elseif copies[value] then
    return copies[value]
  end
  local copy = {}
  copies[value], copies[copy] = copy, copy
  for key, child in tables.pairs(value) do
    copy[key] = balance.copy(child, copies)
  end
  local parent, length = tables.metafield(value, "__index"), tables.metafield(value, "__len")
  local function inherit(_, key)
    return balance.copy(value[key], copies)
  end
  return parent
      and setmetatable(copy, {
        __index = type(parent) == "table" and balance.copy(parent, copies) or inherit,
        __len = length and function()
          return length(value)
        end,
      })
    or copy
end

--- Follows a dotted path, in which digits also stand for a list's index.
---@param root table
---@param name string
---@return table holder of the last key
---@return any[] keys
function balance.find(root, name)
  local keys, holder, node = {}, root, root ---@type any[], table, any
  for step in (name .. "."):gmatch "(.-)%." do
    holder = type(node) == "table" and not expression.is(node) and node or {}
    local key = holder[step] == nil and step:match "^%d+$" and tonumber(step) or step
    keys[#keys + 1], node = key, holder[key]
    if node == nil then
      check.raise(
        "parameter %s: the table has no key %s there",
        format.describe(name),
        format.describe(key)
      )
    end
  end
  return holder, keys
end

return balance
