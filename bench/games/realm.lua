-- Classes against bosses through real formulas: decimals, curves, armour, gear, modes, half seconds
-- and parity. The script's numbers are up to 20% off hidden ones; with `patch`, damage is 15% up,
-- and with `slips`, so many numbers are far off.
local draws = require "bench.games.draws"
local gamecalc = require "gamecalc"
local paths = require "bench.games.paths"

local TIERS, MODES = 5, { story = "modes.story", normal = "modes.normal", hard = "modes.hard" }

local function same(number)
  return number
end

-- bench/games/branches.lua has other rules.
local STRAIGHT = { base = same }

function STRAIGHT.damage(m, raw, mode, armour, gear)
  return m.max(1, m.floor(raw * mode * 100 / (100 + armour * gear) + 0.5))
end

function STRAIGHT.burst(burst, scale)
  return burst * scale
end

local function definition(n, wish, m)
  local class, boss = paths("classes", wish.class), paths("bosses", wish.boss)
  local tier, timing = math.min(math.ceil(wish.level / 13), TIERS), wish.timing
  local mode, scale = (n[MODES[wish.mode]] or 1) * n.power, 1 + 0.08 * (wish.level - 1)
  local rules, armour, gear = wish.rules, n[class.armour], 0.75 + 0.25 * tier
  local bare = rules.base(n[class.base]) + n[class.growth] * (wish.level - 1) ^ n[class.curve]
  return {
    row = wish.class,
    column = wish.boss,
    bandage = {
      cast_time = n[class.cast],
      heal_per_tick = m.floor(n[class.regen] * scale / 2),
      bonus = m.floor(rules.burst(n[class.burst], scale, n[class.cast]) + 0.5),
    },
    health = m.floor(bare * n[paths("gear", tier).health] + 0.5),
    attacks = {
      {
        name = "swing",
        from = timing.swing,
        every = timing.swing,
        to = timing.enrage - 0.5,
        damage = rules.damage(m, n[boss.swing], mode, armour, gear),
      },
      {
        name = "slam",
        from = 20,
        every = timing.slam,
        to = timing.ends,
        damage = rules.damage(m, n[boss.slam], mode, armour, gear),
      },
      {
        name = "enrage",
        from = timing.enrage,
        every = 1.5,
        to = timing.ends,
        damage = rules.damage(m, n[boss.enraged], mode, armour, gear),
      },
    },
  }
end

-- On the hidden numbers, in ticks.
local function play(game, wish)
  wish.rules = game.rules
  local fight = definition(game.hidden, wish, math)
  for _, attack in ipairs(fight.attacks) do
    attack.from, attack.every, attack.to = 2 * attack.from, 2 * attack.every, 2 * attack.to
  end
  local spec = { 2 * fight.bandage.cast_time, fight.bandage.heal_per_tick, fight.bandage.bonus }
  return gamecalc.fight(spec, fight.health, gamecalc.timeline(fight.attacks)), fight.health
end

-- A boss grows until some class is nearly dead.
local function draw_boss(shape, draw, game, boss)
  local enrage, level = draw(45, 90), 6 + math.floor(54 * boss / shape.bosses)
  local timing =
    { swing = draw(7, 11) / 2, slam = draw(21, 35) / 2, enrage = enrage, level = level }
  timing.ends = enrage + draw(12, 24)
  local swing, slam, enraged, size, least = draw(8, 12), draw(4, 7), draw(8, 12), 1, 1
  while least >= 0.2 do
    size = size * 1.02
    local n, path = game.hidden, "bosses." .. boss .. "."
    n[path .. "swing"], n[path .. "slam"] = math.floor(swing * size), 5 * math.floor(slam * size)
    n[path .. "enraged"] = math.floor(enraged * size)
    for class = 1, shape.classes do
      local outcome, health =
        play(game, { class = class, boss = boss, level = level, mode = "normal", timing = timing })
      least = math.min(least, outcome.lowest_health / health)
    end
  end
  return timing
end

local function draw_hidden(shape, draw, game)
  local n, timings = game.hidden, {}
  for tier = 1, TIERS do
    n[paths("gear", tier).health] = (85 + 15 * tier) / 100
  end
  for class = 1, shape.classes do
    -- Each: the key, the ends of the draw, and what that is multiplied and divided by.
    for _, row in ipairs {
      { "base", 90, 120, 5, 1 },
      { "growth", 34, 42, 1, 1 },
      { "curve", 112, 118, 1, 100 },
      { "armour", 30, 50, 1, 1 },
      { "regen", 12, 20, 1, 2 },
      { "burst", 20, 40, 1, 1 },
      { "cast", 4, 8, 1, 2 },
    } do
      n["classes." .. class .. "." .. row[1]] = draw(row[2], row[3]) * row[4] / row[5]
    end
  end
  for boss = 1, shape.bosses do
    timings[boss] = draw_boss(shape, draw, game, boss)
  end
  return timings
