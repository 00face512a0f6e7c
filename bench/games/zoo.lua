-- Each seed draws a game's size, its growth curve, its kind of armour, whether gear has ranks and
-- whether bites are timed by a parameter. The intent is laid around hidden numbers, so a fit exists.
-- A tight game has 12 more foes, and windows a third as wide.
local draws = require "bench.games.draws"
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"

local m = scenario.math

-- stylua: ignore
local CURVES = {
  function(life, rate, level) return m.floor(life + rate * level) end,
  function(life, rate, level) return m.floor(life * (1 + rate / 400) ^ level) end,
  function(life, rate, level) return m.ceil(life + rate * 4 * m.sqrt(level)) end,
  function(life, rate, level) return 10 * m.floor((life + rate * level * level / 20) / 10) end,
}
-- stylua: ignore
local ARMOURS = {
  function(hit, armour) return m.max(1, m.floor(hit - armour / 3)) end,
  function(hit, armour) return m.ceil(hit * 60 / (60 + armour)) end,
  function(hit, armour) return m.ceil(hit * hit / (hit + armour)) end,
  function(hit, armour) return m.ceil(hit * (1 - m.min(0.75, m.floor(armour / 5) * 0.04))) end,
}
local GEAR = { 0.8, 0.9, 1, 1.15, 1.25, 1.5 }

-- Each: a key, the ends of its hidden value, and the ends of its range.
local HERO = {
  { "life", 500, 700, 200, 1500 },
  { "rate", 20, 30, 0, 60 },
  { "armour", 20, 50, 0, 100 },
  { "heal", 3, 9, 0, 30 },
  { "bonus", 10, 40, 0, 100 },
  { "cast", 2, 4, 1, 8 },
  { "attack", 40, 70, 10, 150 },
}

local function gear_at(rank)
  return GEAR[rank]
end

local function gear_of(hero)
  return hero.rank and scenario.call(gear_at, hero.rank) or 1
end

local function fight_of(game, hero, foe, place)
  local armour = hero.armour * gear_of(hero)
  return {
    bandage = { hero.cast, hero.heal, hero.bonus },
    health = game.curve(hero.life, hero.rate, place.level),
    attacks = {
      {
        from = 2,
        every = foe.every or place.every,
        to = 70,
        damage = game.armour(foe.bite, armour),
      },
      { from = 15, every = place.smashes, to = 70, damage = game.armour(foe.smash, armour) },
    },
  }
end

local function blows(hero, foe)
  return m.ceil(foe.hide / m.floor(hero.attack * gear_of(hero)))
end

local function add_fight(game, name, hero, foe, place)
  local hidden = fight_of(game, hero.hidden, foe.hidden, place)
  local outcome = gamecalc.fight(hidden.bandage, hidden.health, gamecalc.timeline(hidden.attacks))
  local fight = fight_of(game, hero.tuned, foe.tuned, place)
  if outcome.survived then
    local min = outcome.lowest_health / hidden.health - game.window * game.draw(10, 90) / 100
    local range =
      { min = fight.health * math.max(min, 0), max = fight.health * (min + game.window) }
    fight.expect = { lowest_health = range }
  else
    local min = outcome.died_at - game.draw(0, 12)
    fight.expect = { died_at = { min = math.max(min, 0), max = min + 12 } }
  end
  game.suite:fight(name, fight)
end

local function draw_unit(game, name, rows)
  local unit = { hidden = {}, tuned = {} }
  for _, row in ipairs(rows) do
    local key, hidden = row[1], game.draw(row[2], row[3])
    local guess = math.floor(hidden * game.draw(100 - game.error, 100 + game.error) / 100 + 0.5)
    guess = math.min(math.max(guess, row[4]), row[5])
    unit.hidden[key] = hidden
    unit.tuned[key] = game.suite:param(name .. "." .. key, guess, { min = row[4], max = row[5] })
  end
  return unit
end

local function add_foe(game, number, heroes)
  local place = { level = 2 * number, every = game.draw(3, 6), smashes = game.draw(11, 17) }
  local foe = draw_unit(game, "foe " .. number, {
    { "bite", 45 + 2 * number, 60 + 2 * number, 10, 200 },
    { "smash", 80 + 6 * number, 120 + 6 * number, 20, 400 },
    { "hide", 300, 900, 100, 2000 },
    game.timed and { "every", 3, 6, 2, 9 } or nil,
  })
  for i, hero in ipairs(heroes) do
    local name = ("hero %d, foe %d"):format(i, number)
    if game.draw(1, 10) <= 8 then
      add_fight(game, name, hero, foe, place)
    end
    if game.draw(1, 10) <= 4 then
      local min = blows(hero.hidden, foe.hidden) - game.draw(0, 1)
      game.suite:expect(
        name .. ": blows",
        blows(hero.tuned, foe.tuned),
        { min = min, max = min + 1 }
      )
    end
  end
end

return function(seed, tight)
  local draw, heroes = draws(seed), {}
  local game = { draw = draw, suite = scenario.suite "zoo" }
  local hero_count, foe_count = draw(3, 8), draw(4, 14) + (tight and 12 or 0)
  game.curve, game.armour = CURVES[draw(1, 4)], ARMOURS[draw(1, 4)]
  game.window, game.error = draw(3, 10) / (tight and 150 or 50), draw(10, 30)
  local rows = { (table.unpack or unpack)(HERO) }
  rows[#rows + 1] = draw(0, 1) == 1 and { "rank", 2, 5, 1, #GEAR } or nil
  game.timed = draw(0, 2) == 0
  for i = 1, hero_count do
    heroes[i] = draw_unit(game, "hero " .. i, rows)
  end
  for i = 1, foe_count do
    add_foe(game, i, heroes)
  end
  return game.suite
end
