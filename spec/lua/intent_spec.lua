local Random = require "spec.support.random"
local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local model = require "spec.support.model"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function fight(health, damage, expect)
  return {
    bandage = { 1, 0, 0 },
    health = health,
    attacks = { { time = 3, damage = damage, name = "bite" } },
    expect = expect,
  }
end

local function only_result(add)
  local suite = scenario.suite "suite"
  add(suite)
  return suite:run().results[1]
end

describe("a tick", function()
  it("plays the same rule on a finer clock, with every time in seconds", function()
    local random = Random(3)
    for _ = 1, 100 do
      local spec, health, attacks = random:fight()
      local timed = {}
      for i, attack in ipairs(attacks) do
        timed[i] = { tonumber(("%.1f"):format(attack[1] / 10)), attack[2] }
      end
      local suite, expected =
        scenario.suite("suite", { tick = 0.1 }), gamecalc.fight(spec, health, attacks)
      expected.died_at = expected.died_at and tonumber(("%.1f"):format(expected.died_at / 10))
      local cast = suite:param("cast", spec[1] / 10)
      suite:fight("it", {
        bandage = { cast_time = cast, heal_per_tick = spec[2], bonus = spec[3] },
        health = health,
        attacks = timed,
        expect = { died_at = expected.died_at or 0 },
      })
      local result = suite:run().results[1]
      assert.same({ expected, not expected.survived }, { result.outcome, result.passed })
      assert.same(
        { "bandage.cast_time: a multiple of the tick expected, got 0.25" },
        suite:run({ cast = 0.25 }).results[1].failures
      )
    end
  end)

  it("shows seconds and names in a failure and its log", function()
    local suite = scenario.suite("suite", { tick = 0.5 })
    suite:fight("it", {
      bandage = { cast_time = 1, heal_per_tick = 1, bonus = 0 },
      health = 10,
      attacks = { { from = 0.5, every = 2, to = 9, damage = 7, name = "bite" } },
      expect = { survived = true },
    })
    assert.matches("died at time 2%.5 to the bite;.*\n 2%.5 +7 +3 .* bite", tostring(suite:run()))
  end)
end)

describe("suite:expect", function()
  it("relates outcomes, whose scenarios then need no result of their own", function()
    local suite = scenario.suite "suite"
    local damage = suite:param("damage", 29, { min = 0, max = 99 })
    local mage, tank = suite:fight("mage", fight(50, damage)), suite:fight("tank", fight(50, 19))
    suite:expect("parity", mage.required_health / tank.required_health, { max = 1.2 })
    local failures = { "value: expected at most 1.2, got 1.5" }
    local result = suite:run().results[1]
    assert.same(
      { "parity", { value = 1.5 }, failures },
      { result.name, result.outcome, result.failures }
    )
    assert.near(-25, result.margin_percent, 1e-9)
    assert.same({ { min = 0, max = 23 } }, tune.solve(suite, "damage"))
    helpers.contains(
      tostring(suite:run()),
      'required_health of "mage": 30\nrequired_health of "tank": 20'
    )
  end)

  it("needs the character alive for its health, and dead for its death", function()
    for field, sentence in pairs {
      health_left = "survive",
      lowest_health = "survive",
      died_at = "die",
    } do
      local result = only_result(function(suite)
        suite:expect(
          "it",
          suite:fight("a", fight(10, field == "died_at" and 9 or 10))[field] * 0,
          0
        )
      end)
      helpers.contains(result.failures[1], '"a" has to ' .. sentence)
    end
  end)

  it("carries the error bound of a sampled chance", function()
    local function passes(min)
      return only_result(function(suite)
        local song =
          suite:song("a", { chart = { 6 }, player = { perfect = 0.5, miss = 0.5 }, target = 1 })
        suite:expect("it", song.target_chance * 100, { min = min })
      end).passed
    end
    assert.same({ true, false }, { passes(48), passes(49.5) })
  end)

  it("is the only excuse for a scenario with no expectation", function()
    local suite = scenario.suite "suite"
    suite:fight("a", fight(10, 1))
    assert.is_false(suite:run().passed)
    helpers.contains(suite:run().results[1].failures[1], "nothing is expected")
    assert.matches(
      'intent_spec.lua:%d+: "a": nothing is expected',
      helpers.error_of(tune.fit, suite)
    )
  end)
end)

