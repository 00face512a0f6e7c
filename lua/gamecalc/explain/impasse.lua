--- What there is to say about a fit that has no values.
local explain = require "gamecalc.explain"
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.format"
local moves = require "gamecalc.explain.moves"
local run = require "gamecalc.scenario.run"
local tables = require "gamecalc.tables"

local FAILURES_SHOWN = 10

--- What each of the scenarios expects today.
local function expectations_of(details, names, style)
  local compiled = details.compiled
  return compiled:with_view(details.today, function(view)
    return tables.map(names, function(name)
      local case = compiled.named_cases[name]
      local outcome = run.one(compiled, view, case).outcome
      local lines = tables.map(case.expectations, function(wanted)
        local expected, got = failures.figures(view, wanted, outcome, style)
        return ("%s: expected %s; now %s"):format(style.field(wanted.field), expected, got)
      end)
      return { scenario = name, lines = lines }
    end)
  end)
end

local function describe_range(model, parameter)
  local range, step = format.range(parameter.min, parameter.max), model:step(parameter.number)
  return ("%s (%s by %s)"):format(parameter.name, range, format.cell(step))
end

local function coarsest_first(model, parameters)
  local sorted, steps = tables.copy(parameters), {}
  for _, parameter in ipairs(sorted) do
    steps[parameter] = (parameter.max - parameter.min) / model:step(parameter.number)
  end
  table.sort(sorted, function(a, b)
    return steps[a] < steps[b] or steps[a] == steps[b] and a.number < b.number
  end)
  return sorted
end

local function add_advice(account, fit, details)
  local obstacles, advice = details.obstacles, account.advice
  local still = tables.map(obstacles.still, function(parameter)
    local is_patch = details.today[parameter.name] ~= parameter.value
    return parameter.name
      .. (is_patch and " (an override)" or parameter.min and "" or " (it has no range)")
  end)
  local moving = tables.map(
    coarsest_first(details.compiled.model, obstacles.moving),
    function(parameter)
      return describe_range(details.compiled.model, parameter)
    end
  )
  local failing = tables.set(fit.failing)
  local can_pass = not tables.filter(fit.conflict, function(name)
    return failing[name]
  end)[1]
  advice[1] = can_pass
      and explain.with_margin(details) ~= ""
      and "ask for less margin, or relax an expectation"
    or "relax an expectation"
  advice[#advice + 1] = still[1] and { "or let one of these move:", names = still }
  advice[#advice + 1] = moving[1] and { "or try a wider range or a finer step for", names = moving }
end

local function add_conflict(account, fit, details, style)
  account.headline = ("no values pass %s%s, within the ranges and steps of what may move%s"):format(
    fit.conflict[2] and "all of these scenarios" or "this scenario",
    explain.with_margin(details),
    details.answer.minimal and "" or "; fewer may be to blame"
  )
  local items = expectations_of(details, fit.conflict, style)
  account.parts[1] = { kind = "conflict", items = items, most = FAILURES_SHOWN }
  local invalid = details.obstacles.invalid
  local caveat = "some values are ruled out by an invalid input, as when %s is %s: %s: %s"
  account.caveats[1] = invalid
    and caveat:format(
      invalid.parameter,
      format.number(invalid.value),
      format.describe(invalid.name),
      invalid.sentence
    )
  add_advice(account, fit, details)
end

local function add_timeout(account, answer)
  if not answer.played then
    account.headline, account.advice[1] =
      "time ran out before every scenario was played once", "allow more seconds"
  elseif answer.too_close then
    account.headline = "no values are sure to pass, as some odds are too close to call"
    account.advice[1] = "raise runs, or widen a range"
  else
    account.headline = "no passing values were found, and none ruled out"
    account.advice[1] = "allow more seconds, or narrow `only`"
  end
end

local function failures_at(fit, details, style)
  local compiled = details.compiled
  return compiled:with_view(fit.closest, function(view)
    local session, items = { compiled = compiled, view = view }, {}
    for place, name in ipairs(fit.failing) do
      local case, rivals = compiled.named_cases[name], details.obstacles.rivals[name]
      local outcome = place <= FAILURES_SHOWN and run.one(compiled, view, case).outcome
      ---@type gamecalc.Remark[]
      local lines = outcome and failures.reasons(session, case, outcome, style) or {}
      lines[#lines + 1] = rivals and rivals[1] and { "pulled against by:", scenarios = rivals }
      items[place] = { scenario = name, margin = details.margins[case.number], lines = lines }
    end
    return items
  end)
end

local function add_closest(account, fit, details, style)
  local heading = ("the closest values found change %s, and %s"):format(
    moves.summary(fit),
    fit.failing[1] and ("leave %s failing"):format(format.count(#fit.failing, "scenario"))
      or "pass, but not with the margin"
  )
  local items = failures_at(fit, details, style)
  table.insert(
    account.parts,
    { kind = "failing", heading = heading, items = items, most = FAILURES_SHOWN }
  )
  moves.add_to(account, fit)
end

---@param account gamecalc.Account
---@param fit gamecalc.Fit
---@param style gamecalc.Style
return function(account, fit, style)
  local details = getmetatable(fit)
  if fit.conflict then
    add_conflict(account, fit, details, style)
  else
    add_timeout(account, details.answer)
  end
  if details.answer.played then
    add_closest(account, fit, details, style)
  end
end
