--- What there is to say about a fit.
local add_impasse = require "gamecalc.explain.impasse"
local explain = require "gamecalc.explain"
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.format"
local moves = require "gamecalc.explain.moves"

local function objective_at(fit)
  local details = getmetatable(fit)
  return details.compiled:with_view(fit.values, function(view)
    return failures.value(view, details.objective.formula)
  end)
end

local function headline_of(fit, details, moved)
  local margin = fit.short[1] and " with what margin there is room for"
    or explain.with_margin(details)
  local found = fit.proven and "" or " found"
  local count, objective = moves.summary(fit), details.objective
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
    for _, move in ipairs(moves.of(other)) do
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

local function add_fitted(account, fit, details)
  local moved = moves.count(fit)
  account.headline = headline_of(fit, details, moved)
  moves.add_to(account, fit)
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
return function(fit, style)
  local account, details = explain.account(), getmetatable(fit)
  account.status = fit.status
  if fit.values then
    add_fitted(account, fit, details)
  else
    add_impasse(account, fit, style)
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
