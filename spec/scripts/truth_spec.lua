-- Ordinary Lua, in which `$x` is a literal that is tuned from 0 to 6.
local games = require "spec.support.games"
local helpers = require "spec.support.helpers"
local tune = require "gamecalc.tune"

local TUNE_X = "suite:params(K, { x = { min = 0, max = 6 } }) "

local function game_of(code, expression, files)
  files = files or {}
  files["game.lua"] = "K = { x = $x } " .. code
  return games.of(
    "require 'game' " .. TUNE_X .. "suite:expect('it', " .. expression .. ", { min = 0 })",
    files
  )
end

local SIMULATION = "local function blows(n) local left, count = 999, 0 "
  .. "while left > 0 do left, count = left - n - 0.25, count + 1 end return count end "

describe("the model gives what plain Lua gives, for", function()
  -- stylua: ignore
  for _, row in ipairs {
    { "==", "function hit(raw) if K.x == 0 then return raw * 2 end return raw end", "hit(40)" },
    { "a lookup that may miss", "local BONUS = { 5, 9, [4] = 30 } function f() return BONUS[K.x] or 0 end", "f()" },
    { "a lookup that raises where it misses", "BONUS = { 5, 9, 11 }", "100 * BONUS[K.x]" },
    { "a lookup of tables", "GEAR = { [0] = { a = 1 }, { a = 4 }, { a = 9 } } function f() return (GEAR[K.x] or GEAR[0]).a end", "f()" },
    { "a lookup that inherits", "T = setmetatable({ 7 }, { __index = function(_, k) return k * 2 end })", "T[K.x]" },
    { "type", "function f(v) return type(v) == 'number' and v or -1 end", "f(K.x)" },
    { "tonumber", "function f(v) return tonumber(v) or 1 end", "f(K.x)" },
    { "a function in the table", "function K.speed() return 100 - K.x end", "K.speed()" },
    { "a number derived at load", "SHIELD = K.x * 3", "SHIELD" },
    { "a copy made at load", "local all = {} for k, v in pairs(K) do all[k] = v end function f() return all.x end", "f()" },
    { "a branch at a file's top level", "if K.x > 3 then MODE = { n = 5 } function f() return 1 end else MODE = { n = 7 } function f() "
      .. "return 2 end end", "MODE.n + f()" },
    { "a game's own math.round", "function math.round(v) return math.floor(v + 0.5) end", "math.round(K.x / 4)" },
    { "a game's own string method", "function string.twice(s) return s .. s end", "#('ab'):twice() + K.x" },
    { "a text key", "T = { tier0 = 3, tier2 = 8, tier5 = 1 } function f() return T['tier' .. K.x] or 0 end", "f()" },
    { "a formatted key", "T = { t02 = 3, t03 = 8 } function f() return T[('t%02d'):format(K.x)] or 0 end", "f()" },
    { "a label that nothing reads", "LABEL = 'hp ' .. K.x .. tostring(K.x) .. ('%d'):format(K.x) print(LABEL == nil)", "K.x" },
    { "a loop's end", "function f() local sum = 0 for i = 1, K.x do sum = sum + i end return sum end", "f()" },
    { "a simulation", SIMULATION .. "f = blows", "f(K.x)" },
    { "a simulation whose state changes later", "local power = 1 " .. SIMULATION:gsub("n %-",
      "n * power -") .. "A = blows(K.x) power = 3 B = blows(K.x)", "A * 10000 + B" },
    { "a simulation that writes", SIMULATION .. "function f(hero) hero.blows = blows(K.x) hero.log = { blows(K.x + 1) } end H = {} f(H)",
      "H.blows + H.log[1]" },
    { "a counter", "local calls = 0 function f() calls = calls + 1 if K.x > 3 then calls = calls + 10 end return calls end",
      "f() * 100 + f()" },
    { "a write on one way", "H = {} function f() if K.x > 3 then H.bonus = 5 end end f() function g() return H.bonus or 1 end", "g()" },
    { "a write that hides a parent's field", "local P = { n = 1 } function f() local o = setmetatable({}, { __index = P }) if K.x > 3 "
      .. "then o.n = 5 end return o end", "f().n" },
    { "a list that grows on one way", "function f() local t = { 1 } if K.x > 3 then table.insert(t, 4) end return t end function g(t) "
      .. "local s = #t for _, v in ipairs(t) do s = s + v end return s end", "g(f())" },
    { "objects that hold closures", "function new() local self = { n = K.x > 3 and 1 or 2 } function self.get() return self.n end return "
      .. "self end O = new() O.n = O.n + 10", "O.get()" },
    { "sorting", "function f() local t = { 3, K.x, 5 } table.sort(t) return t[2] end", "f()" },
    { "metamethods that compare", "local V = {} function V.__lt(a, b) return a.x < b.x end function V.__eq(a, b) return a.x == b.x end "
      .. "local function v(x) return setmetatable({ x = x }, V) end function f() return v(K.x) < v(4) and 1 or v(K.x) == v(5) and 2 or 3 "
      .. "end", "f()" },
    { "an iterator of the game's", "local function upto(n) local i = 0 return function() i = i + 1 if i <= n then return i end end end "
      .. "function f() local s = 0 for i in upto(K.x) do s = s + i end return s end", "f()" },
    { "a count of results", "local function g() if K.x > 3 then return end return 1 end function f() return select('#', g()) end", "f()" },
    { "a caught message", "function f() return select(2, pcall(assert, K.x > 9, K.x)) + 0 end", "f()" },
    { "a label that may raise", "LABEL = ('%d'):format(K.x / 2)", "1" },
    { "a place out of bounds", "function f() local t = { 1, 2, 3 } table.insert(t, K.x, 9) return t[1] end", "f()" },
    { "a module with too many ways", "U = {} local last = 10 for i = 1, last do U[i] = K.x * i > 8 and 8 or K.x * i end function f() "
      .. "return U[3] + U[last] end", "f()" },
    { "a subtype that differs by way", "function f() return K.x > 3 and 1 or 1.0 end", "#tostring(f())" },
    { "a key at the range's end", "T = { [0] = 5, [6] = 7 } function f() return T[K.x] or 1 end", "f()" },
    { "two ways that raise in one call", "local function no(n) assert(K.x ~= n) end function f() if K.x > 0 then no(4) no(5) end return 1 "
      .. "end", "f()" },
    { "a __newindex under a write on one way", "local log = {} function f() local o = setmetatable({}, { __newindex = log }) if K.x > 3 "
      .. "then rawset(o, 'n', 1) end return o end O = f() function g() O.n = 5 return log.n or 0 end", "g()" },
    { "an assert on one way", "assert(K.x ~= 5, 'no')", "7" },
    { "pcall", "function f() local ok, v = pcall(function() assert(K.x < 4) return K.x end) return ok and v or 50 end", "f()" },
    { "several returns", "function f() if K.x > 2 then return 1, 2 end return 30, 40 end function g() local a, b = f() return a + b end",
      "g()" },
    { "a way that would divide by zero", "function f() if K.x == 0 then return 9 end return 12 % K.x end", "f()" },
    { "infinity", "", "math.min(6 / K.x, 100)" },
    { "a coroutine", "function f() local s = 0 for v in coroutine.wrap(function() coroutine.yield(K.x > 3 and 5 or 1) end) do s = s + v "
      .. "end return s end", "f()" },
    { "a seeded roll", "math.randomseed(7) function f() if K.x > 3 then math.random() end return math.random(1000) end A = f()",
      "A + f()" },
    { "the rest of math", "", "math.floor(9 * math.sin(K.x) + math.fmod(K.x, 4) + math.modf(K.x / 4)) + 9" },
    { "a cache in a scenario.call", "local seen = {} function f(n) seen[n] = seen[n] or n * n return seen[n] end",
      "scenario.call(f, K.x) + scenario.call(f, 2)" },
    { "a call's table keys and floats", "FIRE = {} WEAK = { [FIRE] = 3 } function f(n, e) n = n * 1e5 return n * n * n * n / 1e18 * "
      .. "WEAK[e] end", "scenario.call(f, K.x, FIRE)" },
    { "a module under two names", "M = require 'data/more' N = require 'data.more'", "M.n + N.n",
      { ["data/more.lua"] = "return { n = K.x * 2 }" } },
    { "an operand that shows only at other values", SIMULATION .. "Y = K.x * 2 function f() return blows(K.x) + (blows(K.x) == 308 and Y "
      .. "or 0) + math.floor(math.sin(K.x)) end", "f()" },
  } do
    it(row[1], function()
      local game = game_of(row[2], row[3], row[4])
      local suite = games.load(games.spell(game, { x = 2 }), { print = function() end })
      game["game.lua"] = "print = type " .. game["game.lua"]
      finally(function() string.twice = nil end) -- luacheck: ignore
      for x = 0, 6 do
        games.agrees(suite:run { x = x }, games.spell(game, { x = x }))
      end
    end)
  end
end)

