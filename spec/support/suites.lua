-- Seeded small suites, and brute force over them. A suite is drawn as recipes, which make their
-- scenarios from parameters or from plain numbers alike. On plain numbers the plain calls judge it.
local Random = require "spec.support.random"
local formulas = require "spec.support.formulas"
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"

local suites = {}

local function amount_maker(random, p, o)
  local function parameter()
    return random:pick(p)
  end
  -- Some of these go negative, are not monotone, or are invalid at some settings.
  -- stylua: ignore
  local shapes = {
    function() return parameter() end,
    function(base) return parameter() + base end,
    function(base) return base + 4 - parameter() end,
    function() return parameter() * parameter() end,
    function(base) return (parameter() - 3) * (parameter() - 2) + base end,
    function(base) return o.percent(base * 10, o.floor(parameter() * 3)) end,
    function(base) return o.max(base - parameter(), 1) end,
    function(base) return o.div(base * 4, parameter() + 2) + 0.5 end,
    function(base) return o.abs(formulas.part(random, o, p, 2)) % (base + 3) end,
    function(base) return o.call(function(x) return (x * 7) % 5 + base end, parameter()) end,
  }
  return function(min, max, one_in)
    local base = random:int(min, max)
    local moves = random:int(1, one_in) == 1
    return moves and o.floor(random:pick(shapes)(base)) or base, moves
  end
end

-- A twin is the scenario before it with one input a little higher or lower.
local function twinned(amount, twin)
  local changed, count = Random(twin or 1):int(1, 9), 0
  return function(min, max, one_in)
    local value, moves = amount(min, max, one_in)
    count = count + 1
    return twin and count == changed and value + Random(twin + 1):pick { -1, 1, 2 } or value, moves
  end
end

local may_be_empty = setmetatable({}, { __mode = "k" })

local function fight(random, amount, rolled)
  local spec = { amount(1, 5, 4), amount(0, 2, 4), (amount(0, 6, 4)) }
  local health, attacks = amount(8, 40, 2), {}
  for i = 1, random:int(1, 4) do
    local attack = { damage = not rolled and amount(1, 12, 4) }
    if rolled then
      attack.damage = { min = amount(0, 4, 4), max = amount(5, 14, 4) }
      attack.chance = random:int(1, 4) == 1 and amount(3, 8, 1) / 8 or random:pick { 0.5, 0.9, 1 }
    end
    if random:int(1, 3) == 1 then
      attack.from, attack.every = amount(0, 6, 4), amount(2, 6, 3)
      attack.to, may_be_empty[attack] = amount(8, 16, 4)
    else
      attack.time = amount(0, 16, 4)
    end
    attacks[i] = attack.time and not rolled and i % 2 == 0 and { attack.time, attack.damage }
      or attack
  end
  return { bandage = spec, health = health, attacks = attacks }
end

local function song(random, amount, sampled)
  local rules = { great = amount(3, 9, 2), perfect = amount(5, 12, 2), combo_cap = amount(1, 4, 2) }
  local target = sampled and amount(5, 12, 2)
  rules.min_level, rules.max_level = amount(0, 5, 6), amount(11, 40, 6)
  local notes, chart = random:notes(6), {}
  for i, note in ipairs(notes) do
    note[1] = amount(6, 11, 10)
    chart[i] = note[1]
  end
  if not sampled then
    return { notes = notes, rules = rules }
  end
  local definition = {
    chart = chart,
    player = { perfect = 0.7, great = 0.2, miss = 0.1 },
    rules = rules,
    runs = 400,
  }
  local key = random:pick { "target", "target_percent" }
  definition[key] = target * (key == "target" and 40 or 5)
  return definition
end

local FIELDS = {
  fight = {
    "survived",
    "health_left",
    "health_left",
    "lowest_health",
    "died_at",
    "required_health",
  },
  rolled = { "survival_chance" },
  song = { "score" },
  sampled = { "mean_score", "target_chance" },
}

