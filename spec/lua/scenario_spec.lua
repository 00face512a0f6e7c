local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"

local attacks = { { 11, 5 }, { 2, 10 }, { 9, 15 }, { from = 10, every = 9, to = 10, damage = 5 } }

local function fight(health, expect)
  return { bandage = { 5, 1, 5 }, health = health, attacks = attacks, expect = expect }
end

local function result_of(mechanic, definition)
  local suite = scenario.suite "suite"
  suite[mechanic](suite, "it", definition)
  local run = suite:run()
  assert.equal(run.passed, run.results[1].passed)
  return run.results[1]
end

describe("a fight", function()
  it("has the outcome that fight gives its timeline", function()
    local outcome = gamecalc.fight({ 5, 1, 5 }, 30, gamecalc.timeline(attacks))
    local expected =
      { name = "it", passed = true, outcome = outcome, failures = {}, margin_percent = 0 }
    assert.same(expected, result_of("fight", fight(30, { health_left = 5 })))
  end)

  local corpse = " (died at time 11; 26 health would survive)"
  -- Each row: health, the expectation, and its failure if it has one.
  for i, row in ipairs {
    { 30, { survived = true, lowest_health = { min = 5, max = 5 }, required_health = "26" } },
    { 25, { survived = false, health_left = -1, lowest_health = 0, died_at = { max = 11 } } },
    { 30, { survived = false }, "survived: expected false, got true" },
    { 25, { survived = true }, "survived: expected true, got false" .. corpse },
    { 30, { health_left = { min = 6 } }, "health_left: expected at least 6, got 5" },
    { 30, { health_left = { min = 1, max = 4 } }, "health_left: expected 1 to 4, got 5" },
    { 25, { health_left = { max = 10 } }, "health_left: expected at most 10, got -1" .. corpse },
    { 25, { lowest_health = { min = 0 } }, "lowest_health: expected at least 0, got 0" .. corpse },
    { 30, { died_at = { min = 0 } }, "died_at: expected at least 0, got no death" },
  } do
    it("meets or misses expectation " .. i, function()
      local result = result_of("fight", fight(row[1], row[2]))
      assert.same({ row[3] == nil, { row[3] } }, { result.passed, result.failures })
    end)
  end

  it("keeps its inputs as they were when it was defined", function()
    local suite, definition = scenario.suite "suite", fight(30, { health_left = 5 })
    suite:fight("it", definition)
    definition.bandage[2], definition.expect.health_left = 0, 6
    assert.is_true(suite:run().passed)
  end)

  it("may be given as proxies, or with a timeline", function()
    local definition = fight(30, { health_left = { min = 5, max = 5 } })
    assert.is_true(result_of("fight", helpers.proxy(definition, false)).passed)
    assert.is_true(result_of("fight", helpers.proxy(definition, true)).passed)
    definition.attacks = gamecalc.timeline(attacks)
    assert.is_true(result_of("fight", definition).passed)
  end)

  it("with random attacks needs its whole error bound inside", function()
    local function chance(health, expected)
      local rolled = { { time = 1, damage = { min = 1, max = 3 * health } } }
      local definition = fight(health + 1, { survival_chance = expected })
      definition.attacks = rolled
      return result_of("fight", definition)
    end
    assert.is_true(chance(10, 0.3333333334).passed)
    assert.same(
      { "survival_chance: expected 0.33333334, got 0.33333333" },
      chance(10, 0.33333334).failures
    )
    local coarse = chance(1000000007, { min = 0.3, max = 0.4 })
    assert.is_true(coarse.passed)
    helpers.contains(chance(1000000007, coarse.outcome.survival_chance).failures[1], "give or take")
  end)
end)

describe("a song", function()
  it("is scored under its rules", function()
    local notes = { { 6, "perfect" }, { 7, "perfect" }, { 8, "great" } }
    assert.is_true(result_of("song", { notes = notes, expect = { score = 24800 } }).passed)
    local capped = { notes = notes, rules = { combo_cap = 1 }, expect = { score = 24800 } }
    assert.same({ "score: expected 24800, got 17800" }, result_of("song", capped).failures)
  end)

  it("with a player has a mean, and a chance of its target", function()
    local function outcome(key, target)
      local expect = { mean_score = 7500, target_chance = { min = 0.2, max = 0.3 } }
      local player = { perfect = 0.5, miss = 0.5 }
      local result =
        result_of("song", { chart = { 6, 6 }, player = player, [key] = target, expect = expect })
      return { result.passed, result.outcome.target }
    end
    assert.same({ true, 6001 }, outcome("target", 6001))
    assert.same({ false, 6000 }, outcome("target", 6000))
    assert.same({ true, 18000 }, outcome("target_percent", 100))
    assert.same({ true, 17982 }, outcome("target_percent", 99.9))
    assert.same({ false, 6000 }, outcome("target_percent", 33.33))
  end)
end)

