--- What there is to say about a fit.
local explain = require "gamecalc.explain"
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.format"
local run = require "gamecalc.scenario.run"
local tables = require "gamecalc.tables"

local fits = {}

local FAILURES_SHOWN = 10

--- What a fit does to one parameter.
---@class gamecalc.Move
---@field name string
---@field before number in the files
---@field after number
---@field change number
---@field override? number
---@field moved boolean by the search
---@field reason? string
---@field edge? "bottom"|"top" of its range, if the search has taken it there

local function edge_of(model, parameter, value, rises)
  local next_value = model:setting(parameter.number, value, rises and 1 or -1)
  return next_value == value and (rises and "top" or "bottom") or nil
end

--- One for every parameter.
---@param fit gamecalc.Fit
---@return gamecalc.Move[]
function fits.moves(fit)
  local details = getmetatable(fit) ---@type gamecalc.FitDetails
  return tables.map(details.parameters, function(parameter)
    local name, before = parameter.name, parameter.value
    local today, after = details.today[name], (fit.values or fit.closest)[name]
    local move = { name = name, before = before, after = after, moved = after ~= today }
    move.change, move.override = format.change(before, after), today ~= before and today or nil
    move.reason = fit.reasons and fit.reasons[name]
      or move.override and not move.moved and "override"
      or nil
    move.edge = move.moved and edge_of(details.compiled.model, parameter, after, after > today)
      or nil
    return move
  end)
end

---@param fit gamecalc.Fit
---@return integer
function fits.count_moved(fit)
  return #tables.filter(fits.moves(fit), function(move)
    return move.moved
  end)
end

--- "2 parameters", or "2 parameters beyond the override".
local function count_changes(fit)
  local kept = #tables.filter(fits.moves(fit), function(move)
    return move.override and not move.moved
  end)
  local beyond = kept == 0 and "" or kept == 1 and " beyond the override" or " beyond the overrides"
  return format.count(fits.count_moved(fit), "parameter") .. beyond
end

