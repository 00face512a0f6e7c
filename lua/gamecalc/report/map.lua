--- The card of two parameters: where they pass, and which scenario rules out each other area. It
--- counts the scenarios that use either, and no others.
local Chart = require "gamecalc.report.chart"
local format = require "gamecalc.format"
local labels = require "gamecalc.report.labels"
local markup = require "gamecalc.report.markup"
local pairs = require "gamecalc.pairs"
local regions = require "gamecalc.tune.regions"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

local COLUMNS, ROWS = 48, 32

--- So many scenarios get a shade of their own, and the rest share one.
local SHADES = 4

--- How many points each list of failures has.
local function count_points(map)
  local counts = {}
  for _, x in ipairs(map.xs) do
    for _, y in ipairs(map.ys) do
      counts[map.failing[x][y]] = (counts[map.failing[x][y]] or 0) + 1
    end
  end
  return counts
end

--- The scenarios that fail at points with no shade yet, those with the most first.
local function unshaded(counts, shades)
  local totals = {}
  for failing, count in pairs(counts) do
    for _, name in ipairs(not shades[failing] and failing or {}) do
      totals[name] = (totals[name] or 0) + count
    end
  end
  local names = tables.sorted_keys(totals)
  for i, name in ipairs(names) do
    if totals[name] > totals[names[1]] then
      names[1], names[i] = name, names[1]
    end
  end
  return names
end

--- Greedy set cover. Returns the class of each list of failures, and the key.
local function shade(counts, link)
  local shades, key = {}, {}
  for level = 1, SHADES + 1 do
    local names, class = unshaded(counts, shades), "fails shade" .. level
    names = level <= SHADES and { names[1] } or names
    for failing in pairs(counts) do
      local is_covered = failing[1] and (level > SHADES or tables.set(failing)[names[1] or false])
      shades[failing] = shades[failing] or is_covered and class or nil
    end
    local which = (names[2] and "fails one of: " or "fails ")
      .. table.concat(tables.map(names, link), "; ")
    key[level] = names[1] and markup.element("span", Chart.sample(class) .. which)
  end
  return shades, table.concat(key)
end

local function draw_row(chart, map, row, steps, shades)
  local xs, first = map.xs, 1
  for last, column in ipairs(xs) do
    local class = shades[map.failing[column][row]]
    if last == #xs or shades[map.failing[xs[last + 1]][row]] ~= class then
      local from = { xs[first] - steps[1] / 2, row - steps[2] / 2 }
      chart:box(class or "passes", from, { column + steps[1] / 2, row + steps[2] / 2 })
      first = last + 1
    end
  end
end

local function chart_of(map, steps)
  local names = { map.x, map.y }
  if math.max(#map.x, #map.y) > Chart.LABEL_WIDTH then
    names = labels.distinct(names)
  end
  return Chart.new(
    Chart.stepped(names[1], map.xs[1], map.xs[#map.xs], steps[1]),
    Chart.stepped(names[2], map.ys[1], map.ys[#map.ys], steps[2])
  )
end

local function caption_of(map, counts, now, link)
  local passing, failing = 0, map.failing[now[1]][now[2]]
  for list, count in pairs(counts) do
    passing = passing + (list[1] and 0 or count)
  end
  local caption = "The current values, %s and %s, %s. The scenarios that use them pass at "
    .. "%s of %s. More may fail in an area than the one that names it."
  return caption:format(
    words.exact(now[1]),
    words.exact(now[2]),
    failing[1] and "fail " .. table.concat(tables.map(failing, link), "; ") or "pass",
    words.exact(passing),
    format.count(#map.xs * #map.ys, "point")
  )
end

local function parts_of(stage, map, steps, link)
  local counts, chart = count_points(map), chart_of(map, steps)
  local shades, key = shade(counts, link)
  for _, row in ipairs(map.ys) do
    draw_row(chart, map, row, steps, shades)
  end
  local now = { stage.values[map.x], stage.values[map.y] }
  chart:mark("today", now, "current values")
  local marks = markup.element("span", Chart.sample "today" .. "current values")
    .. markup.element("span", Chart.sample "passes" .. "passes")
  return {
    chart:svg "Where they pass",
    markup.element('p class="key"', marks .. key),
    markup.element("figcaption", caption_of(map, counts, now, link)),
  }
end

---@param stage gamecalc.Stage
---@param x gamecalc.Parameter
---@param y gamecalc.Parameter
---@param link fun(scenario: string): string
---@return string
return function(stage, x, y, link)
  local strides, steps = {}, {}
  for i, parameter in ipairs { x, y } do
    local step = stage.compiled.model:step(parameter.number)
    local settings = (parameter.max - parameter.min) / step + 1
    strides[i] = math.ceil(settings / (i == 1 and COLUMNS or ROWS))
    steps[i] = strides[i] * step
  end
  local map = regions.map(stage, x, y, strides, false)
  local title = markup.leaf("bdi", ("%s across, %s up"):format(x.name, y.name))
  local parts = map and parts_of(stage, map, steps, link)
    or { markup.leaf("figcaption", markup.TIMEOUT) }
  return markup.card('figure class="map"', title, parts)
end
