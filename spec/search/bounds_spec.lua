-- Cases in which a bound that is a little too tight gives a wrong proof.
local Random = require "spec.support.random"
local gamecalc = require "gamecalc"
local scenario = require "gamecalc.scenario"
local search = require "spec.support.search"
local tune = require "gamecalc.tune"

local function by_prover(suite, options)
  return search.by_prover(suite, options or {}, 0)
end

describe("the prover", function()
  it("takes a margin's least scale where that may be 0", function()
    local suite = scenario.suite "suite"
    local low = suite:param("low", 90, { min = -5, max = 100 })
    suite:expect("it", 30, { min = low })
    assert.equal(20, by_prover(suite, { margin_percent = 50 }).values.low)
  end)

  it("takes a margin's least scale as 0 where its end may be 0", function()
    local suite = scenario.suite "suite"
    local a = suite:param("a", 0.3, { min = 0, max = 0.3 })
    suite:expect("above", suite:param("b", 0.01, { min = 0, max = 0.1 }), { min = a })
    suite:expect("odd", (a * 100) % 7, { min = 2, max = 6 })
    assert.same({ a = 0.03, b = 0.04 }, tune.fit(suite, { margin_percent = 20 }).values)
  end)

  it("counts a part of a step from a value that is off its step", function()
    for offset = 1, 9 do
      local suite = scenario.suite "suite"
      local x = suite:param("x", 50 + offset, { min = 0, max = 100, step = 10 })
      suite:expect("it", x % 10, 0)
      assert.equal(math.min(offset, 10 - offset), math.abs(by_prover(suite).values.x - 50 - offset))
    end
  end)

  it("blames every scenario that a linear programme needs", function()
    local suite, range = scenario.suite "suite", { min = 0, max = 1e6 }
    local a, b, c =
      suite:param("a", 0, range), suite:param("b", 0, range), suite:param("c", 0, range)
    suite:expect("ab", a - b, { min = -3e5 })
    suite:expect("bc", b - c, { min = 2e5 })
    suite:expect("ca", c - a, { min = 2e5 })
    assert.same({ "ab", "bc", "ca" }, by_prover(suite).conflict)
  end)

  it("finds the nearest heal and bonus, whichever stretch of a fight is the worst", function()
    local random = Random(3)
    for _ = 1, 150 do
      local suite, attacks, time = scenario.suite "suite", {}, 0
      for i = 1, 6 do
        time = time + random:int(1, 7)
        attacks[i] = { time, random:int(5, 30) }
      end
      local function required(heal, bonus)
        return gamecalc.fight({ 3, heal, bonus }, 999, attacks).required_health
      end
      local wanted, nearest = required(random:int(0, 9), random:int(0, 19)), math.huge
      for heal = 0, 9 do
        for bonus = 0, 19 do
          local distance = math.abs(heal - 5) / 9 + math.abs(bonus - 10) / 19
          nearest = required(heal, bonus) == wanted and math.min(nearest, distance) or nearest
        end
      end
      local spec = {
        3,
        suite:param("heal", 5, { min = 0, max = 9 }),
        suite:param("bonus", 10, { min = 0, max = 19 }),
      }
      suite:fight(
        "it",
        { bandage = spec, health = 999, attacks = attacks, expect = { required_health = wanted } }
      )
      local values = by_prover(suite).values
      assert.near(nearest, math.abs(values.heal - 5) / 9 + math.abs(values.bonus - 10) / 19, 1e-12)
    end
  end)

  it("calls a box too close only if one of its settings is", function()
    local suite = scenario.suite "suite"
    local x = suite:param("x", 1, { min = 1, max = 9 })
    local player, expect = { perfect = 0.7, great = 0.3 }, { target_chance = { min = 0.7 } }
    suite:song("close", { chart = { 7 }, player = player, target = 5000 + x, expect = expect })
    suite:expect("never", x % 3 + 2 * (x % 2), 9 / 2 - 2)
    assert.equal("impossible", by_prover(suite).status)
  end)

  it("does not call impossible what is only too close to call", function()
    local suite = scenario.suite "suite"
    local x = suite:param("x", 1, { min = 1, max = 9 })
    local player, expect = { perfect = 0.7, great = 0.3 }, { target_chance = { min = 0.7 } }
    suite:song("close", { chart = { 7 }, player = player, target = 5000 + x, expect = expect })
    local fit = by_prover(suite)
    assert.equal("timeout", fit.status)
    assert.matches("no values are sure to pass", tostring(fit))
  end)
end)

describe("a chance over a few combo caps", function()
  it("is bounded by the mean at the right end", function()
    local chart, player = {}, { perfect = 0.9, great = 0.1 }
    for note = 1, 60 do
      chart[note] = 6
    end
    local target = math.floor(gamecalc.song_odds(chart, player, { rules = { combo_cap = 4 } }).mean)
    for wanted, range in pairs {
      [{ min = 0.6 }] = { min = 5, max = 12 },
      [{ max = 0.3 }] = { min = 1, max = 3 },
    } do
      local suite = scenario.suite "suite"
      local rules = { combo_cap = suite:param("cap", 1, { min = 1, max = 12 }) }
      suite:song("it", {
        chart = chart,
        player = player,
        rules = rules,
        target = target,
        expect = { target_chance = wanted },
      })
      assert.same(range, tune.solve(suite, "cap")[1])
    end
  end)
end)

describe("two fights that differ only in their timing", function()
  it("do not clash", function()
    local suite = scenario.suite "suite"
    local heal = suite:param("heal", 0, { min = 0, max = 90 })
    for name, time in pairs { lives = 9, dies = 3 } do
      local attacks, expect = { { 1, 60 }, { time, 60 } }, { survived = name == "lives" }
      suite:fight(
        name,
        { bandage = { 1, heal, 0 }, health = 100, attacks = attacks, expect = expect }
      )
    end
    assert.is_true(search.without(suite, {}, { descent = true }).proven)
  end)
end)
