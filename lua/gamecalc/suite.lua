--- A suite as a script sees it: its name and its methods, and nothing else.
local Compiled = require "gamecalc.scenario.compiled"
local add_fight = require "gamecalc.scenario.fights"
local add_relation = require "gamecalc.scenario.relations"
local add_song = require "gamecalc.scenario.songs"
local add_table = require "gamecalc.scenario.balance"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local now = require "gamecalc.trace.now"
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

--- What each method does to a suite's model.
local ACTIONS = { fight = add_fight, song = add_song, expect = add_relation, params = add_table }

function ACTIONS.param(compiled, ...)
  local parameter = parameters.read(...)
  parameter.alone = true
  parameters.add_all(compiled, { parameter })
  return parameter.formula
end

function ACTIONS.constant()
  check.raise "constant: only a script has files to look in; run this one with scenario.load"
end

local function check_call(self, method, ...)
  if tables.metafield(self, "__name") ~= "gamecalc.suite" then
    check.refuse(
      ("call %s with a colon, as in suite:%s(...)"):format(method, method),
      "a suite",
      self
    )
  end
  check.no_more(method, ...)
end

local function act(self, method, ...)
  return (tables.metafield(self, "act")(method, ...))
end

--- Adds a fight.
---@param name string
---@param definition gamecalc.FightScenario
---@return gamecalc.FightFormulas outcome for `suite:expect`
function Suite:fight(name, definition, ...)
  check_call(self, "fight", ...)
  return (act(self, "fight", name, definition))
end

--- Adds a song.
---@param name string
---@param definition gamecalc.SongScenario
---@return gamecalc.SongFormulas outcome for `suite:expect`
function Suite:song(name, definition, ...)
  check_call(self, "song", ...)
  return (act(self, "song", name, definition))
end

--- Adds a scenario over outcomes, parameters or both.
---@param name string
---@param formula gamecalc.Amount
---@param expected gamecalc.Amount|gamecalc.RelationRange
function Suite:expect(name, formula, expected, ...)
  check_call(self, "expect", ...)
  act(self, "expect", name, formula, expected)
end

--- Declares a parameter. Without a range it can be overridden, but tuning never moves it.
---@param name string
---@param value number
---@param range? gamecalc.ParameterRange
---@return gamecalc.Formula
function Suite:param(name, value, range, ...)
  check_call(self, "param", ...)
  return (act(self, "param", name, value, range))
end

--- Makes parameters of the numbers of a game's table that dotted paths name, and returns the table.
--- Outside a script it returns a copy.
---@param source table
---@param ranges table<string, gamecalc.ParameterRange|true> `true` makes one with no range
---@return table
function Suite:params(source, ranges, ...)
  check_call(self, "params", ...)
  return (act(self, "params", source, ranges))
end

--- Declares a parameter for the one literal in what a file assigns to a name.
---@param file string
---@param name string
---@param range? gamecalc.ParameterRange
---@return gamecalc.Formula
function Suite:constant(file, name, range, ...)
  check_call(self, "constant", ...)
  return (act(self, "constant", file, name, range))
end

local function play(self, overrides)
  local compiled = Compiled.of(self, "run")
  local values = compiled:setting(overrides)
  return compiled:with_view(values, function(view)
    local results, passed, cases = run.all(compiled, view)
    return text.printable(
      { passed = passed, results = results, unused = compiled:unused(view) },
      { kind = "run", compiled = compiled, cases = cases, values = values }
    )
  end)
end

--- Plays every scenario.
---@param values? gamecalc.Values override parameters by name
---@return gamecalc.Run
function Suite:run(values, ...)
  check_call(self, "run", ...)
  return (now.outside(play, self, values))
end

local function method(_, name)
  if type(name) == "string" and not Suite[name] then
    local methods = table.concat(tables.sorted_keys(Suite), ", ")
    check.raise("a suite has no method %s; the methods are %s", format.describe(name), methods)
  end
  return Suite[name]
end

local suite = { ACTIONS = ACTIONS }

--- A suite whose methods go elsewhere, as in the runs of a script.
---@param name string
---@param act_on fun(method: string, ...): any
---@param compile fun(): gamecalc.Compiled
---@return gamecalc.Suite
function suite.diverted(name, act_on, compile)
  return setmetatable(
    { name = name },
    { __name = "gamecalc.suite", __index = method, act = act_on, compile = compile }
  )
end

---@param compiled gamecalc.Compiled
---@return gamecalc.Suite
function suite.of(compiled)
  return suite.diverted(compiled.name, function(action, ...)
    return ACTIONS[action](compiled, ...)
  end, function()
    return compiled
  end)
end

--- Checks the arguments of `scenario.suite`, and returns the tick.
---@param name any
---@param options any
---@return number?
function suite.read_tick(name, options, ...)
  check.name(name, "suite")
  check.no_more("suite", ...)
  local tick = check.options(options, { "tick" }).tick
  return tick ~= nil and check.positive(tick, "options.tick") or nil
end

return suite
