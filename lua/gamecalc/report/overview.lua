--- How are we doing? Every scenario at a glance, then those that fail and those that nearly do.
local format = require "gamecalc.text.format"
local markup = require "gamecalc.report.markup"
local tables = require "gamecalc.tables"

local overview = {}

local element, leaf = markup.element, markup.leaf

--- Wider grids are cut into several, so that each fits a sheet of paper.
local COLUMNS_MAX = 8
local FAILURES_SHOWN, CLOSEST_SHOWN, NAMED_MAX = 12, 8, 40

local function chip(entry, named)
  local tag = ('a class="chip %s" href="#%s" title="%s"'):format(
    entry.state,
    entry.id,
    markup.text(entry.case.name)
  )
  return element(tag, markup.margin(entry) .. (named and " " .. leaf("bdi", entry.case.name) or ""))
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
      line[#line + 1] = table.concat(cells[row][column] or {})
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
    table.insert(cells[row][column], chip(entry, false))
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

local function in_state(entries, state)
  local found = tables.filter(entries, function(entry)
    return entry.state == state
  end)
  table.sort(found, function(a, b)
    local first, second = a.result.margin_percent, b.result.margin_percent
    return first < second or first == second and a.order < b.order
  end)
  return found
end

local function key(entries)
  local meanings = { fail = "fails", close = "passes by less than 5%", pass = "passes" }
  local parts = {}
  for _, state in ipairs { "fail", "close", "pass" } do
    if in_state(entries, state)[1] then
      parts[#parts + 1] = element(
        "span",
        leaf(('b class="chip %s"'):format(state), markup.SIGNS[state]) .. " " .. meanings[state]
      )
    end
  end
  parts[#parts + 1] =
    leaf("span", "Each figure is a margin: how far the scenario is from flipping.")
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
        return chip(entry, #others <= NAMED_MAX)
      end)
    )
  end
  return entries[1] and key(entries) .. table.concat(parts) or ""
end

local function list(heading, entries, most)
  local items = {}
  for i = 1, math.min(#entries, most) do
    local entry = entries[i]
    items[i] = element(
      "li",
      markup.badge(entry) .. " " .. markup.link(entry) .. markup.leaves('p class="why"', entry.why)
    )
  end
  if #entries > most then
    items[#items + 1] = leaf(
      "li",
      ("and %s, each with its card below"):format(format.count(#entries - most, "other"))
    )
  end
  return entries[1] and leaf("h2", heading) .. element("ul", items) or ""
end

--- The worst first.
---@param entries gamecalc.Entry[]
---@return string
function overview.troubles(entries)
  return list("What fails", in_state(entries, "fail"), FAILURES_SHOWN)
    .. list("Closest to failing", in_state(entries, "close"), CLOSEST_SHOWN)
end

return overview