describe("margin_percent", function()
  it(
    "is the share of its health that a fight may gain or lose, by the second-by-second model",
    function()
      local random = Random(8)
      for _ = 1, 300 do
        local spec, health, attacks = random:fight()
        health = health + 20
        local field, min =
          random:pick { "lowest_health", "health_left", "died_at" }, random:int(1, 25)
        local max = min + random:int(0, 25)
        local function passes(at)
          local rows, lowest = model.seconds(spec, at, attacks), at
          for _, row in ipairs(rows) do
            lowest = math.min(lowest, row.health)
          end
          local last = rows[#rows]
          local value = field == "died_at" and last.time
            or field == "health_left" and last.health
            or lowest
          return at > 0
            and (last.health <= 0) == (field == "died_at")
            and value >= min
            and value <= max
        end
        local passed, room = passes(health), 0
        while
          room < 200
          and passes(health + room + 1) == passed
          and passes(health - room - 1) == passed
        do
          room = room + 1
        end
        local result = only_result(function(suite)
          suite:fight("it", {
            bandage = spec,
            health = health,
            attacks = attacks,
            expect = { [field] = { min = min, max = max } },
          })
        end)
        assert.equal(passed, result.passed)
        if room < 200 then
          assert.near((passed and room or -room - 1) * 100 / health, result.margin_percent, 1e-9)
        end
      end
    end
  )

  it("is in points for a chance, and relative to the nearest end for the rest", function()
    assert.near(
      -10,
      only_result(function(suite)
        suite:fight(
          "it",
          fight(6, { min = 1, max = 10 }, { survival_chance = { min = 0.6, max = 1 } })
        )
      end).margin_percent,
      1e-9
    )
    assert.near(
      20,
      only_result(function(suite)
        suite:song(
          "it",
          { notes = { { 6, "bad" } }, expect = { score = { min = 1000, max = 2000 } } }
        )
      end).margin_percent,
      1e-9
    )
  end)
end)

describe("an expected chance", function()
  local function barrage(suite, expect, chance)
    local attacks =
      { { from = 1, every = 1, to = 30, damage = { min = 5, max = 15 }, chance = chance } }
    local health = suite:param("health", 400, { min = 1, max = 999 })
    suite:fight("it", {
      bandage = { 1, 0, 0 },
      health = health,
      attacks = attacks,
      expect = { survival_chance = expect },
    })
    return suite
  end

  it("of 1 means always, and of 0 never", function()
    local always = barrage(scenario.suite "suite", 1)
    assert.equal(451, tune.fit(always).values.health)
    assert.same(
      { "survival_chance: expected 1, got just under 1" },
      always:run({ health = 450 }).results[1].failures
    )
    assert.same(
      { { min = 1, max = 150 } },
      tune.solve(barrage(scenario.suite "suite", 0), "health")
    )
  end)

  it("may follow from a formula", function()
    local suite = scenario.suite "suite"
    barrage(suite, { min = 0.5 }, 1 - suite:param("dodge", 0, { min = -1, max = 2, step = 0.25 }))
    assert.same(
      { { min = 0.5, max = 1 } },
      tune.solve(suite, "dodge", { values = { health = 160 } })
    )
  end)

  local function song(chart, wanted, range)
    local suite = scenario.suite "suite"
    local definition = {
      chart = chart,
      player = { perfect = 0.7, great = 0.3 },
      expect = { target_chance = wanted },
    }
    definition.target, definition.seed = suite:param("target", range.max, range), range.max
    suite:song("it", helpers.proxy(definition, true))
    return suite
  end

  it("that is sampled means always or never too", function()
    local chart, range = { 7, 7, 7, 7, 7, 7, 7, 7, 7, 7 }, { min = 0, max = 999999 }
    assert.same({ { min = 0, max = 42000 } }, tune.solve(song(chart, 1, range), "target"))
    assert.same({ { min = 385001, max = 999999 } }, tune.solve(song(chart, 0, range), "target"))
  end)

  it("that is too close to call says so, and is never called impossible", function()
    local suite = song({ 7 }, { min = 0.7, max = 0.8 }, { min = 5000, max = 6000 })
    helpers.contains(
      suite:run().results[1].failures[1],
      "which is too close to call; raise runs from 20000"
    )
    assert.equal("timeout", tune.fit(suite).status)
    helpers.contains(tostring(tune.fit(suite)), "no values are sure to pass")
  end)

  it("is met in truth by each of 200 fits", function()
    local random = Random(11)
    for round = 1, 200 do
      local chart, states = {}, { [0] = { [0] = 1 } } -- the chance of each score, by streak
      for note = 1, 10 do
        chart[note] = random:int(6, 11)
        local next_states = { [0] = {} }
        for streak, scores in pairs(states) do
          next_states[streak + 1] = {}
          for score, chance in pairs(scores) do
            local great = score + 600 * chart[note]
            next_states[0][great] = (next_states[0][great] or 0) + 0.3 * chance
            next_states[streak + 1][score + 1000 * chart[note] * (streak + 1)] = 0.7 * chance
          end
        end
        states = next_states
      end
      local min = random:pick { 0.6, 0.8, 0.9 }
      local target, truth =
        tune.fit(song(chart, { min = min }, { min = 0, max = 700000 + round })).values.target, 0
      for _, scores in pairs(states) do
        for score, chance in pairs(scores) do
          truth = truth + (score >= target and chance or 0)
        end
      end
      assert.is_true(truth >= min and truth < min + 0.06, "round " .. round)
    end
  end)
end)

describe("a tick of a sixtieth", function()
  it("gives whole seconds exactly", function()
    local suite = scenario.suite("suite", { tick = 1 / 60 })
    local bandage = { cast_time = 1, heal_per_tick = 0, bonus = 0 }
    local outcome = suite:fight("it", { bandage = bandage, health = 1, attacks = { { 120, 1 } } })
    suite:expect("time", outcome.died_at, 120)
    assert.equal(120, suite:run().results[1].outcome.value)
  end)
end)
