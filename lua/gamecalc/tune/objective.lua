--- What a fit is to take as far as it goes: a parameter, or a relation's value.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local movable = require "gamecalc.tune.movable"
local native = require "gamecalc.native"
local tables = require "gamecalc.tables"

---@class gamecalc.Objective
---@field name string
---@field formula gamecalc.Amount
---@field sign? integer 1 or -1; none where it is a plain number
---@field option "maximize"|"minimize"
---@field reason string for a change that only it needs

local function formula_of(compiled, name, place, moving)
  local case, parameter = compiled.named_cases[name], compiled.named_parameters[name]
  local relation, shown = case and case.kind == "relation", format.describe(name)
  if relation and parameter then
    check.raise("%s: %s is both a parameter and a relation; rename one", place, shown)
  elseif relation then
    return case.shown[2]
  elseif case and not parameter then
    local problem = "%s: %s is a %s; give suite:expect one of its numbers, and name that"
    check.raise(problem, place, shown, case.kind)
  elseif not parameter then
    check.raise("%s: no relation has that name: %s", place, compiled:unknown(name))
  elseif not tables.set(moving)[movable.find(compiled, name)] then
    local problem = "%s: %s has to stay still; name it in only, and leave it out of keep"
    check.raise(problem, place, shown)
  end
  return parameter.formula
end

---@param compiled gamecalc.Compiled
---@param options gamecalc.FitOptions
---@param moving gamecalc.Parameter[]
---@return gamecalc.Objective?
return function(compiled, options, moving)
  if options.maximize ~= nil and options.minimize ~= nil then
    check.raise "options: give maximize or minimize, not both"
  end
  local option = options.maximize ~= nil and "maximize" or "minimize"
  local name, place = options[option], "options." .. option
  if name == nil then
    return nil
  elseif native.is_formula(name) then
    check.raise("%s: %s", place, compiled:unknown(name))
  end
  local formula = formula_of(compiled, check.name(name, place), place, moving)
  return {
    name = name,
    formula = formula,
    sign = native.is_formula(formula) and (option == "maximize" and 1 or -1) or nil,
    option = option,
    reason = option .. " " .. name,
  }
end
