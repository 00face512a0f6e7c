return {
  boss_power = 115,
  classes = {
    medic = {
      bandage = {
        bonus = 17,
      },
      base = 152,
      per_level = 19,
    },
    rogue = {
      bandage = {
        bonus = 11,
      },
      per_level = 21,
    },
    tank = {
      base = 289,
      per_level = 36,
    },
  },
}
