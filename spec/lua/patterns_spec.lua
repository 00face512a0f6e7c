local Random = require "spec.support.random"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

describe("a fight in a scenario", function()
  it("heals nothing if it has no bandage", function()
    local suite = scenario.suite "suite"
    suite:fight(
      "it",
      { health = 30, attacks = { { 1, 10 }, { 99, 5 } }, expect = { health_left = 15 } }
    )
    assert.is_true(suite:run().passed)
  end)

  it("has no hit from a pattern that tuning ends before it starts", function()
    for seed = 1, 100 do
      local random, suite = Random(seed), scenario.suite "suite"
      local from, every, left = random:int(0, 4), random:int(1, 3), random:int(7, 10)
      local to = suite:param("to", 9, { min = -3, max = 9 })
      suite:fight("it", {
        health = 10,
        attacks = { { from = from, every = every, to = to, damage = 1 } },
        expect = { health_left = left },
      })
      local first = left == 10 and -3 or from + (9 - left) * every
      local last = math.min(from + (10 - left) * every - 1, 9)
      assert.same(first <= last and { { min = first, max = last } } or {}, tune.solve(suite, "to"))
      assert.same(first <= last and { to = last } or nil, tune.fit(suite).values)
    end
  end)
end)
