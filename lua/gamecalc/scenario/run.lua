--- Playing scenarios at a view's setting.
local failures = require "gamecalc.scenario.failures"
local native = require "gamecalc.native"

local run = {}

--- A `fight`, `fight_odds` or `song` result, a song's odds, or a relation's value. Empty if the
--- input is invalid.
---@class gamecalc.Outcome
---@field survived? boolean
---@field health_left? integer
---@field lowest_health? integer
---@field died_at? number
---@field required_health? integer
---@field survival_chance? number
---@field error_bound? number
---@field score? integer
---@field perfect_score? integer
---@field best_streak? integer
---@field counts? table<gamecalc.Grade, integer>
---@field mean_score? number
---@field stddev? number
---@field target? integer
---@field target_chance? number
---@field value? number

---@class gamecalc.Result
---@field name string
---@field passed boolean
---@field outcome gamecalc.Outcome
---@field failures string[] a sentence for each unmet expectation, or for an invalid input
---@field margin_percent number how far it is from flipping; negative if it fails

--- The scenarios that have a result: all but those that only a relation checks.
---@param compiled gamecalc.Compiled
---@return gamecalc.Case[]
function run.cases(compiled)
  local cases = {}
  for _, case in ipairs(compiled.written) do
    if case.number or not case.checked then
      cases[#cases + 1] = case
    end
  end
  return cases
end

local function play(compiled, view, first, last)
  local results, failing = view:results(compiled.names, first, last)
  local session = { compiled = compiled, view = view }
  for _, number in ipairs(failing) do
    local case, result = compiled.cases[number], results[number - first + 1]
    result.failures = failures.reasons(session, case, result.outcome, failures.AS_IN_SCRIPTS)
    if failures.guards(view, case)[1] then
      result.outcome.value = nil
    end
  end
  return results, #failing == 0
end

---@param compiled gamecalc.Compiled
---@param view gamecalc.View
---@param case gamecalc.Case
---@return gamecalc.Result
function run.one(compiled, view, case)
  if case.number then
    return play(compiled, view, case.number, case.number)[1]
  end
  return {
    name = case.name,
    passed = false,
    outcome = {},
    failures = { failures.UNCHECKED },
    margin_percent = -native.WHOLE_MARGIN,
  }
end

---@param compiled gamecalc.Compiled
---@param view gamecalc.View
---@return gamecalc.Result[] results
---@return boolean passed
---@return gamecalc.Case[] cases one for each result, and perhaps later ones
function run.all(compiled, view)
  local results, passed = play(compiled, view, 1, #compiled.cases)
  if #compiled.written == #compiled.cases then
    return results, passed, compiled.cases
  end
  local cases, merged = run.cases(compiled), {}
  for i, case in ipairs(cases) do
    merged[i] = results[case.number] or run.one(compiled, view, case)
  end
  return merged, passed and #merged == #results, cases
end

return run
