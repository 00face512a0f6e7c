-- Seeded suites of up to six parameters, often in several groups, with brute force over them. Their
-- scenarios are simple enough that plain Lua gives each margin too.
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"

local puzzles = {}

local NEAR = 1e-9

-- stylua: ignore
local SHAPES = {
  function(_, a) return 4 * a end,
  function(_, a, b) return 3 * a + 2 * b end,
  function(_, a, b, c) return 3 * a - 2 * b + c + 12 end,
  function(_, a, b) return a * b + 2 end,
  function(m, a, b) return 3 * m.floor((a + 2 * b) / 3) + 1 end,
  function(m, a, b) return 3 * m.abs(a - b) + 5 end,
  function(m, a, b, c) return 2 * m.max(a, b) + m.min(b, c) end,
  function(_, a, b) return 20 * a / (b + 2) end,
}

local function draw_parameter(random, name, most)
  local step, first, settings = random:pick { 1, 1, 2, 0.5 }, random:int(0, 3), {}
  for steps = first, first + random:int(2, most) do
    settings[#settings + 1] = steps * step
  end
  local range = { min = settings[1], max = settings[#settings], step = step }
  range.weight = random:pick { 1, 1, 1, 3 }
  local place = random:int(1, #settings)
  if place > 1 and random:int(1, 5) == 1 then -- between two steps
    table.insert(settings, place, settings[place] - step / 4)
  end
  return { name = name, value = settings[place], range = range, settings = settings }
end

local function amount(wish, m, p, shift)
  local uses = wish.uses
  local a, b, c = p[uses[1 + shift]], p[uses[2 - shift]], p[uses[3]]
  return SHAPES[wish.shapes[1 + shift]](m, a, b, c)
end

local function fight_of(wish, m, p)
  local health = m.floor(m.abs(amount(wish, m, p, 0))) + 40
  local hit = m.floor(m.abs(amount(wish, m, p, 1)) / 2) + 5
  return { bandage = { 2, 1, 2 }, health = health, attacks = { { 1, hit }, { 5, 12 } } }
end

-- At plain numbers: the subject, its ends, and what the margin at each end is a share of.
local function measure(wish, p)
  if wish.kind == "fight" then
    local fight = fight_of(wish, math, p)
    local required = gamecalc.fight(fight.bandage, fight.health, fight.attacks).required_health
    return fight.health - required + 1, wish.min, wish.max, fight.health, fight.health
  end
  local min = wish.kind == "rivals" and amount(wish, math, p, 1) or wish.min
  local function scale(size)
    return size and (size == 0 and 1 or math.abs(size))
  end
  return amount(wish, math, p, 0), min, wish.max, scale(min), scale(wish.max)
end

local function aim(random, wish, hidden)
  local value, ends = measure(wish, hidden), random:int(1, 3)
  if wish.kind ~= "rivals" then
    wish.min = ends ~= 1 and math.floor(value) - random:pick { 0, 1, 3, 8 } or nil
    wish.max = ends ~= 2 and math.ceil(value) + random:pick { 0, 1, 3, 8 } or nil
  end
  if wish.kind == "fight" then
    wish.min, wish.max = math.max(wish.min or 1, 1), wish.max and math.max(wish.max, 1)
  end
end

local function add(suite, wish, p)
  local m, wanted = scenario.math, { min = wish.min, max = wish.max }
  if wish.kind == "fight" then
    local fight = fight_of(wish, m, p)
    fight.expect = { lowest_health = wanted }
    suite:fight(wish.name, fight)
  elseif wish.kind == "rivals" then
    suite:expect(wish.name, amount(wish, m, p, 0) - amount(wish, m, p, 1), { min = 0 })
  else -- a third of a step keeps it from being whole
    suite:expect(wish.name, amount(wish, m, p, 0) / 3 * 3, wanted)
  end
end

local function any_setting(random, parameters)
  local p = {}
  for i, parameter in ipairs(parameters) do
    p[i] = random:pick(parameter.settings)
  end
  return p
end

-- Returns a puzzle: its suite, parameters and wishes.
function puzzles.random(random)
  local suite, parameters, wishes, p = scenario.suite "puzzle", {}, {}, {}
  local count = random:int(2, 6)
  for i = 1, count do
    parameters[i] = draw_parameter(random, "p" .. i, ({ 0, 14, 8, 4, 3, 2 })[count])
    p[i] = suite:param("p" .. i, parameters[i].value, parameters[i].range)
  end
  local hidden, border = any_setting(random, parameters), random:int(1, count)
  for i = 1, random:int(1, 5) do
    local wish = { name = "wish " .. i, kind = random:pick { "fight", "value", "value", "rivals" } }
    local first, last = 1, border
    if border < count and i % 2 == 0 then
      first, last = border + 1, count
    end
    wish.uses = { random:int(first, last), random:int(first, last), random:int(first, last) }
    wish.shapes = { random:int(1, #SHAPES), random:int(1, #SHAPES) }
    aim(random, wish, random:int(1, 5) == 1 and any_setting(random, parameters) or hidden)
    add(suite, wish, p)
    wishes[i] = wish
  end
  return { suite = suite, parameters = parameters, wishes = wishes }
end

local function has_room(wish, low, high)
  if wish.kind == "fight" then
    return math.ceil(low - NEAR) <= math.floor(high + NEAR)
  end
  return low <= high + 2 * NEAR
end

-- What a margin asks of a wish: "margin", "middle", or nothing.
local function demand_of(wish, today, share)
  local _, min, max, low_scale, high_scale = measure(wish, today)
  if not (min and max) or has_room(wish, min + share * low_scale, max - share * high_scale) then
    return "margin"
  end
  return has_room(wish, min + (max - min) / 4, max - (max - min) / 4) and "middle" or nil
end

local function judge(setting, wish, p, demand, share)
  local value, min, max, low_scale, high_scale = measure(wish, p)
  local below, above = value - (min or -math.huge), (max or math.huge) - value
  local function spares(low, high)
    return below >= low - NEAR and above >= high - NEAR
  end
  local name = wish.name
  setting.outcomes[name] = wish.kind == "rivals" and below or value
  setting.margins[name] = 100 * math.min(below / (low_scale or 1), above / (high_scale or 1))
  setting.passes[name] = spares(0, 0)
  setting.holds[name] = demand == "margin"
      and spares(share * (low_scale or 0), share * (high_scale or 0))
    or demand ~= "margin" and setting.passes[name]
  setting.middles[name] = demand == "middle" and spares((max - min) / 4, (max - min) / 4) or nil
  setting.content[name] = setting.middles[name] or demand ~= "middle" and setting.holds[name]
end

local function setting_at(puzzle, p, demands, share)
  local setting = { values = {}, moved = {}, content = {}, changes = 0, distance = 0 }
  setting.outcomes, setting.margins, setting.passes, setting.holds, setting.middles =
    {}, {}, {}, {}, {}
  for i, parameter in ipairs(puzzle.parameters) do
    local range, change = parameter.range, math.abs(p[i] - parameter.value)
    setting.values[parameter.name], setting.moved[parameter.name] = p[i], change > 0 or nil
    setting.changes = setting.changes + (change > 0 and 1 or 0)
    setting.distance = setting.distance + range.weight * change / (range.max - range.min)
  end
  for _, wish in ipairs(puzzle.wishes) do
    judge(setting, wish, p, demands[wish], share)
  end
  return setting
end

local function is_moved(puzzle, wish, kept)
  local arity = { 1, 2, 3, 2, 2, 2, 3, 2 }
  for shift = 0, wish.kind == "value" and 0 or 1 do
    local order = { wish.uses[1 + shift], wish.uses[2 - shift], wish.uses[3] }
    for i = 1, arity[wish.shapes[1 + shift]] do
      if puzzle.parameters[order[i]].name ~= kept then
        return true
      end
    end
  end
  return false
end

-- Every setting at which the parameter `kept` stays, with its cost and how each wish does there.
function puzzles.settings(puzzle, margin_percent, kept)
  local all, p, demands, share = {}, {}, {}, margin_percent / 100
  for i, parameter in ipairs(puzzle.parameters) do
    p[i] = parameter.value
  end
  for _, wish in ipairs(puzzle.wishes) do
    demands[wish] = share > 0 and is_moved(puzzle, wish, kept) and demand_of(wish, p, share)
  end
  local function choose(index)
    local parameter = puzzle.parameters[index]
    if not parameter then
      all[#all + 1] = setting_at(puzzle, p, demands, share)
      return
    end
    for _, value in ipairs(parameter.name == kept and { parameter.value } or parameter.settings) do
      p[index] = value
      choose(index + 1)
    end
  end
  choose(1)
  return all
end

function puzzles.covers(set, names)
  for name in pairs(names) do
    if not set[name] then
      return false
    end
  end
  return true
end

-- Those of the settings at which every wish holds.
function puzzles.answers(puzzle, margin_percent, kept)
  local answers = {}
  for _, setting in ipairs(puzzles.settings(puzzle, margin_percent, kept)) do
    answers[#answers + 1] = puzzles.covers(setting.holds, setting.passes) and setting or nil
  end
  return answers
end

function puzzles.find(settings, values)
  for _, setting in ipairs(settings) do
    local same = true
    for name, value in pairs(setting.values) do
      same = same and values[name] == value
    end
    if same then
      return setting
    end
  end
end

return puzzles
