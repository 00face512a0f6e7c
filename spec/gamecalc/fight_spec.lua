local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local model = require "spec.support.model"
local Random = require "spec.support.random"

local MAX = helpers.MAX

-- Programmers problem 250137: its four official examples, then cases from public solutions' tests.
local cases = {
  { { 5, 1, 5 }, 30, { { 2, 10 }, { 9, 15 }, { 10, 5 }, { 11, 5 } }, 5 },
  { { 3, 2, 7 }, 20, { { 1, 15 }, { 5, 16 }, { 8, 6 } }, -1 },
  { { 4, 2, 7 }, 20, { { 1, 15 }, { 5, 16 }, { 8, 6 } }, -1 },
  { { 1, 1, 1 }, 5, { { 1, 2 }, { 3, 2 } }, 3 },
  { { 2, 4, 4 }, 100, { { 1, 96 }, { 18, 1 } }, 99 },
  { { 1, 1, 1 }, 1, { { 1, 1 } }, -1 },
  { { 10, 10, 100 }, 10, { { 1, 15 }, { 3, 1 } }, -1 },
  { { 3, 2, 5 }, 20, { { 2, 7 }, { 6, 12 } }, 8 },
  { { 1, 1, 1 }, 20, { { 1, 5 }, { 4, 1 } }, 18 },
}

-- The problem's tables for its examples: health/streak for each second, with ! on an attack.
local official_seconds = {
  "30/0 30/1 20/0! 21/1 22/2 23/3 24/4 30/0 30/1 15/0! 10/0! 5/0!",
  "20/0 5/0! 7/1 9/2 18/0 2/0! 4/1 6/2 0/0!",
  "20/0 5/0! 7/1 9/2 11/3 -5/0!",
  "5/0 3/0! 5/0 3/0!",
}

local function each_fight(count, check)
  local random = Random(1)
  for _ = 1, count do
    check(random:fight())
  end
end

describe("bandage", function()
  for i, case in ipairs(cases) do
    it("answers case " .. i, function()
      assert.equal(case[4], gamecalc.bandage(case[1], case[2], case[3]))
      helpers.is_integer(gamecalc.bandage(case[1], case[2], case[3]))
    end)
  end

  it("agrees with the model, on lists and timelines", function()
    each_fight(3000, function(spec, health, attacks)
      local expected = model.bandage(spec, health, attacks)
      assert.equal(expected, gamecalc.bandage(spec, health, attacks))
      assert.equal(expected, gamecalc.bandage(spec, health, gamecalc.timeline(attacks)))
    end)
  end)

  it("stays exact when the amounts are scaled towards 2^53", function()
    each_fight(500, function(spec, health, attacks)
      local scale = math.floor(MAX / math.max(health, 12))
      local left = model.bandage(spec, health, attacks)
      for _, attack in ipairs(attacks) do
        attack[2] = attack[2] * scale
      end
      local scaled = { spec[1], spec[2] * scale, spec[3] * scale }
      for _, given in ipairs { attacks, gamecalc.timeline(attacks) } do
        assert.equal(math.max(left * scale, -1), gamecalc.bandage(scaled, health * scale, given))
      end
    end)
  end)

  it("saturates where 64 bits would wrap", function()
    assert.equal(MAX - 1, gamecalc.bandage({ 1, MAX, MAX }, MAX, { { 0, MAX - 1 }, { MAX, 1 } }))
    assert.equal(9, gamecalc.bandage({ 1, 2 ^ 32, 0 }, 10, { { 0, 9 }, { 2 ^ 32 + 1, 1 } }))
    local wrapping = gamecalc.timeline { { 0, 9 }, { 2 ^ 32 + 1, 1 } }
    assert.equal(9, gamecalc.bandage({ 1, 2 ^ 32, 0 }, 10, wrapping))
    local crushing = gamecalc.timeline { { from = 1, every = 1, to = 5000, damage = MAX } }
    assert.equal(-1, gamecalc.bandage({ 1, 0, 0 }, MAX, crushing))
  end)

  it("counts every second of the longest gap", function()
    assert.equal(MAX, gamecalc.bandage({ MAX, 1, 0 }, MAX, { { 0, MAX - 1 }, { MAX, 0 } }))
    assert.equal(8, gamecalc.bandage({ MAX - 1, 0, 7 }, 10, { { 0, 9 }, { MAX, 0 } }))
    assert.equal(1, gamecalc.bandage({ MAX, 0, 7 }, 10, { { 0, 9 }, { MAX, 0 } }))
  end)

  it("allocates nothing on a plain list", function()
    local spec, attacks = { 5, 1, 5 }, { { 2, 10 }, { time = 9, damage = 15, name = "bite" } }
    local function used_by(calls)
      local before = collectgarbage "count"
      for _ = 1, calls do
        gamecalc.bandage(spec, 30, attacks)
      end
      return collectgarbage "count" - before
    end
    if jit then
      jit.off(used_by)
    end
    collectgarbage "stop"
    used_by(1) -- may grow Lua's stack
    local used = used_by(1000)
    collectgarbage "restart"
    assert.equal(0, used)
  end)
end)

