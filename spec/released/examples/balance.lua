-- The numbers that the game ships. Nothing here knows of gamecalc.
return {
  classes = {
    tank = {
      base = 260,
      per_level = 30,
      bandage = { cast_time = 6, heal_per_second = 2, bonus = 25 },
    },
    medic = {
      base = 150,
      per_level = 15,
      bandage = { cast_time = 3, heal_per_second = 5, bonus = 14 },
    },
    rogue = {
      base = 170,
      per_level = 20,
      bandage = { cast_time = 2, heal_per_second = 3, bonus = 6 },
    },
  },

  -- A boss strikes `every` so many seconds until it enrages, then faster until the fight ends.
  bosses = {
    ogre = {
      damage = 46,
      every = 7,
      enrage = 45,
      enraged_damage = 40,
      enraged_every = 3,
      ends = 60,
    },
    hydra = {
      damage = 34,
      every = 4,
      enrage = 70,
      enraged_damage = 26,
      enraged_every = 2,
      ends = 90,
    },
    -- The trickster rolls his damage, and may miss.
    trickster = { min_damage = 25, max_damage = 85, accuracy = 0.75, every = 4, ends = 80 },
  },

  scoring = { great = 600, perfect = 1000, combo_cap = 20 },

  -- The percent of a song's perfect score that earns each rank.
  ranks = { S = 68, A = 30, B = 9 },

  -- A chart repeats its bar of note levels.
  songs = {
    lullaby = { bar = { 6, 6, 7, 6 }, notes = 80 },
    march = { bar = { 7, 8, 7, 9, 8 }, notes = 250 },
    finale = { bar = { 9, 11, 10, 11 }, notes = 600 },
  },
}
