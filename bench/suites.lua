-- Suites for timing the search. Each fight has a 50-point window on health left, laid around what a
-- hidden setting gives, and today's values are drawn somewhere else.
local Random = require "spec.support.random"
local expression = require "gamecalc.scenario.expression"
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"
local template = require "gamecalc.scenario.template"

local suites = {}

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
    return spec, base + per_level * random:int(1, 20), attacks_of(random, tonumber)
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
function suites.windows(shape, fights, seed, contradiction)
  local random, suite, hidden, first = Random(seed), scenario.suite(shape), {}, nil
  local make = shapes[shape](function(name, min, max, least, most)
    hidden[name] = random:int(least, most)
    return suite:param(name, random:int(least, most), { min = min, max = max })
  end, random)

  while #suite.cases < fights + (contradiction and 1 or 0) do
    local extra, spec, health, attacks = #suite.cases == fights, make()
    local fight = extra and contradiction == "clash" and first
      or { bandage = spec, health = health, attacks = attacks }
    local inputs = template.fill(template.new(fight), expression.value, hidden)
    local left = gamecalc.bandage(inputs.bandage, inputs.health, inputs.attacks)
    if left > 50 then
      local min = left - random:int(0, 50) + (extra and 500 or 0)
      fight.expect, first = { health_left = { min = min, max = min + 50 } }, first or fight
      suite:fight("fight " .. #suite.cases + 1, fight)
    end
  end
  return suite
end

return suites
