local ARMOUR_SCALE = 100

Hero = Class()

function Hero:init(class_name, level)
  local class = Classes[class_name]
  self.class, self.level = class, level
  self.armour = class.armour + (TUNING.PLATE[class.tier] or 0)
  self.max_health = math.round(class.health * TUNING.GROWTH ^ (level - 1))
end

function Hero:damage_from(raw, enemy, mode)
  local share = 1.1
  if self.armour ~= 0 then
    local armour = self.armour / (enemy.piercing and 2 or 1)
    share = Clamp(ARMOUR_SCALE / (ARMOUR_SCALE + armour), 0.4, 1)
  end
  return math.round(raw * (TUNING.MODES[mode] or 1) * share)
end

function Hero:bandage()
  local class, bonus = self.class, TUNING[self.level < 9 and "BANDAGE_BONUS" or "SALVE_BONUS"]
  return { class.cast, class.regen, class.cast < 3 and math.floor(bonus / 2) or bonus }
end

-- One blow in three does double damage.
function Hero:blows_to_kill(enemy, weapon)
  local left, blows = enemy.health, 0
  repeat
    blows = blows + 1
    left = left - TUNING[weapon] * (1 + self.level / 10) * (blows % 3 == 0 and 2 or 1)
  until left <= 0
  return blows
end
