local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function add_fight(suite, name, health, hit, expect)
  return suite:fight(
    name,
    { health = health, attacks = { { time = 1, damage = hit } }, expect = expect }
  )
end

local function lone(value, range, wanted)
  local suite = scenario.suite "suite"
  suite:expect("lone", suite:param("x", value, range), wanted)
  return suite
end

describe("a fit with a margin", function()
  it("moves no number to escape it", function()
    local suite = scenario.suite "suite"
    local health = suite:param("health", 199, { min = 100, max = 400 })
    local hit = suite:param("hit", 171, { min = 100, max = 200 })
    add_fight(suite, "it", health, hit, { lowest_health = { min = 10, max = 30 } })
    local fit = tune.fit(suite, { margin_percent = 5 })
    assert.equal(20, fit.values.health - fit.values.hit)
    assert.is_true(fit.margin_percent >= 5 and fit.proven)
    assert.same({}, fit.short)
  end)

  it("keeps one middle half of two that rule each other out", function()
    local suite = scenario.suite "suite"
    local x = suite:param("x", 0, { min = 0, max = 2000 })
    suite:expect("a", x, { min = 1000, max = 1040 })
    suite:expect("b", x, { min = 960, max = 1012 })
    assert.equal(1010, tune.fit(suite, { margin_percent = 10 }).values.x)
  end)

  it("that is out of reach comes as close as passing, for each scenario", function()
    local suite = lone(0, { min = 0, max = 100 }, { min = 98 })
    suite:expect("other", suite:param("y", 0, { min = 0, max = 100 }), { min = 95 })
    local fit = tune.fit(suite, { margin_percent = 10 })
    assert.same({ { x = 98, y = 95 }, {} }, { fit.closest, fit.failing })
  end)

  it("that is out of reach passes, though no one number can do that", function()
    local suite = scenario.suite "suite"
    local x, y =
      suite:param("x", 9, { min = 1, max = 200 }), suite:param("y", 7, { min = 1, max = 200 })
    suite:expect("a", x + y, { min = 210 })
    suite:expect("b", 2 * x + y, { min = 330 })
    suite:expect("c", x, { max = 121 })
    suite:expect("d", y, { max = 92 })
    assert.same({}, tune.fit(suite, { margin_percent = 10 }).failing)
  end)

  it("never waives it for one expectation because another is narrow", function()
    local suite = scenario.suite "suite"
    local health = suite:param("health", 100, { min = 50, max = 102 })
    add_fight(suite, "it", health, 99, { survived = true, required_health = 100 })
    assert.equal("impossible", tune.fit(suite, { margin_percent = 5 }).status)
  end)

  it("knows a narrow range even where its subject is invalid today", function()
    local suite = scenario.suite "suite"
    suite:expect("it", 303 / suite:param("d", 0, { min = 0, max = 10 }), { min = 100, max = 102 })
    assert.equal(3, tune.fit(suite, { margin_percent = 5 }).values.d)
  end)

  it("reads a difference as its two sides, even where more is added", function()
    local suite = scenario.suite "suite"
    local a, b = suite:param("a", 1000), suite:param("b", 991)
    suite:expect("negated", -a + b + 10, { min = 0 })
    suite:expect("added to", b - a + 10, { min = 0 })
    for _, result in ipairs(suite:run().results) do
      assert.near(0.1, result.margin_percent, 1e-9)
    end
  end)

  it("takes an expected chance of 1 to mean always", function()
    local suite, hits =
      scenario.suite "suite", { from = 1, every = 1, to = 12, damage = { min = 1, max = 10 } }
    local health = suite:param("health", 100, { min = 50, max = 300 })
    suite:fight("it", { health = health, attacks = { hits }, expect = { survival_chance = 1 } })
    assert.equal(121, tune.fit(suite).values.health)
  end)

  it("keeps a tick at the very end of a range in percent", function()
    local suite = scenario.suite("suite", { tick = 1 / 60 })
    local time = suite:param("time", 10 / 60, { within_percent = 10, step = 1 / 60 })
    suite:fight("it", { health = 5, attacks = { { time, 10 } }, expect = { died_at = 11 / 60 } })
    assert.equal(11 / 60, tune.fit(suite).values.time)
  end)

  it("settles each expectation apart", function()
    local suite = scenario.suite "suite"
    local health = suite:param("health", 100, { min = 1, max = 400 })
    add_fight(suite, "it", health, 99, { survived = true, required_health = 100 })
    assert.equal(112, tune.fit(suite, { margin_percent = 10 }).values.health)
  end)

  it("waives it for the life that a narrow health_left needs, if it has to", function()
    local suite = scenario.suite "suite"
    add_fight(suite, "it", 100, suite:param("hit", 9, { min = 1, max = 99 }), { health_left = 2 })
    assert.equal(98, tune.fit(suite, { margin_percent = 10 }).values.hit)
  end)

  it("aims for the middle half of a narrow range, and claims no more", function()
    local fit =
      tune.fit(lone(5, { min = 1, max = 200 }, { min = 100, max = 112 }), { margin_percent = 10 })
    assert.same({ 103, 3, { "lone" } }, { fit.values.x, fit.margin_percent, fit.short })
    assert.is_nil(tostring(fit):find "10%%")
    assert.matches("short of the margin.*: lone$", tostring(fit))
  end)

  it("only passes a narrow range whose middle half is out of reach", function()
    local fit =
      tune.fit(lone(5, { min = 1, max = 101 }, { min = 100, max = 112 }), { margin_percent = 10 })
    assert.same({ 100, true }, { fit.values.x, fit.proven })
  end)

  it("aims a chance with one end at the middle half of what lies past it", function()
    local suite = scenario.suite "suite"
    local health = suite:param("health", 1, { min = 1, max = 2000 })
    add_fight(suite, "it", health, { min = 1, max = 1000 }, { survival_chance = { min = 0.96 } })
    assert.equal(971, tune.fit(suite, { margin_percent = 5 }).values.health)
  end)

  it("asks none of a scenario that nothing moves", function()
    local suite = lone(5, { min = 1, max = 200 }, { min = 100 })
    add_fight(suite, "on a knife edge", 100, 99, { survived = true })
    local fit = tune.fit(suite, { margin_percent = 10 })
    assert.same({ 110, 0, { "on a knife edge" } }, { fit.values.x, fit.margin_percent, fit.short })
  end)

  it("asks it of a call that returns fractions", function()
    local suite = scenario.suite "suite"
    local share = scenario.call(function(x)
      return x / 100
    end, suite:param("x", 5, { min = 1, max = 99 }))
    suite:expect("share", share + 0, { min = 0.2, max = 0.8 })
    assert.equal(22, tune.fit(suite, { margin_percent = 10 }).values.x)
  end)

  it("gives values that pass as the closest, if only the margin is out of reach", function()
    local suite = scenario.suite "suite"
    local x, y =
      suite:param("x", 5, { min = 1, max = 104 }), suite:param("y", 5, { min = 1, max = 9e3 })
    suite:expect("low", x, { min = 100 })
    suite:expect("needle", (y * 7919 + 1234) % 9001 + 100 - x, { max = 1 })
    local fit = tune.fit(suite, { margin_percent = 10 })
    assert.same({ "impossible", {}, "low" }, { fit.status, fit.failing, fit.short[1] })
    assert.is_true(suite:run(fit.closest).passed)
  end)
end)

