-- With the global ROUNDS, all of it is stated so many times, for heroes a little older each time.
local suite = require("gamecalc.scenario").suite "Ashvale"
require "main"

suite:constant("hero.lua", "ARMOUR_SCALE", { min = 80, max = 120, step = 5 })
suite:params({ classes = Classes, enemies = Enemies, tuning = TUNING }, {
  ["classes.*.armour"] = { min = 0, max = 90 },
  ["classes.*.cast"] = { min = 2, max = 5 },
  ["classes.*.health"] = { within_percent = 40, step = 10 },
  ["classes.*.regen"] = { min = 1, max = 20 },
  ["classes.*.tier"] = { min = 1, max = 5 },
  ["enemies.*.health"] = { within_percent = 50, step = 10 },
  ["enemies.*.slam"] = { within_percent = 50, step = 5 },
  ["enemies.*.swing"] = { within_percent = 50 },
  ["tuning.BANDAGE_BONUS"] = { min = 10, max = 60 },
  ["tuning.ENRAGE"] = { min = 1.2, max = 2 },
  ["tuning.GROWTH"] = { min = 1.02, max = 1.1 },
  ["tuning.MODES.story"] = { min = 0.5, max = 0.9 },
  ["tuning.SWORD_DAMAGE"] = { min = 20, max = 50 },
})

local function duel(name, hero, enemy, mode, least, most)
  local last, health = TUNING.FIGHT_LENGTH, hero.max_health
  local function pattern(attack, from, every, to)
    local damage = hero:damage_from(enemy[attack], enemy, mode)
    return { name = attack, from = from, every = every, to = to, damage = damage }
  end
  suite:fight(name .. ", " .. mode, {
    bandage = hero:bandage(),
    health = health,
    attacks = {
      pattern("swing", enemy.every, enemy.every, last - 13),
      pattern("slam", 18, 18, last),
      pattern("enraged", last - 10, 2, last),
    },
    expect = { lowest_health = { min = health * least, max = health * most } },
  })
end

for round = 1, ROUNDS or 1 do
  for _, foe in ipairs { "wolf", "bandit", "spider", "ogre", "hydra" } do
    local enemy, against = Enemies[foe], " against " .. foe .. " " .. round
    local level = enemy.level + (round - 1) / 100
    for _, class in ipairs { "knight", "cleric", "ranger", "monk" } do
      local hero = Hero(class, level)
      duel(class .. against, hero, enemy, "normal", 0.05, 0.35)
      duel(class .. against, hero, enemy, "story", 0.3, 0.7)
    end
    local knight = Hero("knight", level)
    local sword, hammer =
      knight:blows_to_kill(enemy, "SWORD_DAMAGE"), knight:blows_to_kill(enemy, "HAMMER_DAMAGE")
    suite:expect("sword" .. against, sword, { min = enemy.level + 2, max = enemy.level + 3 })
    suite:expect("hammer" .. against, hammer, { max = enemy.level + 1 })
  end
end

return suite
