--- Scenario scripts: a designer's intent, stated once.
local Suite = require "gamecalc.scenario.suite"
local check = require "gamecalc.check"
local expression = require "gamecalc.scenario.expression"
local format = require "gamecalc.text.format"

local scenario = {}

---@class gamecalc.FightExpect
---@field survived? boolean
---@field health_left? integer|gamecalc.Range a range is met only by the living
---@field lowest_health? integer|gamecalc.Range a range is met only by the living
---@field died_at? integer|gamecalc.Range met only by the dead
---@field required_health? integer|gamecalc.Range
---@field survival_chance? number|gamecalc.Range the one expectation of a fight with random attacks

---@class gamecalc.FightScenario
---@field bandage gamecalc.Spec
---@field health gamecalc.Whole
---@field attacks gamecalc.Attacks in any order, patterns included
---@field expect gamecalc.FightExpect

---@class gamecalc.SongExpect
---@field score? integer|gamecalc.Range with `notes`
---@field mean_score? number|gamecalc.Range with `chart` and `player`
---@field target_chance? number|gamecalc.Range with `target` or `target_percent` as well

---@class gamecalc.SongScenario
---@field notes? gamecalc.Note[]
---@field chart? gamecalc.Whole[] note levels, in place of `notes`
---@field player? gamecalc.Player
---@field rules? gamecalc.Rules
---@field target? gamecalc.Whole a score
---@field target_percent? number|gamecalc.Whole of the perfect score, 0 to 100
---@field runs? integer
---@field seed? integer
---@field expect gamecalc.SongExpect

--- A new, empty suite.
---@param name string
---@return gamecalc.Suite
function scenario.suite(name)
  return Suite.new(name)
end

--- So many percent of `x`, rounded half up. Either may be a parameter.
---@param x gamecalc.Whole
---@param percent gamecalc.Whole
---@return gamecalc.Whole
function scenario.percent(x, percent)
  return expression.combine("percent", x, percent)
end

--- Runs a script and returns its suite.
---@param path string
---@return gamecalc.Suite
function scenario.load(path)
  local script, problem = loadfile(check.name(path, "path"))
  if not script then
    error(problem, 0)
  end
  return Suite.check(script(), format.clean(path) .. " must end with `return suite`")
end

return scenario
