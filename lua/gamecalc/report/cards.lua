--- Why? A card for each scenario. Scenarios with one song and player share a picture.
local explain = require "gamecalc.explain"
local fights = require "gamecalc.report.fights"
local markup = require "gamecalc.report.markup"
local songs = require "gamecalc.report.songs"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

local leaf = markup.leaf

--- The other stage's figure. What is expected may have moved too.
local function figure_of(other, row)
  if other and other.ends ~= row.ends then
    return ("%s (expected %s)"):format(other[3], other[2])
  end
  return other and other[#other] or "-"
end

--- A table with a column of figures for each stage. Each row of `rows_of(entry)` starts with a
--- name, and ends with a figure.
local function side_by_side(tag, headings, entry, rows_of)
  local rows, stages = rows_of(entry), markup.in_order(entry)
  local others = {}
  for _, row in ipairs(entry.other and rows_of(entry.other) or {}) do
    others[row[1]] = row
  end
  for _, stage in ipairs(stages) do
    headings[#headings + 1] = entry.other and stage.session.label or "got"
  end
  for i, row in ipairs(rows) do
    if entry.other then
      table.insert(row, entry == stages[1] and #row + 1 or #row, figure_of(others[row[1]], row))
    end
    rows[i] = tables.map(row, markup.text)
  end
  return rows[1] and markup.table(tag, headings, rows)
end

local function expectations_of(entry)
  return tables.map(entry.valid and entry.case.expectations or {}, function(wanted)
    local figure = entry.figures[wanted.field]
    return { words.field(wanted.field), figure.expected, figure.got, ends = figure.ends }
  end)
end

local function figures(entry)
  return side_by_side('table class="figures"', { "", "expected" }, entry, expectations_of) or ""
end

local function ingredients(entries)
  local picture = side_by_side("table", { "made from" }, entries[1], function(entry)
    return explain.ingredients(entry.session.view, entry.case, words)
  end)
  return picture, nil
end

--- Each returns a picture and its caption, either of which it may leave out.
local PICTURES = {
  fight = fights.fight,
  ["random fight"] = fights.random_fight,
  song = songs.song,
  player = songs.player,
  relation = ingredients,
}

local function title(entry)
  return markup.badge(entry) .. " " .. leaf("bdi", entry.case.name)
end

local function card(entries)
  local first, parts, failed = entries[1], {}, false
  for i, entry in ipairs(entries) do
    local heading = i > 1 and markup.element(('h3 id="%s"'):format(entry.id), title(entry)) or ""
    parts[i] = heading .. markup.leaves('p class="why"', entry.why) .. figures(entry)
    failed = failed or entry.state == "fail"
  end
  if first.valid or first.case.marks then
    local picture, caption = PICTURES[first.case.kind](entries)
    parts[#parts + 1] = picture
    parts[#parts + 1] = caption and leaf("figcaption", caption)
  end
  local tag = ('figure id="%s"%s'):format(first.id, failed and ' class="failed"' or "")
  return markup.card(tag, title(first), parts)
end

local function groups_of(entries)
  local groups, by_player = {}, {}
  for _, entry in ipairs(entries) do
    local player = entry.valid and entry.case.kind == "player" and entry.case.play.identity
    local group = by_player[player]
    if not group then
      group = {}
      groups[#groups + 1] = group
    end
    group[#group + 1] = entry
    if player then
      by_player[player] = #group < songs.TARGETS_MAX and group or nil
    end
  end
  return groups
end

--- The cards of each kind of scenario, with those that fail first.
---@param entries gamecalc.Entry[]
---@return table<string, string[]>
return function(entries)
  local ordered = tables.filter(entries, function(entry)
    return entry.state == "fail"
  end)
  for _, entry in ipairs(entries) do
    ordered[#ordered + 1] = entry.state ~= "fail" and entry or nil
  end
  local cards = {}
  for _, group in ipairs(groups_of(ordered)) do
    local kind = group[1].case.kind
    cards[kind] = cards[kind] or {}
    table.insert(cards[kind], card(group))
  end
  return cards
end
