-- The formulas that the game ships. Nothing here knows of gamecalc.
-- The server ticks twice a second.
local formulas = {}

local function round(x)
  return math.floor(x + 0.5)
end

function formulas.health(class, level)
  return round(class.base + class.growth * (level - 1) ^ class.curve)
end

function formulas.damage(raw, class, multiplier)
  return math.max(1, round(raw * multiplier * 100 / (100 + class.armour)))
end

function formulas.bandage(class, level)
  local scale = 1 + 0.08 * (level - 1)
  return {
    cast_time = class.cast,
    heal_per_tick = math.floor(class.regen * scale / 2),
    bonus = round(class.burst * scale),
  }
end

function formulas.chart(song)
  local levels = {}
  for note = 1, song.notes do
    levels[note] = song.bar[(note - 1) % #song.bar + 1]
  end
  return levels
end

return formulas