describe("a relation's margin", function()
  local function margin_of(add)
    local suite = scenario.suite "suite"
    add(suite)
    return suite:run().results[1].margin_percent
  end

  it("counts the life of a character that it needs alive", function()
    assert.equal(
      0,
      margin_of(function(suite)
        local attacks = { { 1, 99 }, { 90, 1 } }
        local fight =
          suite:fight("fight", { bandage = { 1, 1, 0 }, health = 100, attacks = attacks })
        suite:expect("it", fight.health_left, { min = 30 })
      end)
    )
  end)

  it("is that of the two sides, for a difference against 0", function()
    assert.near(
      0.1,
      margin_of(function(suite)
        suite:expect("it", suite:param("b", 1001) - suite:param("a", 1000), { min = 0 })
      end),
      1e-12
    )
  end)
end)

describe("a step", function()
  local function load(source)
    local script = 'local suite = require("gamecalc.scenario").suite("s")\n'
      .. source
      .. "\nreturn suite"
    return scenario.load("script.lua", {
      read = function(path)
        return path == "script.lua" and script or nil
      end,
    })
  end

  for _, row in ipairs {
    { "is decimal for a number that is written so", "1.0", "K.x, { max = 0.9 }", 0.9 },
    { "is whole for one that is not", "1", "K.x, { max = 0.9 }", 0 },
    {
      "is whole for the key of a lookup",
      "1.0",
      "(function() return ({ [0] = 0, 5, 6, 7 })[K.x] or 9 end)(), { min = 6 }",
      2,
    },
  } do
    it(row[1], function()
      local source =
        "K = { x = %s } suite:params(K, { x = { min = 0, max = 3 } }) suite:expect('it', %s)"
      assert.equal(row[4], tune.fit(load(source:format(row[2], row[3]))).values.x)
    end)
  end

  it("is whole where only a whole number may go, and not behind a floor", function()
    local suite = load [[
      K = { health = 100.0, power = 1.0 }
      suite:params(K, { health = { min = 90, max = 103 }, power = { within_percent = 20 } })
      local attacks = { { 1, math.floor(230 * K.power) } }
      suite:fight("it", { health = K.health * 2, attacks = attacks, expect = { survived = true } })]]
    assert.same({ { min = 0.8, max = 0.86 } }, { tune.solve(suite, "power")[1] })
    assert.equal(101, tune.solve(suite, "health", { values = { power = 0.87 } })[1].min)
  end)

  if math.type then
    it("goes by a number's type where it has no source", function()
      assert.equal(0.9, tune.fit(lone(1.0, { within_percent = 20 }, { max = 0.9 })).values.x)
    end)
  end

  it("may be a sixtieth", function()
    local suite = scenario.suite("suite", { tick = 1 / 60 })
    local every = suite:param("every", 0.5, { min = 0.25, max = 3, step = 1 / 60 })
    local attacks = { { from = 0, every = every, to = 11.95, damage = 10 } }
    suite:fight("it", { health = 61, attacks = attacks, expect = { survived = true } })
    assert.equal(2, tune.fit(suite).values.every)
  end)

  it("is named in the advice if it leaves next to no settings", function()
    helpers.contains(tostring(tune.fit(lone(1, { min = 1, max = 2 }, 1.5))), "a finer step for x")
  end)
end)

describe("a tie", function()
  local function changed(names)
    local suite, total = scenario.suite "suite", 0
    for _, name in ipairs(names) do
      local parameter = suite:param(name, 10, { min = 0, max = 99 })
      suite:expect(name .. " is small", parameter, { max = 50 })
      total = total + parameter
    end
    suite:expect("total", total, { min = 35 })
    return tune.fit(suite).changes
  end

  it("owes nothing to the order of declaring", function()
    assert.same(changed { "a", "B", "c" }, changed { "c", "a", "B" })
    assert.same(changed { "a", "B", "c" }, changed { "B", "c", "a" })
  end)
end)
