--- Why a scenario fails, in sentences.
local format = require "gamecalc.text.format"
local native = require "gamecalc.native"
local tables = require "gamecalc.tables"

local failures = {}

local DIGITS, NEAR = 12, 1e-4

local FAULTS = {
  division = "a formula divides by zero",
  ["too large"] = "a figure is past 2^53-1",
  ["no number"] = "a formula gives no number, as the root or the log of a negative one does",
  limit = "it is past a limit on hits or on work",
}

failures.UNCHECKED = "nothing is expected; give it an expect, or use its outcome in suite:expect"

local number = format.number

local function out_of_range(compiled, condition, problem)
  local function show(value)
    return number(condition.timed and compiled:seconds(value) or value)
  end
  local low, value, high = problem.low, problem.value, problem.high
  local expected
  if value >= low and value <= high then
    expected = condition.timed and "a multiple of the tick" or "whole number"
  elseif high == math.huge then
    expected = show(low) .. " or more"
  else
    expected = format.range(low > -math.huge and low or nil, high, show)
  end
  return ("%s expected, got %s"):format(expected, show(value))
end

--- The sentence on a scenario's first invalid input, if it has one.
---@param compiled gamecalc.Compiled
---@param view gamecalc.View
---@param case gamecalc.Case
---@param inputs_only? boolean play nothing, and so miss a figure that is too large
---@return string?
function failures.invalid(compiled, view, case, inputs_only)
  local problem = view:problem(case.number, inputs_only)
  if not problem then
    return nil
  end
  local condition = case.conditions[problem.condition]
  local cause = problem.reason
    or FAULTS[problem.fault]
    or out_of_range(compiled, condition, problem)
  return (condition.place or "expect") .. ": " .. cause
end

--- The number that an amount comes to.
---@param view gamecalc.View
---@param amount? gamecalc.Amount
---@return number?
function failures.value(view, amount)
  if native.is_formula(amount) then
    return (view:value(amount))
  end
  return amount --[[@as number?]]
end

--- The value of an outcome that a relation uses. It has none if, say, that character is dead.
---@param view gamecalc.View
---@param mark gamecalc.Mark
---@return number? value
---@return number? error_bound
function failures.mark_value(view, mark)
  local guard = mark.guard
  local lowest = guard and failures.value(view, guard.subject)
  if guard and lowest and (lowest < (guard.low or lowest) or lowest > (guard.high or lowest)) then
    return nil
  end
  return view:value(mark.formula)
end

local function in_full(value)
  return format.fraction(value, DIGITS)
end

--- How to show a figure and its ends: in full if they are too near to tell apart otherwise.
local function form_for(value, min, max)
  local gap = math.min(math.abs(value - (min or math.huge)), math.abs(value - (max or math.huge)))
  return gap > NEAR * math.abs(value) and format.cell or in_full
end

--- A scenario's log, with times in seconds. In a random fight every hit lands. There is none for
--- a player, a relation, an invalid input, or where it would be too long.
---@param compiled gamecalc.Compiled
---@param view gamecalc.View
---@param case gamecalc.Case
---@param highest_rolls? boolean
---@return table[]?
function failures.log(compiled, view, case, highest_rolls)
  if not case.number or view:problem(case.number, true) then
    return nil
  end
  local log = view:log(case.number, case.play and case.play.names or {}, highest_rolls)
  for _, row in ipairs(compiled.tick and case.kind ~= "song" and log or {}) do
    row.time = compiled:seconds(row.time)
  end
  return log
end

local function killer(compiled, view, case)
  local log = not tables.is_empty(case.play.names) and failures.log(compiled, view, case)
  local name = log and log[#log].name
  return name and " to " .. format.attack(name) or ""
end

local function happened(compiled, view, case, field, outcome, show)
  local value = outcome[field]
  if outcome.died_at and field ~= "required_health" then
    local by = killer(compiled, view, case)
    if field == "died_at" then
      return number(value) .. by
    end
    local shown = value and number(value) or "false"
    return shown
      .. " (died at time "
      .. number(outcome.died_at)
      .. by
      .. "; "
      .. number(outcome.required_health)
      .. " health would survive)"
  elseif value == nil then
    return "no death"
  elseif value == true then
    return "true"
  elseif field ~= "mean_score" and (outcome.error_bound or 0) > 0 then
    return show(value) .. " give or take " .. number(outcome.error_bound, 2)
  end
  return show(value)
end

---@param view gamecalc.View
---@param case gamecalc.Case
---@param wanted gamecalc.Expectation
---@return "passes"|"too close"|"fails"
function failures.verdict(view, case, wanted)
  for condition = wanted.first, wanted.last do
    local verdict = view:verdict(case.number, condition)
    if verdict ~= "passes" then
      return verdict
    end
  end
  return "passes"
end

--- The end of a sentence on odds whose error bound lies across an end.
---@param case gamecalc.Case
---@return string
function failures.too_close(case)
  local advice = "move further from the end"
  for _, mark in ipairs(case.marks or { { case = case } }) do
    if mark.case.play.runs then
      advice = ("raise runs from %s, or %s"):format(number(mark.case.play.runs), advice)
      break
    end
  end
  return ", which is too close to call; " .. advice
end

local function unmet(compiled, view, case, wanted, outcome)
  local field, expected, show = wanted.field, tostring(wanted.truth), format.cell
  if wanted.truth == nil then
    local min, max = failures.value(view, wanted.min), failures.value(view, wanted.max)
    show = form_for(outcome[field] or 0, min, max)
    expected = format.range(min, max, show)
  end
  return field
    .. ": expected "
    .. expected
    .. ", got "
    .. happened(compiled, view, case, field, outcome, show)
end

local function add_guards(view, case, result)
  for i, condition in ipairs(case.conditions) do
    if condition.sentence and view:verdict(case.number, i) ~= "passes" then
      table.insert(result.failures, condition.sentence)
      result.outcome.value = nil
    end
  end
end

--- Fills in the sentences of a result that does not pass.
---@param compiled gamecalc.Compiled
---@param view gamecalc.View
---@param case gamecalc.Case
---@param result gamecalc.Result
function failures.explain(compiled, view, case, result)
  local sentences, outcome = result.failures, result.outcome
  if outcome.required_health == nil and tables.is_empty(outcome) then
    sentences[1] = failures.invalid(compiled, view, case)
    return
  elseif case.marks then
    add_guards(view, case, result)
  end
  for _, wanted in ipairs(sentences[1] and {} or case.expectations) do
    local verdict = failures.verdict(view, case, wanted)
    if verdict ~= "passes" then
      local advice = verdict == "too close" and failures.too_close(case) or ""
      sentences[#sentences + 1] = unmet(compiled, view, case, wanted, outcome) .. advice
    end
  end
end

return failures
