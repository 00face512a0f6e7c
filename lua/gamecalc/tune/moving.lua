--- Bounds for attacks whose times move. The outcome is not monotone in a hit's time, but it is in
--- the gaps between hits, so they are laid out afresh from their least and their greatest gaps.
local check = require "gamecalc.check"
local gamecalc = require "gamecalc"

--- The most hits of one pattern that are laid out. A longer one has no worst timeline.
local HITS_MAX = 2000

--- Laying a hit out here costs about as much as the C module playing it at so many settings.
local LAYOUT_COST = 256

--- Adds an entry's hits, each with the window that its time lies in. Returns whether that is all.
local function add_hits(hits, low, high)
  local function add(first, last, certain)
    hits[#hits + 1] =
      { first = first, last = last, certain = certain, low = low, high = high, order = #hits }
  end
  if low.time then
    add(low.time, high.time, true)
    return true
  end
  for repeats = 0, HITS_MAX - 1 do
    local first, last = low.from + repeats * 1.0 * low.every, high.from + repeats * 1.0 * high.every
    if first > high.to then
      return true
    end
    add(first, math.min(last, high.to), repeats == 0 or last <= low.to)
  end
  return false
end

local function sort_by(hits, key)
  table.sort(hits, function(a, b)
    return a[key] < b[key] or a[key] == b[key] and a.order < b.order
  end)
end

--- Every hit that may happen does, as close as it can come. Overlapping windows share one second.
local function lay_out_worst(hits, bounds)
  local attacks, clock, reach = {}, 0, 0
  bounds.earliest, bounds.worst_ends_last = {}, true
  sort_by(hits, "first")
  for i, hit in ipairs(hits) do
    clock, reach = clock + math.max(hit.first - reach, 0), math.max(reach, hit.last)
    attacks[i] = { time = clock, damage = hit.high.damage, chance = hit.high.chance }
    bounds.earliest[clock] = bounds.earliest[clock] or hit.first
    bounds.worst_ends_last = bounds.worst_ends_last and hit.certain
  end
  bounds.worst = check.attempt(gamecalc.timeline, attacks)
end

--- Only hits that surely happen, in a sure order, as far apart as they can be.
local function lay_out_best(hits, bounds)
  local attacks, clock, previous, left_out = {}, 0, { first = 0, last = 0 }, 0
  bounds.latest = {}
  sort_by(hits, "last")
  for _, hit in ipairs(hits) do
    if hit.certain and hit.first >= previous.last then
      clock, previous = clock + (hit.last - previous.first), hit
      attacks[#attacks + 1] = { time = clock, damage = hit.low.damage, chance = hit.low.chance }
      bounds.latest[clock] = hit.last
    else
      left_out = hit.last
    end
  end
  bounds.best_ends_last = left_out <= previous.first
  bounds.best = check.attempt(gamecalc.timeline, attacks)
end

--- Where many hits move only a little, it is quicker to play each setting.
local function worth_laying_out(lows, highs)
  local hits, settings = 0, 1
  for i, low in ipairs(lows) do
    hits = hits + (low.time and 1 or (highs[i].to - low.from) / low.every)
    for _, key in ipairs { "time", "from", "every", "to" } do
      settings = math.max(settings, low[key] and highs[i][key] - low[key] + 1 or 1)
    end
  end
  return settings >= math.min(hits / 20, LAYOUT_COST)
end

---@param lows table[] each entry with its damage and its times at their least
---@param highs table[] and at their most
---@return gamecalc.AttackBounds
return function(lows, highs)
  local bounds, hits, complete = { moving = true, valid = true }, {}, true
  if not worth_laying_out(lows, highs) then
    return bounds
  end
  for i = 1, #lows do
    complete = add_hits(hits, lows[i], highs[i]) and complete
  end
  lay_out_best(hits, bounds)
  if complete then
    lay_out_worst(hits, bounds)
  else
    bounds.best_ends_last = false
  end
  return bounds
end