end

local function add_wishes(shape, draw, game, boss, timing)
  local first
  for class = 1, shape.classes do
    local function wish(what, mode, levels_short)
      local place = {
        class = class,
        boss = boss,
        mode = mode,
        level = timing.level - levels_short,
        timing = timing,
      }
      local function fight(numbers, m, _, import)
        place.rules = shape.branches and import and import "bench.games.branches" or game.rules
        return definition(numbers, place, m)
      end
      return { name = ("class %d, boss %d: %s"):format(class, boss, what), fight = fight },
        play(game, place)
    end
    local close, outcome, health = wish("a close call", "normal", 0)
    close.shares, close.min =
      true, math.max(outcome.lowest_health / health - draw(4, 12) / 100, 0.01)
    close.max, close.strain = close.min + 0.16, outcome.required_health / health
    close.rival, close.parity = first, first and close.strain / first.strain * 1.1
    first = first or close
    table.insert(game.wishes, close)

    local story, won, story_health = wish("wins in story mode", "story", 2)
    story.min = 1
    game.wishes[#game.wishes + 1] = won.lowest_health > story_health / 20 and story or nil
    local hard, lost = wish("falls late on hard", "hard", 4)
    hard.dies, hard.lasts = true, 20
    game.wishes[#game.wishes + 1] = (lost.died_at or 0) >= 50
        and lost.required_health > health
        and hard
      or nil
    if shape.contradiction and class == 2 and boss == 3 then
      local wishful = wish("breezes through hard", "hard", 0)
      wishful.shares, wishful.min, wishful.max = true, close.max + 0.1, 1
      table.insert(game.wishes, wishful)
    end
  end
end

local function add_parameters(shape, draw, game)
  -- With no ends, the range is 60% either way. `rough` numbers are guesses.
  local function add(name, step, rough, min, max)
    local value = game.hidden[name]
    if rough and not (shape.patch or shape.slips) then
      value = step * math.max(math.floor(value * draw(80, 120) / 100 / step + 0.5), 1)
    end
    local parameter = {
      name = name,
      value = value,
      step = step,
      min = min or value * 4 / 10,
      max = max or value * 16 / 10,
    }
    table.insert(game.parameters, parameter)
  end
  for class = 1, shape.classes do
    local path = "classes." .. class .. "."
    add(path .. "base", 5, true)
    add(path .. "growth", 1, true)
    add(path .. "armour", 1, true, 0, 150)
    add(path .. "regen", 0.5, true, 0, 30)
    add(path .. "burst", 1, true, 0, 120)
    add(path .. "curve", 0.01, false, 1, 1.4)
    add(path .. "cast", 0.5, false, 1, 6)
  end
  for boss = 1, shape.bosses do
    add("bosses." .. boss .. ".swing", 1, true)
    add("bosses." .. boss .. ".slam", 5, true)
    add("bosses." .. boss .. ".enraged", 1, true)
  end
  for tier = 1, TIERS do
    add("gear." .. tier .. ".health", 0.01, false, 0.7, 2.5)
  end
  add("modes.story", 0.01, false, 0.4, 0.95)
  add("modes.hard", 0.01, false, 1.05, 2)
end

local function slip(draw, game)
  local key = ({ "base", "growth", "armour", "regen", "swing", "slam", "enraged" })[draw(1, 7)]
  local alike = {}
  for _, parameter in ipairs(game.parameters) do
    alike[#alike + 1] = parameter.name:match "%a*$" == key and parameter or nil
  end
  local parameter, percent =
    alike[draw(1, #alike)], draw(0, 1) == 0 and draw(66, 80) or draw(125, 140)
  local steps = math.ceil(game.hidden[parameter.name] * percent / 100 / parameter.step)
  parameter.value = steps * parameter.step
end

-- `shape` has classes, bosses, seed, and perhaps patch, slips, contradiction and branches. See
-- build.lua.
return function(shape)
  local draw, hidden =
    draws(shape.seed), { ["modes.story"] = 0.75, ["modes.hard"] = 1.3, power = 1 }
  local game = { name = "realm", tick = 0.5, hidden = hidden, parameters = {}, wishes = {} }
  game.rules = shape.branches and require "bench.games.branches" or STRAIGHT
  game.fixed = { power = shape.patch and 1.15 or 1 }
  for boss, timing in ipairs(draw_hidden(shape, draw, game)) do
    add_wishes(shape, draw, game, boss, timing)
  end
  for tier = 2, TIERS do
    local function formula(numbers)
      return numbers["gear." .. tier .. ".health"] - numbers["gear." .. tier - 1 .. ".health"]
    end
    table.insert(
      game.wishes,
      { name = "gear " .. tier .. " is a step up", formula = formula, min = 0.045 }
    )
  end
  add_parameters(shape, draw, game)
  for _ = 1, shape.slips or 0 do
    slip(draw, game)
  end
  return game
end
