--- A scenario's attacks over a box, as two timelines: one that is no kinder than any setting gives,
--- and one that is no harsher.
local check = require "gamecalc.check"
local expression = require "gamecalc.scenario.expression"
local gamecalc = require "gamecalc"
local interval = require "gamecalc.tune.interval"
local lay_out_moving = require "gamecalc.tune.moving"
local memo = require "gamecalc.tune.memo"
local pairs = require "gamecalc.pairs"
local template = require "gamecalc.scenario.template"

local both = interval.both

---@class gamecalc.AttackBounds
---@field valid boolean?
---@field worst? gamecalc.Timeline
---@field best? gamecalc.Timeline
---@field moving? boolean the timelines keep clocks of their own, and the fields below apply
---@field earliest? table<number, number> from a time in `worst`, the earliest that it stands for
---@field latest? table<number, number> from a time in `best`, the latest that it stands for
---@field worst_ends_last? boolean the last hit of `worst` stands for the fight's last
---@field best_ends_last? boolean

--- Whether one interval is at most another.
local function ordered(first_low, first_high, second_low, second_high)
  return first_low <= second_high and (first_high <= second_low or nil)
end

---@return fun(lows: gamecalc.Values, highs: gamecalc.Values): any, any, boolean?
local function damage_span(damage)
  if type(damage) ~= "table" or expression.is(damage) then
    return interval.span(damage)
  end
  local min_span, max_span = interval.span(damage.min), interval.span(damage.max)
  return function(lows, highs)
    local min_low, min_high, min_valid = min_span(lows, highs)
    local max_low, max_high, max_valid = max_span(lows, highs)
    return { min = min_low, max = math.max(min_low, max_low) },
      { min = math.min(min_high, max_high), max = max_high },
      both(both(min_valid, max_valid), ordered(min_low, min_high, max_low, max_high))
  end
end

--- Returns a function of a box that sets each field of `low` and `high` to its least and its most,
--- and returns whether the entry is valid and whether its times move.
local function entry_reader(entry, low, high)
  entry = type(entry) == "table" and entry or {}
  low.chance, high.chance = entry.chance, entry.chance
  local damage = damage_span(template.field(entry, 2, "damage"))
  local times = entry.every
      and {
        from = interval.span(entry.from),
        every = interval.span(entry.every, 1),
        to = interval.span(entry.to),
      }
    or { time = interval.span(template.field(entry, 1, "time")) }
  return function(lows, highs)
    local valid, time_valid, moving
    low.damage, high.damage, valid = damage(lows, highs)
    for key, span in pairs(times) do
      low[key], high[key], time_valid = span(lows, highs)
      valid, moving = both(valid, time_valid), moving or low[key] < high[key]
    end
    return both(valid, not low.every or ordered(low.from, high.from, low.to, high.to)), moving
  end
end

--- Too many hits at one setting of the damage are too many at all.
local function lay_out_still(low_entries, high_entries)
  local best = check.attempt(gamecalc.timeline, low_entries)
  return { best = best, worst = best and gamecalc.timeline(high_entries), valid = best ~= nil }
end

---@param inputs table a fight's template
---@return fun(lows: gamecalc.Values, highs: gamecalc.Values): gamecalc.AttackBounds
return function(inputs)
  local attacks, timeline = inputs.attacks, inputs.timeline
  if not template.varies(attacks) then
    local fixed = { worst = timeline, best = timeline, valid = timeline ~= nil }
    return function()
      return fixed
    end
  end
  local readers, low_entries, high_entries = {}, {}, {}
  for i, entry in ipairs(attacks) do
    low_entries[i], high_entries[i] = {}, {}
    readers[i] = entry_reader(entry, low_entries[i], high_entries[i])
  end
  return memo(attacks, function(lows, highs)
    local valid, moving = true, false ---@type boolean?, boolean?
    for _, read in ipairs(readers) do
      local entry_valid, entry_moving = read(lows, highs)
      valid, moving = both(valid, entry_valid), moving or entry_moving
    end
    local bounds = valid == false and {}
      or (moving and lay_out_moving or lay_out_still)(low_entries, high_entries)
    bounds.valid = both(valid, bounds.valid)
    return bounds, 100 * #(bounds.worst or bounds.best or bounds)
  end)
end
