local games = require "spec.support.games"
local helpers = require "spec.support.helpers"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function value_of(script, files, globals)
  return games.load(games.of(script, files), globals):run().results[1].outcome.value
end

describe("a script's world", function()
  it("lets nothing in, and nothing out", function()
    rawset(_G, "OWN_HOST", 1)
    rawset(math, "own_round", math.floor)
    finally(function()
      rawset(_G, "OWN_HOST", nil)
      rawset(math, "own_round", nil)
    end)
    local script = [[
      assert(not (OWN_HOST or math.own_round or OWN_GAME or ("").own_trim or package.loaded.busted))
      OWN_GAME, string.own_trim, package.preload.own_stub = require "game", print, print
      suite:expect("it", OWN_GAME.n, 1)
    ]]
    for n = 1, 2 do
      assert.equal(n, value_of(script, { ["game.lua"] = "return { n = " .. n .. " }" }))
    end
    assert.same(
      {},
      { rawget(_G, "OWN_GAME"), ("").own_trim, package.loaded.game, package.preload.own_stub }
    )
  end)

  it("has a generator of its own, where Lua does, that gives what plain Lua gives", function()
    math.randomseed(5)
    local first, second = math.random(1e6), math.random(1e6)
    math.randomseed(5)
    assert.equal(first, value_of "math.randomseed(5) suite:expect('it', math.random(1e6), 0)")
    assert.equal(_VERSION >= "Lua 5.4" and first or second, math.random(1e6))
  end)

  it("takes stubs, cycles, globals, C modules and package.preload as plain Lua does", function()
    package.preload.own_engine = function()
      return { four = 4 }
    end
    finally(function()
      package.preload.own_engine, package.loaded.own_engine = nil, nil
    end)
    local files = {
      ["a.lua"] = "local a = { n = 2 } package.loaded.a = a a.b = require 'b' return a",
      ["b.lua"] = "return { n = require('a').n * 10 + require('love').n }",
    }
    local script = [[
      package.loaded.love = { n = 1 }
      assert(scenario.import == require and scenario.math == math and require("lfs").currentdir())
      suite:expect("it", scenario.import("a").b.n * 100 + require("own_engine").four * 10 + ENGINE.half(6), 0)
    ]]
    local engine = {
      half = function(n)
        return n / 2
      end,
    }
    assert.equal(2143, value_of(script, files, { ENGINE = engine }))
  end)

  it("hands the host's functions plain numbers, also inside tables", function()
    local script = [[
      local K = suite:params({ n = 3 }, { n = { min = 0, max = 9 } })
      local fight = require("gamecalc").fight({ 1, 0, 0 }, 10, { { 1, K.n } })
      suite:expect("it", is_zero(K) + fight.required_health, 101)
    ]]
    local function is_zero(numbers)
      return numbers.n == 0 and 100 or 0
    end
    assert.same({ n = 0 }, tune.fit(games.load(games.of(script), { is_zero = is_zero })).values)
  end)

  it("keeps the lines of errors, on ways that are not taken today too", function()
    local game = games.of(
      [[require "game" suite:params(K, { n = { min = 0, max = 9 } }) suite:expect("it", f(), 1)]],
      {
        ["game.lua"] = "K = { n = 3 }\nlocal function check(ok)\n  if not ok then error('too low', 2) end\nend\nfunction f()\n  check(K.n "
          .. ">\n 1)\n  return 1\nend",
      }
    )
    helpers.contains(games.load(game):run({ n = 0 }).results[1].failures[1], "game.lua:6: too low")
    game["game.lua"] = game["game.lua"]:gsub("n = 3", "n = 1")
    helpers.contains(helpers.error_of(games.load, game), "game.lua:6: too low")
  end)

  it("prints and writes once, and may run and tune its own suite", function()
    local script = games.of [[
      local hp = suite:param("hp", 5, { min = 1, max = 20 })
      suite:fight("it", { health = hp, attacks = { { 1, 9 } }, expect = { survived = true } })
      print(hp, suite:run().passed, require("gamecalc.tune").fit(suite).values.hp)
      local log = io.open("log", "a") log:write(hp, "\n") log:close()
    ]]
    helpers.with_files(script, function(folder)
      local command =
        [[cd '%s' && %s -e 'require("gamecalc.scenario").load "script.lua"' && cat log]]
      assert.equal("5\tfalse\t10\n5\n", (helpers.shell(command:format(folder, helpers.lua))))
    end)
  end)

  it("reads back what a run itself has written, and removes a file once", function()
    local script = games.of [[
      local K = suite:params({ n = 2 }, { n = { min = 0, max = 9 } })
      local file = io.open("note", "w") file:write(K.n) file:close()
      suite:expect("it", K.n + io.open("note"):read "*n", { min = 7 })
      os.remove "note" os.rename("first", "second")
    ]]
    script.first = ""
    helpers.with_files(script, function(folder)
      local code = 'local suite = require("gamecalc.scenario").load "script.lua" os.rename("second", "first") '
        .. 'print(pcall(require("gamecalc.tune").fit, suite))'
      local output =
        helpers.shell(("cd '%s' && %s -e '%s' && ls"):format(folder, helpers.lua, code))
      assert.matches("is 10 in plain Lua, but 7 in the model.*\nfirst\nscript.lua\n$", output)
    end)
  end)

  it("leaves the host's tables as its first run did", function()
    local list, engine = {}, {}
    function engine.register(unit)
      list[#list + 1] = unit
    end
    local script = [[
      engine.unit, engine.loads = { n = 2 }, (engine.loads or 0) + 1
      engine.register(suite:params(engine.unit, { n = { min = 0, max = 9 } }))
      suite:expect("it", scenario.call(function() return math.floor(math.tan(0 * engine.unit.n)) + engine.unit.n end) * engine.loads, 5)
    ]]
    assert.same({ n = 5 }, tune.fit(games.load(games.of(script), { engine = engine })).values)
    assert.same({ { { n = 2 } }, { n = 2 }, 1 }, { list, engine.unit, engine.loads })
  end)

  it("refuses a file past the limit on size, or on nesting", function()
    local script = "require 'game'"
    local large = games.of(script, { ["game.lua"] = (" "):rep(16 * 2 ^ 20 + 1) })
    helpers.contains(
      helpers.error_of(games.load, large),
      "game.lua:1 is larger than the limit of 16777216 bytes"
    )
    local deep =
      games.of(script, { ["game.lua"] = "local s = ''\nreturn s" .. (":lower()"):rep(300) })
    helpers.contains(helpers.error_of(games.load, deep), "once rewritten to follow tuned numbers")
  end)

  it("refuses bad options", function()
    helpers.refuses(
      'options.read: function expected, got "x"',
      scenario.load,
      "a.lua",
      { read = "x" }
    )
    helpers.refuses(
      'options: unknown key "env"; the keys are read, globals',
      scenario.load,
      "a.lua",
      { env = {} }
    )
  end)
end)

describe("a parameter in a script", function()
  it("is one for all the paths that share its literal, within the ranges of each", function()
    local suite = games.load(games.of [[
      local base = 10
      local K = suite:params({ a = base, b = base, c = 10 }, { a = { min = 0, max = 20 }, b = { min = 5, max = 30 }, c = true })
      suite:expect("it", K.a + K.b + K.c, { min = 0 })
    ]])
    assert.same({ { min = 5, max = 20 } }, tune.solve(suite, "b"))
    assert.equal(24, suite:run({ b = 7 }).results[1].outcome.value)
  end)

  it("reaches a scenario through a proxy", function()
    local suite = games.load(games.of [[
      local real = { base = 10 }
      local K = setmetatable({}, { __index = function(_, key) return key == "third" and math.floor(real.base / 3) or real[key] end })
      suite:params(K, { base = { min = 0, max = 99 } })
      suite:expect("it", K.third, 30)
    ]])
    assert.same({ { min = 90, max = 92 } }, tune.solve(suite, "base"))
  end)

  it("that is computed follows its sources until it is moved", function()
    local suite = games.load(games.of [[
      local life = 10
      local K = suite:params({ life = life, shield = life * 3 }, { ["*"] = { min = 0, max = 99 } })
      suite:expect("it", K.shield, 0)
    ]])
    assert.equal(60, suite:run({ life = 20 }).results[1].outcome.value)
    assert.equal(7, suite:run({ life = 20, shield = 7 }).results[1].outcome.value)
  end)

  it("may be a constant that no table exposes", function()
    local files =
      { ["game.lua"] = "local base = 20\nHEAVY = base * 1.75\nLIGHT = base / 2 + 3\nNAME = 'x'" }
    local script =
      "require 'game' suite:constant('./game.lua', '%s', { min = 1, max = 3 }) suite:expect('it', HEAVY, 50)"
    local fit = tune.fit(games.load(games.of(script:format "HEAVY", files)))
    assert.same(
      { { name = "HEAVY", before = 1.75, after = 2.5, reason = "it", file = "game.lua", line = 2 } },
      fit.changes
    )
    helpers.refuses(
      'constant "LIGHT": one literal expected, got 2 at game.lua:3, 3 at game.lua:3; give the one to tune a name of its own',
      games.load,
      games.of(script:format "LIGHT", files)
    )
    helpers.refuses(
      'constant "NAME": ./game.lua assigns no literal to that name',
      games.load,
      games.of(script:format "NAME", files)
    )
  end)
end)
