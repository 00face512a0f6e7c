--- Results as text: the one renderer behind `print`, `report.text` and busted's failures.
local account = require "gamecalc.text.account"
local align = require "gamecalc.text.align"
local excerpt = require "gamecalc.text.excerpt"
local explain = require "gamecalc.explain"
local explain_comparison = require "gamecalc.explain.comparison"
local explain_fit = require "gamecalc.explain.fit"
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.format"
local sheet = require "gamecalc.text.sheet"
local tables = require "gamecalc.tables"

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
local function outcome_of(result, case)
  if tables.is_empty(result.outcome) then
    return case.number and not case.marks and "invalid input" or "-"
  end
  local parts = tables.map(case.expectations, function(wanted)
    return wanted.field .. " " .. format.cell(result.outcome[wanted.field])
  end)
  return table.concat(parts, ", ")
end

--- What was expected and what happened, then the part of the log that explains it.
---@param compiled gamecalc.Compiled
---@param view gamecalc.View
---@param case gamecalc.Case
---@param result gamecalc.Result
---@return string
function text.failure(compiled, view, case, result)
  local lines = tables.map(result.failures, format.clean)
  local log = case.kind ~= "random fight" and failures.log(compiled, view, case)
  if log and log[1] then
    lines[#lines + 1] = text.table(sheet.of(log))
  end
  for _, row in ipairs(explain.ingredients(view, case, failures.AS_IN_SCRIPTS)) do
    lines[#lines + 1] = format.clean(row[1]) .. ": " .. row[2]
  end
  return table.concat(lines, "\n")
end

local function run_layout(run, details)
  local compiled, rows, parts = details.compiled, {}, {}
  compiled:with_view(details.values, function(view)
    for i, result in ipairs(run.results) do
      local case = details.cases[i]
      rows[i] = { result.passed and "pass" or "FAIL", result.name, outcome_of(result, case) }
      if not result.passed then
        local heading = format.located(case.where, format.clean(result.name))
        parts[#parts + 1] = heading .. "\n" .. text.failure(compiled, view, case, result)
      end
    end
  end)
  local summary = format.clean(compiled.name) .. ": " .. explain.tally(run.results) .. "\n"
  table.insert(parts, 1, summary .. align({ "result", "scenario", "outcome" }, rows))
  local unused = explain.unused(run.unused)
  parts[#parts + 1] = unused and account.remark(unused)
  return table.concat(parts, "\n\n")
end

---@type table<string, fun(value: any, details: any): string>
local LAYOUTS = {
  run = run_layout,
  solve = function(_, details)
    return account.text(explain.ranges(details))
  end,
  fit = function(fit)
    return account.text(explain_fit(fit, failures.AS_IN_SCRIPTS))
  end,
  map = require "gamecalc.text.plot",
  compare = function(changes)
    return account.text(explain_comparison(changes, failures.AS_IN_SCRIPTS))
  end,
}

---@param value any of a kind that `sheet.kind` knows
---@return string
function text.render(value)
  local layout = LAYOUTS[sheet.kind(value)]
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
