-- Classes against bosses, in whole numbers and sums. The wishes are laid around hidden numbers, and
-- the script's numbers are up to 30% off those. With `patch` they are the hidden ones, but bosses
-- hit 15% harder and may not change.
local draws = require "bench.games.draws"
local gamecalc = require "gamecalc"
local paths = require "bench.games.paths"

-- Each: the key, the hidden number's range, and the range that tuning has.
local CLASS = {
  { "cast", 2, 6, 1, 10 },
  { "heal", 4, 16, 0, 40 },
  { "bonus", 10, 60, 0, 150 },
  { "base", 400, 900, 100, 2000 },
  { "growth", 40, 90, 10, 200 },
}
local BOSS = { { "swing", 50, 80 }, { "slam", 110, 200 }, { "enraged", 35, 60 } }

local function definition(numbers, wish)
  local class, boss, timing = paths("classes", wish.class), paths("bosses", wish.boss), wish.timing
  local ends = timing.enrage + timing.lasts
  return {
    bandage = { numbers[class.cast], numbers[class.heal], numbers[class.bonus] },
    health = numbers[class.base] + numbers[class.growth] * (wish.level - 1),
    attacks = {
      {
        from = timing.swing,
        every = timing.swing,
        to = timing.enrage - 1,
        damage = numbers[boss.swing],
      },
      { from = timing.slam, every = timing.slam, to = ends, damage = numbers[boss.slam] },
      { from = timing.enrage, every = timing.enraged, to = ends, damage = numbers[boss.enraged] },
    },
  }
end

local function draw_numbers(shape, draw, game)
  local timings = {}
  local function add(name, hidden, min, max, is_boss)
    game.hidden[name] = hidden
    if shape.patch and is_boss then
      game.fixed[name] = math.floor(hidden * 1.15 + 0.5)
      return
    end
    local guess = shape.patch and hidden or math.floor(hidden * draw(70, 130) / 100 + 0.5)
    table.insert(
      game.parameters,
      { name = name, value = math.min(math.max(guess, min), max), min = min, max = max }
    )
  end
  for class = 1, shape.classes do
    for _, row in ipairs(CLASS) do
      add(paths("classes", class)[row[1]], draw(row[2], row[3]), row[4], row[5])
    end
  end
  for boss = 1, shape.bosses do
    for _, row in ipairs(BOSS) do
      local hidden = math.floor(draw(row[2], row[3]) * (1 + 2 * boss / shape.bosses))
      add(paths("bosses", boss)[row[1]], hidden, math.floor(hidden / 3), 3 * hidden, true)
    end
    timings[boss] = {
      swing = draw(5, 9),
      slam = draw(17, 29),
      enrage = draw(45, 80),
      enraged = draw(2, 3),
      lasts = draw(12, 24),
    }
  end
  return timings
end

-- `shape` has classes, bosses, seed, and perhaps patch and contradiction. See bench/games/build.lua.
return function(shape)
  local draw = draws(shape.seed)
  local game = { name = "campaign", hidden = {}, fixed = {}, parameters = {}, wishes = {} }
  local timings = draw_numbers(shape, draw, game)
  for class = 1, shape.classes do
    for boss = 1, shape.bosses do
      local function at(level)
        local wish = { class = class, boss = boss, level = level, timing = timings[boss] }
        return function(numbers)
          return definition(numbers, wish)
        end
      end
      local function add(what, level, wish)
        wish.name, wish.fight = ("class %d %s boss %d"):format(class, what, boss), at(level)
        table.insert(game.wishes, wish)
      end
      local level, lowest, fight = 0, 0, nil
      while lowest < 40 do
        level = level + 1
        fight = at(level)(game.hidden)
        lowest =
          gamecalc.fight(fight.bandage, fight.health, gamecalc.timeline(fight.attacks)).lowest_health
      end
      local window = math.floor(fight.health / 10)
      local min = math.max(lowest - draw(0, window), 1)
      add("scrapes past", level, { min = min, max = min + window })
      if shape.contradiction and class == 2 and boss == 3 then
        add("falls, two levels later, to", level + 2, { dies = true })
      end
      if level > 4 then
        add("falls, four levels sooner, to", level - 4, { dies = true })
      end
    end
  end
  return game
end
