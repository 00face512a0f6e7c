--- A scenario's inputs as they stood when it was defined, with parameters still in their places.
local expression = require "gamecalc.scenario.expression"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

local template = {}

--- What to ask a proxy for: every key that the C module reads.
-- stylua: ignore
local NAMES = {
  "cast_time", "heal_per_second", "bonus",
  "time", "damage", "name", "chance", "from", "every", "to", "min", "max",
  "level", "grade", "miss", "bad", "cool", "great", "perfect",
  "min_level", "max_level", "combo_cap",
}

--- The inputs, a list, an entry and a range. The C module looks no deeper.
local DEPTH = 4

--- Marks the tables that hold a parameter at some depth. The others need no filling.
local Varying = {}

---@param value any
---@return boolean
function template.varies(value)
  return getmetatable(value) == Varying or expression.is(value)
end

--- A plain copy, so that a script may go on to change or reuse its tables.
---@param value any
---@param depth? integer
---@return any
function template.new(value, depth)
  depth = depth or DEPTH
  if type(value) ~= "table" or depth == 0 or expression.is(value) then
    return value
  end
  local copy = tables.flatten(value, NAMES)
  for key, child in pairs(copy) do
    if type(child) == "table" then
      copy[key] = template.new(child, depth - 1)
      if template.varies(copy[key]) then
        setmetatable(copy, Varying)
      end
    end
  end
  return copy
end

--- Puts `resolve(formula, context)` in the place of each formula.
---@param value any
---@param resolve fun(formula: gamecalc.Expression, context: any): any
---@param context? any
---@return any
function template.fill(value, resolve, context)
  if getmetatable(value) ~= Varying then
    return expression.is(value) and resolve(value, context) or value
  end
  local filled = {}
  for key, child in pairs(value) do
    filled[key] = type(child) == "table" and template.fill(child, resolve, context) or child
  end
  return filled
end

--- The parameters that a template uses, by name.
---@param value any
---@return gamecalc.Parameter[]
function template.parameters(value)
  local found, parameters = {}, {}
  template.fill(value, expression.collect, found)
  for node in pairs(found) do
    parameters[#parameters + 1] = node.name and node
  end
  table.sort(parameters, function(a, b)
    return a.name < b.name
  end)
  return parameters
end

--- A field of a spec, an attack or a note, in either of its forms.
---@param record any
---@param index integer
---@param name string
---@return any
function template.field(record, index, name)
  return type(record) == "table" and record[record[1] == nil and name or index]
end

return template
