--- The cards of parameters. They count the scenarios that use the parameter, and no others.
local Chart = require "gamecalc.report.chart"
local format = require "gamecalc.text.format"
local markup = require "gamecalc.report.markup"
local regions = require "gamecalc.tune.regions"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

local tuning = {}

local COLUMNS, ROWS, LISTED = 48, 32, 4

--- Narrower ranges that lie closer together are drawn as one, in shares of the whole.
local FINEST_RANGE = 1 / 200

local TIMEOUT = "The search ran out of time; allow more seconds."

--- Each value takes the room from half a step before it to half a step after.
local function axis(label, min, max, step)
  return {
    min = min - step / 2,
    max = max + step / 2,
    label = label,
    finest = step < 1 and step or nil,
  }
end

local function show_range(range)
  return format.range(range.min, range.max, words.exact)
end

local function card(tag, title, picture, caption)
  return markup.card(
    tag,
    markup.leaf("bdi", title),
    { picture or "", markup.element("figcaption", caption) }
  )
end

local function strip(parameter, step, value, ranges)
  local drawn = -math.huge
  local chart = Chart.new(axis(nil, parameter.min, parameter.max, step))
  chart:box("fails", { -math.huge, 0 }, { math.huge, 1 })
  for _, range in ipairs(ranges) do
    if range.max - drawn >= (parameter.max - parameter.min) * FINEST_RANGE then
      chart:box("passes", { range.min - step / 2, 0 }, { range.max + step / 2, 1 })
      drawn = range.max
    end
  end
  chart:mark("today", { value, 0 }, "now " .. words.exact(value))
  return chart:svg "Where it passes"
end

--- The scenarios that break at the ends of the range that is nearest to the value.
local function breaking(ranges, value, by_number)
  local nearest, sentences = ranges[1], {}
  for _, range in ipairs(ranges) do
    if range.min - value < value - nearest.max then
      nearest = range
    end
  end
  for _, edge in ipairs {
    { "Below", nearest.min, nearest.below },
    { "Above", nearest.max, nearest.above },
  } do
    if edge[3] then
      sentences[#sentences + 1] = (" %s %s it breaks %s."):format(
        edge[1],
        words.exact(edge[2]),
        markup.link(by_number[edge[3]])
      )
    end
  end
  return table.concat(sentences)
end

local function parameter_card(session, parameter, by_number)
  local value, users = session.values[parameter.name], session.view:users(parameter.number)
  local now = "Now " .. words.exact(value) .. ". "
  if #users == 0 then
    return card("figure", parameter.name, nil, now .. "Unused: no scenario depends on it.")
  elseif not parameter.min then
    return card("figure", parameter.name, nil, now .. "It has no range, so tuning never moves it.")
  end
  local ranges = regions.ranges(session, parameter, users)
  if not ranges then
    return card("figure", parameter.name, nil, now .. TIMEOUT)
  end
  local scenarios = #users == 1 and "Its scenario passes"
    or ("Its %s scenarios pass"):format(words.exact(#users))
  local caption = scenarios .. " at no value of this number alone."
  if ranges[1] then
    local where = format.list(tables.map(ranges, show_range), LISTED, "; ")
    caption = ("%s at %s.%s"):format(scenarios, where, breaking(ranges, value, by_number))
  end
  local step = session.compiled.model:step(parameter.number)
  return card("figure", parameter.name, strip(parameter, step, value, ranges), now .. caption)
end

---@param session gamecalc.Session
---@param entries gamecalc.Entry[]
---@return string[]
function tuning.parameters(session, entries)
  local by_number = {}
  for _, entry in ipairs(entries) do
    by_number[entry.case.number or 0] = entry
  end
  return tables.map(session.compiled.parameters, function(parameter)
    return parameter_card(session, parameter, by_number)
  end)
end

local function draw_row(chart, map, row, steps)
  local xs, first, passing = map.xs, 1, 0
  for last, column in ipairs(xs) do
    local failing = map.failing[column][row]
    passing = passing + (failing[1] and 0 or 1)
    if last == #xs or map.failing[xs[last + 1]][row] ~= failing then
      local verdict = failing[1] and "fails " .. format.list(failing, LISTED, "; ") or "passes"
      local title = ("%s across, %s up: %s"):format(
        format.range(xs[first], column, words.exact),
        words.exact(row),
        verdict
      )
      local from, to =
        { xs[first] - steps[1] / 2, row - steps[2] / 2 },
        { column + steps[1] / 2, row + steps[2] / 2 }
      chart:box(failing[1] and "fails" or "passes", from, to, title)
      first = last + 1
    end
  end
  return passing
end

---@param session gamecalc.Session
---@param x gamecalc.Parameter
---@param y gamecalc.Parameter
---@return string
function tuning.map(session, x, y)
  local strides, steps, title = {}, {}, x.name .. " and " .. y.name
  for i, parameter in ipairs { x, y } do
    local step = session.compiled.model:step(parameter.number)
    local settings = (parameter.max - parameter.min) / step + 1
    strides[i] = math.ceil(settings / (i == 1 and COLUMNS or ROWS))
    steps[i] = strides[i] * step
  end
  local map = regions.map(session, x, y, strides, false)
  if not map then
    return card('figure class="map"', title, nil, TIMEOUT)
  end
  local xs, ys, passing = map.xs, map.ys, 0
  local chart =
    Chart.new(axis(x.name, xs[1], xs[#xs], steps[1]), axis(y.name, ys[1], ys[#ys], steps[2]))
  for _, row in ipairs(ys) do
    passing = passing + draw_row(chart, map, row, steps)
  end
  local now = { session.values[x.name], session.values[y.name] }
  local values = words.exact(now[1]) .. " and " .. words.exact(now[2])
  chart:mark("today", now, "now " .. values)
  chart:note(now, values)
  local caption = ("Now %s. The scenarios that use them pass at %s of %s points."):format(
    values,
    words.exact(passing),
    words.exact(#xs * #ys)
  )
  return card('figure class="map"', title, chart:svg "Where they pass", caption)
end

return tuning
