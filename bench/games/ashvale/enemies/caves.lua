RegisterEnemy("ogre", { level = 9, every = 6, health = 900, swing = 120, slam = 260 })
RegisterEnemy(
  "hydra",
  { level = 14, every = 4, health = 1500, swing = 112, slam = 300, enraged = 150 }
)
