RegisterEnemy("wolf", { level = 2, every = 4, health = 150, swing = 62, slam = 110 })
RegisterEnemy("bandit", { level = 4, every = 4, health = 2 * 200, swing = 66, slam = 150 })
RegisterEnemy(
  "spider",
  { level = 6, every = 3, health = 330, swing = 58, slam = 120, piercing = true }
)
