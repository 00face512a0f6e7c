--- The charts of parameters. Each function returns a picture and its caption.
local Chart = require "gamecalc.report.chart"
local format = require "gamecalc.text.format"
local tables = require "gamecalc.tables"
local tune = require "gamecalc.tune"

local tuning = {}

local COLUMNS, ROWS, LISTED = 48, 32, 4

local TIMEOUT = "The search ran out of time; allow more seconds."

--- Nothing after a timeout, so that one slow search does not cost the whole page.
local function in_time(search, ...)
  local finished, result = pcall(search, ...)
  if not finished and not tostring(result):find ": timeout after " then
    error(result, 0)
  end
  return finished and result or nil
end

--- The part of the suite that uses these parameters, and a sentence on any other that fails.
local function concerning(suite, run, x, y)
  local part, others = setmetatable(tables.copy(suite), getmetatable(suite)), 0
  part.cases = {}
  for i, case in ipairs(suite.cases) do
    if case:uses(x) or case:uses(y) then
      part.cases[#part.cases + 1] = case
    elseif not run.results[i].passed then
      others = others + 1
    end
  end
  local note = " That leaves aside %s, which this cannot mend."
  return part, others > 0 and note:format(format.count(others, "failing scenario")) or ""
end

local function list(items, show)
  local shown = {}
  for i = 1, math.min(#items, LISTED) do
    shown[i] = show(items[i])
  end
  return table.concat(shown, ", ")
    .. (#items > LISTED and (" and %d more"):format(#items - LISTED) or "")
end

--- Each whole value takes the room from half a step before it to half a step after.
local function axis(name, min, max, step)
  return { min = min - step / 2, max = max + step / 2, label = name }
end

local function show_range(range)
  return format.range(range.min, range.max)
end

---@param suite gamecalc.Suite
---@param run gamecalc.Run
---@param parameter gamecalc.Parameter
---@param options { values: gamecalc.Values, seconds: number }
---@return string? picture
---@return string caption
function tuning.parameter(suite, run, parameter, options)
  local today = options.values[parameter.name]
  local caption = "Today " .. format.number(today) .. ". "
  if not parameter.min then
    return nil, caption .. "It has no range, so tuning never moves it."
  end
  local part, aside = concerning(suite, run, parameter)
  local ranges = in_time(tune.solve, part, parameter.name, options)
  if not ranges then
    return nil, caption .. TIMEOUT
  end
  caption = caption
    .. (ranges[1] and "Passes at " .. list(ranges, show_range) or "Passes at no value on its own")
    .. "."
    .. aside

  local chart = Chart.new(axis("value", parameter.min, parameter.max, 1))
  chart:box("fails", { -math.huge, 0 }, { math.huge, 1 }, "fails")
  local drawn = -math.huge
  for _, range in ipairs(ranges) do
    if range.max - drawn >= (parameter.max - parameter.min) / 200 then
      chart:box(
        "passes",
        { range.min - 0.5, 0 },
        { range.max + 0.5, 1 },
        "passes at " .. show_range(range)
      )
      drawn = range.max
    end
  end
  chart:mark("today", { today, 0 }, "today " .. format.number(today))
  return chart:svg(caption), caption
end

---@param suite gamecalc.Suite
---@param run gamecalc.Run
---@param x gamecalc.Parameter
---@param y gamecalc.Parameter
---@param options { values: gamecalc.Values, seconds: number }
---@return string? picture
---@return string caption
function tuning.map(suite, run, x, y, options)
  local function step(parameter, most)
    return parameter.min and math.ceil((parameter.max - parameter.min + 1) / most)
  end
  local x_step, y_step, values = step(x, COLUMNS), step(y, ROWS), options.values
  local part, aside = concerning(suite, run, x, y)
  local map = in_time(
    tune.map,
    part,
    x.name,
    y.name,
    { values = values, seconds = options.seconds, x_step = x_step, y_step = y_step }
  )
  if not map then
    return nil, TIMEOUT
  end

  local xs, ys, passing = map.xs, map.ys, 0
  local chart =
    Chart.new(axis(x.name, xs[1], xs[#xs], x_step), axis(y.name, ys[1], ys[#ys], y_step))
  for _, row in ipairs(ys) do
    local first = 1
    for last, column in ipairs(xs) do
      local failing = map.failing[column][row]
      passing = passing + (failing[1] and 0 or 1)
      if last == #xs or map.failing[xs[last + 1]][row] ~= failing then
        local verdict = failing[1] and "fails " .. list(failing, tostring) or "passes"
        local title = ("(%s, %s): %s"):format(
          format.range(xs[first], column),
          format.number(row),
          verdict
        )
        local from, to =
          { xs[first] - x_step / 2, row - y_step / 2 }, { column + x_step / 2, row + y_step / 2 }
        chart:box(failing[1] and "fails" or "passes", from, to, title)
        first = last + 1
      end
    end
  end
  chart:mark("today", { values[x.name], values[y.name] }, "today")
  local caption = ("%d of %s pass"):format(passing, format.count(#xs * #ys, "point"))
  local steps = x_step * y_step > 1
    and (", taken every %s across and %s up."):format(format.number(x_step), format.number(y_step))
  return chart:svg("Pass and fail map. " .. caption), caption .. (steps or ".") .. aside
end

return tuning
