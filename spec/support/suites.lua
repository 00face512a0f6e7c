-- Seeded small suites with parameters in every place that takes one, and brute force over them.
local scenario = require "gamecalc.scenario"

local suites = {}

local function amount_maker(random, parameters)
  local function parameter()
    return random:pick(parameters)
  end
  -- Some of these go negative, or are not monotone in a parameter.
  local formulas = {
    parameter,
    function(base)
      return parameter() + base
    end,
    function(base)
      return base + 4 - parameter()
    end,
    function()
      return parameter() * parameter()
    end,
    function(base)
      return (parameter() - 3) * (parameter() - 2) + base
    end,
    function(base)
      return scenario.percent(base * 10, parameter() * 3)
    end,
  }
  return function(min, max, one_in)
    local base = random:int(min, max)
    return random:int(1, one_in) == 1 and random:pick(formulas)(base) or base
  end
end

local function fight(random, amount, rolled)
  local attacks = {}
  for i = 1, random:int(1, 4) do
    local attack = { damage = amount(1, 12, 4) }
    if rolled then
      attack.damage = { min = amount(0, 4, 4), max = amount(5, 14, 4) }
      attack.chance = random:pick { 0.5, 0.9, 1 }
    end
    if random:int(1, 3) == 1 then
      attack.from, attack.every, attack.to = amount(0, 6, 3), amount(2, 6, 2), amount(8, 16, 3)
    else
      attack.time = amount(0, 16, 3)
    end
    attacks[i] = attack.time and not rolled and i % 2 == 0 and { attack.time, attack.damage }
      or attack
  end
  local spec = { amount(1, 5, 4), amount(0, 2, 4), amount(0, 6, 4) }
  local fields =
    { "survived", "health_left", "health_left", "lowest_health", "died_at", "required_health" }
  return { bandage = spec, health = amount(8, 40, 2), attacks = attacks },
    rolled and { "survival_chance" } or fields
end

local function song(random, amount, sampled)
  local rules = { great = amount(3, 9, 2), perfect = amount(5, 12, 2), combo_cap = amount(1, 4, 2) }
  rules.min_level, rules.max_level = amount(0, 5, 6), amount(11, 40, 6)
  local notes, chart = random:notes(6), {}
  for i, note in ipairs(notes) do
    note[1] = amount(6, 11, 10)
    chart[i] = note[1]
  end
  if not sampled then
    return { notes = notes, rules = rules }, { "score" }
  end
  local definition =
    { chart = chart, player = { perfect = 0.7, great = 0.2, miss = 0.1 }, rules = rules, runs = 64 }
  local key = random:pick { "target", "target_percent" }
  definition[key] = amount(5, 12, 2) * (key == "target" and 40 or 5)
  return definition, { "mean_score", "target_chance" }
end

-- An expectation around what one setting gives, so that it is neither always nor never met.
local function around(random, field, value)
  if field == "survived" or value == -1 then
    return value
  end
  local unit = field:find "chance" and 0.04 or field:find "score" and 15 or 1
  local min = math.max(value - unit * random:int(0, 3), 0)
  local max = math.min(value + unit * random:int(0, 3), field:find "chance" and 1 or math.huge)
  return random:pick {
    value,
    { min = min },
    { max = max },
    { min = min, max = max },
    { min = min, max = max },
  }
end

-- `odds` lets in random fights and players.
function suites.random(random, odds)
  local suite, parameters = scenario.suite "random", {}
  for i = 1, random:int(1, 3) do
    local min = random:int(0, 3)
    local max = min + random:pick { 0, 3, 5, 6, 8 }
    parameters[i] = suite:param("p" .. i, random:int(min, max), { min = min, max = max })
  end
  local amount, definition, fields, mechanic = amount_maker(random, parameters), nil, nil, nil
  for i = 1, random:int(1, 4) do
    if i == 1 or random:int(1, 4) > 1 then
      mechanic = random:pick { "fight", "fight", "fight", "song" }
      definition, fields = (mechanic == "fight" and fight or song)(
        random,
        amount,
        odds and random:int(1, 3) > 1
      )
    elseif mechanic == "fight" then -- a near twin of the one before
      definition.health = definition.health + amount(0, 2, 3)
    end
    local field, hidden = random:pick(fields), {}
    for _, parameter in ipairs(parameters) do
      hidden[parameter.name] = random:int(parameter.min, parameter.max)
    end
    definition.expect = { [field] = field == "survived" or 0 }
    if pcall(suite[mechanic], suite, "probe", definition) then
      local value = table.remove(suite.cases):run(hidden).outcome[field]
      suite.named_cases.probe = nil
      definition.expect[field] =
        around(random, field, value == nil and (field == "survived" or 1) or value)
      suite[mechanic](suite, "scenario " .. i, definition)
    end
  end
  return suite
end

-- Every setting, each with the names that fail there and its distance from today's.
function suites.settings(suite)
  local all, values = {}, {}
  local function choose(index, distance)
    local parameter = suite.parameters[index]
    if not parameter then
      local setting = { values = {}, failing = {}, distance = distance }
      for name, value in pairs(values) do
        setting.values[name] = value
      end
      for _, result in ipairs(suite:run(values).results) do
        setting.failing[#setting.failing + 1] = not result.passed and result.name or nil
      end
      all[#all + 1] = setting
      return
    end
    for value = parameter.min, parameter.max do
      values[parameter.name] = value
      choose(
        index + 1,
        distance + math.abs(value - parameter.value) / math.max(parameter.max - parameter.min, 1)
      )
    end
  end
  choose(1, 0)
  return all
end

return suites
