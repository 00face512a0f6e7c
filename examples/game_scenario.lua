-- What the designers intend for the whole game. busted verifies it, and tuning is bound by it.
local formulas = require "examples.formulas"
local scenario = require "gamecalc.scenario"

local suite = scenario.suite("Emberfall", { tick = 0.5 })

local balance = suite:params(require "examples.balance", {
  ["classes.*.base"] = { within_percent = 50, step = 5 },
  ["classes.*.growth"] = { within_percent = 50 },
  ["classes.*.curve"] = { min = 1, max = 1.3 },
  ["classes.*.armour"] = { min = 0, max = 120 },
  ["classes.*.regen"] = { min = 0, max = 25, step = 0.5 },
  ["classes.*.cast"] = { min = 1, max = 6, step = 0.5, weight = 3 }, -- players feel this one
  ["bosses.*.enraged"] = { within_percent = 50 },
  ["modes.hard"] = { min = 1.1, max = 2 },
  ["power"] = { min = 0.85, max = 1.2 },
  ["ranks.*"] = { min = 1, max = 99 },
})

local CLASSES = { "knight", "cleric", "ranger" }

local function fight(class_name, level, mode, attacks_of)
  local class = balance.classes[class_name]
  local function hit(raw)
    return formulas.damage(raw, class, balance.modes[mode] * balance.power)
  end
  return {
    row = class_name,
    bandage = formulas.bandage(class, level),
    health = formulas.health(class, level),
    attacks = attacks_of(hit),
  }
end

local function boss_fight(class, name, mode, levels_short)
  local boss = balance.bosses[name]
  local definition = fight(class, boss.level - levels_short, mode, function(hit)
    return {
      { name = "swing", from = 3, every = boss.every, to = boss.enrage, damage = hit(boss.swing) },
      { name = "slam", from = 20, every = 12.5, to = boss.ends, damage = hit(boss.slam) },
      {
        name = "enrage",
        from = boss.enrage,
        every = 1.5,
        to = boss.ends,
        damage = hit(boss.enraged),
      },
    }
  end)
  definition.column = name
  return definition
end

for _, boss in ipairs { "ogre", "hydra", "lich" } do
  local strains = {}
  for _, class in ipairs(CLASSES) do
    local close = boss_fight(class, boss, "normal", 0)
    close.expect = { lowest_health = { min = close.health * 0.05, max = close.health * 0.3 } }
    local outcome = suite:fight(("the %s scrapes past the %s"):format(class, boss), close)
    strains[class] = outcome.required_health / close.health

    local story = boss_fight(class, boss, "story", 2)
    story.expect = { survived = true }
    suite:fight(("a young %s beats the %s in story mode"):format(class, boss), story)

    local hard = boss_fight(class, boss, "hard", 0)
    hard.expect = { died_at = { min = balance.bosses[boss].enrage } }
    suite:fight(("the %s falls to the enraged %s on hard"):format(class, boss), hard)
  end

  local hardest = math.max(strains.knight, strains.cleric, strains.ranger)
  local easiest = math.min(strains.knight, strains.cleric, strains.ranger)
  suite:expect(("no class finds the %s 15%% harder than another"):format(boss), hardest / easiest, {
    max = 1.15,
    row = "parity",
    column = boss,
  })
end

for _, class in ipairs(CLASSES) do
  local trickster = balance.trickster
  local gamble = fight(class, trickster.level, "normal", function(hit)
    local damage = { min = hit(trickster.least), max = hit(trickster.most) }
    return {
      {
        name = "trick",
        from = 2,
        every = trickster.every,
        to = trickster.ends,
        damage = damage,
        chance = trickster.accuracy,
      },
    }
  end)
  gamble.column, gamble.expect = "trickster", { survival_chance = { min = 0.55, max = 0.95 } }
  suite:fight(("the %s usually beats the trickster"):format(class), gamble)
end

-- Players do worse on hard notes, and one slip invites another.
local function player(accuracy)
  return function(level, previous)
    local miss = previous == "miss" and 0.4 or (1 - accuracy) / 5
    local perfect = (1 - miss) * (accuracy - 0.01 * (level - 6))
    return { perfect = perfect, great = 1 - miss - perfect, miss = miss }
  end
end

for _, goal in ipairs { { "an expert", 0.97, "gold" }, { "a regular", 0.88, "silver" } } do
  for _, song in ipairs { "lullaby", "march" } do
    suite:song(("%s usually earns %s on the %s"):format(goal[1], goal[3], song), {
      row = song,
      column = goal[1],
      chart = formulas.chart(balance.songs[song]),
      player = player(goal[2]),
      rules = balance.scoring,
      target_percent = balance.ranks[goal[3]],
      expect = { target_chance = { min = 0.55, max = 0.95 } },
    })
  end
end

return suite
