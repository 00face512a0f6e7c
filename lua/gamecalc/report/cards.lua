--- Why? A card for each scenario. Scenarios with one song and player share a picture.
local failures = require "gamecalc.scenario.failures"
local fights = require "gamecalc.report.fights"
local markup = require "gamecalc.report.markup"
local songs = require "gamecalc.report.songs"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

local leaf = markup.leaf

local function figures(session, entry)
  local rows = tables.map(entry.valid and entry.case.expectations or {}, function(wanted)
    local expected, got = words.figures(session.view, wanted, entry.result.outcome)
    return { words.field(wanted.field), expected, got }
  end)
  return rows[1] and markup.table('table class="figures"', { "", "expected", "got" }, rows) or ""
end

--- The outcomes and the parameters that went into a relation.
local function ingredients(session, entries)
  local case, rows = entries[1].case, {}
  for i, mark in ipairs(case.marks) do
    local value, error_bound = failures.mark_value(session.view, mark)
    local name = mark.case.name .. ": " .. words.field(mark.field)
    rows[i] = { markup.text(name), words.value(mark.field, value, error_bound) }
  end
  for _, parameter in ipairs(case.parameters) do
    rows[#rows + 1] = { markup.text(parameter.name), words.exact(session.values[parameter.name]) }
  end
  return rows[1] and markup.table("table", { "made from", "" }, rows), nil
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

local function card(session, entries)
  local first, parts, failed = entries[1], {}, false
  for i, entry in ipairs(entries) do
    local heading = i > 1 and markup.element(('h3 id="%s"'):format(entry.id), title(entry)) or ""
    parts[i] = heading .. markup.leaves('p class="why"', entry.why) .. figures(session, entry)
    failed = failed or entry.state == "fail"
  end
  if first.valid or first.case.marks then
    local picture, caption = PICTURES[first.case.kind](session, entries)
    parts[#parts + 1] = picture
    parts[#parts + 1] = caption and caption ~= first.why[1] and leaf("figcaption", caption) or nil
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
---@param session gamecalc.Session
---@param entries gamecalc.Entry[]
---@return table<string, string[]>
return function(session, entries)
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
    table.insert(cards[kind], card(session, group))
  end
  return cards
end
