--- The results of `solve` and `fit` as text.
local align = require "gamecalc.text.align"
local format = require "gamecalc.text.format"
local obstacles = require "gamecalc.tune.obstacles"
local tables = require "gamecalc.tables"

local tuning = {}

local NAMES_SHOWN, RIVALS_SHOWN = 10, 3

local function name_list(heading, names)
  local lines = { heading }
  for i = 1, math.min(#names, NAMES_SHOWN) do
    lines[i + 1] = "  " .. format.clean(names[i])
  end
  if #names > NAMES_SHOWN then
    lines[#lines + 1] = ("  and %d more"):format(#names - NAMES_SHOWN)
  end
  return table.concat(lines, "\n")
end

--- Nothing if there are none.
---@param names string[]
---@return string?
function tuning.unused(names)
  return names[1] and "unused: no scenario depends on " .. format.clean(table.concat(names, ", "))
end

---@param details table
---@return string
function tuning.solve(_, details)
  local today = ("%s is %s today; "):format(
    format.clean(details.name),
    format.number(details.today)
  )
  local rows = tables.map(details.own, function(range)
    return { range.min, range.max, details.names[range.below], details.names[range.above] }
  end)
  local ranges = align({ "min", "max", "fails below", "fails above" }, rows, format.number)
  if not details.blockers[1] then
    return today
      .. (
        rows[1] and "the suite passes over\n" .. ranges
        or "the suite passes at no value in its range"
      )
  end
  local heading = today
    .. "the suite passes at no value in its range, as these fail and do not use it"
  local own = rows[1] and "the scenarios that use it pass over\n" .. ranges
    or "the scenarios that use it pass together at no value either"
  return name_list(heading, details.blockers) .. "\n" .. own
end

--- A row for each parameter that a fit changed: name, before, after, change and any reason.
---@param fit gamecalc.Fit
---@param details gamecalc.FitDetails
---@return any[][]
function tuning.changes(fit, details)
  local rows = {}
  for _, parameter in ipairs(details.parameters) do
    local name = parameter.name
    local before, after = details.today[name], (fit.values or fit.closest)[name]
    if after ~= before then
      rows[#rows + 1] =
        { name, before, after, format.change(before, after), fit.reasons and fit.reasons[name] }
    end
  end
  return rows
end

--- " with a margin of 2%", if one was asked for.
---@param details gamecalc.FitDetails
---@return string
function tuning.with_margin(details)
  return (details.options.margin_percent or 0) > 0
      and (" with a margin of %s%%"):format(format.number((details.options.margin_percent or 0)))
    or ""
end

--- Says so if some scenarios pass with less margin than was asked for.
---@param fit gamecalc.Fit
---@return string?
function tuning.exempt(fit)
  local sentence = "these pass, but are short of the margin: "
  return fit.short[1] and sentence .. format.list(fit.short, NAMES_SHOWN, "; ")
end

--- What may make an impossible fit possible.
---@param details gamecalc.FitDetails
---@return string
function tuning.advice(details)
  local advice = (details.options.margin_percent or 0) > 0 and "ask for less margin, " or ""
  advice = advice .. "relax an expectation, widen a range, or let another parameter move"
  local coarse = obstacles.coarse(details)
  if coarse[1] then
    return advice .. "; or try a finer step for " .. format.list(coarse, NAMES_SHOWN)
  end
  return advice
end

--- Why a fit ended with neither an answer nor a conflict.
---@param details gamecalc.FitDetails
---@return string
function tuning.undecided(details)
  if not details.answer.played then
    return "time ran out before every scenario was played once; allow more seconds"
  elseif details.answer.too_close then
    return "no values are sure to pass, as some odds are too close to call; "
      .. "raise runs, or widen a range"
  end
  return "no passing values were found, and none ruled out; allow more seconds, or narrow `only`"
end

--- Says so if some values were ruled out only because an input is invalid there.
---@param fit gamecalc.Fit
---@param details gamecalc.FitDetails
---@return string?
function tuning.invalid(fit, details)
  local found = obstacles.invalid(fit, details)
  local sentence = "some values are ruled out by an invalid input, as when %s is %s: %s: %s"
  return found
    and sentence:format(
      found.parameter,
      format.number(found.value),
      format.describe(found.name),
      found.sentence
    )
end

local function fitted(fit, details)
  local rows = tuning.changes(fit, details)
  local with_margin = fit.short[1] and "" or tuning.with_margin(details)
  if #rows == 0 then
    return "fitted: every scenario passes already" .. with_margin
  end
  local heading = fit.proven and "fitted: the nearest values that pass%s change %s\n"
    or "fitted: the nearest values found that pass%s change %s\n"
  return heading:format(with_margin, format.count(#rows, "parameter"))
    .. align({ "parameter", "today", "value", "change", "needed by" }, rows, format.number)
end

local function add_closest(lines, fit, details)
  local rows = tuning.changes(fit, details)
  local heading = "the closest values found change %s, and leave %s failing"
  lines[#lines + 1] =
    heading:format(format.count(#rows, "parameter"), format.count(#fit.failing, "scenario"))
  local explained = obstacles.failing(fit, details)
  for _, obstacle in ipairs(explained) do
    local result = obstacle.result
    lines[#lines + 1] = ("  %s (margin %s)"):format(
      format.clean(result.name),
      format.margin(result.margin_percent)
    )
    for _, failure in ipairs(result.failures) do
      lines[#lines + 1] = "    " .. format.clean(failure)
    end
    if obstacle.rivals[1] then
      lines[#lines + 1] = "    pulled against by: "
        .. format.clean(format.list(obstacle.rivals, RIVALS_SHOWN, "; "))
    end
  end
  if #fit.failing > #explained then
    lines[#lines + 1] = ("  and %d more"):format(#fit.failing - #explained)
  end
  if rows[1] then
    lines[#lines + 1] = align({ "parameter", "today", "closest", "change" }, rows, format.number)
  end
end

---@param fit gamecalc.Fit
---@param details gamecalc.FitDetails
---@return string
function tuning.fit(fit, details)
  local lines = {}
  if fit.status == "fitted" then
    lines[1] = fitted(fit, details)
  elseif fit.conflict then
    local which = fit.conflict[2] and "all of these scenarios" or "this scenario"
    local caveat = details.answer.minimal and "" or ", though fewer may be to blame"
    lines[1] = name_list(
      "impossible: no values pass " .. which .. tuning.with_margin(details) .. caveat,
      fit.conflict
    )
    lines[2] = format.clean(tuning.advice(details))
    local invalid = tuning.invalid(fit, details)
    lines[3] = invalid and format.clean(invalid)
  else
    lines[1] = "timeout: " .. tuning.undecided(details)
  end
  lines[#lines + 1] = tuning.unused(fit.unused)
  if fit.closest and details.answer.played then
    add_closest(lines, fit, details)
  end
  local exempt = tuning.exempt(fit)
  lines[#lines + 1] = exempt and format.clean(exempt)
  return table.concat(lines, "\n")
end

return tuning
