--- Results for people: text, a spreadsheet, a page, and Lua to take back to the game.
local Compiled = require "gamecalc.scenario.compiled"
local check = require "gamecalc.check"
local csv = require "gamecalc.report.csv"
local fit_of = require "gamecalc.tune.fit"
local format = require "gamecalc.text.format"
local movable = require "gamecalc.tune.movable"
local page = require "gamecalc.report.page"
local rewrite = require "gamecalc.report.rewrite"
local save = require "gamecalc.tune.save"
local sheet = require "gamecalc.text.sheet"
local table_source = require "gamecalc.report.source"
local text = require "gamecalc.text"

local report = {}

local TEXT_ROWS_MAX, CSV_ROWS_MAX, BAR, PAGE_SECONDS = 100000, 1000000, 30, 5

---@class gamecalc.PageOptions
---@field values? gamecalc.Values override the script's values; a fit brings its own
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

--- One page that needs no network and no script. For a failing suite it finds a repair itself.
---@param subject gamecalc.Suite|gamecalc.Fit
---@param options? gamecalc.PageOptions
---@return string
function report.html(subject, options, ...)
  check.no_more("html", ...)
  options = check.options(options, { "values", "x", "y", "seconds" })
  local fit = sheet.kind(subject) == "fit" and subject or nil ---@type any
  local compiled = fit and getmetatable(fit).compiled or Compiled.of(subject, "html")
  if (options.x == nil) ~= (options.y == nil) then
    check.raise "options: the map needs both x and y"
  elseif fit and options.values ~= nil then
    check.raise "options.values: a fit brings its own; pass them to tune.fit"
  end
  local values = compiled:setting(fit and getmetatable(fit).today or options.values)
  local seconds = options.seconds == nil and PAGE_SECONDS
    or check.up_to(options.seconds, "options.seconds", math.huge)
  local x, y
  if options.x ~= nil then
    x, y = movable.find(compiled, options.x), movable.find(compiled, options.y)
  end
  local function repair(needed)
    return fit or needed and fit_of(compiled, { values = values, seconds = seconds }) or nil
  end
  return compiled:with_view(values, function(view)
    return page(
      { compiled = compiled, view = view, values = values, seconds = seconds },
      repair,
      x,
      y
    )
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