describe("a load refuses", function()
  local LOOK = "this looks at a tuned number, and no call around it can be made again"
  local ROLL = 'script.lua:1: expect "it": formula depends on an unseeded math.random'
  -- stylua: ignore
  for _, row in ipairs {
    { "a look at the script's top level", "", "K.x > 3 and 1 or 2", "script.lua:1: " .. LOOK },
    { "a memory", "local seen = {}\nfunction f(n) seen[n] = true return seen[4] and 1 or 0 end", "f(K.x)",
      "the function at ./game.lua:2 keeps a memory" },
    { "a default that comes too late", "C = {} C.__index = C function f(o) if K.x < 5 then o.n = 5 end end f(setmetatable({}, C))\nC.n = "
      .. "1", "K.x", 'game.lua:2: this sets a default for "n"' },
    { "a roll", "", "K.x + math.random(3)", ROLL },
    { "a 5% chance", "function f() return math.random() < 0.05 and 2 or 1 end", "f()", ROLL },
    { "a 5% chance at the script's top level", "", "math.random(20) == 7 and 2 or 1", ROLL },
    { "a chance at other values alone", "function f() return K.x > 4 and math.random(9) or 1 end", "f()", ROLL },
    { "a seed from the clock", "math.randomseed(os.time())", "math.random(9)", ROLL },
  } do
    it(row[1], function()
      helpers.contains(helpers.error_of(games.load, games.spell(game_of(row[2], row[3]), { x = 2 })), row[4])
    end)
  end
end)

