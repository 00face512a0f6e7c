-- Builds a call from the fuzzer's bytes. Each argument is shaped as its function expects, but any
-- part of it may be any Lua value at all. Accepted fights are held to the model.
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"
local model = require "spec.support.model"

-- Time passes only when it is asked for, so that a search stops at the same point on every run.
local now = 0
os.clock = function() -- luacheck: ignore 122
  now = now + 0.001
  return now
end

local input, position
local function choose(count)
  position = position + 1
  return (input:byte(position) or 0) % count + 1
end
local function pick(list)
  return list[choose(#list)]
end

-- stylua: ignore
local ATOMS = {
  -1, 2.5, 0 / 0, math.huge, 2 ^ 53, 2 ^ 63, 1e300, "3", " 0x10 ", "", "a\0b", ("\255"):rep(99), true, false,
  print, io.stdout, coroutine.create(print), "time", "damage", "chance", "min", "max", "step", "every",
  gamecalc.timeline {}, gamecalc.song_odds({}, { miss = 1 }, { runs = 1 }),
}
local LARGE = { 255, 65535, 65536, 2 ^ 31, 2 ^ 32 - 1, 2 ^ 32, 2 ^ 45, 2 ^ 53 - 2, 2 ^ 53 - 1 }

local function anything(depth)
  local kind = choose(4)
  if kind == 1 or depth > 2 then
    return pick(ATOMS)
  elseif kind == 2 then
    local made = {}
    for _ = 2, choose(4) do
      local key = choose(2) == 1 and choose(5) or pick(ATOMS)
      made[key == key and key or 0] = anything(depth + 1)
    end
    return made
  end
  return kind == 3 and choose(256) - 1 or nil
end

-- A shape is a function that makes a value, or a table of shapes.
local function build(shape)
  local twist = choose(32)
  if twist == 32 then
    return anything(1)
  elseif type(shape) == "function" then
    return shape()
  end
  local keys, made = {}, {}
  for key in pairs(shape) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  for _, key in ipairs(keys) do
    made[key] = build(shape[key])
  end
  if twist == 31 then
    made[pick { 3, 9, "stray", "chance" }] = anything(1)
  end
  return twist >= 29
      and twist <= 30
      and setmetatable({}, {
        __index = twist == 29 and made or function(_, key)
          return made[key]
        end,
      })
    or made
end

local function either(...)
  local shapes = { ... }
  return function()
    return build(pick(shapes))
  end
end
local function list_of(shape)
  return function()
    local shapes = {}
    for i = 1, choose(9) - 1 do
      shapes[i] = shape
    end
    return build(shapes)
  end
end
local function from(values)
  return function()
    return pick(values)
  end
end

local function none() end
local function whole()
  return choose(8) == 8 and math.floor(pick(LARGE)) or choose(24)
end
local clock
local function time()
  clock = clock + (choose(4) == 1 and 0 or whole())
  return clock
end

local range, share = { min = whole, max = whole }, from { 0.5, 0, 1, 0.25, 1e-300 }
local spec = either(
  { whole, whole, whole },
  { cast_time = whole, heal_per_second = whole, bonus = whole }
)
local attack = either(
  { time, whole },
  { time, whole },
  { time = time, damage = whole },
  { time = either(time, range), damage = either(whole, range), chance = either(none, share) }
)
local pattern = {
  from = either(whole, whole, range),
  every = either(whole, whole, range),
  to = whole,
  damage = whole,
}
local sources = setmetatable({}, { __mode = "k" })
local function timeline()
  local list = build(list_of(either(attack, pattern)))
  local ok, made = pcall(gamecalc.timeline, list)
  if ok and #made <= 200 then
    sources[made] = type(list) == "table" and list or sources[list]
    return made
  end
end
local attacks = either(list_of(attack), timeline)
local level, grade =
  either(from { 6, 7, 11 }, whole), from { "perfect", "miss", "Great", "BAD", "cool" }
local notes = list_of(either({ level, grade }, { level = level, grade = grade }))
local rules = either(
  none,
  { perfect = whole, bad = whole, combo_cap = whole, min_level = from { 0 }, max_level = whole }
)
local axis = either(whole, range, { min = whole, max = whole, step = whole })
local player = either(
  { perfect = share, miss = share },
  { bad = share, cool = share, great = share }
)

local fight = { spec, whole, attacks }
local CALLS = {
  { "bandage", fight },
  { "fight", fight },
  { "fight_log", fight },
  { "fight_seconds", fight },
  { "fight_odds", fight },
  { "timeline", { attacks, list_of(pattern) } },
  { "score", { level, grade, whole, rules } },
  { "song", { notes, rules } },
  { "song_log", { notes, rules } },
  { "song_odds", { list_of(level), player, { rules = rules, runs = whole, seed = whole } } },
  {
    "sweep",
    {
      { cast_time = axis, heal_per_second = axis, bonus = axis, health = axis, attacks = attacks },
    },
  },
}

-- Any other error is a fault.
local function try(call, ...)
  local ok, result = pcall(call, ...)
  assert(
    ok or result:find "bad argument #" or result:find "2%^53%-1" or result:find "not enough memory",
    result
  )
  return ok and result
end

local function field(record, index, name)
  return math.floor(tonumber(record[record[1] == nil and name or index]))
end

local function check_with_model(left, given_spec, health, given_attacks)
  local hits = {}
  for _, entry in
    ipairs(sources[given_attacks] or type(given_attacks) == "table" and given_attacks or {})
  do
    local repeats = entry[1] == nil and entry.every
    local first = field(entry, 1, repeats and "from" or "time")
    for at = first, repeats and tonumber(entry.to) or first, tonumber(repeats) or 1 do
      hits[#hits + 1] = { at, field(entry, 2, "damage") }
      if at > 1000 then
        return
      end
    end
  end
  local plain = {
    field(given_spec, 1, "cast_time"),
    field(given_spec, 2, "heal_per_second"),
    field(given_spec, 3, "bonus"),
  }
  assert(left == model.bandage(plain, math.floor(tonumber(health)), hits), "the model disagrees")
end

local function step_through(iterator)
  for _ = 1, iterator and 50 or 0 do
    try(iterator)
  end
end

-- Any number in a scenario may be a formula, and a call may misbehave in any way.
local function use_suite()
  local tick = choose(4) == 4 and 0.5 or nil
  local suite = scenario.suite("fuzz", { tick = tick })
  local formulas = {
    suite:param("x", 3, { min = pick { 1, 0, -9 }, max = pick { 9, 999, 2 ^ 53 - 1 } }),
    suite:param("y", 2, { min = pick { 1, -2 }, max = 9, step = pick { 1, 0.5, 0.01 } }),
  }
  local callees = {
    math.abs,
    error,
    coroutine.yield,
    tostring,
    none,
    function()
      return suite:run()
    end,
  }
  local function operand()
    return choose(3) == 1 and whole() or pick(formulas)
  end
  local operators = {
    function(a, b)
      return a + b
    end,
    function(a, b)
      return a - b
    end,
    function(a, b)
      return a * b
    end,
    function(a, b)
      return scenario.math.floor(a / b)
    end,
    function(a, b)
      return a % b
    end,
    function(a, b)
      return scenario.math.ceil(a ^ b)
    end,
    function(a, b)
      return scenario.math.floor(scenario.math.log(a) / b)
    end,
    scenario.math.max,
    function(a)
      return scenario.call(pick(callees), a)
    end,
  }
  for _ = 1, choose(5) do
    formulas[#formulas + 1] = pick(operators)(pick(formulas), operand())
  end

  local rolled = { time = operand, damage = { min = from { 0 }, max = operand }, chance = share }
  local pattern_of = { from = from { 1 }, every = operand, to = from { 30 }, damage = operand }
  local fighter = {
    cast_time = operand,
    [tick and "heal_per_tick" or "heal_per_second"] = operand,
    bonus = operand,
  }
  local function fight_of(attack_shape, expect)
    return { bandage = fighter, health = operand, attacks = list_of(attack_shape), expect = expect }
  end
  local window = { min = operand }
  for i = 1, choose(3) do
    local kind = pick {
      { "fight", fight_of(either({ operand, operand }, pattern_of), { lowest_health = window }) },
      { "fight", fight_of(pattern_of, { died_at = window }) },
      { "fight", fight_of(rolled, { survival_chance = { min = share } }) },
      { "song", { notes = notes, rules = { combo_cap = operand }, expect = { score = window } } },
      {
        "song",
        {
          chart = list_of(level),
          player = player,
          target = operand,
          runs = from { 99 },
          expect = { target_chance = { min = share } },
        },
      },
      { "expect", operand, window },
    }
    pcall(
      suite[kind[1]],
      suite,
      "s" .. i,
      build(kind[2]),
      table.unpack(kind[3] and { build(kind[3]) } or {})
    )
  end

  local fitted, fit = pcall(tune.fit, suite, { seconds = 0.0045 })
  assert(not fitted or not fit.values or suite:run(fit.values).passed, "a fit fails")
  pcall(tune.solve, suite, "x", { seconds = 0.0025 })
end

return function(bytes)
  input, position, clock = bytes, 0, 0
  if choose(32) == 32 then
    return use_suite()
  end
  local call, arguments = pick(CALLS), {}
  for i, shape in ipairs(call[2]) do
    arguments[i] = build(shape)
  end
  local name, result = call[1], try(gamecalc[call[1]], table.unpack(arguments, 1, #call[2]))
  if not result then
    return
  elseif name == "bandage" or name == "fight" then
    check_with_model(
      name == "fight" and result.health_left or result,
      table.unpack(arguments, 1, 3)
    )
  elseif name == "fight_seconds" then
    step_through(result)
  elseif name == "fight_odds" then
    assert(result.survival_chance >= 0 and result.survival_chance <= 1 and result.error_bound >= 0)
  elseif name == "song_odds" then
    assert(result.mean >= 0 and result.stddev >= 0)
    try(result.quantile, result, (build(share)))
    try(result.chance, result, (build(whole)))
  elseif name == "sweep" then
    try(result.get, result, build(whole), build(whole), build(whole), (build(whole)))
    try(result.count, result, (build(axis)))
    step_through(try(result.rows, result, (build(either(none, range)))))
  end
end
