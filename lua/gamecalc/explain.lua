--- What there is to say about a result, as data. Text, CSV and the page only lay it out. Nothing
--- here searches: at most it plays a scenario.
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local explain = {}

--- Sentences have no capital and no full stop.
---@class gamecalc.Account
---@field status? string
---@field headline? string
---@field parts gamecalc.Part[] changes, reasons and the like
---@field caveats gamecalc.Remark[]
---@field advice gamecalc.Remark[]
---@field for_pasting? boolean it has to read well as Markdown too

--- A table, or a list of scenarios. Where room is short, a layout shows only the first `most`.
---@class gamecalc.Part
---@field kind string
---@field heading? string
---@field columns? string[]
---@field rows? gamecalc.Cell[][]
---@field items? gamecalc.Item[]
---@field most? integer
---@field rest? string where to find what is cut
---@field footnote? string
---@field exact? boolean its numbers keep every digit

---@alias gamecalc.Cell string|number|boolean|nil|{ scenario: string }
---@alias gamecalc.Item { scenario: string, margin: number?, lines: gamecalc.Remark[] }

--- A sentence, which may end in a list of names: of scenarios, or else of anything.
---@alias gamecalc.Remark string|{ [1]: string, scenarios: string[]?, names: string[]? }

---@param headline? string
---@return gamecalc.Account
function explain.account(headline)
  return { headline = headline, parts = {}, caveats = {}, advice = {} }
end

---@param results gamecalc.Result[]
---@return string
function explain.tally(results)
  local passing = tables.filter(results, function(result)
    return result.passed
  end)
  return ("%d of %d scenarios pass"):format(#passing, #results)
end

--- " with a margin of 2%", if one was asked for.
---@param details gamecalc.FitDetails
---@return string
function explain.with_margin(details)
  local asked = details.options.margin_percent or 0
  return asked > 0 and (" with a margin of %s%%"):format(format.number(asked)) or ""
end

---@param names string[] of parameters
---@return gamecalc.Remark?
function explain.unused(names)
  return names[1] and { "unused: no scenario depends on", names = names }
end

---@param parameters gamecalc.Parameter[]
---@param values gamecalc.Values
---@return gamecalc.Remark?
function explain.overrides(parameters, values)
  local names = {}
  for _, parameter in ipairs(parameters) do
    local value, form = values[parameter.name] or parameter.value, "%s %s (the script has %s)"
    if value ~= parameter.value then
      names[#names + 1] =
        form:format(parameter.name, format.number(value), format.number(parameter.value))
    end
  end
  return names[1] and { "with overrides:", names = names }
end

--- The outcomes and the parameters that go into a relation. Each row is a name and a figure.
---@param view gamecalc.View
---@param case gamecalc.Case
---@param style gamecalc.Style
---@return string[][]
function explain.ingredients(view, case, style)
  local rows = tables.map(case.marks or {}, function(mark)
    local value = failures.mark_value(view, case, mark)
    return {
      ("%s of %s"):format(style.field(mark.field), format.describe(mark.case.name)),
      value and style.value(mark.field, value) or "-",
    }
  end)
  for _, parameter in ipairs(case.parameters or {}) do
    rows[#rows + 1] =
      { parameter.name, style.value("value", view:value(parameter.formula) or 0, 15) }
  end
  return rows
end

--- The result of `solve`.
---@param details table
---@return gamecalc.Account
function explain.ranges(details)
  local rows = tables.map(details.own, function(range)
    return { range.min, range.max, details.names[range.below], details.names[range.above] }
  end)
  local own =
    { kind = "ranges", columns = { "min", "max", "fails below", "fails above" }, exact = true }
  own.rows = rows[1] and rows
  local verdict = rows[1] and "over" or "at no value in its range"
  local account = explain.account()
  if details.blockers[1] then
    verdict = "at no value in its range, as these fail and do not use it"
    own.heading = "the scenarios that use it pass "
      .. (rows[1] and "over" or "together at no value either")
    local items = tables.map(details.blockers, function(name)
      return { scenario = name, lines = {} }
    end)
    account.parts[1] = { kind = "blockers", items = items, most = 10 }
  end
  table.insert(account.parts, own)
  account.headline = ("%s is %s today; the suite passes %s"):format(
    details.name,
    format.number(details.today),
    verdict
  )
  return account
end

return explain
