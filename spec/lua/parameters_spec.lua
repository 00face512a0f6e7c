local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"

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
    assert.equal("health: whole number expected, got -1", value_of(formula, 1, 2))
    helpers.contains(value_of(formula, 2 ^ 32 + 1, 2 ^ 32), "past 2^53-1")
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

  it("reads proxies", function()
    for _, opaque in ipairs { false, true } do
      local suite = scenario.suite "suite"
      local balance = suite:params(helpers.proxy(game(), opaque), { ["base.health"] = range })
      add_probe(suite, "it", balance.base.health + balance.base.speed)
      assert.equal(8, suite:run({ ["base.health"] = 5 }).results[1].outcome.health_left)
    end
  end)

  it("takes true for no range, and overrides nested like the table", function()
    local suite = scenario.suite "suite"
    suite:params(game(), { ["base.health"] = true, ["waves.1.health"] = range })
    local expected = { ["base.health"] = 500, ["waves.1.health"] = 2 }
    assert.same(expected, suite:setting { base = { health = 500 }, waves = { { health = 2 } } })
    helpers.contains(
      helpers.error_of(suite.run, suite, { base = { speed = 1 } }),
      'parameter "base.speed"'
    )
  end)

  it("declares nothing if one path is wrong", function()
    local suite = scenario.suite "suite"
    helpers.error_of(suite.params, suite, game(), { ["base.health"] = range, wrong = range })
    assert.same({}, suite:setting())
  end)
end)
