local bandage, sword = 30, 34

TUNING = {
  FIGHT_LENGTH = 3 * 20,
  GROWTH = 1.06,
  ENRAGE = 1.5,
  MODES = { story = 0.75, normal = 1, hard = 1.3 },
  PLATE = { 0, 8, 15, 25, 40 },
  BANDAGE_BONUS = bandage,
  SALVE_BONUS = 2 * bandage,
  SWORD_DAMAGE = sword,
  HAMMER_DAMAGE = 1.75 * sword,
}
