--- Scenario scripts: a designer's intent, stated once.
local Compiled = require "gamecalc.scenario.compiled"
local call = require "gamecalc.scenario.call"
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local import = require "gamecalc.scenario.import"
local native = require "gamecalc.native"
local new_suite = require "gamecalc.scenario.suite"
local tables = require "gamecalc.tables"

local scenario = {}

---@alias gamecalc.Expected gamecalc.Amount|gamecalc.Range

--- Where a scenario stands in the page's overview.
---@class gamecalc.Layout
---@field row? string|number such as a class
---@field column? string|number such as a boss

---@class gamecalc.FightExpect
---@field survived? boolean
---@field health_left? gamecalc.Expected a range is met only by the living
---@field lowest_health? gamecalc.Expected a range is met only by the living
---@field died_at? gamecalc.Expected met only by the dead
---@field required_health? gamecalc.Expected
---@field survival_chance? gamecalc.Expected the one expectation of a fight with random attacks

--- The spec in a suite with a tick.
---@class gamecalc.TickSpec
---@field cast_time gamecalc.Amount in seconds
---@field heal_per_tick gamecalc.Whole
---@field bonus gamecalc.Whole

---@class gamecalc.FightScenario: gamecalc.Layout
---@field bandage? gamecalc.Spec|gamecalc.TickSpec may be left out for no healing
---@field health gamecalc.Whole
---@field attacks gamecalc.Attacks in any order, patterns included
---@field expect? gamecalc.FightExpect may be left out if a `suite:expect` uses the outcome

--- A fight with random attacks has only the last.
---@class gamecalc.FightFormulas
---@field health_left gamecalc.Formula
---@field lowest_health gamecalc.Formula
---@field died_at gamecalc.Formula
---@field required_health gamecalc.Formula
---@field survival_chance gamecalc.Formula

---@class gamecalc.SongExpect
---@field score? gamecalc.Expected with `notes`
---@field mean_score? gamecalc.Expected with `chart` and `player`
---@field target_chance? gamecalc.Expected with `target` or `target_percent` as well

---@class gamecalc.SongScenario: gamecalc.Layout
---@field notes? gamecalc.Note[]
---@field chart? gamecalc.Whole[] note levels, in place of `notes`
---@field player? gamecalc.Player|gamecalc.PlayerFunction
---@field rules? gamecalc.Rules
---@field target? gamecalc.Whole a score
---@field target_percent? gamecalc.Amount of the perfect score, 0 to 100
---@field runs? integer
---@field seed? integer
---@field expect? gamecalc.SongExpect may be left out if a `suite:expect` uses the outcome

--- With `notes` it has the first three, and with a player those from `perfect_score` on.
---@class gamecalc.SongFormulas
---@field score gamecalc.Formula
---@field best_streak gamecalc.Formula
---@field perfect_score gamecalc.Formula
---@field mean_score gamecalc.Formula
---@field stddev gamecalc.Formula
---@field target gamecalc.Formula
---@field target_chance gamecalc.Formula

---@class gamecalc.RelationRange: gamecalc.Range, gamecalc.Layout

scenario.math = require "gamecalc.scenario.math"

--- A new, empty suite. With a `tick`, in seconds, fights are played on that finer clock.
---@param name string
---@param options? { tick: number? }
---@return gamecalc.Suite
function scenario.suite(name, options, ...)
  check.name(name, "suite")
  check.no_more("suite", ...)
  local tick = check.options(options, { "tick" }).tick
  if tick ~= nil then
    tick = check.positive(tick, "options.tick")
  end
  import.unshare()
  return new_suite(name, tick)
end

--- So many percent of `x`, rounded half up. Either may be a formula.
---@type fun(x: gamecalc.Amount, percent: gamecalc.Amount): gamecalc.Whole
scenario.percent = native.percent

--- Like `require`, but a private copy of a Lua module, with `scenario.math` as its `math`.
---@param name string
---@return any
function scenario.import(name, ...)
  check.no_more("import", ...)
  return (import.module(check.name(name, "import")))
end

--- A formula: any pure function, called with the plain values of these arguments.
---@param fn function
---@param ... any
---@return any
function scenario.call(fn, ...)
  if type(fn) ~= "function" and not tables.metafield(fn, "__call") then
    check.refuse("call", "function", fn)
  end
  return (call(fn, ...))
end

--- Runs a script and returns its suite.
---@param path string
---@return gamecalc.Suite
function scenario.load(path, ...)
  check.no_more("load", ...)
  local script, problem = loadfile(check.name(path, "path"))
  if not script then
    error(problem, 0)
  end
  import.forget()
  local suite = script()
  Compiled.of(suite, format.clean(path) .. " must end with `return suite`")
  return suite
end

return scenario
