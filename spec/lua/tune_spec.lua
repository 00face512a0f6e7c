local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"
local windows = require("bench.suites").windows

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

  it("does not take a chance that rounds to 1 for a certainty", function()
    local suite = one_fight({ min = 262143, max = 262146 }, function(health)
      local attacks =
        { { from = 1, every = 1, to = 200, damage = 1, chance = 0.5 }, { 300, 261950 } }
      return {
        bandage = { 5, 0, 0 },
        health = health,
        attacks = attacks,
        expect = { survival_chance = { min = 0.99 } },
      }
    end)
    assert.is_false(suite:run({ x = 262145 }).passed)
    assert.same({ { min = 262143, max = 262144 } }, tune.solve(suite, "x"))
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

  it("passes nothing that a hidden typing mistake fails", function()
    local suite = one_fight({ min = 0, max = 9 }, function(x)
      return { health = 9, attacks = { { x - 1, 1 }, { time = 1, damage = x, nmae = "bite" } } }
    end)
    assert.same({}, tune.solve(suite, "x"))
  end)

  it("starts from overridden values", function()
    assert.same({ { min = 36, max = 110 } }, tune.solve(boss(), "x", { values = { extra = 5 } }))
  end)
end)

describe("fit", function()
  it("moves what is cheapest for its range, and only what it may", function()
    local fit = tune.fit(boss())
    assert.same({ status = "fitted", values = { x = 31, damage = 30, extra = 0 } }, fit)
    helpers.is_integer(fit.values.x)
    local options = { only = { "damage" }, values = { extra = 2 } }
    assert.same({ x = 10, damage = 7, extra = 2 }, tune.fit(boss(), options).values)
    assert.same({ status = "impossible", conflict = { "it" } }, tune.fit(boss(), { only = {} }))
  end)

  it("proves the nearest among 10^12 settings", function()
    local suite = windows("one_class", 20, 1)
    local fit = tune.fit(suite)
    assert.equal("fitted", fit.status)
    assert.is_true(suite:run(fit.values).passed)
    assert.same(fit, tune.fit(windows("one_class", 20, 1)))
  end)

  it("names two scenarios that clash, however wide the ranges", function()
    local suite, wide = scenario.suite "suite", { min = 1, max = 1e9 }
    local spec = { suite:param("cast", 5, wide), suite:param("heal", 1, wide), 5 }
    local base, growth, hit =
      suite:param("base", 9, wide), suite:param("growth", 1, wide), suite:param("hit", 5, wide)
    local function fight(name, level, damage, expect)
      local attacks = { { from = 1, every = 9, to = 90, damage = damage } }
      suite:fight(
        name,
        { bandage = spec, health = base + growth * level, attacks = attacks, expect = expect }
      )
    end
    fight(
      "a novice beats the elite",
      1,
      scenario.percent(hit, 150),
      { lowest_health = { min = 1 } }
    )
    fight("anyone beats a rat", 1, 1, { survived = true })
    fight("a veteran falls to the grunt", 9, hit, { died_at = { min = 0 } })
    assert.same(
      { "a novice beats the elite", "a veteran falls to the grunt" },
      tune.fit(suite).conflict
    )
  end)

  it("reports a timeout as one, and calls progress on the way", function()
    local calls = {}
    local function progress(state)
      calls[#calls + 1] = state
    end
    assert.same({ status = "timeout" }, tune.fit(boss(), { seconds = 0 }))

    -- Countless settings tie on this plane, so one is found at once but none is soon proven.
    local suite = one_fight({ min = 1, max = 1e9 }, function(x, owner)
      local y, z =
        owner:param("y", 1, { min = 1, max = 1e9 }), owner:param("z", 1, { min = 1, max = 1e9 })
      return { health = x + y + z, attacks = { { 1, 9e8 } } }
    end)
    local fit = tune.fit(suite, { seconds = 0.3, progress = progress })
    assert.equal("timeout", fit.status)
    assert.is_true(suite:run(fit.values).passed)
    assert.same({ false, true, true }, { calls[1].done, calls[#calls].done, calls[#calls].found })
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

describe("tune refuses", function()
  local no_range =
    'parameter "extra" has no range to move in; declare it with {min = ..., max = ...}'
  -- stylua: ignore
  for _, row in ipairs {
    { 'solve: a suite expected, got "x"', tune.solve, "x" },
    { 'unknown parameter "y"; write one of x, damage, extra', tune.solve, boss(), "y" },
    { no_range, tune.solve, boss(), "extra" },
    { "solve: timeout after 0 seconds; allow more seconds, or narrow the range", tune.solve, boss(), "x", { seconds = 0 } },
    { 'options: unknown key "time"; the keys are values, seconds, only, progress', tune.fit, boss(), { time = 1 } },
    { "options.seconds: number from 0 expected, got -1", tune.fit, boss(), { seconds = -1 } },
    { 'options.only: a list of names expected, got "x"', tune.fit, boss(), { only = { x = true } } },
    { "options.progress: function expected, got true", tune.fit, boss(), { progress = true } },
    { 'map: x and y are both "x"; use solve for one parameter', tune.map, boss(), "x", "x" },
    { "map: 4194342 points are more than the limit of 4194304; set x_step or y_step",
      tune.map, boss { min = 1, max = 82242 }, "x", "damage" },
    { "compare: it takes one table of values, and sets them against today's", tune.compare, boss(), {}, {} },
    { "values: got a whole fit; pass fit.values", tune.compare, boss(), tune.fit(boss()) },
    { "a parameter's name expected, got x itself; write the name in quotes", tune.solve, boss(), boss().parameters[1] },
    { "values: table expected, got nil", tune.compare, boss() },
  } do
    it(row[1], function()
      helpers.refuses(helpers.unpack(row))
    end)
  end
end)
