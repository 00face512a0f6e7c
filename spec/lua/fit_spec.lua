local Random = require "spec.support.random"
local build = require "bench.games.build"
local distance = require "bench.games.distance"
local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"
local windows = require "bench.games.windows"

local function add_fight(suite, name, health, damage, expect)
  suite:fight(name, {
    bandage = { 5, 1, 5 },
    health = health,
    attacks = { { 1, damage } },
    expect = expect or { survived = true },
  })
end

local function boss()
  local suite = scenario.suite "suite"
  local balance = suite:params({ hero = { health = 10 }, boss = { damage = 30 } }, {
    ["hero.health"] = { min = 10, max = 110 },
    ["boss.damage"] = { min = 0, max = 50 },
  })
  add_fight(suite, "it", balance.hero.health, balance.boss.damage + suite:param("extra", 0))
  return suite
end

describe("fit", function()
  it("moves what is cheapest for its range, and says why", function()
    local fit = tune.fit(boss())
    local values = { ["hero.health"] = 31, ["boss.damage"] = 30, extra = 0 }
    assert.same({
      status = "fitted",
      values = values,
      proven = true,
      changes = { { name = "hero.health", before = 10, after = 31, reason = "it" } },
      files = {},
      reasons = { ["hero.health"] = "it" },
      unused = {},
    }, fit)
    helpers.is_integer(fit.values["hero.health"])
  end)

  it("moves only what it may", function()
    for options, damage in pairs {
      [{ only = { "boss.*" } }] = 9,
      [{ keep = { "*.health" }, values = { extra = 2 } }] = 7,
      [{ only = { "*.*" }, keep = { "hero.health" } }] = 9,
      [{ only = { "boss.damage" }, keep = { "*.*" } }] = 9,
    } do
      assert.equal(damage, tune.fit(boss(), options).values["boss.damage"])
    end
    local fit = tune.fit(boss(), { only = {} })
    assert.same(
      { "impossible", { "it" }, { "it" }, 10 },
      { fit.status, fit.conflict, fit.failing, fit.closest["hero.health"] }
    )
  end)

  it("proves the nearest among 10^12 settings, the same every time", function()
    local suite = windows("one_class", 20, 1)
    local fit = tune.fit(suite)
    assert.same({ true, true }, { fit.proven, suite:run(fit.values).passed })
    -- From a search that halved boxes on their corners alone, with no linear bound.
    assert.same({ cast = 6, heal = 5, bonus = 25, base = 1850, per_level = 78 }, fit.values)
    assert.same(fit, tune.fit(suite))
  end)

  it("is not stalled by ties", function()
    for _, step in ipairs { 1, 0.01 } do
      local suite, sum = scenario.suite "suite", 0
      for i = 1, 5 do
        sum = sum + suite:param("p" .. i, 100, { min = 1, max = 1000, step = step })
      end
      suite:expect("it", 2 * sum, { min = 3001.001 })
      assert.is_true(tune.fit(suite).proven)
    end
  end)

  it("finds the few settings that pass 120 narrow windows, and with prove the nearest", function()
    local suite = windows("five_bosses", 120, 3)
    local fit = tune.fit(suite, { prove = true, seconds = 600 })
    assert.same({ true, true }, { fit.proven, suite:run(fit.values).passed })
  end)

  it("tunes a whole game, and every change has a reason that holds", function()
    local game = require "bench.games.realm" { classes = 6, bosses = 12, seed = 1 }
    local suite = build(game)
    local fit = tune.fit(suite, { seconds = 600 })
    assert.is_true(suite:run(fit.values).passed and distance(game, fit.values) < 0.7637)
    for _, parameter in ipairs(game.parameters) do
      local undone = setmetatable({ [parameter.name] = parameter.value }, { __index = fit.values })
      local broken = fit.values[parameter.name] == parameter.value
      for _, result in ipairs(broken and {} or suite:run(undone).results) do
        broken = broken or result.name == fit.reasons[parameter.name] and not result.passed
      end
      assert.is_true(broken, parameter.name)
    end
  end)

  it("calls progress on the way, which may stop it", function()
    local calls, suite = {}, scenario.suite "suite"
    local x = suite:param("x", 0, { min = 0, max = 1e9 })
    suite:expect("never", scenario.call(math.sin, x), 2)
    local function progress(state)
      calls[#calls + 1] = state
      return #calls == 2 and error "enough"
    end
    helpers.contains(helpers.error_of(tune.fit, suite, { progress = progress }), "enough")
    assert.same({ 1, false, false }, { calls[1].failing, calls[1].found, calls[1].done })
    local fit = tune.fit(suite, { seconds = 0 })
    assert.same(
      { status = "timeout", closest = { x = 0 }, failing = { "never" }, unused = {}, changes = {} },
      fit
    )
  end)

  it("stops during long odds", function()
    local suite = scenario.suite "suite"
    suite:fight("it", {
      bandage = { 5, 0, 0 },
      health = suite:param("health", 200000, { min = 1, max = 250000 }),
      attacks = {
        { from = 1, every = 1, to = 20000, damage = { min = 0, max = 25 }, chance = 0.8 },
      },
      expect = { survival_chance = { min = 0.9 } },
    })
    helpers.contains(
      tostring(tune.fit(suite, { seconds = 0 })),
      "time ran out before every scenario was played once"
    )
  end)
end)

describe("a fit with a margin", function()
  it("agrees with brute force", function()
    local random, moved = Random(5), 0
    for _ = 1, 150 do
      local suite, wishes, percent = scenario.suite "suite", {}, random:pick { 2, 5, 10 }
      local today = { random:int(30, 60), random:int(0, 12) }
      local health, armour =
        suite:param("health", today[1], { min = 30, max = 60 }),
        suite:param("armour", today[2], { min = 0, max = 12 })
      for i = 1, 2 do
        local min = random:int(1, 15)
        wishes[i] =
          { damage = random:int(25, 45), min = min, max = min + random:pick { 0, 14, 20 } }
        add_fight(
          suite,
          "wish " .. i,
          health,
          wishes[i].damage - armour,
          { lowest_health = { min = min, max = wishes[i].max } }
        )
      end
      local nearest = math.huge
      for h = 30, 60 do
        for a = 0, 12 do
          local passes = true
          for _, wish in ipairs(wishes) do
            local lowest = gamecalc.bandage({ 5, 1, 5 }, h, { { 1, wish.damage - a } })
            local room = wish.min == wish.max and 0 or h * percent / 100
            passes = passes and lowest >= wish.min + room and lowest <= wish.max - room
          end
          nearest = passes
              and math.min(nearest, math.abs(h - today[1]) / 30 + math.abs(a - today[2]) / 12)
            or nearest
        end
      end
      local fit = tune.fit(suite, { margin_percent = percent })
      assert.equal(nearest < math.huge and "fitted" or "impossible", fit.status)
      if fit.values then
        assert.near(
          nearest,
          math.abs(fit.values.health - today[1]) / 30 + math.abs(fit.values.armour - today[2]) / 12,
          1e-12
        )
        moved = moved + 1
      end
    end
    assert.is_true(moved > 30)
  end)

  it("asks none of a scenario that nothing moves", function()
    local suite = boss()
    add_fight(suite, "on a knife edge", 100, 99)
    assert.equal(35, tune.fit(suite, { margin_percent = 10 }).values["hero.health"])
  end)
end)

describe("a conflict", function()
  it("is named however wide the ranges", function()
    local suite, wide = scenario.suite "suite", { min = 1, max = 1e9 }
    local spec = { suite:param("cast", 5, wide), suite:param("heal", 1, wide), 5 }
    local base, growth, hit =
      suite:param("base", 9, wide), suite:param("growth", 1, wide), suite:param("hit", 5, wide)
    local function fight(name, level, damage, expect)
      local attacks = { { from = 1, every = 9, to = 90, damage = damage } }
      suite:fight(
        name,
        { bandage = spec, health = base + growth * level, attacks = attacks, expect = expect }
      )
    end
    fight(
      "a novice beats the elite",
      1,
      scenario.percent(hit, 150),
      { lowest_health = { min = 1 } }
    )
    fight("anyone beats a rat", 1, 1, { survived = true })
    fight("a veteran falls to the grunt", 9, hit, { died_at = { min = 0 } })
    assert.same(
      { "a novice beats the elite", "a veteran falls to the grunt" },
      tune.fit(suite).conflict
    )
  end)

  it("is named however deep the formulas", function()
    local suite, health = scenario.suite "suite", 10
    for i = 1, 12 do
      health = scenario.math.floor(health * suite:param("p" .. i, 1.2, { min = 1, max = 2 }) + 0.5)
    end
    local damage = scenario.call(math.abs, suite:param("damage", 9, { min = 0, max = 1e6 }))
    add_fight(suite, "wins", health, damage)
    add_fight(suite, "dies", health, damage, { survived = false })
    assert.same({ "wins", "dies" }, tune.fit(suite).conflict)
  end)

  for _, name in ipairs { "campaign", "realm" } do
    it("is named in the whole " .. name .. ", where the closest fails one", function()
      local suite = build(
        require("bench.games." .. name) { classes = 6, bosses = 12, seed = 2, contradiction = true }
      )
      local fit = tune.fit(suite, { seconds = 600 })
      assert.same({ "impossible", 2, 1 }, { fit.status, #fit.conflict, #fit.failing })
      for _, result in ipairs(suite:run(fit.closest).results) do
        assert.equal(result.name ~= fit.failing[1], result.passed)
      end
    end)
  end

  it(
    "prints what fails, what pulls against it, an invalid input and an unused parameter",
    function()
      local suite = scenario.suite "suite"
      local armour = suite:param("armour", 5, { min = 0, max = 99 })
      suite:param("idle", 1)
      add_fight(suite, "beats the rat", 100, 10 - armour)
      add_fight(suite, "beats the ogre", 100, 130 - armour)
      local text = tostring(tune.fit(suite))
      helpers.contains(
        text,
        'as when armour is 99: "beats the rat": attacks[1].damage: 0 or more expected, got -89'
      )
      helpers.contains(text, "unused: no scenario depends on idle")
      assert.matches(
        "beats the ogre %(margin %-26.0%%%)\n.*\n    pulled against by: beats the rat",
        text
      )
    end
  )
end)

describe("a fit with one scenario", function()
  local function lone(value, range, wanted)
    local suite = scenario.suite "suite"
    suite:expect("lone", suite:param("x", value, range), wanted)
    return suite
  end

  it("names the scenarios that it excused from the margin", function()
    local suite = lone(5, { min = 1, max = 200 }, { min = 100, max = 110 })
    assert.matches("less margin.*: lone$", tostring(tune.fit(suite, { margin_percent = 10 })))
    assert.is_nil(tostring(tune.fit(suite, { margin_percent = 2 })):find "less margin")
  end)

  it("asks the margin of a call that returns fractions", function()
    local suite = scenario.suite "suite"
    local share = scenario.call(function(x)
      return x / 100
    end, suite:param("x", 5, { min = 1, max = 99 }))
    suite:expect("share", share + 0, { min = 0.2, max = 0.8 })
    assert.equal(22, tune.fit(suite, { margin_percent = 10 }).values.x)
  end)

  it("names a parameter that its step holds still", function()
    local suite = lone(1.0, { within_percent = 30 }, { max = 0.9 })
    assert.matches("a finer step for x", tostring(tune.fit(suite)))
  end)
end)

describe("twin scenarios that can both pass", function()
  -- They differ at one value in 9,000, so the descent fails and every proof of a conflict is tried.
  local function status(add_twins)
    local suite = scenario.suite "suite"
    local y = suite:param("y", 1, { min = 1, max = 9000 })
    local needle = 6000 - 6000 * scenario.math.min((y * 7919 + 1234) % 9001, 1)
    local x = suite:param("x", 1, { min = 1, max = 900 })
    add_twins(suite, x, x + scenario.math.max(needle, 0))
    return tune.fit(suite).status
  end

  it("are fitted when only their damages differ", function()
    local function twins(suite, soft, hard)
      local function died_at(name, damage)
        local attacks = { { from = 1, every = 1, to = 20, damage = damage } }
        return suite:fight(name, { bandage = { 1, 0, 0 }, health = 19, attacks = attacks }).died_at
      end
      suite:expect("late", died_at("soft", soft), { min = 10 })
      suite:expect("early", died_at("hard", hard), { max = 5 })
    end
    assert.equal("fitted", status(twins))
  end)

  it("are fitted when only their healths differ", function()
    local function twins(suite, frail, sturdy)
      local function died_at(name, health)
        local attacks = { { from = 1, every = 1, to = 20, damage = 500 } }
        return suite:fight(name, { bandage = { 1, 0, 0 }, health = health, attacks = attacks }).died_at
      end
      suite:expect("early", died_at("frail", frail), { max = 5 })
      suite:expect("late", died_at("sturdy", sturdy), { min = 10 })
    end
    assert.equal("fitted", status(twins))
  end)
end)
