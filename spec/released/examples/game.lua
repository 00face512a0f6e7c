-- The game's own formulas over its balance table. They work on parameters as on numbers.
local percent = require("gamecalc.scenario").percent

local game = {}

function game.health(class, level)
  return class.base + class.per_level * (level - 1)
end

-- `power` scales the damage, in percent.
function game.attacks(boss, power)
  if boss.accuracy then
    local damage = { min = percent(boss.min_damage, power), max = percent(boss.max_damage, power) }
    return {
      {
        from = boss.every,
        every = boss.every,
        to = boss.ends,
        damage = damage,
        chance = boss.accuracy,
      },
    }
  end
  return {
    {
      from = boss.every,
      every = boss.every,
      to = boss.enrage - 1,
      damage = percent(boss.damage, power),
    },
    {
      from = boss.enrage,
      every = boss.enraged_every,
      to = boss.ends,
      damage = percent(boss.enraged_damage, power),
    },
  }
end

function game.chart(song)
  local levels = {}
  for note = 1, song.notes do
    levels[note] = song.bar[(note - 1) % #song.bar + 1]
  end
  return levels
end

return game
