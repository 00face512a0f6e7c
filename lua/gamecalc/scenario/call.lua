--- Any pure Lua function as a formula.
local format = require "gamecalc.text.format"
local native = require "gamecalc.native"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

local unpack = table.unpack or unpack ---@diagnostic disable-line: deprecated

--- Lists the formulas at any depth, in a fixed order, and keeps the contents of each table.
local function collect(value, formulas, contents)
  if native.is_formula(value) then
    formulas[#formulas + 1] = value
  elseif type(value) == "table" and not contents[value] then
    contents[value] = tables.flatten(value, {})
    for _, key in ipairs(tables.sorted_keys(contents[value])) do
      collect(contents[value][key], formulas, contents)
    end
  end
end

--- A copy with a number in the place of each formula. `made` starts with those numbers.
local function fill(value, made, contents)
  if made[value] == nil and contents[value] then
    local copy = setmetatable({}, { __index = value })
    made[value] = copy
    for key, child in pairs(contents[value]) do
      copy[key] = fill(child, made, contents)
    end
  end
  return made[value] or value
end

local function is_amount(value)
  return native.is_formula(value) or type(value) == "number"
end

local running = 0

local function node(call, formulas)
  return native.call(formulas[1], function(...)
    running, native.calling = running + 1, true
    local ok, result = pcall(call, ...)
    local again = not ok and pcall(call, ...)
    running = running - 1
    native.calling = running > 0
    if again then
      error(result, 0)
    elseif ok and tonumber(result) then
      return tonumber(result), 0
    end
    local arguments = table.concat(tables.map({ ... }, format.number), ", ")
    local message = type(result) == "string" and result or format.describe(result)
    local reason = ok
        and ("gave %s for (%s), not a number"):format(format.describe(result), arguments)
      or ("raised for (%s): %s"):format(arguments, message)
    return nil, 0, "the function of a scenario.call " .. reason
  end, unpack(formulas))
end

---@param call function
---@param ... any
---@return any
return function(call, ...)
  local arguments, count = { ... }, select("#", ...)
  local formulas, contents, holders = {}, {}, {}
  for i = 1, count do
    local before = #formulas
    collect(arguments[i], formulas, contents)
    holders[i] = #formulas > before or contents[arguments[i]] ~= nil and before > 0
  end
  if #formulas == 0 then
    return (call(...))
  elseif #tables.filter(arguments, is_amount) == count then
    return node(call, arguments)
  end
  return node(function(...)
    local made, plain = {}, {}
    for i, formula in ipairs(formulas) do
      made[formula] = select(i, ...)
    end
    for i = 1, count do
      plain[i] = holders[i] and fill(arguments[i], made, contents) or arguments[i]
    end
    return call(unpack(plain, 1, count))
  end, formulas)
end