local function define(recipe, p, o)
  local random = Random(recipe.seed)
  local amount = twinned(amount_maker(random, p, o), recipe.twin)
  local is_fight = recipe.kind == "fight" or recipe.kind == "rolled"
  return (is_fight and fight or song)(
    random,
    amount,
    recipe.kind == "rolled" or recipe.kind == "sampled"
  )
end

local function timeline_of(attacks)
  local kept = {}
  for _, attack in ipairs(attacks) do
    if may_be_empty[attack] and attack.to < attack.from then
      attack.to = attack.from
      gamecalc.timeline { attack } -- the rest of it has to be valid
    else
      kept[#kept + 1] = attack
    end
  end
  return gamecalc.timeline(kept)
end

local function play(recipe, definition)
  if definition.bandage then
    local call = recipe.kind == "fight" and gamecalc.fight or gamecalc.fight_odds
    return call(definition.bandage, definition.health, timeline_of(definition.attacks))
  elseif definition.notes then
    return gamecalc.song(definition.notes, definition.rules)
  end
  local odds = gamecalc.song_odds(
    definition.chart,
    definition.player,
    { rules = definition.rules, runs = 400 }
  )
  local percent = definition.target_percent
  assert(not percent or percent >= 0 and percent <= 100)
  local target = definition.target or math.ceil(odds.perfect_score * percent / 100)
  return {
    mean_score = odds.mean,
    target_chance = odds:chance(target),
    error_bound = odds.error_bound,
  }
end

-- What a recipe measures at plain numbers: nil if it is invalid, and "none" if it has no such figure.
local function measure(recipe, p)
  local ok, value, error_bound = pcall(function()
    if recipe.kind == "formula" then
      return formulas.draw(Random(recipe.seed), formulas.PLAIN, p, 2)
    end
    local outcome = play(recipe, define(recipe, p, formulas.PLAIN))
    local dead = outcome.survived == false
      and (recipe.field == "health_left" or recipe.field == "lowest_health")
    if dead or outcome[recipe.field] == nil then
      return "none"
    elseif recipe.related then
      return outcome[recipe.field] / 2 - p[1]
    end
    return outcome[recipe.field], recipe.field == "target_chance" and outcome.error_bound
  end)
  if ok then
    return value, error_bound or 0
  end
end

-- Returns whether it passes, and whether it only fails by its error bound.
local function judge(recipe, p)
  local value, error_bound = measure(recipe, p)
  if value == nil or value == "none" then
    return false
  elseif recipe.field == "survived" then
    return value == recipe.truth
  end
  local shift = recipe.moving and p[1] or 0
  local min, max =
    (recipe.min or -math.huge) + shift - 1e-9, (recipe.max or math.huge) + shift + 1e-9
  return value - error_bound >= min and value + error_bound <= max,
    error_bound > 0 and value + error_bound >= min and value - error_bound <= max
end

-- An expectation around what one setting gives, so that it is neither always nor never met.
local function aim(random, recipe, p)
  local value = measure(recipe, p)
  if recipe.field == "survived" then
    recipe.truth = value == true
    return
  end
  local chance = recipe.field:find "chance"
  recipe.moving = not chance and random:int(1, 5) == 1
  value = (tonumber(value) or 1) - (recipe.moving and p[1] or 0)
  local unit = recipe.field == "target_chance" and 0.09
    or chance and 0.04
    or recipe.field:find "score" and 15
    or 1
  local min, max = value - unit * random:int(0, 3), value + unit * random:int(0, 3)
  if chance then
    min, max = math.min(math.max(min, 0.1), 0.9), math.min(math.max(max, 0.1), 0.9)
  end
  local ends = random:int(1, 4)
  recipe.min, recipe.max = ends ~= 1 and min or nil, ends ~= 2 and max or nil
end

local function add(suite, recipe, p)
  local shift = recipe.moving and p[1] or 0
  local wanted = recipe.truth
  if wanted == nil then
    wanted = { min = recipe.min and recipe.min + shift, max = recipe.max and recipe.max + shift }
  end
  if recipe.kind == "formula" then
    return suite:expect(
      recipe.name,
      formulas.draw(Random(recipe.seed), formulas.TRACED, p, 2),
      wanted
    )
  end
  local definition = define(recipe, p, formulas.TRACED)
  definition.expect = not recipe.related and { [recipe.field] = wanted } or nil
  local outcome = suite[definition.bandage and "fight" or "song"](
    suite,
    recipe.name .. (recipe.related and " played" or ""),
    definition
  )
  if recipe.related then
    suite:expect(recipe.name, outcome[recipe.field] / 2 - p[1], wanted)
  end
end

local function draw_parameter(random, name)
  local step, first =
    random:pick { 1, 1, 1, 2, 0.5, 0.1 }, random:int(1, 8) == 1 and -1 or random:int(0, 3)
  local settings = {}
  for steps = first, first + random:pick { 0, 3, 5, 6, 8 } do
    settings[#settings + 1] = tonumber((("%.1f"):format(steps * step):gsub("%.0$", "")))
  end
  local range =
    { min = settings[1], max = settings[#settings], step = step, weight = random:pick { 1, 1, 3 } }
  local place = random:int(1, #settings)
  if place > 1 and random:int(1, 6) == 1 then -- between two steps
    table.insert(settings, place, settings[place] - step / 4)
  end
  return { name = name, value = settings[place], range = range, settings = settings }
end

local function draw_recipe(random, index, previous, odds)
  local recipe = { name = "scenario " .. index, seed = random:int(1, 1e6) }
  recipe.kind = random:pick(
    odds and { "fight", "rolled", "rolled", "sampled" }
      or { "fight", "fight", "fight", "song", "formula" }
  )
  if previous and random:int(1, 3) == 1 then
    recipe.kind, recipe.seed, recipe.twin = previous.kind, previous.seed, random:int(1, 1e6)
  end
  recipe.field = random:pick(FIELDS[recipe.kind] or { "value" })
  recipe.related = recipe.kind == "fight" and recipe.field ~= "survived" and random:int(1, 5) == 1
  return recipe
end

-- `odds` lets in random fights and players. Returns the suite, its parameters and its recipes.
function suites.random(random, odds)
  local suite, parameters, p, recipes = scenario.suite "random", {}, {}, {}
  for i = 1, random:int(1, 3) do
    parameters[i] = draw_parameter(random, "p" .. i)
    p[i] = suite:param("p" .. i, parameters[i].value, parameters[i].range)
  end
  for i = 1, random:int(1, 4) do
    local recipe, hidden = draw_recipe(random, i, recipes[#recipes], odds), {}
    for k, parameter in ipairs(parameters) do
      hidden[k] = random:pick(parameter.settings)
    end
    aim(random, recipe, hidden)
    if pcall(add, suite, recipe, p) then -- a twin's plain number may be out of range
      recipes[#recipes + 1] = recipe
    end
  end
  return suite, parameters, recipes
end

-- Every setting, each with the names that fail there and its distance from the script's.
function suites.settings(parameters, recipes)
  local all, p = {}, {}
  local function choose(index, distance)
    local parameter = parameters[index]
    if not parameter then
      local setting = { values = {}, failing = {}, distance = distance }
      for i, value in ipairs(p) do
        setting.values[parameters[i].name] = value
      end
      for _, recipe in ipairs(recipes) do
        local passes, near = judge(recipe, p)
        setting.failing[#setting.failing + 1] = not passes and recipe.name or nil
        all.too_close = all.too_close or not passes and near
      end
      all[#all + 1] = setting
      return
    end
    local range = parameter.range
    for _, value in ipairs(parameter.settings) do
      p[index] = value
      choose(
        index + 1,
        distance
          + range.weight
            * math.abs(value - parameter.value)
            / math.max(range.max - range.min, 1e-9)
      )
    end
  end
  choose(1, 0)
  return all
end

return suites
