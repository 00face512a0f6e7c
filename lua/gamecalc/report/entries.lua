--- What the page knows of each scenario.
local failures = require "gamecalc.scenario.failures"
local run = require "gamecalc.scenario.run"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

--- A scenario that passes with less margin, in percent, is close to failing.
local CLOSE = 5

---@class gamecalc.Entry
---@field id string of its card
---@field order integer in the script
---@field case gamecalc.Case
---@field result gamecalc.Result
---@field state "fail"|"close"|"pass"
---@field valid boolean
---@field log? table[] of a fight or a song that is played as written
---@field death? string in words
---@field why string[] the reasons, if it fails

local function unmet(session, entry)
  local case, result, why = entry.case, entry.result, {}
  if not entry.valid then
    return result.failures
  end
  for _, wanted in ipairs(case.expectations) do
    local verdict = failures.verdict(session.view, case, wanted)
    local expected, got = words.figures(session.view, wanted, result.outcome)
    if verdict ~= "passes" then
      local sentence = wanted.truth == false and "survives, but should die"
        or ("%s should be %s, but is %s"):format(words.field(wanted.field), expected, got)
      if got == "dies" or wanted.truth then
        sentence = entry.death
      elseif got == "survives" then
        sentence = ("survives, but should die (%s %s)"):format(words.field(wanted.field), expected)
      elseif verdict == "too close" then
        sentence = sentence .. failures.too_close(case)
      end
      why[#why + 1] = sentence ~= why[#why] and sentence or nil
    end
  end
  return why
end

local function entry_of(session, order, case, result)
  local entry = { id = "s" .. order, order = order, case = case, result = result, why = {} }
  entry.valid = not tables.is_empty(result.outcome)
  -- A range that is a single value leaves no margin, by design.
  local exact = #tables.filter(case.expectations, function(wanted)
    return wanted.exact and wanted.min ~= -1 and wanted.min ~= 0
  end) > 0
  entry.state = not result.passed and "fail"
    or result.margin_percent < CLOSE and not exact and "close"
    or "pass"
  if case.kind == "fight" or case.kind == "song" then
    entry.log = failures.log(session.compiled, session.view, case)
  end
  if result.outcome.died_at then
    local health = failures.value(session.view, case.play.health) --[[@as integer]]
    entry.death = words.death(result.outcome, health, entry.log and entry.log[#entry.log].name)
  end
  if not result.passed then
    entry.why = unmet(session, entry)
  end
  return entry
end

--- In the script's order.
---@param session gamecalc.Session
---@return gamecalc.Entry[]
return function(session)
  local results, _, cases = run.all(session.compiled, session.view)
  local entries = {}
  for order, result in ipairs(results) do
    entries[order] = entry_of(session, order, cases[order], result)
  end
  return entries
end
