--- What all kinds of scenario share: their keys, their expectations and their outcome's formulas.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local tables = require "gamecalc.tables"

local expect = {}

--- What a script expects of one field, and the run of conditions that says so to the model.
---@class gamecalc.Expectation
---@field field string
---@field min? gamecalc.Amount
---@field max? gamecalc.Amount
---@field truth? boolean in place of the ends
---@field exact? boolean it was given as a value
---@field first? integer
---@field last? integer

--- Makes a checker of one end that also takes the suite's formulas.
local function or_formula(compiled, read, outcomes)
  return function(value, place)
    if not native.is_formula(value) then
      return read(value, place)
    end
    local ours, uses_outcome = compiled.model:inspect(value)
    if not ours then
      check.raise("%s: its parameter belongs to another suite; declare it in this one", place)
    elseif uses_outcome and not outcomes then
      check.raise("%s: an outcome is for suite:expect alone", place)
    end
    return value
  end
end

--- How to check what is expected of a field, as a value and as an end of a range.
---@alias gamecalc.FieldType { value: function, bound: function, outcomes: boolean? }

local function chance(value, place)
  return check.up_to(value, place, 1)
end

expect.WHOLE = { value = check.whole, bound = check.number }
expect.NUMBER = { value = check.number, bound = check.number }
expect.CHANCE = { value = chance, bound = chance }

---@param compiled gamecalc.Compiled
---@param value any
---@param place string
---@return gamecalc.Amount
function expect.formula(compiled, value, place)
  if not (native.is_formula(value) or tonumber(value)) then
    check.refuse(place, "formula or number", value)
  end
  return or_formula(compiled, check.number, true)(value, place)
end

--- Reads a value or a range.
---@param compiled gamecalc.Compiled
---@param field string
---@param type_of gamecalc.FieldType
---@param given any
---@param place string
---@return gamecalc.Expectation
function expect.read(compiled, field, type_of, given, place)
  local wanted = { field = field, exact = type(given) ~= "table" }
  if wanted.exact then
    wanted.min = or_formula(compiled, type_of.value, type_of.outcomes)(given, place)
    wanted.max = wanted.min
  else
    local range = check.fields(given, place, { "min", "max" })
    wanted.min, wanted.max =
      check.ends(range, place, or_formula(compiled, type_of.bound, type_of.outcomes))
  end
  return wanted
end

--- The fields that a definition expects something of, in a fixed order. None if it has no `expect`.
---@param given any
---@param fields string[]
---@param place string
---@return string[] expected
---@return table values
function expect.fields(given, fields, place)
  if given == nil then
    return {}, {}
  end
  local values = check.fields(given, place, fields)
  if tables.is_empty(values) then
    check.raise("%s: nothing is expected; give one of %s", place, table.concat(fields, ", "))
  end
  return tables.filter(fields, function(field)
    return values[field] ~= nil
  end), values
end

---@param case gamecalc.Case
---@param wanted gamecalc.Expectation
---@param ... gamecalc.Condition
function expect.add(case, wanted, ...)
  wanted.first = #case.conditions + 1
  for _, condition in ipairs { ... } do
    condition.expectation = #case.expectations
    table.insert(case.conditions, condition)
  end
  wanted.last = #case.conditions
  table.insert(case.expectations, wanted)
end

--- With a margin relative to the nearest end.
---@param subject gamecalc.Amount
---@param wanted gamecalc.Expectation
---@return gamecalc.Condition
function expect.between(subject, wanted)
  return { low = wanted.min, subject = subject, high = wanted.max, role = "relative" }
end

--- With a margin in percentage points. No chance can pass an end of 0 or 1, so those have none.
---@param subject gamecalc.Amount
---@param wanted gamecalc.Expectation
---@return gamecalc.Condition
function expect.chance(subject, wanted)
  local condition = expect.between(subject, wanted)
  condition.role = "chance"
  if wanted.min == 0 then
    condition.low = nil
  end
  if wanted.max == 1 then
    condition.high = nil
  end
  return condition
end

local function label(value, place)
  if value ~= nil then
    return type(value) == "number" and format.number(value) or check.name(value, place)
  end
end

--- A scenario with no expectation yet.
---@param name string
---@param kind string
---@param definition table
---@param place string
---@return gamecalc.Case
function expect.new_case(name, kind, definition, place)
  return {
    name = name,
    kind = kind,
    where = check.caller(),
    row = label(definition.row, place .. ": row"),
    column = label(definition.column, place .. ": column"),
    conditions = {},
    expectations = {},
    shown = {},
  }
end

--- Gives a scenario its play, whose inputs have to be valid and whose figures not too large.
---@param case gamecalc.Case
---@param play gamecalc.Play
---@param place string how a message names the play
---@param ... any what its outcome is made of, the play's own node first
function expect.set_play(case, play, place, ...)
  table.insert(play.checks, { subject = ..., role = "input", place = place })
  case.play, case.conditions, case.shown = play, tables.copy(play.checks), { ... }
end

--- An outcome's fields as formulas for `suite:expect`.
---@param compiled gamecalc.Compiled
---@param case gamecalc.Case
---@param fields { [1]: string, [2]: gamecalc.Amount?, [3]: gamecalc.Condition? }[]
---@return table<string, gamecalc.Formula>
function expect.outcome(compiled, case, fields)
  local outcome = {}
  for _, entry in ipairs(fields) do
    local field, tag = entry[1], #compiled.marks + 1
    if entry[2] then
      outcome[field] = compiled.model:mark(entry[2], tag)
      compiled.marks[tag] =
        { case = case, field = field, formula = outcome[field], guard = entry[3] }
    end
  end
  return setmetatable(outcome, {
    __index = function(_, field)
      if type(field) == "string" then
        local names = table.concat(tables.sorted_keys(outcome), ", ")
        local problem = "%s has no formula %s, only %s; state the rest in its own expect"
        check.raise(problem, format.describe(case.name), format.describe(field), names)
      end
    end,
  })
end

return expect
