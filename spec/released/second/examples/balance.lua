-- The numbers that the game ships. Nothing here knows of gamecalc.
return {
  -- Health is base + growth * (level - 1) ^ curve. Casts and regen go by the second.
  classes = {
    knight = {
      base = 620,
      growth = 50,
      curve = 1.14,
      armour = 61,
      regen = 5.0,
      burst = 29,
      cast = 4.0,
    },
    cleric = {
      base = 480,
      growth = 36,
      curve = 1.16,
      armour = 30,
      regen = 11.5,
      burst = 25,
      cast = 2.5,
    },
    ranger = {
      base = 540,
      growth = 40,
      curve = 1.15,
      armour = 40,
      regen = 8.0,
      burst = 13,
      cast = 1.5,
    },
  },

  -- A boss swings and slams until it enrages, and then strikes faster until the fight ends.
  bosses = {
    ogre = {
      level = 6,
      swing = 114,
      every = 4.5,
      slam = 130,
      enraged = 38,
      enrage = 45,
      ends = 60,
    },
    hydra = {
      level = 18,
      swing = 49,
      every = 3.5,
      slam = 260,
      enraged = 122,
      enrage = 60,
      ends = 78,
    },
    lich = {
      level = 35,
      swing = 154,
      every = 5.0,
      slam = 470,
      enraged = 156,
      enrage = 75,
      ends = 99,
    },
  },

  -- The trickster rolls his damage, and may miss.
  trickster = { level = 12, least = 60, most = 365, accuracy = 0.75, every = 3.5, ends = 70 },

  -- These multiply all damage.
  modes = { story = 0.75, normal = 1, hard = 1.35 },
  power = 1.00,

  -- The bard's songs. A rank is a percent of the perfect score, and a chart repeats its bar.
  scoring = { great = 600, combo_cap = 12 },
  ranks = { gold = 70, silver = 38 },
  songs = {
    lullaby = { bar = { 6, 6, 7, 6 }, notes = 80 },
    march = { bar = { 7, 8, 7, 6, 8 }, notes = 160 },
  },
}
