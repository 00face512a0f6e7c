--- `suite:params` outside a script. There is nothing to run again, so the table is copied as plain
--- data, and parameters take the place of the copy's numbers.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local import = require "gamecalc.scenario.import"
local pairs = require "gamecalc.pairs"
local parameters = require "gamecalc.scenario.parameters"
local paths = require "gamecalc.scenario.paths"
local tables = require "gamecalc.tables"

local function refuse(problem)
  check.raise("params: %s; write this in a script, and run that with scenario.load", problem)
end

--- Tables that are shared or inherited stay so, and a change reaches the same places in both.
local function copy(value, copies, place)
  if type(value) == "function" then
    refuse(
      ("%s is a function, which would not see the parameters in the copy"):format(
        format.clean(place)
      )
    )
  elseif type(value) ~= "table" then
    return value
  elseif not copies[value] then
    local own, parent = {}, tables.metafield(value, "__index")
    copies[value] = own
    for key, child in tables.pairs(value) do
      own[key] = copy(child, copies, place .. "." .. tostring(key))
    end
    setmetatable(own, parent and { __index = copy(parent, copies, place .. "'s __index") })
  end
  return copies[value]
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
    end
    return not first
  end)
end

---@param compiled gamecalc.Compiled
---@param source any
---@param ranges any
---@return table
return function(compiled, source, ranges)
  local copies = {}
  local root = copy(check.table(source, "balance"), copies, "balance")
  local holder = import.holder_of(copies)
  if holder then
    refuse(holder .. " holds the table, and would not see the parameters in the copy")
  end
  local slots = claim(paths.find(root, ranges))
  local siblings = tables.map(slots, parameters.read_slot)
  parameters.add_all(compiled, siblings)
  for i, parameter in ipairs(siblings) do
    parameter.siblings = siblings
    slots[i].holder[parameter.path[#parameter.path]] = parameter.formula
  end
  table.insert(compiled.sources, source)
  for original in pairs(copies) do
    import.note_copied(original)
  end
  return root
end
