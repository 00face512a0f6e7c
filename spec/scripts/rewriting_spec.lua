-- Rewritten code does what it did. In a script, the load itself holds the two to each other.
local Chunk = require "gamecalc.trace.chunk"
local Random = require "spec.support.random"
local games = require "spec.support.games"
local helpers = require "spec.support.helpers"

local function value_of(source)
  local game = games.of("suite:expect('it', dofile 'game.lua', 0)", { ["game.lua"] = source })
  return games.load(game):run().results[1].outcome.value
end

-- stylua: ignore
local SOURCES = {
  "local a, b = 1, 2 local function swap() a, b = b, a end swap() return a * 10 + b",
  "local t, i = {}, 1 i, t[i] = i + 1, 20 return t[1] + i",
  "local fs = {} for i = 1, 3 do local n = i fs[i] = function() n = n + 1 return n end end return fs[1]() + fs[1]() + fs[3]()",
  "local function f(n) return n > 0 and f(n - 1) + 1 or 0 end local g = f function f() return 9 end return g(2)",
  "local t = { a = { b = {} } } function t.a.b:m(x, ...) return self == t.a.b and select('#', ...) + x end return t.a.b:m(1, nil, nil)",
  "local function id(x) return x end return #id'ab' + #id[==[]]]==] + #id{ 1; 2, }",
  "local n = 0 repeat local m = n n = n + 1 local f = function() m = m + 1 end f() until m > 3 return n",
  "local n = 0 for i = 10, 1, -4 do n = n + i end for i = 0.5, 2 do n = n + i end return n",
  "local function two() return 3, 2 end local n = 0 for i = 1, two() do n = n + i end return n",
  "return 2^-3^2*-512 + 0xA + 1e+1 + .5 + 3. + #'\\'\\\n' --[[ ]] --",
  "local x = 1 == 1\n;(function() x = 5 end)() return x",
  "local log = {} local t = setmetatable({}, { __newindex = function(t, k, v) log[#log + 1] = k rawset(t, k, v * 2) end }) t.a = 1 t.a = "
    .. "t.a + 1 return t.a * 10 + #log",
  "local t = { 1, 2, false, 4 } table.remove(t, 1) table.insert(t, 2, 7) return t[3] == false and t[2] + #t",
  "local s = 0 for k, v in next, { 5, 6 } do s = s + k * v end return s",
  "return select(2, xpcall(function() error { n = 4 } end, function(e) return e.n end))",
  "local n = 0 for i = 1, 3 do if i == 2 then goto continue end n = n + i ::continue:: end return n",
  "local goto, global = 1, 2 goto = goto + global return goto",
  "local a <const>, b = 5, 2 return a // b + (a & 6 | 1 ~ 2) + (1 << 3 >> 1) + ~0",
  "local _ENV = { n = 1 } n = n + 1 function f() return n end return f()",
  "local e = { n = 1 } local function f() n = n + 1 return n end return setfenv(f, e)() + getfenv(f).n",
  "module('own', package.seeall) function f() return math.abs(-3) end return own.f()",
  "global n, f; n = 1 global function g() return n end global <const> * return g()",
}

describe("rewritten code", function()
  for _, source in ipairs(SOURCES) do
    local plain = require "gamecalc.load"(source, "=plain", setmetatable({}, { __index = _G }))
    local is_for_this_lua = plain
      and (not source:find "fenv" and not source:find "^module" or setfenv)
    if is_for_this_lua and not (source:find "_ENV" and setfenv) then
      it("runs " .. source, function()
        assert.equal(source:find "^module" and 3 or plain(), value_of(source))
      end)
    end
  end

  it("compiles whenever a mutant of its source does, with the same lines", function()
    local words, compiled = {}, 0
    for word in table.concat(SOURCES, " "):gmatch "%S+" do
      words[#words + 1] = word
    end
    for seed = 1, 50 * (tonumber(os.getenv "ROUNDS") or 400) do
      local random = Random(seed)
      local source = random:pick(SOURCES):gsub("(%S+) ", function(word)
        local luck = random:int(1, 30)
        return (luck == 1 and random:pick(words) or luck == 2 and "" or word)
          .. random:pick { " ", " ", " ", "\n", " --x\n", "" }
      end)
      if helpers.load(source) then
        local chunk, keys = Chunk.new(source), {}
        for literal in ipairs(chunk.values) do
          keys[literal] = literal
        end
        local text = chunk:rewritten(keys)
        assert(helpers.load(text), source)
        assert.near(select(2, source:gsub("\n", "")) + 1.5, select(2, text:gsub("\n", "")), 0.5)
        compiled = compiled + 1
      end
    end
    assert.is_true(compiled > 1000)
  end)

  it("runs Penlight and dkjson", function()
    local script = [[
      local json, pretty, List, stringx = require "dkjson", require "pl.pretty", require "pl.List", require "pl.stringx"
      local K = suite:params(json.decode(io.open("data.json"):read "*a"), { ["list.2"] = { min = 0, max = 9 } })
      local sum = List(K.list):map(function(n) return n * 2 end):reduce "+"
      suite:expect("it", sum + #stringx.split(pretty.write(pretty.read "{ a = 1, b = { 2 } }"), "\n"), 30)
    ]]
    local files = games.of(script, { ["data.json"] = '{ "list": [1, 2, 3] }' })
    local suite = require("gamecalc.scenario").load("script.lua", {
      read = function(path)
        return files[path] or path:find "^/" and io.open(path) and helpers.read(path) or nil
      end,
    })
    assert.same(
      { ["data.json"] = '{ "list": [1, 8, 3] }' },
      require("gamecalc.tune").fit(suite).files
    )
  end)
end)
