--- Why a scenario fails, in sentences.
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local tables = require "gamecalc.tables"

local failures = {}

local DIGITS_MAX, NAMES_SHOWN = 15, 4

local FAULTS = {
  division = "a formula divides by zero",
  ["too large"] = "a figure is past 2^53-1",
  ["no number"] = "a formula gives no number, as the root or the log of a negative one does",
  limit = "it is past a limit on hits or on work",
}

failures.UNCHECKED = "nothing is expected; give it an expect, or use its outcome in suite:expect"

local number = format.number

--- How fields and figures are spelled. What is said of them is the same in every style.
---@class gamecalc.Style
---@field field fun(field: string): string
---@field time fun(seconds: number): string
---@field value fun(field: string, value: number|boolean, digits: integer?): string

---@type gamecalc.Style
failures.AS_IN_SCRIPTS = {
  field = tostring,
  time = function(seconds)
    return "time " .. number(seconds)
  end,
  value = function(_, value, digits)
    return digits and format.fraction(value --[[@as number]], digits) or format.cell(value)
  end,
}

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
---@param case gamecalc.Case the relation
---@param mark gamecalc.Mark
---@return number? value
---@return number? error_bound
function failures.mark_value(view, case, mark)
  for place, condition in ipairs(case.conditions) do
    if condition == mark.guard and view:verdict(case.number, place) ~= "passes" then
      return nil
    end
  end
  return view:value(mark.formula)
end

local function join_names(names)
  local seen = {}
  names = tables.filter(names, function(name)
    local first = not seen[name]
    seen[name] = true
    return first
  end)
  return names[1] and format.list(names, NAMES_SHOWN, " and ")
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
  for _, row in ipairs(case.kind ~= "song" and log or {}) do
    row.time, row.name = compiled:seconds(row.time), row.names and join_names(row.names) or row.name
  end
  return log
end

local function killer_of(session, case)
  local named = not tables.is_empty(case.play.names)
  local log = named and failures.log(session.compiled, session.view, case)
  return log and log[#log].name and " to " .. format.attack(log[#log].name) or ""
end

--- How a character died.
---@param session gamecalc.Session
---@param case gamecalc.Case
---@param outcome gamecalc.Outcome
---@param style gamecalc.Style
---@return string
function failures.death(session, case, outcome, style)
  return ("died at %s%s; %s health would survive"):format(
    style.time(outcome.died_at),
    killer_of(session, case),
    style.value("required_health", outcome.required_health)
  )
end

local function verdict_of(view, case, wanted)
  for condition = wanted.first, wanted.last do
    local verdict = view:verdict(case.number, condition)
    if verdict ~= "passes" then
      return verdict
    end
  end
  return "passes"
end

--- Shows figures with enough digits to tell a value from each end that it is not.
local function form_for(style, field, value, min, max)
  local digits
  local function show(figure)
    return style.value(field, figure, digits)
  end
  local function looks_like(bound)
    return bound and bound ~= value and show(bound) == show(value)
  end
  while type(value) == "number" and digits ~= DIGITS_MAX and (looks_like(min) or looks_like(max)) do
    digits = (digits or 4) + 1
  end
  return show
end

--- What is expected of a field, and what it comes to.
---@param view gamecalc.View
---@param wanted gamecalc.Expectation
---@param outcome gamecalc.Outcome
---@param style gamecalc.Style
---@return string expected
---@return string got
function failures.figures(view, wanted, outcome, style)
  local field, value = wanted.field, outcome[wanted.field]
  local min, max = failures.value(view, wanted.min), failures.value(view, wanted.max)
  local show = form_for(style, field, value, min, max)
  local expected = (min or max) and format.range(min, max, show)
    or wanted.truth ~= nil and show(wanted.truth)
    or "a range that is invalid"
  if value == nil then
    return expected, field == "died_at" and "no death" or "none"
  elseif field ~= "mean_score" and (outcome.error_bound or 0) > 0 then
    local bound = tonumber(("%.2g"):format(outcome.error_bound)) --[[@as number]]
    return expected, show(value) .. " give or take " .. style.value(field, bound, 2)
  end
  return expected, show(value)
end

--- The end of a sentence on odds whose error bound lies across an end.
local function too_close(case)
  local advice = "move further from the end"
  for _, mark in ipairs(case.marks or { { case = case } }) do
    if mark.case.play.runs then
      advice = ("raise runs from %s, or %s"):format(number(mark.case.play.runs), advice)
      break
    end
  end
  return ", which is too close to call; " .. advice
end

local function unmet(session, case, wanted, outcome, style)
  local expected, got = failures.figures(session.view, wanted, outcome, style)
  if outcome.died_at and wanted.field == "died_at" then
    got = got .. killer_of(session, case)
  elseif outcome.died_at and wanted.field ~= "required_health" then
    got = got .. " (" .. failures.death(session, case, outcome, style) .. ")"
  end
  return ("%s: expected %s, got %s"):format(style.field(wanted.field), expected, got)
end

--- The sentences of a relation's guards that fail, such as "has to survive".
---@param view gamecalc.View
---@param case gamecalc.Case
---@return string[]
function failures.guards(view, case)
  local sentences = {}
  for place, condition in ipairs(case.marks and case.conditions or {}) do
    if condition.sentence and view:verdict(case.number, place) ~= "passes" then
      sentences[#sentences + 1] = condition.sentence
    end
  end
  return sentences
end

--- Why a scenario of the model does not pass.
---@param session gamecalc.Session
---@param case gamecalc.Case
---@param outcome gamecalc.Outcome
---@param style gamecalc.Style
---@return string[]
function failures.reasons(session, case, outcome, style)
  local view = session.view
  local invalid = tables.is_empty(outcome) and failures.invalid(session.compiled, view, case)
  local sentences = invalid and { invalid } or failures.guards(view, case)
  for _, wanted in ipairs(sentences[1] and {} or case.expectations) do
    local verdict = verdict_of(view, case, wanted)
    if verdict ~= "passes" then
      local advice = verdict == "too close" and too_close(case) or ""
      sentences[#sentences + 1] = unmet(session, case, wanted, outcome, style) .. advice
    end
  end
  return sentences
end

return failures
