--- A suite: named scenarios, and the parameters that they share.
local balance = require "gamecalc.scenario.balance"
local check = require "gamecalc.check"
local define = require "gamecalc.scenario.define"
local expression = require "gamecalc.scenario.expression"
local format = require "gamecalc.text.format"
local tables = require "gamecalc.tables"
local text = require "gamecalc.text"

--- Where a nested name is given up on, since a table may hold itself.
local NAME_MAX = 1000

---@class gamecalc.Run
---@field passed boolean
---@field results gamecalc.Result[] in the script's order

---@class gamecalc.Suite
---@field name string
---@field cases gamecalc.Case[]
---@field parameters gamecalc.Parameter[]
---@field package named_cases table<string, gamecalc.Case>
---@field package named_parameters table<string, gamecalc.Parameter>
local Suite = { __name = "gamecalc.suite" }
Suite.__index = Suite

---@param name string
---@return gamecalc.Suite
function Suite.new(name)
  return setmetatable({
    name = check.name(name, "suite"),
    cases = {},
    parameters = {},
    named_cases = {},
    named_parameters = {},
  }, Suite)
end

---@param value any
---@param place string
---@return gamecalc.Suite
function Suite.check(value, place)
  if tables.metafield(value, "__name") ~= Suite.__name then
    check.refuse(place, "a suite", value)
  end
  return value
end

local function check_self(self, method)
  Suite.check(self, ("call %s with a colon, as in suite:%s(...)"):format(method, method))
end

local function add_case(self, mechanic, name, definition)
  check_self(self, mechanic)
  local first = self.named_cases[check.name(name, mechanic)]
  if first then
    check.raise(
      "%s %s: the name is taken by the scenario at %s; give each its own",
      mechanic,
      format.describe(name),
      format.place(first.source, first.line)
    )
  end
  local case = define(mechanic, name, definition, self.named_parameters)
  self.cases[#self.cases + 1], self.named_cases[name] = case, case
end

--- Adds a fight.
---@param name string
---@param definition gamecalc.FightScenario
function Suite:fight(name, definition)
  add_case(self, "fight", name, definition)
end

--- Adds a song.
---@param name string
---@param definition gamecalc.SongScenario
function Suite:song(name, definition)
  add_case(self, "song", name, definition)
end

local function check_value(parameter, value)
  local place = "parameter " .. format.describe(parameter.name)
  value = check.whole(value, place)
  if parameter.min and (value < parameter.min or value > parameter.max) then
    check.raise(
      "%s: %s is outside its range, %s; change the value or widen the range",
      place,
      format.number(value),
      format.range(parameter.min, parameter.max)
    )
  end
  return value
end

local function new_parameter(self, name, value, range)
  local place = "parameter " .. format.describe(check.name(name, "parameter"))
  if self.named_parameters[name] then
    check.raise("%s: the name is taken; reuse the first one, or give each its own", place)
  end
  local parameter = { name = name }
  if range ~= nil then
    parameter.min, parameter.max = check.range(range, place .. ": range", check.whole)
  end
  parameter.value = check_value(parameter, value)
  return expression.parameter(parameter)
end

local function declare(self, parameter)
  self.parameters[#self.parameters + 1] = parameter
  self.named_parameters[parameter.name] = parameter
  return parameter
end

--- Declares a parameter. Without a range it can be overridden, but tuning never moves it.
---@param name string
---@param value integer today's
---@param range? gamecalc.Range
---@return gamecalc.Parameter
function Suite:param(name, value, range)
  check_self(self, "param")
  return declare(self, new_parameter(self, name, value, range))
end

--- A copy of a game's table, in which the numbers named by dotted path are parameters.
---@param source table
---@param ranges table<string, gamecalc.Range|true> `true` makes one with no range
---@return table
function Suite:params(source, ranges)
  check_self(self, "params")
  local copy = balance.copy(check.table(source, "balance"), {})
  ranges = tables.flatten(check.table(ranges, "ranges"), {})
  local parameters = {}
  for i, name in ipairs(tables.sorted_keys(ranges)) do
    local holder, path = balance.find(copy, check.name(name, "ranges"))
    local value = holder[path[#path]]
    if expression.is(value) then
      check.raise(
        "parameter %s: that number is already %s; name it once",
        format.describe(name),
        tostring(value)
      )
    end
    parameters[i] = new_parameter(self, name, value, ranges[name] ~= true and ranges[name] or nil)
    parameters[i].path, holder[path[#path]] = path, parameters[i]
  end
  for _, parameter in ipairs(parameters) do
    declare(self, parameter)
  end
  return copy
end

local function parameter_names(self)
  local names = {}
  for i, parameter in ipairs(self.parameters) do
    names[i] = parameter.name
  end
  return names
end

--- The parameter of that name.
---@param name any
---@return gamecalc.Parameter
function Suite:find(name)
  if expression.is(name) then
    check.raise(
      "a parameter's name expected, got %s itself; write the name in quotes",
      tostring(name)
    )
  end
  if not self.named_parameters[name] then
    local names = format.clean(table.concat(parameter_names(self), ", "))
    check.raise(
      "unknown parameter %s; %s",
      format.describe(name),
      names == "" and "declare it with suite:param" or "write one of " .. names
    )
  end
  return self.named_parameters[name]
end

--- A table that is not under a parameter's name nests dotted names, as `report.lua` writes them.
local function override(self, values, given, prefix)
  given = tables.flatten(given, prefix == "" and parameter_names(self) or {})
  for _, key in ipairs(tables.sorted_keys(given)) do
    local name, value = prefix .. tostring(key), given[key]
    if
      type(value) == "table"
      and next(value)
      and not self.named_parameters[name]
      and #name < NAME_MAX
    then
      override(self, values, value, name .. ".")
    else
      values[name] = check_value(self:find(name), value)
    end
  end
end

--- Every parameter's value: today's, unless overridden.
---@param overrides? gamecalc.Values
---@return gamecalc.Values
function Suite:setting(overrides)
  local values = {}
  for _, parameter in ipairs(self.parameters) do
    values[parameter.name] = parameter.value
  end
  if tables.metafield(overrides, "kind") == "fit" then
    check.raise "values: got a whole fit; pass fit.values"
  elseif overrides ~= nil then
    override(self, values, check.table(overrides, "values"), "")
  end
  return values
end

--- Plays every scenario.
---@param values? gamecalc.Values override parameters by name
---@return gamecalc.Run
function Suite:run(values)
  check_self(self, "run")
  values = self:setting(values)
  local run = { passed = true, results = {} }
  for i, case in ipairs(self.cases) do
    run.results[i] = case:run(values)
    run.passed = run.passed and run.results[i].passed
  end
  return text.printable(
    run,
    { kind = "run", name = self.name, cases = self.cases, values = values }
  )
end

return Suite
