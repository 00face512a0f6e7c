--- Scenario scripts: a designer's intent, stated once.
local Compiled = require "gamecalc.scenario.compiled"
local check = require "gamecalc.check"
local import = require "gamecalc.scenario.import"
local native = require "gamecalc.native"
local script = require "gamecalc.script"
local suite = require "gamecalc.suite"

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

scenario.math = require "gamecalc.trace.math"

--- A new, empty suite. With a `tick`, in seconds, fights are played on that finer clock.
---@param name string
---@param options? { tick: number? }
---@return gamecalc.Suite
function scenario.suite(name, options, ...)
  local tick = suite.read_tick(name, options, ...)
  import.forget()
  return suite.of(Compiled.new(name, tick))
end

--- So many percent of `x`, rounded half up. Either may be a formula.
---@type fun(x: gamecalc.Amount, percent: gamecalc.Amount): gamecalc.Whole
scenario.percent = native.percent

--- In a script it is `require`. Elsewhere it loads a private copy of a module, which takes
--- formulas.
---@param name string
---@return any
function scenario.import(name, ...)
  check.no_more("import", ...)
  return (import.module(check.name(name, "import")))
end

--- Marks a call that can be made again for other values of the tuned numbers.
---@param fn function
---@param ... any
---@return any ...
function scenario.call(fn, ...)
  check.callable(fn, "call")
  return import.call(fn, ...)
end

---@class gamecalc.LoadOptions
---@field read? fun(path: string): string? gives a file's text, in the place of the disk
---@field globals? table<string, any> handed to the script's world, such as an engine's API

--- Runs a script in a world of its own, and returns its suite.
---@param path string
---@param options? gamecalc.LoadOptions
---@return gamecalc.Suite
function scenario.load(path, options, ...)
  check.no_more("load", ...)
  return (script.load(check.name(path, "path"), script.read_options(options)))
end

return scenario
