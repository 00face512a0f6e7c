local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local SCRIPT = [[
  local suite = require("gamecalc.scenario").suite("suite", { tick = 0.5 })
  local game = { health = 100, pace = 2 }
  suite:params(game, { health = { min = 50, max = 150 }, pace = { min = 1, max = 3, step = 0.5 } })
  local every = { min = game.pace, max = game.pace + 1 }
  local function attacks()
    local list = { { from = { min = 0.5, max = 1 }, every = every, to = 20, damage = 25 } }
    if game.pace > 2 then
      list[2] = { time = { min = 7, max = 9 }, damage = 10 }
    end
    return list
  end
  suite:fight("it", {
    bandage = { cast_time = 2.5, heal_per_tick = 1, bonus = 15 },
    health = game.health,
    attacks = attacks(),
    expect = { survival_chance = { min = 0.9 } },
  })
  return suite]]

local function chance_at(health, pace)
  local every = { min = 2 * pace, max = 2 * pace + 2 }
  local attacks = { { from = { min = 1, max = 2 }, every = every, to = 40, damage = 25 } }
  attacks[2] = pace > 2 and { time = { min = 14, max = 18 }, damage = 10 } or nil
  return gamecalc.fight_odds({ 5, 1, 15 }, health, attacks).survival_chance
end

describe("a scenario whose timing varies, on ticks", function()
  local suite = scenario.load("script.lua", {
    read = function(path)
      return path == "script.lua" and SCRIPT or nil
    end,
  })

  it("has the odds of the plain call, and is fitted as by brute force", function()
    local nearest = math.huge
    for pace = 1, 3, 0.5 do
      for health = 50, 150 do
        local result = suite:run({ health = health, pace = pace }).results[1]
        assert.near(chance_at(health, pace), result.outcome.survival_chance, 1e-12)
        local distance = math.abs(health - 100) / 100 + math.abs(pace - 2) / 2
        nearest = result.passed and math.min(nearest, distance) or nearest
      end
    end
    local fit = tune.fit(suite)
    assert.is_true(nearest > 0 and fit.proven)
    assert.near(
      nearest,
      math.abs(fit.values.health - 100) / 100 + math.abs(fit.values.pace - 2) / 2,
      1e-12
    )
  end)

  it("is drawn at its earliest and its latest", function()
    assert.matches("every hit landing, as early and as late as it can", report.html(suite))
  end)

  it("takes a timeline, in seconds", function()
    local ticking = scenario.suite("suite", { tick = 0.5 })
    local attacks = gamecalc.timeline { { 1, 5 }, { time = { min = 2, max = 3 }, damage = 5 } }
    local bandage, expect = { cast_time = 1, heal_per_tick = 0, bonus = 1 }, { survival_chance = 1 }
    ticking:fight("it", { bandage = bandage, health = 10, attacks = attacks, expect = expect })
    attacks = gamecalc.timeline { { from = 1, every = { min = 1, max = 3 }, to = 4, damage = 10 } }
    ticking:fight("again", { health = 25, attacks = attacks, expect = expect })
    assert.near(2 / 3, ticking:run().results[1].outcome.survival_chance, 1e-12)
    assert.near(0.76, ticking:run().results[2].outcome.survival_chance, 1e-12)
  end)
end)

local function conditional(body, tick)
  local script = [[
    local suite = require("gamecalc.scenario").suite("suite", { tick = %s })
    local G = suite:params({ r = 3 }, { r = { min = 1, max = 5 } })
    local function attacks() %s end
    suite:fight("it", { health = 15, attacks = attacks(), expect = { survival_chance = { min = 0.9 } } })
    return suite]]
  return scenario.load("script.lua", {
    read = function(path)
      return path == "script.lua" and script:format(tostring(tick), body) or nil
    end,
  })
end

describe("a random attack that depends on a branch", function()
  -- stylua: ignore
  for _, body in ipairs {
    "local a = { { 2, 9 } } if G.r > 2 then a[2] = { time = { min = 1, max = 3 }, damage = 5 } end return a",
    "local a = { { 2, 9 } } if G.r > 2 then a[2] = { time = 4, damage = { min = 1, max = 9 } } end return a",
    "local a = { { 2, 1 } } if G.r < 2 then a[2] = { time = { min = 1, max = 9000 }, damage = 9 } end return a",
    "local a = {} for i = 1, G.r do a[i] = { time = { min = i, max = 7 }, damage = 5, chance = 0.5 } end return a",
    "return { { from = 1, every = G.r > 2 and { min = 1, max = 3 } or 2, to = 6, damage = 4 } }",
  } do
    it("has the odds of plain Lua: " .. body, function()
      local suite, plain = conditional(body), helpers.load("local G = ... " .. body)
      for r = 1, 5 do
        local odds = gamecalc.fight_odds({ 1, 0, 0 }, 15, gamecalc.timeline(plain { r = r }))
        assert.near(odds.survival_chance, suite:run({ r = r }).results[1].outcome.survival_chance, 1e-12)
      end
    end)
  end

  it("may be on any tick", function()
    assert.is_true(conditional("return G.r > 4 and { { 0.066, 20 } } or {}", 0.033):run().passed)
  end)

  it("is refused inside a timeline", function()
    local body = "return require('gamecalc').timeline { { G.r, 8 } }"
    helpers.contains(helpers.error_of(conditional, body), "a timeline takes no tuned number")
  end)
end)
