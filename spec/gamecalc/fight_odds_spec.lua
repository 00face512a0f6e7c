local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local model = require "spec.support.model"
local Random = require "spec.support.random"

-- Plays out every combination of rolls and misses.
local function enumerate(spec, health, attacks, index, landed)
  local attack = attacks[index]
  if not attack then
    return model.bandage(spec, health, landed) > 0 and 1 or 0
  end
  local total = (1 - attack.chance) * enumerate(spec, health, attacks, index + 1, landed)
  local share = attack.chance / (attack.damage.max - attack.damage.min + 1)
  for damage = attack.damage.min, attack.damage.max do
    landed[#landed + 1] = { attack.time, damage }
    total = total + share * enumerate(spec, health, attacks, index + 1, landed)
    landed[#landed] = nil
  end
  return total
end

local function random_attacks(random, count, unit, spread)
  local attacks, time = {}, 0
  for i = 1, count do
    time = time + random:pick { 0, 1, 1, 2, 3, 4, 7 }
    local min = random:int(0, 9 * unit)
    local damage = { min = min, max = min + random:int(0, spread) }
    attacks[i] = { time = time, damage = damage, chance = random:pick { 0, 0.25, 0.6, 0.9, 1, 1 } }
  end
  return attacks
end

local function barrage(hits, damage, chance)
  return gamecalc.timeline { { from = 1, every = 1, to = hits, damage = damage, chance = chance } }
end

describe("fight_odds", function()
  it("is within 1e-12 of full enumeration", function()
    local random, uncertain = Random(4), 0
    for round = 1, 800 do
      local spec, health =
        { random:int(1, 5), random:int(0, 1), random:int(0, 4) }, random:int(4, 16)
      local long = round % 4 == 0
      local attacks = random_attacks(random, long and 8 or random:int(0, 4), 1, long and 0 or 3)
      local odds = gamecalc.fight_odds(spec, health, attacks)
      assert.near(enumerate(spec, health, attacks, 1, {}), odds.survival_chance, 1e-12)
      assert.equal(0, odds.error_bound)
      uncertain = uncertain + (odds.survival_chance % 1 > 0 and 1 or 0)
    end
    assert.is_true(uncertain > 150)
  end)

  it("gives exactly 1 to a fight that cannot kill, and 0 to one that must", function()
    local attacks = barrage(300, { min = 1, max = 1e9 }, 0.1)
    local safe = gamecalc.fight_odds({ 5, 0, 0 }, 3e11 + 1, attacks)
    assert.same({ survival_chance = 1, error_bound = 0 }, safe)
    local lost = gamecalc.fight_odds({ 5, 0, 0 }, 3e9, barrage(300, { min = 1e7, max = 1e9 }))
    assert.same({ survival_chance = 0, error_bound = 0 }, lost)
  end)

  it("matches the binomial law over a long run of misses", function()
    local term, total = 0.5 ^ 400, 0
    for landed = 0, 199 do
      total, term = total + term, term * (400 - landed) / (landed + 1)
    end
    local odds = gamecalc.fight_odds({ 1000, 0, 0 }, 200, barrage(400, 1, 0.5))
    assert.near(total, odds.survival_chance, 1e-12)
  end)

  it("is exact at 200,000 health", function()
    local odds = gamecalc.fight_odds({ 5, 0, 0 }, 200000, barrage(2, { min = 0, max = 199999 }))
    assert.near(200001 / 400000, odds.survival_chance, 1e-12)
    assert.equal(0, odds.error_bound)
  end)

  it("bounds the exact answer when it coarsens", function()
    local random = Random(5)
    for _ = 1, 12 do
      -- Two wide rolls add up to a triangle, whose area is known.
      local health = random:int(3000000, 2000000000)
      local values = health + random:int(0, 1000000)
      local odds =
        gamecalc.fight_odds({ 5, 0, 0 }, health, barrage(2, { min = 0, max = values - 1 }))
      assert.near(
        health * (health + 1) / 2 / values / values,
        odds.survival_chance,
        odds.error_bound
      )
      assert.is_true(odds.error_bound > 0 and odds.error_bound < 1e-4)
    end
    for _ = 1, 12 do
      -- One point of health decides these, which is far less than a coarse unit.
      local spec = { random:int(1, 4), random:int(0, 999999), random:int(0, 999999) }
      local attacks, worst = random_attacks(random, 4, 1000003, 2), {}
      for i, attack in ipairs(attacks) do
        worst[i] = { attack.time, attack.damage.max }
      end
      local health = gamecalc.fight(spec, 1, worst).required_health - random:int(1, 2)
      local odds = gamecalc.fight_odds(spec, health, attacks)
      local exact = enumerate(spec, health, attacks, 1, {})
      assert.near(exact, odds.survival_chance, odds.error_bound + 1e-12)
    end
  end)

  it("never rounds a chance to 0 or 1", function()
    local attacks = barrage(30, { min = 5, max = 15 })
    assert.is_true(gamecalc.fight_odds({ 5, 0, 0 }, 450, attacks).survival_chance < 1)
    assert.is_true(gamecalc.fight_odds({ 5, 0, 0 }, 151, attacks).survival_chance > 0)
  end)

  it("keeps a narrow bound around the exact answer in a long fight #slow", function()
    -- Scaling every amount changes no chance, but takes the fight past what is carried exactly.
    local function odds(unit, health)
      local attacks = gamecalc.timeline {
        { from = 1, every = 2, to = 700, damage = 7 * unit, chance = 0.7 },
        { from = 4, every = 5, to = 700, damage = 11 * unit, chance = 0.4 },
      }
      return gamecalc.fight_odds({ 3, unit, 4 * unit }, health * unit, attacks)
    end
    local weaker = { survival_chance = 0, error_bound = 0 }
    for _, health in ipairs { 1500, 1560 } do
      local exact, large = odds(1, health), odds(1000003, health)
      assert.equal(0, exact.error_bound)
      assert.is_true(exact.survival_chance > 0.05 and exact.survival_chance < 0.95)
      assert.is_true(large.error_bound <= 0.004)
      assert.near(exact.survival_chance, large.survival_chance, large.error_bound)
      assert.is_true(large.survival_chance > weaker.survival_chance)
      weaker = large
    end
  end)

  it("keeps the bound under 0.01 at 3,600 hits, and with a long cast #slow", function()
    local long =
      gamecalc.fight_odds({ 5, 100, 500 }, 5690000, barrage(3600, { min = 0, max = 4000 }, 0.8))
    assert.is_true(long.error_bound < 0.01 and math.abs(long.survival_chance - 0.5) < 0.1)
    local rare =
      gamecalc.fight_odds({ 600, 0, 0 }, 200000, barrage(600, { min = 0, max = 13000 }, 0.05))
    assert.is_true(rare.error_bound < 0.01 and math.abs(rare.survival_chance - 0.5) < 0.1)
  end)

  it("refuses", function()
    local function refuses(problem, ...)
      helpers.refuses(
        "bad argument #3 to 'fight_odds' (" .. problem .. ")",
        gamecalc.fight_odds,
        ...
      )
    end
    local limit = "attacks: 262145 hits are more than the limit of 262144; shorten the fight"
    refuses(limit, { 5, 0, 0 }, 200000, barrage(2 ^ 18 + 1, 9, 0.5))
    local pair = 'attacks[1]: unknown key "chance" in a pair; '
      .. "use the named form {time = ..., damage = ...}"
    refuses(pair, { 5, 0, 0 }, 9, { { 1, 9, chance = 0.5 } })
  end)
end)
