--- What the page knows of each scenario.
local failures = require "gamecalc.scenario.failures"
local run = require "gamecalc.scenario.run"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

--- A scenario whose margin shows as less than 5% is close to failing.
local CLOSE = 4.95

--- `expected` has as many digits as tell it from `got`, and `ends` the usual number.
---@alias gamecalc.Figure { expected: string, got: string, ends: string }

---@class gamecalc.Entry
---@field id string of its card
---@field order integer in the script
---@field case gamecalc.Case
---@field result gamecalc.Result
---@field state "fail"|"close"|"pass"
---@field valid boolean
---@field exact boolean it expects a single value
---@field log? table[] of a fight or a song that is played as written
---@field death? string in words
---@field why string[] the reasons, if it fails
---@field figures table<string, gamecalc.Figure> by field that is expected
---@field session gamecalc.Stage
---@field other? gamecalc.Entry the same scenario on the page's other stage

--- The game as the page shows it: as it is now, after a repair, or before a change.
---@class gamecalc.Stage: gamecalc.Session
---@field values gamecalc.Values
---@field label string
---@field is_past? boolean

local function entry_of(session, order, case, result)
  local entry = { id = "s" .. order, order = order, case = case, result = result, why = {} }
  entry.session = session
  entry.valid = not tables.is_empty(result.outcome)
  -- A range that is a single value leaves no margin, by design.
  entry.exact = #tables.filter(case.expectations, function(wanted)
    return wanted.exact and wanted.min ~= -1 and wanted.min ~= 0
  end) > 0
  entry.state = not result.passed and "fail"
    or result.margin_percent < CLOSE and not entry.exact and "close"
    or "pass"
  if case.kind == "fight" or case.kind == "song" then
    entry.log = failures.log(session.compiled, session.view, case)
  end
  entry.death = result.outcome.died_at and failures.death(session, case, result.outcome, words)
  entry.figures = {}
  for _, wanted in ipairs(entry.valid and case.expectations or {}) do
    local expected, got = failures.figures(session.view, wanted, result.outcome, words)
    local ends = failures.figures(session.view, wanted, {}, words)
    entry.figures[wanted.field] = { expected = expected, got = got, ends = ends }
  end
  if not result.passed then
    entry.why = entry.valid and failures.reasons(session, case, result.outcome, words)
      or result.failures
  end
  return entry
end

local function entries_of(session)
  local results, _, cases = run.all(session.compiled, session.view)
  local entries = {}
  for order, result in ipairs(results) do
    entries[order] = entry_of(session, order, cases[order], result)
  end
  return entries
end

--- In the script's order.
---@param stage gamecalc.Stage
---@param other? gamecalc.Stage
---@return gamecalc.Entry[]
return function(stage, other)
  local entries, others = entries_of(stage), {}
  for _, entry in ipairs(other and entries_of(other) or {}) do
    others[entry.case.name] = entry
  end
  for _, entry in ipairs(entries) do
    entry.other = others[entry.case.name]
  end
  return entries
end
