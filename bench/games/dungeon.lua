-- A game of another shape. Every hero meets every floor, whose packs all follow one exponential
-- curve. Armour is subtracted, toughness has diminishing returns, and gear comes from a lookup.
local draws = require "bench.games.draws"
local gamecalc = require "gamecalc"
local paths = require "bench.games.paths"

local PLATE = { 0, 3, 5, 9, 12, 18, 21, 30 }

local function plate(grade)
  return PLATE[grade]
end

local function definition(n, hero, floor, packs, m, call)
  local path, attacks = paths("heroes", hero), {}
  local danger = n[paths("floors", floor).danger] * m.exp(n.steepness * floor)
  local armour = call(plate, n[path.plate])
  for i, pack in ipairs(packs) do
    local damage = m.ceil(m.max(danger * n[paths("monsters", pack.monster).damage] - armour, 1))
    attacks[i] = { from = pack.from, every = pack.every, to = pack.from + 14, damage = damage }
  end
  return {
    bandage = { 2 + hero % 3, m.floor(m.sqrt(n[path.spirit] * floor)), n[path.salve] },
    health = m.floor(n[path.life] * (1 + m.log(1 + n[path.toughness] * floor / 20))),
    attacks = attacks,
  }
end

local function call_plainly(fn, ...)
  return fn(...)
end

-- `shape` has heroes, floors and seed. See bench/games/build.lua.
return function(shape)
  local draw, game =
    draws(shape.seed), { name = "dungeon", hidden = {}, fixed = {}, parameters = {}, wishes = {} }
  -- The numbers are counted in steps of 1 / `per`.
  local function add(name, least, most, min, max, per)
    local hidden = draw(least, most)
    local guess = math.min(math.max(math.floor(hidden * draw(75, 125) / 100 + 0.5), min), max)
    game.hidden[name] = hidden / per
    table.insert(
      game.parameters,
      { name = name, value = guess / per, min = min / per, max = max / per, step = 1 / per }
    )
  end
  add("steepness", 30, 40, 0, 100, 1000)
  for monster = 1, 6 do
    add(paths("monsters", monster).damage, 25, 50, 5, 120, 1)
  end
  for floor = 1, shape.floors do
    add(paths("floors", floor).danger, 85, 115, 40, 200, 100)
  end
  for hero = 1, shape.heroes do
    local path = paths("heroes", hero)
    add(path.life, 700, 900, 200, 2000, 1)
    add(path.toughness, 10, 30, 0, 60, 10)
    add(path.spirit, 4, 12, 0, 40, 1)
    add(path.salve, 10, 40, 0, 100, 1)
    add(path.plate, 2, 6, 1, #PLATE, 1)
  end
  for floor = 1, shape.floors do
    local packs = {}
    for i = 1, 5 do
      packs[i] = { monster = draw(1, 6), from = 22 * i + draw(0, 6), every = draw(2, 4) }
    end
    for hero = 1, shape.heroes do
      local function fight(numbers, m, call)
        return definition(numbers, hero, floor, packs, m, call or call_plainly)
      end
      local plain = fight(game.hidden, math)
      local lowest =
        gamecalc.fight(plain.bandage, plain.health, gamecalc.timeline(plain.attacks)).lowest_health
      local wish =
        { name = ("hero %d on floor %d"):format(hero, floor), fight = fight, dies = lowest == 0 }
      if lowest > 0 then
        wish.shares, wish.min = true, math.max(lowest / plain.health - draw(2, 8) / 100, 0)
        wish.max = wish.min + 0.1
      end
      table.insert(game.wishes, wish)
    end
  end
  return game
end
