--- One scenario, played at any setting of its parameters.
local check = require "gamecalc.check"
local expect = require "gamecalc.scenario.expect"
local expression = require "gamecalc.scenario.expression"
local template = require "gamecalc.scenario.template"

---@class gamecalc.Result
---@field name string
---@field passed boolean
---@field outcome gamecalc.Outcome
---@field failures string[] a sentence for each unmet expectation, or for an invalid input

---@class gamecalc.Case
---@field name string
---@field kind gamecalc.Kind
---@field inputs table a template; attacks that never vary are also kept as `timeline`
---@field parameters gamecalc.Parameter[]
---@field expectations gamecalc.Expectation[]
---@field source string the script's chunk name
---@field line integer
local Case = {}
Case.__index = Case

---@param parameter? gamecalc.Parameter
---@return boolean
function Case:uses(parameter)
  for _, used in ipairs(self.parameters) do
    if rawequal(used, parameter) then
      return true
    end
  end
  return false
end

---@param values gamecalc.Values
---@return table
function Case:inputs_at(values)
  return template.fill(self.inputs, expression.value, values)
end

---@param values gamecalc.Values
---@return gamecalc.Outcome? outcome
---@return string? reason why the setting is invalid
function Case:outcome(values)
  return check.attempt(self.kind.outcome, self:inputs_at(values))
end

---@param values gamecalc.Values
---@return boolean
function Case:passes(values)
  local outcome = self:outcome(values)
  return outcome and expect.judge(self.expectations, outcome, outcome) or false
end

---@param values gamecalc.Values
---@return gamecalc.Result
function Case:run(values)
  local outcome, reason = self:outcome(values)
  local failures = outcome and expect.failures(self.expectations, outcome) or { reason }
  return { name = self.name, passed = #failures == 0, outcome = outcome or {}, failures = failures }
end

--- Nothing for a scenario with odds, or where the log cannot be made.
---@param values gamecalc.Values
---@return table[]?
function Case:log(values)
  return self.kind.log and (check.attempt(self.kind.log, self:inputs_at(values)))
end

return Case
