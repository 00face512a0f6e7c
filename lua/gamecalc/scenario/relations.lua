--- `suite:expect`: a formula over outcomes and parameters lies in a range.
local check = require "gamecalc.check"
local expect = require "gamecalc.scenario.expect"
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local tables = require "gamecalc.tables"

local ANY_NUMBER = { value = check.number, bound = check.number, outcomes = true }
local ANY_CHANCE = { value = expect.CHANCE.value, bound = expect.CHANCE.bound, outcomes = true }

--- The most parameters that a report lists for a relation.
local PARAMETERS_SHOWN = 12

--- The outcomes and the parameters in some formulas, in the script's order.
local function ingredients_of(compiled, ...)
  local tags, numbers, parameters = {}, {}, {}
  for i = 1, select("#", ...) do
    if native.is_formula((select(i, ...))) then
      compiled.model:ingredients(select(i, ...), tags, numbers)
    end
  end
  for i, number in ipairs(tables.sorted_keys(numbers)) do
    parameters[i] = i <= PARAMETERS_SHOWN and compiled.parameters[number] or nil
  end
  return tables.map(tables.sorted_keys(tags), function(tag)
    return compiled.marks[tag]
  end),
    parameters
end

local function is_chance(compiled, formula)
  local tag = native.is_formula(formula) and select(3, compiled.model:inspect(formula))
  return tag and compiled.marks[tag].field:find "_chance$"
end

--- An outcome means something only if its scenario's inputs are valid.
local function add_checks(case)
  local seen = {}
  for _, mark in ipairs(case.marks) do
    for _, condition in ipairs(seen[mark.case] and {} or mark.case.play.checks) do
      local copy = tables.copy(condition)
      copy.place = format.describe(mark.case.name) .. ": " .. condition.place
      table.insert(case.conditions, copy)
    end
    seen[mark.case] = true
  end
end

local function add_guards(case)
  local seen = {}
  for _, mark in ipairs(case.marks) do
    if mark.guard and not seen[mark.guard] then
      table.insert(case.conditions, mark.guard)
      seen[mark.guard] = true
    end
  end
end

---@param compiled gamecalc.Compiled
---@param name any
---@param formula any
---@param given any
return function(compiled, name, formula, given)
  local place, layout = compiled:place_for("expect", name), {}
  formula = expect.formula(compiled, formula, place)
  if type(given) == "table" then
    layout = check.fields(given, place, { "min", "max", "row", "column" })
    given = { min = layout.min, max = layout.max }
  elseif given == nil then
    check.raise("%s: nothing is expected; give a value or a range after the formula", place)
  end
  local chance = is_chance(compiled, formula)
  local wanted = expect.read(compiled, "value", chance and ANY_CHANCE or ANY_NUMBER, given, place)
  local case = expect.new_case(name, "relation", layout, place)
  case.shown = { nil, formula }
  case.marks, case.parameters = ingredients_of(compiled, formula, wanted.min, wanted.max)
  add_checks(case)
  add_guards(case)
  local condition = (chance and expect.chance or expect.between)(formula, wanted)
  condition.place = "the formula"
  expect.add(case, wanted, condition)
  compiled:add(case)
  for _, mark in ipairs(case.marks) do
    mark.case.checked = true
  end
end
