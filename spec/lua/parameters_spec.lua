local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local MAX = helpers.MAX

local function add_probe(suite, name, health)
  suite:fight(
    name,
    { bandage = { 1, 0, 0 }, health = health, attacks = {}, expect = { survived = true } }
  )
end

-- What a formula comes to, or why that is no health.
local function value_of(formula, a, b)
  local suite = scenario.suite "suite"
  add_probe(suite, "it", formula(suite:param("a", 7), suite:param("b", 2)))
  local result = suite:run({ a = a, b = b }).results[1]
  return result.outcome.health_left or result.failures[1]
end

describe("formulas", function()
  it("add, subtract and multiply, through negative steps", function()
    local function formula(a, b)
      return 100 - (b - a) * 3 + -a * b
    end
    assert.equal(formula(7, 2), value_of(formula))
    assert.equal(formula(2, 9), value_of(formula, 2, 9))
    helpers.is_integer(value_of(formula))
  end)

  it("take a percent, rounding half up", function()
    for x = 0, 210, 7 do
      for percent = 0, 230, 5 do
        assert.equal(math.floor((x * percent + 50) / 100), scenario.percent(x, percent))
      end
    end
    assert.equal(-1, scenario.percent(-3, 50))
    assert.equal(115, value_of(scenario.percent, 100, 115))
    assert.equal(8917127262193581, value_of(scenario.percent, MAX, 99))
    assert.equal(8917127262193581, value_of(scenario.percent, 99, MAX))
    helpers.is_integer(scenario.percent(100, 115))
  end)

  it("fail a setting that is invalid or too large, and never wrap", function()
    local function formula(a, b)
      return a * b - a * b + a - b
    end
    assert.equal("health: 1 or more expected, got -1", value_of(formula, 1, 2))
    if math.type then -- before integers, the products are floats, which cancel
      helpers.contains(value_of(formula, 2 ^ 32 + 1, 2 ^ 32), "past 2^53-1")
    end
  end)

  it("may be invalid today", function()
    local suite = scenario.suite "suite"
    add_probe(suite, "it", suite:param("a", 1) - 1)
    assert.same({ false, true }, { suite:run().passed, suite:run({ a = 2 }).passed })
  end)

  it("print as they were written", function()
    local a = scenario.suite("suite"):param("a", 1)
    assert.equal("percent((a + 2), 50)", tostring(scenario.percent(a + 2, 50)))
  end)
end)

describe("suite:params", function()
  local range = { min = 1, max = 99 }

  local function game()
    local base = { health = 10, speed = 3 }
    return {
      base = base,
      elite = setmetatable({ speed = 4 }, { __index = base }),
      waves = { { health = 20 } },
    }
  end

  it("leaves the game's table alone, and keeps its inheritance", function()
    local suite, source = scenario.suite "suite", game()
    local balance = suite:params(source, { ["base.health"] = range, ["waves.1.health"] = range })
    add_probe(suite, "it", balance.elite.health + balance.waves[1].health + balance.elite.speed)
    assert.same(game(), source)
    assert.equal(34, suite:run().results[1].outcome.health_left)
    assert.equal(
      7,
      suite:run({ ["base.health"] = 1, ["waves.1.health"] = 2 }).results[1].outcome.health_left
    )
  end)

  it("reads a proxy that has a table for its __index", function()
    local suite = scenario.suite "suite"
    local balance = suite:params(helpers.proxy(game()), { ["base.health"] = range })
    add_probe(suite, "it", balance.base.health + balance.base.speed)
    assert.equal(8, suite:run({ ["base.health"] = 5 }).results[1].outcome.health_left)
  end)

  it("takes true for no range, and overrides nested like the table", function()
    local suite = scenario.suite "suite"
    local balance = suite:params(game(), { ["base.health"] = true, ["waves.1.health"] = range })
    add_probe(suite, "it", balance.base.health + balance.waves[1].health)
    local run = suite:run { base = { health = 500 }, waves = { { health = 2 } } }
    assert.equal(502, run.results[1].outcome.health_left)
    helpers.contains(
      helpers.error_of(suite.run, suite, { base = { speed = 1 } }),
      '"base.speed" is a number of the game, but no parameter'
    )
  end)

  it("declares nothing if one path is wrong", function()
    local suite = scenario.suite "suite"
    helpers.error_of(suite.params, suite, game(), { ["base.health"] = range, wrong = range })
    assert.same({}, suite:run().unused)
  end)

  it("matches patterns, over which an exact path wins", function()
    local suite = scenario.suite "suite"
    local classes = { { base = 10, name = "a" }, { base = 20 }, { other = 1 } }
    local balance = suite:params({ classes = classes }, {
      ["classes.*.*"] = true,
      ["classes.*.base"] = { within_percent = 50 },
      ["classes.2.base"] = { min = 0, max = 99, step = 11 },
    })
    suite:expect("sum", balance.classes[1].base + balance.classes[2].base, { min = 0 })
    assert.same({ "classes.3.other" }, suite:run().unused)
    assert.same({ { min = 5, max = 15 } }, tune.solve(suite, "classes.1.base"))
    assert.same(
      { 0, 11, 20, 22 },
      { helpers.unpack(tune.map(suite, "classes.2.base", "classes.1.base").xs, 1, 4) }
    )
  end)

  it("refuses a table through which the game would not see the copy", function()
    local suite, held = scenario.suite "suite", game()
    local advice =
      " would not see the parameters in the copy; write this in a script, and run that with scenario.load"
    local function refuses(expected, source)
      helpers.refuses(
        "params: " .. expected .. advice,
        suite.params,
        suite,
        source,
        { ["base.health"] = range }
      )
    end
    refuses("balance.speed is a function, which", { base = held.base, speed = print })
    refuses("balance's __index is a function, which", helpers.proxy(held, true))
    rawset(_G, "OWN_GAME", { data = held })
    finally(function()
      rawset(_G, "OWN_GAME", nil)
    end)
    refuses('the global "OWN_GAME" holds the table, and', held)
  end)
end)

describe("a parameter's settings", function()
  -- Each row: the value, the range, then the first settings and the last.
  for _, row in ipairs {
    { 1.15, { min = 1.13, max = 1.2 }, { 1.13, 1.14, 1.15, 1.16 }, 1.2 },
    { 0.004, { min = 0, max = 0.01 }, { 0, 0.001, 0.002, 0.003 }, 0.01 },
    { 1, { min = 0.5, max = 2 }, { 0.5, 0.51, 0.52, 0.53 }, 2 },
    { -3, { min = -7, max = 9, step = 5 }, { -5, -3, 0, 5 }, 5 },
    { 0.3, { min = 0.05, max = 1, step = 0.1 }, { 0.1, 0.2, 0.3, 0.4 }, 1 },
    { 1.1, { within_percent = 10 }, { 0.99, 1, 1.01, 1.02 }, 1.21 },
    { 15, { within_percent = 50 }, { 8, 9, 10, 11 }, 22 },
    { -20, { within_percent = 10 }, { -22, -21, -20, -19 }, -18 },
  } do
    it("are the numbers that Lua reads from their text, around " .. row[1], function()
      local suite = scenario.suite "suite"
      suite:expect(
        "it",
        suite:param("x", row[1], row[2]) + suite:param("y", 0, { min = 0, max = 1 }),
        0
      )
      local xs = tune.map(suite, "x", "y").xs
      assert.same({ row[3], row[4] }, { { helpers.unpack(xs, 1, 4) }, xs[#xs] })
    end)
  end
end)
