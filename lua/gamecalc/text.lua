--- Results as text: the one renderer behind `print`, `report.text` and busted's failures.
local align = require "gamecalc.text.align"
local excerpt = require "gamecalc.text.excerpt"
local format = require "gamecalc.text.format"
local plot = require "gamecalc.text.plot"
local sheet = require "gamecalc.text.sheet"

local text = {}

--- The whole table, or for a log the rows that matter.
---@param data gamecalc.Sheet
---@return string
function text.table(data)
  local rows = {}
  if data.count == 0 then
    return "no rows"
  elseif data.choose then
    return align(data.columns, excerpt.rows(data.list, data.choose, data.cells))
  end
  for i = 1, data.count do
    rows[i] = data.cells(i)
  end
  return align(data.columns, rows)
end

--- The fields that a scenario expects something of: "survived true, lowest_health 5".
---@param result gamecalc.Result
---@param case gamecalc.Case
---@return string
local function outcome_of(result, case)
  local parts = {}
  for i, expectation in ipairs(case.expectations) do
    parts[i] = expectation.field .. " " .. format.cell(result.outcome[expectation.field])
  end
  return next(result.outcome) and table.concat(parts, ", ") or "invalid input"
end

--- What was expected and what happened, then the part of the log that explains it.
---@param result gamecalc.Result
---@param log? table[]
---@return string
function text.failure(result, log)
  local reasons = {}
  for i, failure in ipairs(result.failures) do
    reasons[i] = format.clean(failure)
  end
  return table.concat(reasons, "\n") .. (log and log[1] and "\n" .. text.table(sheet.of(log)) or "")
end

---@type table<string, fun(value: any, details: any): string>
local layouts = { map = plot }

function layouts.run(run, details)
  local rows, parts, passed = {}, {}, 0
  for i, result in ipairs(run.results) do
    local case = details.cases[i]
    rows[i] = { result.passed and "pass" or "FAIL", result.name, outcome_of(result, case) }
    if result.passed then
      passed = passed + 1
    else
      local heading = format.place(case.source, case.line) .. ": " .. format.clean(result.name)
      parts[#parts + 1] = heading .. "\n" .. text.failure(result, case:log(details.values))
    end
  end
  local summary = ("%s: %d of %d scenarios pass\n"):format(
    format.clean(details.name),
    passed,
    #rows
  )
  table.insert(parts, 1, summary .. align({ "result", "scenario", "outcome" }, rows))
  return table.concat(parts, "\n\n")
end

local function name_list(heading, names)
  local lines = { heading }
  for i, name in ipairs(names) do
    lines[i + 1] = "  " .. format.clean(name)
  end
  return table.concat(lines, "\n")
end

function layouts.solve(ranges, details)
  local today = ("%s is %s today"):format(format.clean(details.name), format.number(details.today))
  if #ranges > 0 then
    return today .. "; the suite passes over\n" .. text.table(sheet.of(ranges))
  end
  local because = details.blockers[1] and ", as these fail and do not use it" or ""
  return name_list(
    today .. "; the suite passes at no value in its range" .. because,
    details.blockers
  )
end

function layouts.fit(fit, details)
  if fit.conflict then
    local which = fit.conflict[2] and "all of these scenarios" or "this scenario"
    local caveat = fit.status == "timeout" and ", though fewer may be to blame" or ""
    return name_list(fit.status .. ": no setting passes " .. which .. caveat, fit.conflict)
      .. "\nrelax an expectation, widen a range, or let another parameter move"
  elseif not fit.values then
    return "timeout: no passing setting was found; allow more seconds, or narrow `only`"
  end
  local rows = {}
  for _, parameter in ipairs(details.parameters) do
    local today, value = details.today[parameter.name], fit.values[parameter.name]
    rows[#rows + 1] = value ~= today and { parameter.name, today, value, value - today } or nil
  end
  if #rows == 0 then
    return "fitted: every scenario passes already"
  end
  local heading = fit.status == "fitted" and "fitted: the nearest passing setting changes %s\n"
    or "timeout: this setting passes and changes %s, but a nearer one may exist\n"
  return heading:format(format.count(#rows, "parameter"))
    .. align({ "parameter", "today", "value", "change" }, rows)
end

function layouts.compare(changes)
  local rows, previous = {}, nil
  for _, row in ipairs(changes) do
    if row.before ~= row.after then
      local first = row.name ~= previous
      rows[#rows + 1] = {
        first and row.flipped and "FLIP" or "",
        first and row.name or "",
        row.field,
        row.before,
        row.after,
        row.difference,
      }
      previous = row.name
    end
  end
  local unchanged = format.count(#changes - #rows, "unchanged field") .. " left out"
  if #rows == 0 then
    return "nothing changes; " .. unchanged
  end
  rows[#rows + 1] = #changes > #rows and "... " .. unchanged or nil
  return align({ "flip", "scenario", "field", "before", "after", "difference" }, rows)
end

---@param value any of a kind that `sheet.kind` knows
---@return string
function text.render(value)
  local layout = layouts[sheet.kind(value)]
  return layout and layout(value, debug.getmetatable(value)) or text.table(sheet.of(value))
end

--- Makes `print` show a result. What its layout needs goes in the metatable, out of the data's way.
---@generic T
---@param value T
---@param details { kind: string, [string]: any }
---@return T
function text.printable(value, details)
  details.__tostring = text.render
  return setmetatable(value, details)
end

return text
