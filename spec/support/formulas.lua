-- Seeded formulas over every operator. TRACED builds them from parameters. PLAIN works them out in
-- plain Lua, and raises where the manual says that a setting is invalid.
local scenario = require "gamecalc.scenario"

local formulas = {}

-- Lua 5.1 and 5.2 have no //.
local modern = (loadstring or load) "local a, b = ... return a // b"

-- stylua: ignore
local function operators(m)
  return {
    add = function(a, b) return a + b end,
    sub = function(a, b) return a - b end,
    mul = function(a, b) return a * 1.0 * b end,
    div = function(a, b) return a / b end,
    idiv = modern or function(a, b) return m.floor(a / b) end,
    mod = function(a, b) return a % b end,
    pow = function(a, b) return a ^ b end,
    square = function(a) return a ^ 2 end,
    unm = function(a) return -a end,
    log = function(a) return m.log(a) end,
    log10 = function(a) return modern and m.log(a, 10) or m.log(a) end,
    log_base = function(a, b) return modern and m.log(a, b) or m.log(a) + b end,
    ceil = function(a) return m.ceil(a) + 0 end, -- LuaJIT gives 0 or -0, as it compiles or not
    floor = m.floor, min = m.min, max = m.max, abs = m.abs, sqrt = m.sqrt, exp = m.exp,
  }
end

formulas.TRACED, formulas.PLAIN = operators(scenario.math), operators(math)
formulas.TRACED.percent, formulas.TRACED.call = scenario.percent, scenario.call

function formulas.PLAIN.percent(x, percent)
  return math.floor((x * percent + 50) / 100)
end

function formulas.PLAIN.call(fn, ...)
  return fn(...)
end

local NAMES = {}
for name, operator in pairs(formulas.PLAIN) do
  NAMES[#NAMES + 1] = name ~= "call" and name ~= "percent" and name or nil
  formulas.PLAIN[name] = function(a, b)
    local value = operator(a, b)
    assert(math.abs(value) < 2 ^ 53 or not math.type or math.type(value) == "float", "invalid")
    return value
  end
end
table.sort(NAMES)

local CONSTANTS = { 0, 1, 2, 3, 7, -1, -4, 0.5, 0.1, 1.15, -2.5, 100, 1e6 }

local function draw(random, o, p, depth)
  if depth == 0 then
    return random:pick(p)
  end
  local name = random:pick(NAMES)
  local first = draw(random, o, p, depth - 1)
  local unary = not (" add sub mul div idiv mod pow log_base min max "):find(
    " " .. name .. " ",
    1,
    true
  )
  if unary then
    return o[name](first)
  end
  local second = random:int(1, 2) == 1 and random:pick(CONSTANTS)
    or draw(random, o, p, random:int(0, depth - 1))
  if random:int(1, 3) == 1 and name ~= "log_base" then
    return o[name](second, first)
  end
  return o[name](first, second)
end

-- A formula in which every step has a parameter beneath it.
formulas.part = draw

-- The same as an input, which has to be finite.
function formulas.draw(random, o, p, depth)
  local value = draw(random, o, p, depth)
  assert(type(value) ~= "number" or math.abs(value) < 2 ^ 53, "invalid")
  return value
end

return formulas
