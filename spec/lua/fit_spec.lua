local build = require "bench.games.build"
local distance = require "bench.games.distance"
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

-- It is always 1, but no bound shows that.
local function oddness(suite)
  local sum = 1
  for i = 1, 13 do
    sum = sum + 2 * suite:param("noise " .. i, 0, { min = 0, max = 1e6, weight = 1e-3 })
  end
  return scenario.math.min(sum % 1000, 1)
end

describe("fit", function()
  it("names the scenario that sets each value", function()
    local suite = scenario.suite "suite"
    local health = suite:param("health", 100, { min = 1, max = 200 })
    for _, needed in ipairs { 104, 110, 107 } do
      add_fight(suite, "needs " .. needed, health, needed - 1)
    end
    assert.same({ health = "needs 110" }, tune.fit(suite).reasons)
  end)

  it("is proven only if every group is", function()
    for _, name in ipairs { "first", "later" } do
      local suite = scenario.suite "suite"
      suite:expect(
        "hard",
        suite:param("x", 0, { min = 0, max = 9 }) - 9 * oddness(suite),
        { min = -4 }
      )
      suite:expect(name, suite:param("y", 0, { min = 0, max = 9 }), { min = 5 })
      local fit = tune.fit(suite)
      assert.same({ 5, 5, false }, { fit.values.x, fit.values.y, fit.proven })
    end
  end)

  it("leaves no needless change in the closest values when time runs out", function()
    local suite = windows("three_classes", 20, 1)
    suite:expect("never", oddness(suite), 0)
    local fit = tune.fit(suite, { seconds = 0.1 })
    for _, change in ipairs(fit.changes) do
      local undone, failing =
        setmetatable({ [change.name] = change.before }, { __index = fit.closest }), 0
      for _, result in ipairs(suite:run(undone).results) do
        failing = failing + (result.passed and 0 or 1)
      end
      assert.is_true(failing > #fit.failing, change.name)
    end
  end)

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
      short = {},
      margin_percent = 0,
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
    assert.is_true(suite:run(fit.values).passed and distance(fit) < 0.78)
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
      { "timeout", { x = 0 }, { "never" }, {} },
      { fit.status, fit.closest, fit.failing, fit.changes }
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

describe("a conflict", function()
  it("says so if a member may be needless", function()
    local suite = scenario.suite "suite"
    local x = suite:param("x", 0, { min = 0, max = 9 })
    suite:expect("high", x - 99 * oddness(suite), { min = 5 })
    suite:expect("low", x, { max = 2 })
    helpers.contains(tostring(tune.fit(suite)), "; fewer may be to blame")
  end)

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
      helpers.contains(
        text,
        "beats the rat\n    survived: expected true; now true\n  beats the ogre"
      )
      helpers.contains(text, "beats the ogre (margin -26.0%)")
      helpers.contains(text, "a finer step for armour (0 to 99 by 1)")

      local reach = suite:param("reach", 1, { min = 0, max = 9 })
      suite:expect("far", reach, { min = 7 })
      suite:expect("near", reach, { max = 3 })
      assert.matches("far %(margin.*\n    pulled against by: near", tostring(tune.fit(suite)))
    end
  )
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
