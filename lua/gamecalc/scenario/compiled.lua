--- What a suite holds: its model in the C module, and the names and lines that go with it.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local opaque = require "gamecalc.trace.opaque"
local parameters = require "gamecalc.scenario.parameters"
local paths = require "gamecalc.scenario.paths"
local tables = require "gamecalc.tables"

local SCENARIOS_MAX = 2 ^ 18
local NAMES_SHOWN = 12

---@alias gamecalc.Values table<string, number> by parameter name

--- A view, the values that it is at, and how long each search there may take.
---@class gamecalc.Session
---@field compiled gamecalc.Compiled
---@field view gamecalc.View
---@field values? gamecalc.Values
---@field seconds? number

--- One scenario.
---@class gamecalc.Case
---@field name string
---@field kind "fight"|"random fight"|"song"|"player"|"relation"
---@field where gamecalc.Line
---@field row? string
---@field column? string
---@field number? integer in the model; none if it expects nothing
---@field checked? boolean it expects something, or a relation uses it
---@field play? gamecalc.Play
---@field shown any[] the formulas that its outcome is made of
---@field conditions gamecalc.Condition[]
---@field expectations gamecalc.Expectation[]
---@field inputs? table as a script gave them
---@field marks? gamecalc.Mark[] the outcomes that a relation uses
---@field parameters? gamecalc.Parameter[] and the parameters that it uses directly

--- A field of a scenario's outcome that a script has been handed as a formula.
---@class gamecalc.Mark
---@field case gamecalc.Case
---@field field string
---@field formula gamecalc.Formula
---@field guard? gamecalc.Condition what has to hold for it to mean anything

---@class gamecalc.Compiled
---@field name string
---@field model gamecalc.Model
---@field tick? number in seconds
---@field written gamecalc.Case[] in the script's order
---@field cases gamecalc.Case[] by number
---@field names string[] by number
---@field named_cases table<string, gamecalc.Case>
---@field parameters gamecalc.Parameter[] by number
---@field named_parameters table<string, gamecalc.Parameter>
---@field marks gamecalc.Mark[] by tag
---@field sources table[] that `suite:params` was given
---@field origin? gamecalc.Origin if a script made it
---@field private view? gamecalc.View from the last use, which remembers what it has played
---@field private view_size? integer
local Compiled = {}
Compiled.__index = Compiled

---@param name string
---@param tick? number
---@return gamecalc.Compiled
function Compiled.new(name, tick)
  return setmetatable({
    name = name,
    model = native.model(math.min(0 / 0, 1) == 1),
    tick = tick,
    written = {},
    cases = {},
    names = {},
    named_cases = {},
    parameters = {},
    named_parameters = {},
    marks = {},
    sources = {},
  }, Compiled)
end

--- What a suite holds. It is known by name, since busted loads this module again for each file.
---@param suite any
---@param place string
---@return gamecalc.Compiled
function Compiled.of(suite, place)
  if tables.metafield(suite, "__name") ~= "gamecalc.suite" then
    check.refuse(place, "a suite", suite)
  end
  return tables.metafield(suite, "compile")()
end

---@param ticks gamecalc.Amount
---@return any
function Compiled:seconds(ticks)
  if not self.tick then
    return ticks
  end
  local units, scale = parameters.ratio(self.tick)
  local seconds = ticks * units / scale
  return type(seconds) == "number" and seconds % 1 == 0 and math.floor(seconds) or seconds
end

