-- What the designers intend for the whole game. Busted verifies it, and tuning is bound by it.
local game = require "examples.game"
local scenario = require "gamecalc.scenario"

local suite = scenario.suite "The example game"

local ranges = {
  ["scoring.combo_cap"] = { min = 1, max = 100 },
  ["ranks.S"] = { min = 1, max = 100 },
  ["ranks.A"] = { min = 1, max = 100 },
  ["ranks.B"] = { min = 1, max = 100 },
}
for _, class in ipairs { "tank", "medic", "rogue" } do
  ranges["classes." .. class .. ".base"] = { min = 100, max = 400 }
  ranges["classes." .. class .. ".per_level"] = { min = 5, max = 50 }
  ranges["classes." .. class .. ".bandage.bonus"] = { min = 0, max = 50 }
end
local balance = suite:params(require "examples.balance", ranges)
local boss_power = suite:param("boss_power", 100)

local function encounter(class, level, boss, expect)
  return {
    bandage = balance.classes[class].bandage,
    health = game.health(balance.classes[class], level),
    attacks = game.attacks(balance.bosses[boss], boss_power),
    expect = expect,
  }
end

-- Each boss is a gate: a close call at the intended level, and too much three levels sooner.
for _, gate in ipairs {
  { "tank", 4, "ogre" },
  { "rogue", 7, "ogre" },
  { "medic", 8, "ogre" },
  { "medic", 16, "hydra" },
  { "tank", 18, "hydra" },
  { "rogue", 24, "hydra" },
} do
  local class, level, boss = gate[1], gate[2], gate[3]
  local enraged = { min = balance.bosses[boss].enrage }
  suite:fight(
    ("a level %d %s scrapes past the %s"):format(level, class, boss),
    encounter(class, level, boss, { lowest_health = { min = 10, max = 60 } })
  )
  suite:fight(
    ("a level %d %s falls to the enraged %s"):format(level - 3, class, boss),
    encounter(class, level - 3, boss, { died_at = enraged })
  )
end

for _, gamble in ipairs { { "medic", 14 }, { "tank", 15 }, { "rogue", 21 } } do
  local class, level = gamble[1], gamble[2]
  suite:fight(
    ("a level %d %s beats the trickster 60 to 70%% of the time"):format(level, class),
    encounter(class, level, "trickster", { survival_chance = { min = 0.6, max = 0.7 } })
  )
end

local function lullaby(missed_note)
  local notes = {}
  for i, level in ipairs(game.chart(balance.songs.lullaby)) do
    notes[i] = { level, i == missed_note and "miss" or "perfect" }
  end
  return notes
end

suite:song("a flawless lullaby passes 8 million", {
  notes = lullaby(),
  rules = balance.scoring,
  expect = { score = { min = 8000000 } },
})

suite:song("one slip in the lullaby hurts, but not fatally", {
  notes = lullaby(40),
  rules = balance.scoring,
  expect = { score = { min = 7000000, max = 8000000 } },
})

for _, goal in ipairs {
  { "an expert", "S", { perfect = 0.97, great = 0.025, miss = 0.005 } },
  { "a regular", "A", { perfect = 0.88, great = 0.08, cool = 0.02, miss = 0.02 } },
  { "a casual", "B", { perfect = 0.65, great = 0.2, cool = 0.07, bad = 0.04, miss = 0.04 } },
} do
  for _, song in ipairs { "lullaby", "march", "finale" } do
    suite:song(("%s player usually earns rank %s on the %s"):format(goal[1], goal[2], song), {
      chart = game.chart(balance.songs[song]),
      player = goal[3],
      rules = balance.scoring,
      target_percent = balance.ranks[goal[2]],
      expect = { target_chance = { min = 0.6, max = 0.95 } },
    })
  end
end

return suite
