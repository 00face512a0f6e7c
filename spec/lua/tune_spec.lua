local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local MAX = helpers.MAX

-- One fight, whose fields `make` may fill with the parameter `x`.
local function one_fight(range, make)
  local suite = scenario.suite "suite"
  local definition = make(suite:param("x", range.min, range), suite)
  definition.bandage = definition.bandage or { 5, 1, 5 }
  definition.expect = definition.expect or { survived = true }
  suite:fight("it", definition)
  return suite
end

local function boss(health_range)
  return one_fight(health_range or { min = 10, max = 110 }, function(health, suite)
    local damage = suite:param("damage", 30, { min = 0, max = 50 }) + suite:param("extra", 0)
    return { health = health, attacks = { { 1, damage } } }
  end)
end

describe("solve", function()
  it("finds each range of an attack's time, on any clock", function()
    local suite = one_fight({ min = 0, max = 1e15 }, function(time)
      return {
        health = 100,
        attacks = { { 1, 30 }, { time, 10 }, { 13, 10 } },
        expect = { health_left = 70 },
      }
    end)
    local ranges = { { min = 2, max = 2 }, { min = 7, max = 7 }, { min = 12, max = 12 } }
    assert.same(ranges, { helpers.unpack(tune.solve(suite, "x"), 1, 3) })
  end)

  it("spans the whole numbers, up to where results grow too large", function()
    assert.same({ { min = 31, max = MAX } }, tune.solve(boss { min = 0, max = MAX }, "x"))
    local suite = one_fight({ min = 0, max = MAX }, function(damage)
      return {
        health = 9,
        attacks = { { 1, damage }, { 1, damage } },
        expect = { survived = false },
      }
    end)
    assert.same({ { min = 5, max = (MAX - 1) / 2 } }, tune.solve(suite, "x"))
  end)

  it("bounds a pattern whose end may be far off", function()
    local suite = one_fight({ min = 1, max = 1e9 }, function(to)
      return { health = 100, attacks = { { from = 1, every = 1, to = to, damage = 10 } } }
    end)
    assert.same({ { min = 1, max = 9 } }, tune.solve(suite, "x"))
  end)

  it("is exact where the odds are coarse", function()
    local suite = one_fight({ min = 1e6, max = 1e7 }, function(health)
      local attacks = { { time = 1, damage = { min = 1, max = 9999991 } } }
      return {
        health = health,
        attacks = attacks,
        expect = { survival_chance = { min = 0.6, max = 0.7 } },
      }
    end)
    local ranges = tune.solve(suite, "x")
    assert.equal(1, #ranges)
    for x, passed in pairs {
      [ranges[1].min - 1] = false,
      [ranges[1].min] = true,
      [ranges[1].max] = true,
      [ranges[1].max + 1] = false,
    } do
      assert.equal(passed, suite:run({ x = x }).passed)
    end
  end)

  it("works out a reused step once", function()
    local function grown(health)
      for _ = 1, 100 do
        health = health + scenario.percent(health, 5)
      end
      return health
    end
    local suite = one_fight({ min = 50, max = 200 }, function(base)
      return { health = grown(base), attacks = { { 1, grown(100) } } }
    end)
    local least = tune.solve(suite, "x")[1].min
    assert.is_true(grown(least) > grown(100) and grown(least - 1) == grown(100))
  end)

  it("prints what breaks at each end, also while other scenarios fail", function()
    local suite = boss()
    suite:expect(
      "not too much",
      tune.fit(suite).values.x + suite:param("spare", 1, { min = 0, max = 9 }),
      { min = 34, max = 37 }
    )
    assert.same({}, tune.solve(suite, "spare"))
    local expected = "as these fail and do not use it\n  it\nthe scenarios that use it pass over\n"
      .. "min  max  fails below   fails above\n  3    6  not too much  not too much"
    helpers.contains(tostring(tune.solve(suite, "spare")), expected)
  end)

  it("starts from overridden values", function()
    assert.same({ { min = 36, max = 110 } }, tune.solve(boss(), "x", { values = { extra = 5 } }))
  end)
end)

describe("map", function()
  it("takes steps from today's values", function()
    local map = tune.map(boss(), "x", "damage", { x_step = 60, y_step = 25 })
    local failing = { [10] = { [5] = {}, [30] = { "it" } }, [70] = { [5] = {}, [30] = {} } }
    assert.same({ x = "x", y = "damage", xs = { 10, 70 }, ys = { 5, 30 }, failing = failing }, map)
  end)
end)

describe("compare", function()
  it("lists every field, with flips first", function()
    local suite = scenario.suite "suite"
    local damage = suite:param("damage", 5)
    for _, health in ipairs { 20, 6 } do
      local expect = { required_health = { min = 1 } }
      suite:fight(
        "at " .. health,
        { bandage = { 1, 0, 0 }, health = health, attacks = { { 1, damage } }, expect = expect }
      )
    end
    local rows = {}
    for i, row in ipairs(tune.compare(suite, { damage = 7 })) do
      rows[i] = { row.name, row.flipped, row.field, row.before, row.after, row.difference }
    end
    assert.same({
      { "at 6", true, "passed", true, true },
      { "at 6", true, "survived", true, false },
      { "at 6", true, "health_left", 1, -1, -2 },
      { "at 6", true, "lowest_health", 1, 0, -1 },
      { "at 6", true, "died_at", nil, 1 },
      { "at 6", true, "required_health", 6, 8, 2 },
      { "at 20", false, "passed", true, true },
      { "at 20", false, "survived", true, true },
      { "at 20", false, "health_left", 15, 13, -2 },
      { "at 20", false, "lowest_health", 15, 13, -2 },
      { "at 20", false, "required_health", 6, 8, 2 },
    }, rows)
  end)
end)

describe("a printed comparison", function()
  it("fits on a screen, with flips and then the largest changes of margin first", function()
    local suite = scenario.suite "suite"
    local damage = suite:param("damage", 50)
    for health = 360, 61, -1 do
      suite:fight("at " .. health, {
        bandage = { 1, 0, 0 },
        health = health,
        attacks = { { 1, damage } },
        expect = { survived = true },
      })
    end
    suite:expect("noise", (damage + 0.1) - damage, { max = 1 })
    local changes = tune.compare(suite, { damage = 62 })
    local text = tostring(changes)
    assert.matches(
      "^300 of 301 scenarios change, and 2 flip\n[^\n]*\nFLIP +at 61 [^\n]*\nFLIP +at 62 [^\n]*\n +at 63 ",
      text
    )
    assert.equal(22, select(2, text:gsub("\n", "")))
    assert.equal(#changes + 1, select(2, require("gamecalc.report").csv(changes):gsub("\n", "")))
  end)
end)

describe("tune refuses", function()
  local idle = boss()
  idle:param("idle", 1, { min = 0, max = 2 })
  local no_range =
    'parameter "extra" has no range to move in; declare it with {min = ..., max = ...}'
  -- stylua: ignore
  for _, row in ipairs {
    { 'solve: a suite expected, got "x"', tune.solve, "x" },
    { 'unknown parameter "y"; write one of x, damage, extra', tune.solve, boss(), "y" },
    { no_range, tune.solve, boss(), "extra" },
    { "solve: timeout after 0 seconds; allow more seconds, or narrow the range", tune.solve, boss(), "x", { seconds = 0 } },
    { 'options: unknown key "time"; the keys are values, seconds, only, keep, margin_percent, '
      .. 'fewest, maximize, minimize, alternatives, prove, progress',
      tune.fit, boss(), { time = 1 } },
    { "options.seconds: number from 0 expected, got -1", tune.fit, boss(), { seconds = -1 } },
    { 'options.only: a list of names expected, got "x"', tune.fit, boss(), { only = { x = true } } },
    { "options.progress: function expected, got true", tune.fit, boss(), { progress = true } },
    { 'map: x and y are both "x"; use solve for one parameter', tune.map, boss(), "x", "x" },
    { "map: 4194342 points are more than the limit of 4194304; set x_step or y_step",
      tune.map, boss { min = 1, max = 82242 }, "x", "damage" },
    { "compare: too many arguments; the first extra one is table", tune.compare, boss(), {}, {} },
    { "values: got a whole fit; pass fit.values", tune.compare, boss(), tune.fit(boss()) },
    { "a parameter's name expected, got x itself; write the name in quotes", tune.solve, boss(), scenario.suite("s"):param("x", 1) },
    { 'parameter "idle" is unused: no scenario depends on it', tune.solve, idle, "idle" },
    { 'parameter "idle" is unused: no scenario depends on it', tune.map, idle, "x", "idle" },
    { 'options.keep: the path "*.x" matches no parameter', tune.fit, boss(), { keep = { "*.x" } } },
    { "options.margin_percent: number from 0 to 100 expected, got -1", tune.fit, boss(), { margin_percent = -1 } },
    { "options.x_step: a multiple of the parameter's step, 1, expected, got 0.5", tune.map, boss(), "x", "damage", { x_step = 0.5 } },
    { "values: table expected, got nil", tune.compare, boss() },
  } do
    it(row[1], function()
      helpers.refuses(helpers.unpack(row))
    end)
  end
end)