local function add_changes(account, fit, moves)
  local rows, cases = {}, getmetatable(fit).compiled.named_cases
  for _, move in ipairs(moves) do
    local reason = move.moved and cases[move.reason] and { scenario = move.reason } or move.reason
    if move.moved or move.override then
      rows[#rows + 1] = { move.name, move.before, move.after, move.change, reason }
    end
    if move.moved and move.override then
      local caveat = "as `only` names it, %s has moved from its override, %s"
      table.insert(account.caveats, caveat:format(move.name, format.number(move.override)))
    end
  end
  local columns =
    { "parameter", "today", fit.values and "value" or "closest", "change", "needed by" }
  account.parts[#account.parts + 1] = rows[1]
    and { kind = "changes", columns = columns, rows = rows, exact = true }
  for _, edge in ipairs { "bottom", "top" } do
    local names = {}
    for _, move in ipairs(moves) do
      names[#names + 1] = move.edge == edge and move.name or nil
    end
    account.caveats[#account.caveats + 1] = names[1]
      and { ("at the %s of its range:"):format(edge), names = names }
  end
end

local function with_margin(details)
  local asked = details.options.margin_percent or 0
  return asked > 0 and (" with a margin of %s%%"):format(format.number(asked)) or ""
end

local function objective_at(fit)
  local details = getmetatable(fit)
  return details.compiled:with_view(fit.values, function(view)
    return failures.value(view, details.objective.formula)
  end)
end

local function headline_of(fit, details, moved)
  local margin = fit.short[1] and " with what margin there is room for" or with_margin(details)
  local found = fit.proven and "" or " found"
  local count, objective = count_changes(fit), details.objective
  if objective then
    return ("the %s %s%s that passes%s is %s, which changes %s"):format(
      objective.option == "maximize" and "highest" or "lowest",
      format.describe(objective.name),
      found,
      margin,
      format.cell(objective_at(fit)),
      count
    )
  elseif moved == 0 then
    return "every scenario passes already" .. margin
  elseif details.options.fewest then
    return ("the fewest changes%s that pass%s are to %s"):format(found, margin, count)
  end
  return ("the nearest values%s that pass%s change %s"):format(found, margin, count)
end

local function closest_calls(fit, details)
  local names = {}
  for number, margin in ipairs(details.margins) do
    names[#names + 1] = margin == fit.margin_percent and details.compiled.names[number] or nil
  end
  return {
    ("the least margin is then %s, for"):format(format.margin(fit.margin_percent)),
    scenarios = names,
  }
end

--- A column for each fit, in which a number that stays is left out.
local function alternatives_of(fit, details)
  local columns, rows, by_name = { "parameter", "today" }, {}, {}
  local objective = details.objective and { details.objective.reason }
  local margins, proofs = { "least margin" }, { "proven" }
  for place = 0, #fit.alternatives do
    local other, column = fit.alternatives[place] or fit, place + 3
    columns[column] = place == 0 and "the fit" or "alternative " .. place
    for _, move in ipairs(fits.moves(other)) do
      if move.moved or move.override then
        by_name[move.name] = by_name[move.name] or { move.name, move.before }
        by_name[move.name][column] = move.after
      end
    end
    margins[column], proofs[column] =
      format.margin(other.margin_percent), other.proven and "yes" or "no"
    if objective then
      objective[column] = format.cell(objective_at(other))
    end
  end
  for _, parameter in ipairs(details.parameters) do
    rows[#rows + 1] = by_name[parameter.name]
  end
  rows[#rows + 1] = objective
  rows[#rows + 1] = margins
  rows[#rows + 1] = proofs
  local heading = "each alternative leaves still a parameter that each earlier fit moves"
  return { kind = "alternatives", heading = heading, columns = columns, rows = rows, exact = true }
end

local function add_fitted(account, fit, details, moves)
  local moved = fits.count_moved(fit)
  account.headline = headline_of(fit, details, moved)
  add_changes(account, fit, moves)
  account.caveats[#account.caveats + 1] = moved > 0 and closest_calls(fit, details) or nil
  local others = fit.alternatives or {}
  account.parts[#account.parts + 1] = others[1] and alternatives_of(fit, details)
  if fit.alternatives and #others < details.options.alternatives then
    table.insert(
      account.caveats,
      others[1] and "no further alternative was found" or "no alternative was found"
    )
  end
end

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
      and with_margin(details) ~= ""
      and "ask for less margin, or relax an expectation"
    or "relax an expectation"
  advice[#advice + 1] = still[1] and { "or let one of these move:", names = still }
  advice[#advice + 1] = moving[1] and { "or try a wider range or a finer step for", names = moving }
end

local function add_conflict(account, fit, details, style)
  account.headline = ("no values pass %s%s, within the ranges and steps of what may move%s"):format(
    fit.conflict[2] and "all of these scenarios" or "this scenario",
    with_margin(details),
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

local function add_closest(account, fit, details, moves, style)
  local heading = ("the closest values found change %s, and %s"):format(
    count_changes(fit),
    fit.failing[1] and ("leave %s failing"):format(format.count(#fit.failing, "scenario"))
      or "pass, but not with the margin"
  )
  local items = failures_at(fit, details, style)
  table.insert(
    account.parts,
    { kind = "failing", heading = heading, items = items, most = FAILURES_SHOWN }
  )
  add_changes(account, fit, moves)
end

local function unchecked_in(compiled)
  local names = {}
  for _, case in ipairs(compiled.written) do
    names[#names + 1] = not case.checked and case.name or nil
  end
  return names[1] and { "no values can mend these, as they expect nothing:", scenarios = names }
end

---@param fit gamecalc.Fit
---@param style gamecalc.Style
---@return gamecalc.Account
function fits.account(fit, style)
  local account, details, moves = explain.account(), getmetatable(fit), fits.moves(fit)
  account.status = fit.status
  if fit.values then
    add_fitted(account, fit, details, moves)
  elseif fit.conflict then
    add_conflict(account, fit, details, style)
  else
    add_timeout(account, details.answer)
  end
  if fit.closest and details.answer.played then
    add_closest(account, fit, details, moves, style)
  end
  local caveats = account.caveats
  caveats[#caveats + 1] = fit.short[1]
    and {
      "these pass, but are short of the margin that was asked for:",
      scenarios = fit.short,
    }
  caveats[#caveats + 1] = unchecked_in(details.compiled)
  caveats[#caveats + 1] = explain.unused(fit.unused)
  return account
end

return fits
