--- Results for people: text, a spreadsheet, a page, and Lua to take back to the game.
local Compiled = require "gamecalc.scenario.compiled"
local check = require "gamecalc.check"
local csv = require "gamecalc.report.csv"
local explain_comparison = require "gamecalc.explain.comparison"
local explain_fit = require "gamecalc.explain.fit"
local fit_of = require "gamecalc.tune.fit"
local format = require "gamecalc.format"
local movable = require "gamecalc.tune.movable"
local moves = require "gamecalc.explain.moves"
local page = require "gamecalc.report.page"
local rewrite = require "gamecalc.report.rewrite"
local save = require "gamecalc.tune.save"
local sheet = require "gamecalc.text.sheet"
local table_source = require "gamecalc.report.source"
local text = require "gamecalc.text"
local words = require "gamecalc.report.words"

local report = {}

local TEXT_ROWS_MAX, CSV_ROWS_MAX, BAR, PAGE_SECONDS = 100000, 1000000, 30, 5

---@class gamecalc.PageOptions
---@field values? gamecalc.Values override the script's values, for a suite
---@field x? string with `y`, the parameters of the pass/fail map
---@field y? string
---@field seconds? number of CPU time for the repair, each parameter and the map; 5 by default

local NARROWER =
  { grid = "pass a filter on health left, such as {min = 1}", map = "set x_step or y_step" }

local function read_kind(call, value, filter, ...)
  check.no_more(call, ...)
  local kind = sheet.kind(value)
  if not kind then
    check.refuse(call, "a run, a log, a grid or a tune result", value)
  elseif filter ~= nil and kind ~= "grid" then
    check.raise("%s: only a grid takes a filter; the result is a string to write out", call)
  elseif type(filter) == "table" then
    local place = call .. ": range"
    check.ends(check.fields(filter, place, { "min", "max" }), place, check.whole)
  elseif filter ~= nil then
    check.whole(filter, call .. ": range")
  end
  return kind
end

local function read_sheet(call, value, kind, filter, most)
  local data = sheet.of(value, filter)
  if data.count > most then
    local advice = NARROWER[kind] or "filter the rows into a shorter list"
    local problem = "%s: %s rows are more than the limit of %s; %s"
    check.raise(problem, call, format.number(data.count), format.number(most), advice)
  end
  return data
end

--- An aligned table. A long log shows the rows that matter.
---@param value any a run, a log, a grid or a tune result
---@param filter? gamecalc.Range on a grid's health left
---@return string
function report.text(value, filter, ...)
  if read_kind("text", value, filter, ...) == "grid" then
    return text.table(read_sheet("text", value, "grid", filter, TEXT_ROWS_MAX))
  end
  return text.render(value)
end

--- Every row, for a spreadsheet.
---@param value any a run, a log, a grid or a tune result
---@param filter? gamecalc.Range on a grid's health left
---@return string
function report.csv(value, filter, ...)
  return csv(read_sheet("csv", value, read_kind("csv", value, filter, ...), filter, CSV_ROWS_MAX))
end

--- The text of the game's file with only the changed numbers rewritten. Without that text, a
--- loadable table of the values that differ from the script's, nested by their dotted names.
---@param fit gamecalc.Fit
---@param source? string the text of the file that a `suite:params` table came from
---@return string
function report.lua(fit, source, ...)
  check.no_more("lua", ...)
  local details = save.details_of("lua", fit)
  if source == nil then
    return table_source(details.parameters, fit.values)
  elseif type(source) ~= "string" then
    check.refuse("lua", "the text of a Lua file", source)
  end
  return rewrite(source --[[@as string]], fit, details)
end

local function stage_of(compiled, values, label)
  return { compiled = compiled, values = compiled:setting(values), label = label }
end

local function comparison_subject(changes)
  local before, after = getmetatable(changes).before, getmetatable(changes).after
  local other = stage_of(before.compiled, before.values, "before")
  other.is_past = true
  return {
    stage = stage_of(after.compiled, after.values, "after"),
    other = other,
    account = explain_comparison(changes, words),
    heading = "What has changed",
  }
end

local function fit_subject(fit)
  local details = getmetatable(fit)
  local label = fit.values and "after the repair" or "at the closest values"
  return {
    stage = stage_of(details.compiled, details.today, "now"),
    other = moves.count(fit) > 0 and stage_of(details.compiled, fit.values or fit.closest, label)
      or nil,
    account = explain_fit(fit, words),
    heading = "What should change",
  }
end

--- Only a scenario in the model can be mended.
local function suite_subject(compiled, values, seconds)
  local stage = stage_of(compiled, values, "now")
  local fails = compiled:with_view(stage.values, function(view)
    return select(2, view:results(compiled.names, 1, #compiled.cases))[1]
  end)
  return fails and fit_subject(fit_of(compiled, { values = values, seconds = seconds }))
    or { stage = stage }
end

--- Calls `use` while the stage, if there is one, has a view.
local function staged(stage, use)
  if not stage then
    return use()
  end
  return stage.compiled:with_view(stage.values, function(view)
    stage.view = view
    return use()
  end)
end

--- One page that needs no network and no script. For a failing suite it finds a repair itself.
---@param value gamecalc.Suite|gamecalc.Fit|gamecalc.Change[]
---@param options? gamecalc.PageOptions
---@return string
function report.html(value, options, ...)
  check.no_more("html", ...)
  options = check.options(options, { "values", "x", "y", "seconds" })
  local subject_of = ({ fit = fit_subject, compare = comparison_subject })[sheet.kind(value) or ""]
  if (options.x == nil) ~= (options.y == nil) then
    check.raise "options: the map needs both x and y"
  elseif subject_of and options.values ~= nil then
    check.raise "options.values: a fit or a comparison brings its own; pass them to that call"
  end
  local seconds = options.seconds == nil and PAGE_SECONDS
    or check.up_to(options.seconds, "options.seconds", math.huge)
  local subject = subject_of and subject_of(value)
    or suite_subject(Compiled.of(value, "html"), options.values, seconds)
  subject.stage.seconds = seconds
  for _, axis in ipairs(options.x ~= nil and { "x", "y" } or {}) do
    subject[axis] = movable.find(subject.stage.compiled, options[axis])
  end
  return staged(subject.stage, function()
    return staged(subject.other, function()
      return page(subject)
    end)
  end)
end

--- A bar on standard error. Pass it as `fit`'s `progress`.
---@param progress gamecalc.Progress
function report.progress(progress)
  check.table(progress, "pass progress to fit without calling it")
  local share = progress.done and 1 or math.min(progress.elapsed / progress.seconds, 1)
  local filled = math.floor(share * BAR)
  local state = progress.found and "looking for nearer values"
    or format.count(progress.failing, "scenario") .. " failing"
  io.stderr:write(
    ("\rfit [%s%s] %.1f of %s s, %-26s%s"):format(
      ("#"):rep(filled),
      ("."):rep(BAR - filled),
      progress.elapsed,
      format.number(progress.seconds),
      progress.done and progress.found and "done" or state,
      progress.done and "\n" or ""
    )
  )
end

return report