describe("a mistake in a script", function()
  local FIGHT = "suite:fight('a', { bandage = { 5, 1, 5 }, health = 9, attacks = {}, %s })"
  local SONG = "suite:song('a', { chart = { 6 }, player = { miss = 1 }, %s })"
  local ALIVE = "expect = { survived = true }"
  local fields = "survived, health_left, lowest_health, died_at, required_health"
  -- stylua: ignore
  for _, row in ipairs {
    { FIGHT:format "expect = {}", 'fight "a": expect: nothing is expected; give one of ' .. fields },
    { FIGHT:format "expect = { alive = true }", 'fight "a": expect: unknown key "alive"; the keys are ' .. fields },
    { FIGHT:format "expects = {}", 'fight "a": unknown key "expects"; the keys are bandage, health, attacks, expect, row, column' },
    { FIGHT:format "expect = { survived = 1 }", 'fight "a": expect.survived: true or false expected, got 1' },
    { FIGHT:format "expect = { died_at = 2.5 }", 'fight "a": expect.died_at: whole number expected, got 2.5' },
    { FIGHT:format "expect = { died_at = {} }", 'fight "a": expect.died_at: min or max expected, got neither' },
    { FIGHT:format "expect = { died_at = { 1, 2 } }", 'fight "a": expect.died_at: unknown key 1; the keys are min, max' },
    { FIGHT:format "expect = { died_at = { min = 2, max = 1 } }", 'fight "a": expect.died_at: min 2 is above max 1' },
    { FIGHT:format "expect = { survival_chance = 60 }", 'fight "a": expect.survival_chance: number from 0 to 1 expected, got 60' },
    { FIGHT:format "expect = { died_at = -12 }", 'fight "a": expect.died_at: 0 or more expected, got -12' },
    { FIGHT:format("health = p * 1.15, " .. ALIVE), 'fight "a": health: whole number expected, got (p * 1.15), which may '
      .. "have a fraction; round it as the game does, such as with scenario.math.floor" },
    { "local o = " .. FIGHT:format "" .. FIGHT:gsub("'a'", "'b'"):format("health = o.required_health, " .. ALIVE),
      'fight "b": health: an outcome is for suite:expect alone' },
    { "local o = " .. FIGHT:format "" .. FIGHT:gsub("'a'", "'b'"):format "expect = { died_at = o.died_at }",
      'fight "b": expect.died_at: an outcome is for suite:expect alone' },
    { "suite:song('a', { notes = { { p - 9, 'bad' } }, rules = { combo_limit = 5 }, expect = { score = 1 } })",
      'song "a": rules: unknown key "combo_limit"; the keys are miss, bad, cool, great, perfect, min_level, max_level, combo_cap' },
    { FIGHT:format("attacks = { { p - 9, 1 }, { time = 1, damage = p, nmae = 'bite' } }, " .. ALIVE),
      'fight "a": attacks[2]: unknown key "nmae"; the keys are time, damage, name, chance, from, every, to' },
    { "suite:check('parity', print)", 'a suite has no method "check"; the methods are constant, expect, fight, param, params, run, song' },
    { "suite:expect('a', p)", 'expect "a": nothing is expected; give a value or a range after the formula' },
    { "suite:expect('a', print, 1)", 'expect "a": formula or number expected, got function' },
    { "suite:expect('a', p, 1, 5)", "expect: too many arguments; the first extra one is 5" },
    { "suite:run({}, {})", "run: too many arguments; the first extra one is table" },
    { "scenario.suite('t', { tick = 0.5 }):fight('a', { bandage = { 1, 1, 1 }, health = 1, attacks = {} })",
      'fight "a": bandage: with a tick, name the fields cast_time, heal_per_tick and bonus' },
    { "scenario.suite('t', { tick = 0.5 }):fight('a', { bandage = { cast_time = 1.25, heal_per_tick = 1, bonus = 1 } })",
      'fight "a": bandage.cast_time: a multiple of the tick, 0.5, above 0 expected, got 1.25' },
    { FIGHT:format("bandage = { p, 1 }, " .. ALIVE), 'fight "a": bandage.bonus: whole number expected, got nil' },
    { FIGHT:format("attacks = { { time = p, damage = 1, chance = 0.5 } }, " .. ALIVE),
      'fight "a": attacks: a random attack has no single outcome; expect survival_chance' },
    { FIGHT:format("health = scenario.suite('b'):param('p', 1), " .. ALIVE),
      'fight "a": health: its parameter belongs to another suite; declare it in this one' },
    { FIGHT:format(ALIVE):rep(2), 'fight "a": the name is taken by the scenario at script:2; give each its own' },
    { SONG:format "expect = { score = 1 }", 'song "a": expect: unknown key "score"; the keys are mean_score, target_chance' },
    { SONG:format "expect = { target_chance = 1 }", 'song "a": target_chance needs a target or a target_percent' },
    { SONG:format "target = 1, target_percent = 1, expect = { mean_score = 0 }", 'song "a": give target or target_percent, not both' },
    { SONG:format "target_percent = 101, expect = { mean_score = 0 }", 'song "a": target_percent: 0 to 100 expected, got 101' },
    { SONG:format "seed = p, expect = { mean_score = 0 }", 'song "a": seed: it cannot hold a parameter; write a number' },
    { SONG:format "target_percent = 0.8, expect = { mean_score = 0 }",
      'song "a": target_percent: 0.8 of 100 may be meant as a fraction; write 80 for 80%' },
    { FIGHT:format("attacks = { { from = 3, every = 4, to = p, damage = 1 }, { time = 9 } }, " .. ALIVE),
      'fight "a": attacks[2].damage: whole number expected, got nil' },
    { SONG:format "target = 0.5, expect = { mean_score = 0 }", 'song "a": target: whole number expected, got 0.5' },
    { "suite:fight({})", "fight: a name expected, got table" },
    { "suite.fight('a', {})", 'call fight with a colon, as in suite:fight(...): a suite expected, got "a"' },
    { "suite:param('p', 1)", 'parameter "p": the name is taken; reuse the first one, or give each its own' },
    { "suite:param('q', 'x')", 'parameter "q": number expected, got "x"' },
    { "suite:param('q', 1, { min = 0, max = 2, step = 0 })", 'parameter "q": range.step: number above 0 expected, got 0' },
    { "suite:param('q', 1, { min = 0, within_percent = 9 })", 'parameter "q": range: give min and max, or within_percent, not both' },
    { "suite:params({ a = { b = 'x' } }, { ['a.*'] = r })", 'parameter "a.*": the path matches no number' },
    { "suite:params({ a = { b = 1 } }, { ['a.*'] = r, ['*.b'] = r })",
      'parameter "a.b": both "*.b" and "a.*" match it; give it a path of its own' },
    { "suite:param('q', 1, { min = 0 })", 'parameter "q": range.max: number expected, got nil' },
    { "suite:run { p = 10 }", 'parameter "p": 10 is outside its range, 1 to 9; change the value or widen the range' },
    { "suite:run { q = 1 }", 'unknown parameter "q"; write one of p' },
    { "suite:params({ a = {} }, { ['a.b'] = {} })", 'parameter "a.b": the table has no key "b" there' },
    { "local t = { n = 1 } suite:params({ a = t, b = t }, { ['a.n'] = r, ['b.n'] = r })",
      'parameter "b.n": that number is already a.n; name it once' },
    { "local _ = p + nil", "operand of '+': number expected, got nil" },
    { "local _ = p + scenario.suite('b'):param('q', 1)", "operand of '+': its parameter belongs to another suite" },
    { "local _ = scenario.math.sin(p)",
      "of math, only floor, ceil, min, max, abs, sqrt, exp and log take a formula; use scenario.call for the rest" },
    { "local _ = p < p + 1", "a formula cannot be compared, as tuning moves it; use scenario.call for a branch, "
      .. "suite:expect for a limit, or scenario.math for min and max" },
    { "local _ = 'hp ' .. p", "a formula cannot be joined to text, as tuning moves it; write tostring(x) for its name" },
  } do
    it("is an error at its line: " .. row[2], function()
      local start = "local scenario = ... local suite, r = scenario.suite 's', { min = 1, max = 9 } "
        .. "local p = suite:param('p', 3, r)\n"
      assert.equal("script:2: " .. row[2], helpers.error_of(helpers.load(start .. row[1], "=script"), scenario))
    end)
  end
end)

describe("scenario.load", function()
  it("returns a script's suite, and raises for anything else", function()
    local files =
      { ["good.lua"] = "return require('gamecalc.scenario').suite 'good'", ["none.lua"] = "" }
    helpers.with_files(files, function(folder)
      assert.equal("good", scenario.load(folder .. "/good.lua").name)
      helpers.contains(
        helpers.error_of(scenario.load, folder .. "/none.lua"),
        "none.lua must end with `return suite`"
      )
      helpers.contains(helpers.error_of(scenario.load, folder .. "/lost.lua"), "cannot open")
    end)
  end)
end)
