local Random = require "spec.support.random"
local formulas = require "spec.support.formulas"
local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local m = scenario.math

local function add_fight(suite, health, ...)
  local attacks = {}
  for time, damage in ipairs { ... } do
    attacks[time] = { time, damage }
  end
  suite:fight(
    "it",
    { bandage = { 1, 0, 0 }, health = health, attacks = attacks, expect = { survived = true } }
  )
  return suite
end

local function value_of(suite, formula, values)
  suite:expect("value", formula, { min = -helpers.MAX })
  local results = suite:run(values).results
  return results[#results].outcome.value or results[#results].failures[1]
end

describe("a game's own formula", function()
  it("may round a stat", function()
    local suite = scenario.suite "suite"
    local base = suite:param("base", 45, { min = 1, max = 255 })
    add_fight(suite, formulas.TRACED.idiv((2 * base + 31) * 50, 100) + 60, 120)
    assert.is_false(suite:run().passed)
    assert.equal(46, tune.fit(suite).values.base)
  end)

  it("may subtract armour", function()
    local suite = scenario.suite "suite"
    local armour = suite:param("armour", 0, { min = 0, max = 200 })
    add_fight(suite, 100, m.max(0, 10 - armour), m.max(0, 130 - armour))
    assert.equal(31, tune.fit(suite).values.armour)
  end)

  it("may compound, and round once", function()
    local suite = scenario.suite "suite"
    local damage = suite:param("damage", 5)
    for _ = 1, 19 do
      damage = damage * 1.1
    end
    assert.equal(31, add_fight(suite, 99, m.floor(damage)):run().results[1].outcome.required_health)
  end)

  it("may look a number up", function()
    local suite, life = scenario.suite "suite", { 20, 25, 31 }
    local level = suite:param("level", 1, { min = 0, max = 9 })
    local function life_at(n)
      return life[n]
    end
    add_fight(suite, scenario.call(life_at, level), 26)
    assert.same({ { min = 3, max = 3 } }, tune.solve(suite, "level"))
    assert.equal(3, tune.fit(suite).values.level)
  end)

  it("may divide a float by zero on the way to a finite number", function()
    local suite = scenario.suite "suite"
    local speed = suite:param("speed", 4, { min = 0, max = 4 })
    suite:expect("wait", m.min(1 / speed, 5), 5)
    assert.same({ speed = 0 }, tune.fit(suite).values)
  end)

  it("may be thousands of steps deep, and still prints briefly", function()
    local suite = scenario.suite "suite"
    local x = suite:param("x", 1, { min = 0, max = 9 })
    local sum, curve = x, x
    for i = 1, 10000 do
      sum, curve = sum + x, i <= 60 and curve + curve * 0.05 or curve
    end
    suite:expect("sum", sum, { min = 30000 })
    assert.same({ x = 3 }, tune.fit(suite).values)
    assert.is_true(#tostring(curve) < 200)
  end)
end)

describe("random formulas", function()
  -- A relation that expects one value is met in a box only if the bounds contain that value.
  it("give what plain Lua gives, to the last bit, and their bounds always contain it", function()
    local valid = 0
    for seed = 1, 1500 do
      local random, suite = Random(seed), scenario.suite "suite"
      local plain = { tonumber(("%g"):format(random:int(-20, 20) / 10)), random:int(-3, 9) }
      local p = {
        suite:param("x", 0, { min = -2, max = 2, step = 0.1 }),
        suite:param("y", plain[2], { min = -3, max = 9 }),
      }
      local ok, value = pcall(formulas.draw, Random(seed), formulas.PLAIN, plain, 4)
      suite:expect(
        "it",
        formulas.draw(Random(seed), formulas.TRACED, p, 4) + 0 * p[1],
        ok and value or 0
      )
      assert.equal(ok and value or nil, suite:run({ x = plain[1] }).results[1].outcome.value)
      if ok then
        local found = false
        for _, range in ipairs(tune.solve(suite, "x")) do
          found = found or range.min <= plain[1] and plain[1] <= range.max
        end
        assert(
          found and tune.fit(suite, { values = { y = 0 }, only = { "x", "y" } }).status == "fitted",
          "seed " .. seed
        )
        valid = valid + 1
      end
    end
    assert.is_true(valid > 500)
  end)
end)

describe("scenario.import", function()
  it("copies a module and those that it requires, and leaves the game's own alone", function()
    helpers.with_files({
      ["own_rules.lua"] = "local util = require 'own_util' return { half = function(x) return util.round(x / 2) end }",
      ["own_util.lua"] = "local floor = require('math').floor return { round = function(x) return floor(math.max(x, 0) + 0.5) end }",
    }, function(folder)
      local path, suite = package.path, scenario.suite "suite"
      package.path = folder .. "/?.lua;" .. path
      local private, games = scenario.import "own_rules", require "own_rules"
      package.path = path
      local x = suite:param("x", 7)
      assert.same({ 4, 4, 4 }, { value_of(suite, private.half(x)), private.half(7), games.half(7) })
      assert.equal(private, scenario.import "own_rules")
      helpers.error_of(games.half, x)
      helpers.error_of(math.floor, x)
    end)
    helpers.contains(
      helpers.error_of(scenario.import, "no_such_rules"),
      "module 'no_such_rules' not found"
    )
  end)

  it("follows branches and lookups, and refuses what the host would take for true", function()
    helpers.with_files({
      ["own_branches.lua"] = [[
        local BONUS = { 5, 20 }
        return {
          hit = function(armour) if armour == 0 then return 80 end return 40 - (BONUS[armour] or 0) end,
          is_bare = function(armour) return armour == 0 end,
        }]],
    }, function(folder)
      local path, suite = package.path, scenario.suite "suite"
      package.path = folder .. "/?.lua;" .. path
      local rules = scenario.import "own_branches"
      package.path = path
      local armour = suite:param("armour", 1, { min = 0, max = 3 })
      suite:expect("it", rules.hit(armour), { max = 38 })
      assert.same({ { min = 1, max = 2 } }, tune.solve(suite, "armour"))
      helpers.contains(helpers.error_of(rules.is_bare, armour), "this looks at a tuned number")
    end)
  end)

  it("refuses a balance table that an imported module requires, in either order", function()
    helpers.with_files({
      ["own_balance.lua"] = "return { bite = 30 }",
      ["own_wolf.lua"] = "local balance = require 'own_balance' return function() return balance.bite end",
    }, function(folder)
      local path, ranges = package.path, { bite = true }
      package.path = folder .. "/?.lua;" .. path
      scenario.suite("suite"):params(require "own_balance", ranges)
      local late, suite = helpers.error_of(scenario.import, "own_wolf"), scenario.suite "suite"
      scenario.import "own_wolf"
      package.path = path
      helpers.contains(late, 'the module "own_balance" would not see the parameters')
      helpers.contains(
        helpers.error_of(suite.params, suite, require "own_balance", ranges),
        "scenario.load"
      )
    end)
  end)
end)

describe("scenario.call", function()
  local function called(fn, ...)
    local suite = scenario.suite "suite"
    return value_of(
      suite,
      scenario.call(function(...)
        return fn(suite, ...)
      end, suite:param("x", 2), ...)
    )
  end

  it("passes plain values, also inside tables", function()
    local suite = scenario.suite "suite"
    local balance = suite:params({ class = { base = 5, kind = "mage" } }, { ["class.base"] = true })
    local formula = scenario.call(function(class, word, level)
      return #(class.kind .. word .. level) + (class.base > 6 and 100 or 0)
    end, balance.class, "!", balance.class.base + 3)
    assert.equal(107, value_of(suite, formula, { ["class.base"] = 7 }))
    assert.equal(3, scenario.call(math.max, 1, 3))
  end)

  it(
    "sees its arguments and upvalues as they were, with identity, metatables and subtype",
    function()
      local suite, fire = scenario.suite "suite", {}
      local weak, level = { [fire] = 3 }, 10
      local hero = setmetatable({ power = suite:param("power", 100000.0) }, {
        __call = function(self)
          return self.power * self.power * self.power * self.power / 1e18
        end,
      })
      local formula = scenario.call(function(own, element)
        level = level + 1
        return own() * weak[element] + level
      end, hero, fire)
      weak[fire], level = 0, 0
      assert.equal(311, value_of(suite, formula))
      assert.same({ 4811, 0 }, { suite:run({ power = 200000 }).results[1].outcome.value, level })
    end
  )

  -- stylua: ignore
  for part, fn in pairs {
    ["raised for (2): no such level"] = function() error("no such level", 0) end,
    ["raised for (2): table"] = function() error {} end,
    ["gave nil for (2), not a number"] = function() end,
    ['gave "many" for (2), not a number'] = function() return "many" end,
    ["gives no number"] = function() return 0 / 0 end,
    ["past 2^53-1"] = function() return math.huge end,
    ["yield"] = function() coroutine.yield() end,
    ["cannot run its own suite"] = function(suite) return suite:run() end,
  } do
    it("makes the setting invalid if it " .. part, function()
      helpers.contains(coroutine.wrap(called)(fn), part)
    end)
  end

  it("passes on the error that Ctrl-C raises", function()
    helpers.refuses("interrupted!", called, function()
      error("interrupted!", 0)
    end)
  end)

  it("is unharmed by a function that adds to its suite", function()
    assert.equal(
      2,
      called(function(suite, x)
        for i = 1, 2000 do
          suite:param("more " .. i, 1)
        end
        collectgarbage()
        return x
      end)
    )
  end)
end)
