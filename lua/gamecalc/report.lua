--- Results for people: text, a spreadsheet, a page, and Lua to take back to the game.
local Suite = require "gamecalc.scenario.suite"
local check = require "gamecalc.check"
local csv = require "gamecalc.report.csv"
local format = require "gamecalc.text.format"
local page = require "gamecalc.report.page"
local sheet = require "gamecalc.text.sheet"
local source = require "gamecalc.report.source"
local text = require "gamecalc.text"

local report = {}

local TEXT_ROWS_MAX, CSV_ROWS_MAX, BAR = 100000, 1000000, 30

---@class gamecalc.PageOptions
---@field values? gamecalc.Values override today's values
---@field x? string with `y`, the parameters of the pass/fail map
---@field y? string
---@field seconds? number of CPU time for each parameter's search, and for the map's; 5 by default

local NARROWER =
  { grid = "pass a filter on health left, such as {min = 1}", map = "set x_step or y_step" }

local function read_kind(call, value, filter)
  local kind = sheet.kind(value)
  if not kind then
    check.refuse(call, "a run, a log, a grid or a tune result", value)
  elseif filter ~= nil and kind ~= "grid" then
    check.raise("%s: only a grid takes a filter; the result is a string to write out", call)
  end
  return kind
end

local function read_sheet(call, value, kind, filter, most)
  local data, reason = check.attempt(sheet.of, value, filter)
  if not data then
    check.raise("%s: %s", call, reason)
  elseif data.count > most then
    local advice = NARROWER[kind] or "filter the rows into a shorter list"
    check.raise(
      "%s: %s rows are more than the limit of %s; %s",
      call,
      format.number(data.count),
      format.number(most),
      advice
    )
  end
  return data --[[@as gamecalc.Sheet]]
end

--- An aligned table. A long log shows the rows that matter.
---@param value any a run, a log, a grid or a tune result
---@param filter? gamecalc.Range on a grid's health left
---@return string
function report.text(value, filter)
  if read_kind("text", value, filter) == "grid" then
    return text.table(read_sheet("text", value, "grid", filter, TEXT_ROWS_MAX))
  end
  return text.render(value)
end

--- Every row, for a spreadsheet.
---@param value any a run, a log, a grid or a tune result
---@param filter? gamecalc.Range on a grid's health left
---@return string
function report.csv(value, filter)
  return csv(read_sheet("csv", value, read_kind("csv", value, filter), filter, CSV_ROWS_MAX))
end

--- A loadable table of the values that differ from the script's, nested by their dotted names.
---@param fit gamecalc.Fit
---@return string
function report.lua(fit)
  if sheet.kind(fit) ~= "fit" then
    check.refuse("lua", "the result of tune.fit", fit)
  elseif not fit.values then
    check.raise("lua: the fit has no values, as its status is %s; print it to see why", fit.status)
  end
  local caveat = fit.status == "timeout"
    and "-- The search timed out, so a nearer setting may exist.\n"
  return (caveat or "") .. source(getmetatable(fit).parameters, fit.values)
end

--- One page that needs no network and no script.
---@param suite gamecalc.Suite
---@param options? gamecalc.PageOptions
---@return string
function report.html(suite, options)
  Suite.check(suite, "html")
  options = check.options(options, { "values", "x", "y", "seconds" })
  if (options.x == nil) ~= (options.y == nil) then
    check.raise "options: the map needs both x and y"
  end
  local search = { values = suite:setting(options.values), seconds = options.seconds or 5 }
  return page(
    suite,
    search,
    options.x and suite:find(options.x),
    options.y and suite:find(options.y)
  )
end

--- A bar on standard error. Pass it as `fit`'s `progress`.
---@param progress gamecalc.Progress
function report.progress(progress)
  check.table(progress, "pass progress to fit without calling it")
  local share = progress.done and 1 or math.min(progress.elapsed / progress.seconds, 1)
  local filled = math.floor(share * BAR)
  local state = progress.done and "done"
    or progress.found and "looking for a nearer setting"
    or "looking for a passing setting"
  local line = "\rfit [%s%s] %.1f of %s s, %-29s"
  io.stderr:write(
    line:format(
      ("#"):rep(filled),
      ("."):rep(BAR - filled),
      progress.elapsed,
      format.number(progress.seconds),
      state
    )
  )
  io.stderr:write(progress.done and "\n" or "")
end

return report