--- Makes the latest scenario fail wherever a formula is invalid.
---@param formula gamecalc.Formula
---@param place string
function Compiled:require(formula, place)
  self.model:require(formula)
  table.insert(
    self.cases[#self.cases].conditions,
    { subject = formula, role = "input", place = place }
  )
end

--- Checks a new scenario's name. Returns how messages name the scenario.
---@param call string
---@param name any
---@return string
function Compiled:place_for(call, name)
  local place = call .. " " .. format.describe(check.name(name, call))
  local first = self.named_cases[name]
  if first then
    local problem = "%s: the name is taken by the scenario at %s; give each its own"
    check.raise(problem, place, format.place(first.where.from or first.where))
  elseif #self.written >= SCENARIOS_MAX then
    local problem = "%s: more than the limit of %s scenarios; split the suite"
    check.raise(problem, place, format.number(SCENARIOS_MAX))
  end
  return place
end

---@param case gamecalc.Case
function Compiled:add(case)
  if case.expectations[1] then
    local number = self.model:scenario(case.conditions, case.shown[1], case.shown[2], case.shown[3])
    self.cases[number], self.names[number] = case, case.name
    case.number, case.checked = number, true
  end
  self.written[#self.written + 1], self.named_cases[case.name] = case, case
end

---@param numbers integer[] of scenarios
---@return string[]
function Compiled:names_of(numbers)
  return tables.map(numbers, function(number)
    return self.names[number]
  end)
end

---@private
function Compiled:parameter_names()
  return tables.map(self.parameters, function(parameter)
    return parameter.name
  end)
end

--- Says why a name is no parameter's.
---@param name any
---@return string
function Compiled:unknown(name)
  if native.is_formula(name) then
    return ("a parameter's name expected, got %s itself; write the name in quotes"):format(
      tostring(name)
    )
  elseif self:numbers()[name] then
    local problem = "%s is a number of the game, but no parameter; add its path to suite:params"
    return problem:format(format.describe(name))
  end
  local names = format.clean(format.list(self:parameter_names(), NAMES_SHOWN))
  local advice = names == "" and "declare it with suite:param" or "write one of " .. names
  return ("unknown parameter %s; %s"):format(format.describe(name), advice)
end

--- The parameter of that name.
---@param name any
---@return gamecalc.Parameter
function Compiled:find(name)
  return self.named_parameters[name] or check.raise("%s", self:unknown(name))
end

--- Each parameter's value, and every other number in the tables that they come from, by name.
---@return table<string, number>
function Compiled:numbers()
  local numbers = {}
  for _, source in ipairs(self.sources) do
    paths.add_numbers(numbers, source)
  end
  for _, parameter in ipairs(self.parameters) do
    numbers[parameter.name] = parameter.value
  end
  return numbers
end

--- A table that is not under a parameter's name nests dotted names, as `report.lua` writes them.
---@private
function Compiled:override(values, given, prefix)
  given = tables.flatten(
    given,
    getmetatable(given) ~= nil and prefix == "" and self:parameter_names() or {}
  )
  for key, value in tables.pairs(given) do
    local name = prefix .. tostring(key)
    local nests = type(value) == "table"
      and not self.named_parameters[name]
      and #name < paths.NAME_MAX
    if nests and not tables.is_empty(tables.flatten(value, {})) then
      self:override(values, value, name .. ".")
    else
      local parameter = self:find(name)
      values[parameter.name] = parameters.check_value(parameter, value)
    end
  end
end

--- Every parameter's value: the script's, unless overridden.
---@param overrides any
---@return gamecalc.Values
function Compiled:setting(overrides)
  local values = {}
  for _, parameter in ipairs(self.parameters) do
    values[parameter.name] = parameter.value
  end
  if tables.metafield(overrides, "kind") == "fit" then
    check.raise "values: got a whole fit; pass fit.values"
  elseif overrides ~= nil then
    self:override(values, check.table(overrides, "values"), "")
  end
  return values
end

--- The files that its script read, by path. A suite that was not loaded has none.
---@return table<string, string|false>
function Compiled:texts()
  return self.origin and self.origin.script.files.texts or {}
end

--- A view that nothing else uses, with nothing played yet.
---@param values gamecalc.Values
---@param view? gamecalc.View one to use again
---@return gamecalc.View
function Compiled:view_at(values, view)
  if now.run and now.run.evaluating then
    check.raise "a function that tuning calls cannot run its own suite"
  end
  local list = {}
  for i, parameter in ipairs(self.parameters) do
    list[i] = values[parameter.name] or parameter.value
  end
  view = view or self.model:view()
  view:set(list)
  return view
end

---@private
function Compiled:lend(values, use)
  local size = self.model:state()
  local view = self.view_size == size and self.view or nil
  self.view = nil
  view = self:view_at(values, view)
  local result = use(view)
  self.view, self.view_size = view, size
  return result
end

--- Lends out the suite's view. A use that starts meanwhile, or that raises, never shares it. If the
--- model changes under it, it starts again.
---@generic T
---@param values gamecalc.Values
---@param use fun(view: gamecalc.View): T
---@return T
function Compiled:with_view(values, use)
  return opaque.restarting(self.lend, self, values, use)
end

--- The parameters that no scenario depends on.
---@param view gamecalc.View
---@return string[]
function Compiled:unused(view)
  return tables.map(view:unused(), function(number)
    return self.parameters[number].name
  end)
end

return Compiled
