-- A few parameters that all interact. Each fight has a 50-point window on health left, laid around what a
-- hidden setting gives, and today's values are drawn somewhere else.
local Random = require "spec.support.random"
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"

local function attacks_of(random, damage)
  local attacks, time = {}, 0
  for i = 1, 30 do
    time = time + random:int(1, 9)
    attacks[i] = { time, damage(random:int(20, 120)) }
  end
  return attacks
end

-- Each shape declares its parameters and returns a maker of fights.
local shapes = {}

-- 5 parameters, about 10^12 settings.
function shapes.one_class(param, random)
  local spec =
    { param("cast", 1, 30, 3, 8), param("heal", 0, 200, 3, 12), param("bonus", 0, 500, 10, 80) }
  local base, per_level = param("base", 100, 2000, 1200, 1900), param("per_level", 0, 200, 20, 90)
  return function()
    return spec, base + per_level * random:int(1, 20), attacks_of(random, math.floor)
  end
end

-- 10 parameters: three for each of three classes, and one that scales all damage.
function shapes.three_classes(param, random)
  local power, classes = param("power", 50, 200, 80, 120), {}
  for i = 1, 3 do
    classes[i] = {
      spec = { 3 + i, param("heal" .. i, 0, 100, 3, 12), 40 },
      base = param("base" .. i, 100, 4000, 1800, 2500),
      per_level = param("per_level" .. i, 0, 200, 20, 90),
    }
  end
  return function()
    local class = random:pick(classes)
    local attacks = attacks_of(random, function(damage)
      return scenario.percent(damage, power)
    end)
    return class.spec, class.base + class.per_level * random:int(1, 20), attacks
  end
end

-- 10 parameters: one class against five bosses, each with a damage of its own.
function shapes.five_bosses(param, random)
  local fight, bosses = shapes.one_class(param, random), {}
  for i = 1, 5 do
    bosses[i] = param("boss" .. i, 0, 200, 20, 60)
  end
  return function()
    local spec, health, attacks = fight()
    local boss = random:pick(bosses)
    for i = 1, #attacks, 2 do
      attacks[i][2] = boss
    end
    return spec, health, attacks
  end
end

-- A `contradiction` adds a fight. For "clash" it is the first one again, with a window that lies
-- apart. For "far" it is a new one, whose window is 500 too high.
return function(shape, fights, seed, contradiction)
  local suite, count, first = scenario.suite(shape), 0, nil
  -- The same draws make each fight twice: on the hidden numbers, and on parameters.
  local function maker(tuned)
    local random = Random(seed)
    return shapes[shape](function(name, min, max, least, most)
      local hidden, today = random:int(least, most), random:int(least, most)
      return tuned and suite:param(name, today, { min = min, max = max }) or hidden
    end, random),
      random
  end
  local make_plain, plain_random = maker(false)
  local make, random = maker(true)

  while count < fights + (contradiction and 1 or 0) do
    local extra, spec, health, attacks = count == fights, make()
    local fight = { bandage = spec, health = health, attacks = attacks }
    local left = gamecalc.bandage(make_plain())
    if extra and contradiction == "clash" then
      fight, left = first.fight, first.left
    end
    if left > 50 then
      local min = left - random:int(0, 50) + (extra and 500 or 0)
      plain_random:int(0, 50)
      fight.expect = { health_left = { min = min, max = min + 50 } }
      count, first = count + 1, first or { fight = fight, left = left }
      suite:fight("fight " .. count, fight)
    end
  end
  return suite
end
