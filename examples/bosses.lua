-- A boss swings and slams until it enrages, and then strikes faster until the fight ends.
return {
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
}
