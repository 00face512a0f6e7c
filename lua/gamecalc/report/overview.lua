--- How are we doing? Every scenario at a glance, then those that fail and those that nearly do.
local labels_of = require("gamecalc.report.labels").distinct
local markup = require "gamecalc.report.markup"
local tables = require "gamecalc.tables"

local overview = {}

local element, leaf = markup.element, markup.leaf

--- Wider grids are cut into several, so that each fits a sheet of paper.
local COLUMNS_MAX = 4
local FAILURES_SHOWN, CLOSEST_SHOWN = 12, 5

local function chip(entry, label)
  local tag = ('a class="chip %s" href="#%s"'):format(entry.state, entry.id)
  return element(tag, markup.badge(entry) .. (label and " " .. leaf("bdi", label) or ""))
end

local function name_of(entry)
  return entry.case.name
end

--- A mark needs no label only where its row and column are enough for every one.
local function cell_of(entries, crowded)
  local labels, chips = tables.map(entries, name_of), {}
  labels = entries[2] and labels_of(labels) or labels
  for i, entry in ipairs(entries) do
    chips[i] = chip(entry, crowded and labels[i])
  end
  return table.concat(chips)
end

--- Keeps labels in the order that they are first met.
local function place_of(labels, label)
  if not labels.places[label] then
    labels[#labels + 1] = label
    labels.places[label] = #labels
  end
  return labels.places[label]
end

local function grid_part(rows, columns, cells, first, last)
  local headings, lines = { "" }, {}
  for column = first, last do
    headings[#headings + 1] = columns[column]
  end
  for row, label in ipairs(rows) do
    local line, filled = { markup.text(label) }, false
    for column = first, last do
      line[#line + 1] = cell_of(cells[row][column] or {}, cells.crowded)
      filled = filled or cells[row][column] ~= nil
    end
    lines[#lines + 1] = filled and line or nil
  end
  return element('div class="wide"', markup.table('table class="grid"', headings, lines))
end

local function grid(entries)
  local rows, columns, cells, parts = { places = {} }, { places = {} }, {}, {}
  for _, entry in ipairs(entries) do
    local row, column =
      place_of(rows, entry.case.row or ""), place_of(columns, entry.case.column or "")
    cells[row] = cells[row] or {}
    cells[row][column] = cells[row][column] or {}
    cells.crowded = cells.crowded or cells[row][column][1] ~= nil
    table.insert(cells[row][column], entry)
  end
  local width = math.ceil(#columns / math.ceil(#columns / COLUMNS_MAX))
  for first = 1, #columns, width do
    parts[#parts + 1] =
      grid_part(rows, columns, cells, first, math.min(first + width - 1, #columns))
  end
  return table.concat(parts)
end

--- Scenarios that share no row and no column, such as fights and songs, get a grid each.
local function families_of(entries)
  local parents, families, by_root = {}, {}, {}
  local function root(label)
    while parents[label] do
      parents[label] = parents[parents[label]] or parents[label]
      label = parents[label]
    end
    return label
  end
  for _, entry in ipairs(entries) do
    local row, column =
      root("row " .. (entry.case.row or "")), root("column " .. (entry.case.column or ""))
    parents[row] = row ~= column and column or nil
  end
  for _, entry in ipairs(entries) do
    local family = root("row " .. (entry.case.row or ""))
    if not by_root[family] then
      by_root[family] = {}
      families[#families + 1] = by_root[family]
    end
    table.insert(by_root[family], entry)
  end
  return families
end

local function margin_of(entry)
  return entry.result.margin_percent
end

--- A repair may bring a scenario closer than it is now.
local function least_margin_of(entry)
  local later = entry.other and not entry.other.session.is_past and entry.other
  return math.min(margin_of(entry), margin_of(later or entry))
end

local function worst_first(entries, wanted, figure_of)
  local found, figure = tables.filter(entries, wanted), figure_of or margin_of
  table.sort(found, function(a, b)
    local first, second = figure(a), figure(b)
    return first < second or first == second and a.order < b.order
  end)
  return found
end

local function key(entries)
  local meanings = { fail = "fails", close = "passes by less than 5%", pass = "passes" }
  local parts, seen, stages = {}, {}, nil
  for _, entry in ipairs(entries) do
    seen[entry.state], seen[(entry.other or entry).state] = true, true
    stages = stages or entry.other and markup.in_order(entry)
  end
  for _, state in ipairs { "fail", "close", "pass" } do
    local sign = leaf(('b class="chip %s"'):format(state), markup.SIGNS[state])
    parts[#parts + 1] = seen[state] and element("span", sign .. " " .. meanings[state])
  end
  parts[#parts + 1] =
    leaf("span", "Each figure is a margin: how far the scenario is from flipping.")
  parts[#parts + 1] = stages
    and leaf(
      "span",
      ("Where it changes: %s → %s."):format(stages[1].session.label, stages[2].session.label)
    )
  return element('p class="key"', parts)
end

---@param entries gamecalc.Entry[]
---@return string
function overview.glance(entries)
  local function has_place(entry)
    return entry.case.row or entry.case.column
  end
  local parts = tables.map(families_of(tables.filter(entries, has_place)), grid)
  local others = tables.filter(entries, function(entry)
    return not has_place(entry)
  end)
  if others[1] then
    parts[#parts + 1] = element(
      'p class="chips"',
      tables.map(others, function(entry)
        return chip(entry, entry.case.name)
      end)
    )
  end
  return entries[1] and key(entries) .. table.concat(parts) or ""
end

local function list(entries, most)
  local items = {}
  for i = 1, math.min(#entries, most) do
    local entry = entries[i]
    local why = markup.leaves('p class="why"', entry.why)
    items[i] = element("li", markup.badge(entry) .. " " .. markup.link(entry) .. why)
  end
  return entries[1]
    and element("ul", items) .. (#entries > most and markup.rest(#entries - most) or "")
end

---@param entries gamecalc.Entry[]
---@return string?
function overview.failing(entries)
  return list(
    worst_first(entries, function(entry)
      return entry.state == "fail"
    end),
    FAILURES_SHOWN
  )
end

--- Those that expect an exact value have no margin by design, and are left out.
---@param entries gamecalc.Entry[]
---@return string?
function overview.closest(entries)
  return list(
    worst_first(entries, function(entry)
      return entry.state ~= "fail" and not entry.exact
    end, least_margin_of),
    CLOSEST_SHOWN
  )
end

--- The worst first.
---@param entries gamecalc.Entry[]
---@return string?
function overview.all(entries)
  local items = tables.map(worst_first(entries, name_of), function(entry)
    return element("li", markup.badge(entry) .. " " .. markup.link(entry))
  end)
  return items[1] and element('ul class="all"', items)
end

return overview
