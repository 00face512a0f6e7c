--- A suite as a script sees it: its name and its methods, and nothing else.
local Compiled = require "gamecalc.scenario.compiled"
local add_fight = require "gamecalc.scenario.fights"
local add_relation = require "gamecalc.scenario.relations"
local add_song = require "gamecalc.scenario.songs"
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local parameters = require "gamecalc.scenario.parameters"
local run = require "gamecalc.scenario.run"
local tables = require "gamecalc.tables"
local text = require "gamecalc.text"

---@class gamecalc.Run
---@field passed boolean
---@field results gamecalc.Result[] in the script's order
---@field unused string[] the parameters that no scenario depends on

---@class gamecalc.Suite
---@field name string
local Suite = {}

local function compiled_of(self, method, ...)
  local compiled =
    Compiled.of(self, ("call %s with a colon, as in suite:%s(...)"):format(method, method))
  check.no_more(method, ...)
  return compiled
end

--- Adds a fight.
---@param name string
---@param definition gamecalc.FightScenario
---@return gamecalc.FightFormulas outcome for `suite:expect`
function Suite:fight(name, definition, ...)
  return (add_fight(compiled_of(self, "fight", ...), name, definition))
end

--- Adds a song.
---@param name string
---@param definition gamecalc.SongScenario
---@return gamecalc.SongFormulas outcome for `suite:expect`
function Suite:song(name, definition, ...)
  return (add_song(compiled_of(self, "song", ...), name, definition))
end

--- Adds a scenario over outcomes, parameters or both.
---@param name string
---@param formula gamecalc.Amount
---@param expected gamecalc.Amount|gamecalc.RelationRange
function Suite:expect(name, formula, expected, ...)
  add_relation(compiled_of(self, "expect", ...), name, formula, expected)
end

--- Declares a parameter. Without a range it can be overridden, but tuning never moves it.
---@param name string
---@param value number
---@param range? gamecalc.ParameterRange
---@return gamecalc.Formula
function Suite:param(name, value, range, ...)
  return (parameters.declare(compiled_of(self, "param", ...), name, value, range))
end

--- A copy of a game's table, in which the numbers named by dotted path are parameters.
---@param source table
---@param ranges table<string, gamecalc.ParameterRange|true> `true` makes one with no range
---@return table
function Suite:params(source, ranges, ...)
  return (parameters.declare_table(compiled_of(self, "params", ...), source, ranges))
end

--- Plays every scenario.
---@param values? gamecalc.Values override parameters by name
---@return gamecalc.Run
function Suite:run(values, ...)
  local compiled = compiled_of(self, "run", ...)
  values = compiled:setting(values)
  return compiled:with_view(values, function(view)
    local results, passed, cases = run.all(compiled, view)
    return text.printable(
      { passed = passed, results = results, unused = compiled:unused(view) },
      { kind = "run", compiled = compiled, cases = cases, values = values }
    )
  end)
end

local function method(_, name)
  if type(name) == "string" and not Suite[name] then
    local methods = table.concat(tables.sorted_keys(Suite), ", ")
    check.raise("a suite has no method %s; the methods are %s", format.describe(name), methods)
  end
  return Suite[name]
end

---@param name string
---@param tick? number
---@return gamecalc.Suite
return function(name, tick)
  local compiled = Compiled.new(name, tick)
  return setmetatable(
    { name = name },
    { __name = "gamecalc.suite", __index = method, compiled = compiled }
  )
end
