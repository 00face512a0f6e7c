local Random = require "spec.support.random"
local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local model = require "spec.support.model"

local function ends(value)
  if type(value) == "table" then
    return value.min, value.max
  end
  return value, value
end

-- Plays out every time, roll and miss of attack `index` from its next `range` on, and of the rest.
local function enumerate(fight, index, landed, after, range)
  local attack = fight.attacks[index]
  if not attack then
    return model.bandage(fight.spec, fight.health, landed) > 0 and 1 or 0
  end
  local total, min, max = 0, ends(range or attack.time or attack.from)
  local least, most = ends(attack.damage)
  for time = after + min, after + max do
    local function go_on()
      return attack.every and enumerate(fight, index, landed, time, attack.every)
        or enumerate(fight, index + 1, landed, 0)
    end
    if time > (attack.to or time) then
      total = total + enumerate(fight, index + 1, landed, 0)
    else
      total = total + (attack.chance and (1 - attack.chance) * go_on() or 0)
      for damage = least, most do
        landed[#landed + 1] = { time, damage }
        total = total + (attack.chance or 1) * go_on() / (most - least + 1)
        landed[#landed] = nil
      end
    end
  end
  return total / (max - min + 1)
end

local function simulate(fight, runs)
  local random, survived = Random(1), 0
  for _ = 1, runs do
    local landed = {}
    for _, attack in ipairs(fight.attacks) do
      local time = random:int(ends(attack.time or attack.from))
      while time <= (attack.to or time) do
        local lands = random:int(1, 100) <= 100 * (attack.chance or 1)
        landed[#landed + 1] = lands and { time, random:int(ends(attack.damage)) } or nil
        if not attack.every then
          break
        end
        time = time + random:int(ends(attack.every))
      end
    end
    survived = survived
      + (gamecalc.bandage(fight.spec, fight.health, gamecalc.timeline(landed)) > 0 and 1 or 0)
  end
  return survived / runs
end

local function small_fight(random, unit)
  local function range(least, most, spread)
    local min = random:int(least, most)
    return { min = min, max = min + random:int(0, spread) }
  end
  local attacks = {
    { from = range(0, 3, 2), every = range(3, 4, 2), to = random:int(3, 10), damage = 6 * unit },
    {
      time = range(0, 9, 3),
      damage = range(4 * unit, 4 * unit, 1),
      chance = random:pick { 0.5, 1, 0 },
    },
    {
      from = random:int(1, 4),
      every = random:pick { 4, range(4, 5, 1) },
      to = 9,
      damage = 3 * unit,
    },
  }
  attacks[3].chance = random:int(1, 3) == 1 and 0.75 or nil
  local spec = { random:int(1, 3), random:int(0, 2) * unit, random:int(0, 5) * unit }
  return { spec = spec, health = random:int(7, 22) * unit, attacks = attacks }
end

local function odds_of(fight)
  return gamecalc.fight_odds(fight.spec, fight.health, fight.attacks)
end

describe("fight_odds with varied timing", function()
  it("is exact on small fights, and 0 or 1 only for never and always", function()
    local random, open = Random(1), 0
    for _ = 1, 120 do
      local fight = small_fight(random, 1)
      local odds, truth = odds_of(fight), enumerate(fight, 1, {}, 0)
      assert.near(truth, odds.survival_chance, 1e-12)
      assert.equal(0, odds.error_bound)
      local certain = truth < 1e-12 or truth > 1 - 1e-12
      assert.equal(certain, odds.survival_chance % 1 == 0)
      open = open + (certain and 0 or 1)
    end
    assert.is_true(open > 25)
  end)

  it("is within its bound where there is too much health to be exact", function()
    local random, sampled = Random(2), 0
    for _ = 1, 30 do
      local fight = small_fight(random, 1e7)
      local odds = odds_of(fight)
      assert.near(enumerate(fight, 1, {}, 0), odds.survival_chance, odds.error_bound + 1e-12)
      assert.is_true(odds.error_bound <= 0.01)
      sampled = sampled + (odds.error_bound > 0 and 1 or 0)
    end
    assert.is_true(sampled > 4)
  end)

  for _, count in ipairs { 1, 2, 5 } do
    it(("agrees with a simulation of %d long patterns, on every call"):format(count), function()
      local fight = { spec = { 4, 2, 14 }, health = ({ 290, 150, 0, 0, 150 })[count], attacks = {} }
      for i = 1, count do
        local every, damage =
          { min = 3 * count + i - 1, max = 5 * count + i }, { min = 15, max = 25 }
        fight.attacks[i] =
          { from = { min = 1, max = 4 }, every = every, to = 200, damage = damage, chance = 0.9 }
      end
      local odds = odds_of(fight)
      assert.is_true(
        odds.survival_chance > 0.05 and odds.survival_chance < 0.95,
        odds.survival_chance
      )
      assert.near(simulate(fight, 2000), odds.survival_chance, 0.04)
      assert.is_true(odds.error_bound <= 0.01)
      fight.attacks = gamecalc.timeline(gamecalc.timeline(fight.attacks), {})
      assert.same(odds, odds_of(fight))
    end)
  end

  it("counts a bonus of 1 across a miss, the highest rolls, and a very wide window", function()
    local gamble = { time = { min = 3, max = 4 }, damage = 1, chance = 0.5 }
    assert.equal(
      0.5,
      gamecalc.fight_odds({ 3, 0, 1 }, 10, { { 1, 5 }, gamble, { 5, 5 } }).survival_chance
    )
    local volley = {}
    for i = 1, 7 do
      volley[i] = { time = { min = 1, max = 2 }, damage = { min = 1, max = 9 } }
    end
    assert.near(0.215, gamecalc.fight_odds({ 1, 0, 0 }, 30, volley).survival_chance, 0.01)
    local wide = gamecalc.fight_odds(
      { 1, 1, 0 },
      6e8,
      { { 0, 5e8 }, { time = { min = 1, max = 1e9 }, damage = 5e8 } }
    )
    assert.near(0.6, wide.survival_chance, wide.error_bound)
    assert.is_true(wide.error_bound < 0.01)
  end)

  local crowd, some = {}, { min = 1, max = 2 }
  for i = 1, 65 do
    crowd[i] = { time = some, damage = 1 }
  end
  -- stylua: ignore
  for _, row in ipairs {
    { "fight_odds", { { from = 1, every = { min = 0, max = 2 }, to = 9, damage = 1 } },
      "attacks[1].every.min: 1 or more expected, got 0" },
    { "fight_odds", { { time = { min = 3, max = 2 }, damage = 1 } }, "attacks[1].time: min 3 is above max 2" },
    { "fight_odds", { { time = { 1, 2 }, damage = 1 } }, "attacks[1].time" },
    { "fight_odds", { { some, 1 } }, "a range takes the form {time = {min = ..., max = ...}" },
    { "fight_odds", { { from = some, every = 1, to = 0, damage = 1 } }, "all of from is after to 0" },
    { "fight_odds", crowd, "the limit is 64 attacks under way at once" },
    { "fight_odds", { { from = 1, every = some, to = 1e6, damage = 1 } }, "1000000 hits are more than the limit" },
    { "bandage", { { time = some, damage = 1 } }, "a time that varies has no single outcome; use fight_odds" },
    { "fight", gamecalc.timeline { crowd[1] }, "a time that varies has no single outcome; use fight_odds" },
  } do
    it(row[1] .. " refuses: " .. row[3], function()
      helpers.contains(helpers.error_of(gamecalc[row[1]], { 2, 1, 1 }, 9, row[2]), row[3])
    end)
  end
end)