describe("a roll that reaches no scenario", function()
  for _, code in ipairs {
    "speed = math.random(60, 70) assert(speed > 0)",
    "STARS = {} for i = 1, math.random(500) do STARS[math.random(i)] = { math.random() } end",
    "local used = {} for _ = 1, 5 do repeat N = math.random(9) until not used[N] used[N] = true end",
  } do
    it("blocks nothing: " .. code, function()
      local suite = games.load(games.spell(game_of(code, "K.x - 5"), { x = 2 }))
      assert.same({ x = 5 }, tune.fit(suite).values)
    end)
  end
end)

describe("the plain run", function()
  it("stops a fit whose numbers the model has lost", function()
    local kept
    local globals = {
      keep = function(n)
        kept = n
      end,
      kept = function()
        return kept
      end,
    }
    local game = games.spell(game_of("keep(K.x)", "K.x - 5 + kept() - 2"), { x = 2 })
    local problem = helpers.error_of(tune.fit, games.load(game, globals))
    helpers.contains(
      problem,
      'script.lua:1: expect "it": formula is 3 in plain Lua, but 0 in the model, with x = 5'
    )
  end)

  it("stops a false verdict of impossible", function()
    local kept
    local globals = {
      swap = function(n)
        kept = n or kept
        return not n and kept or nil
      end,
    }
    local game = games.spell(game_of("swap(K.x)", "0 * K.x + swap() - 5"), { x = 2 })
    helpers.contains(
      helpers.error_of(tune.fit, games.load(game, globals)),
      "in plain Lua, but -3 in the model"
    )
  end)
end)

describe("a list of attacks", function()
  for _, code in ipairs {
    "local a = { { 1, 3 } } if K.x < 4 then a[#a + 1] = { time = 2, damage = 8, name = 'bite' } end return a",
    "local a = {} for i = 1, K.x do a[i] = { i, i } end return a",
  } do
    it("may grow with a tuned number: " .. code, function()
      local script = "K = { x = $x } "
        .. TUNE_X
        .. "local function attacks() "
        .. code
        .. " end "
        .. "suite:fight('it', { health = 30, attacks = attacks(), expect = { health_left = { min = 25 } } })"
      local suite = games.load(games.spell(games.of(script), { x = 3 }))
      for x = 0, 6 do
        games.agrees(suite:run { x = x }, games.spell(games.of(script), { x = x }))
      end
      assert.equal("fitted", tune.fit(suite).status)
    end)
  end
end)

describe("a fit", function()
  it("stops if the script has another scenario at its values", function()
    local game = games.spell(game_of("keep(K.x)", "K.x - 5"), { x = 2 })
    game["script.lua"] =
      game["script.lua"]:gsub("\nreturn", " if keep() > 4 then suite:expect('more', 1, 1) end%0")
    local kept
    local function keep(n)
      kept = n or kept
      return not n and kept or nil
    end
    helpers.contains(
      helpers.error_of(tune.fit, games.load(game, { keep = keep })),
      'expect "more" is "there" in plain Lua'
    )
  end)

  it("avoids values at which the game raises or never ends", function()
    local code =
      "assert(K.x ~= 1) function f() local n = 0 while n < 9 do n = n + math.floor(K.x / 2 + math.sin(0 * K.x)) end return K.x end"
    local game = games.spell(game_of(code, "2 - f()"), { x = 6 })
    assert.same({ { min = 2, max = 2 } }, tune.solve(games.load(game), "x"))
  end)

  it("proves a conflict through branches", function()
    local game = games.of [[
      local K = suite:params({ armour = 50 }, { armour = { min = 0, max = 1e6 } })
      local function hit(raw) if K.armour == 0 then return 2 * raw end return math.max(raw - K.armour / 1e5, 1) end
      suite:expect("soft", hit(90), { max = 20 })
    ]]
    assert.same({ "soft" }, tune.fit(games.load(game)).conflict)
  end)
end)

describe("a relation over a fight that is invalid at the files' values", function()
  it("loads, fails and is mended", function()
    local suite = games.load(games.of [[
      local fight = suite:fight("f", { health = suite:param("h", 0, { min = 0, max = 50 }), attacks = { { 1, 5 } } })
      suite:expect("r", fight.health_left, { min = 2 })
    ]])
    assert.same({ false, 7 }, { suite:run().passed, tune.fit(suite).values.h })
  end)
end)