describe("fight", function()
  it("agrees with the model in every field", function()
    each_fight(1500, function(spec, health, attacks)
      local rows, lowest = model.seconds(spec, health, attacks), health
      for _, row in ipairs(rows) do
        lowest = math.min(lowest, row.health)
      end
      local result = gamecalc.fight(spec, health, attacks)
      local required = result.required_health
      assert.same({
        survived = lowest > 0,
        health_left = model.bandage(spec, health, attacks),
        died_at = lowest <= 0 and rows[#rows].time or nil,
        lowest_health = math.max(lowest, 0),
        required_health = required,
      }, result)
      assert.same(result, gamecalc.fight(spec, health, gamecalc.timeline(attacks)))
      assert.is_true(model.bandage(spec, required, attacks) > 0)
      assert.is_true(required == 1 or model.bandage(spec, required - 1, attacks) == -1)
    end)
  end)

  it("returns a field of 2^53-1, and raises past it", function()
    assert.equal(MAX, gamecalc.fight({ 1, 1, 1 }, 1, { { 1, MAX - 1 } }).required_health)
    local message = "result of 'fight' too large (required_health is past 2^53-1)"
    helpers.refuses(message, gamecalc.fight, { 1, 1, 1 }, 1, { { 1, MAX } })
  end)
end)

describe("fight_log", function()
  it("sums the model's seconds up to each attack", function()
    each_fight(1500, function(spec, health, attacks)
      local expected, sum = {}, nil
      for _, second in ipairs(model.seconds(spec, health, attacks)) do
        sum = sum or { healed = 0, overheal = 0, bonuses = 0 }
        for field, value in pairs(sum) do
          sum[field] = value + second[field]
        end
        if second.damage then
          sum.time, sum.damage, sum.health = second.time, second.damage, second.health
          expected[#expected + 1], sum = sum, nil
        end
      end
      assert.same(expected, gamecalc.fight_log(spec, health, attacks))
    end)
  end)

  it("gives an exact overheal when the healing itself is past 2^53", function()
    local log = gamecalc.fight_log({ 1, MAX, 2 }, 20, { { 0, 10 }, { 2, 0 } })
    assert.equal(MAX - 8, log[2].overheal)
  end)

  it("raises for a field past 2^53-1", function()
    local message = "result of 'fight_log' too large (%s is past 2^53-1)"
    helpers.refuses(message:format "overheal", gamecalc.fight_log, { 1, MAX, 0 }, 1, { { 3, 0 } })
    local both = { { 1, MAX }, { 1, 1 } }
    helpers.refuses(message:format "damage", gamecalc.fight_log, { 1, 0, 0 }, 1, both)
  end)
end)

describe("fight_seconds", function()
  for i, expected in ipairs(official_seconds) do
    it("gives the official table of example " .. i, function()
      local cells = {}
      for time, health, streak, damage in gamecalc.fight_seconds(helpers.unpack(cases[i], 1, 3)) do
        cells[time + 1] = ("%d/%d%s"):format(health, streak, damage and "!" or "")
      end
      assert.equal(expected, table.concat(cells, " "))
    end)
  end

  it("agrees with the model", function()
    each_fight(500, function(spec, maximum, attacks)
      local expected, actual = {}, {}
      for i, row in ipairs(model.seconds(spec, maximum, attacks)) do
        expected[i] = { row.time, row.health, row.streak, row.damage }
      end
      for time, health, streak, damage in gamecalc.fight_seconds(spec, maximum, attacks) do
        actual[#actual + 1] = { time, health, streak, damage }
      end
      assert.same(expected, actual)
    end)
  end)

  it("starts at once on the longest clock, and stays ended", function()
    assert.same({ 0, 9, 0 }, { gamecalc.fight_seconds({ 5, 1, 5 }, 9, { { MAX, 1 } })() })
    local step = gamecalc.fight_seconds({ 5, 1, 5 }, 9, {})
    assert.equal(0, (step()))
    assert.is_nil(step())
    assert.is_nil(step())
  end)

  it("raises for a second's damage past 2^53-1", function()
    local step = gamecalc.fight_seconds({ 1, 1, 1 }, 1, { { 0, MAX }, { 0, 1 } })
    helpers.refuses("result of 'fight_seconds' too large (damage is past 2^53-1)", step)
  end)
end)
