--- Players, learnt from how people really played.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local gamecalc = require "gamecalc"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

local player = {}

local GRADES = { "miss", "bad", "cool", "great", "perfect" }

--- Broader figures count as so many notes, so they decide only where few notes were played.
local PRIOR_NOTES = 5

--- Any level goes, and nothing scores, so that only a replay's form is checked.
local ANY_LEVEL =
  { bad = 0, cool = 0, great = 0, perfect = 0, min_level = 0, max_level = check.WHOLE_MAX }

local function count(counts, key, grade)
  counts[key] = counts[key] or { notes = 0 }
  counts[key][grade], counts[key].notes = (counts[key][grade] or 0) + 1, counts[key].notes + 1
end

--- Each grade's share of some notes, leaning on `prior` where there is one.
local function shares(counts, prior)
  counts = counts or { notes = 0 }
  local weight, result = prior and PRIOR_NOTES or 0, {}
  for _, grade in ipairs(GRADES) do
    local leaning = prior and weight * prior[grade] or 0
    result[grade] = ((counts[grade] or 0) + leaning) / (counts.notes + weight)
  end
  return result
end

--- Of two that are as near, the lower.
local function nearest(levels, level, except)
  local found
  for other in pairs(levels) do
    local gap, least = math.abs(other - level), found and math.abs(found - level) or math.huge
    if other ~= except and (gap < least or gap == least and other < found) then
      found = other
    end
  end
  return found
end

local function read_replay(replay, place)
  local ok, log = pcall(gamecalc.song_log, check.table(replay, place), ANY_LEVEL)
  if not ok then
    check.raise("%s: %s", place, tostring(log))
  end
  return log
end

--- A player who earns each grade as often as in the replays, by level and by the grade before.
---@param replays gamecalc.Note[][] played songs
---@return gamecalc.PlayerFunction
function player.from_replays(replays, ...)
  check.no_more("from_replays", ...)
  replays = tables.flatten(check.table(replays, "replays"), {})
  local by_level, by_previous = {}, {}
  for i, key in ipairs(tables.sorted_keys(replays)) do
    if key ~= i then
      check.raise("replays: list expected, got a map or a hole at the key %s", format.describe(key))
    end
    local previous = "none"
    for _, note in ipairs(read_replay(replays[i], ("replays[%d]"):format(i))) do
      by_previous[note.level] = by_previous[note.level] or {}
      count(by_level, note.level, note.grade)
      count(by_previous[note.level], previous, note.grade)
      previous = note.grade
    end
  end
  if tables.is_empty(by_level) then
    check.raise "replays: at least one note expected, got none"
  end

  return function(level, previous)
    level = nearest(by_level, check.whole(level, "level"))
    local neighbour = nearest(by_level, level, level)
    local overall = shares(by_level[level], neighbour and shares(by_level[neighbour]))
    return shares(by_previous[level][previous and previous:lower() or "none"], overall)
  end
end

return player
