-- Seeded random games. `$a` is whole, `$b` is a decimal and `$c` may be negative.
local games = require "spec.support.games"

local programs = {}

programs.SETTINGS = { a = { 0, 1, 2, 3, 4 }, b = { "0.5", "1.0", "1.5" }, c = { -2, -1, 0, 1 } }

local MODERN = math.type ~= nil

-- In these, N is a number, T a test, V a variable, S a statement and F an earlier function.
-- stylua: ignore
local LEAVES = { "K.a", "K.b", "K.c", "x", "y", "x", "y", "state.n", "count", "0", "1", "3", "2.5", "7" }
-- stylua: ignore
local NUMBERS = {
  "(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % 3)", "(N % 0.75)", "(-N)", "(N ^ 2)", "(T and N or N)",
  "math.floor(N)", "math.ceil(N)", "math.abs(N)", "math.min(N, N)", "math.max(N, N, 1)", "math.sqrt(math.abs(N))",
  "math.exp(N / 9)", "math.log(math.abs(N) + 1)", "math.sin(N)", "math.cos(N)", "math.tan(N)", "math.atan(N)",
  "math.asin(math.sin(N))", "math.acos(math.cos(N))", "math.deg(N)", "math.rad(N)", "math.fmod(N, 2)",
  "(math.modf(N))", "select(2, math.modf(N))", "(LIST[N] or N)", "(ROWS[N] or ROWS[1]).n", "(WORDS['k' .. math.floor(N)] or 4)",
  "#tostring(N)", "(tonumber(N) or 5)", "(F(N, N))", "select(2, F(N, N))", "select(T and 1 or 2, N, N)",
  "(state[T and 'n' or 'm'] or 6)", "#state.list", "math.min(N, math.huge)", "scenario.call(math.max, N, 1)",
  MODERN and "(N // 2)" or "math.pow(N, 2)", MODERN and "(7 // math.floor(N))" or "math.log10(math.abs(N) + 1)",
  MODERN and "(math.tointeger(N) or 9)" or "math.cosh(N)", MODERN and "(math.floor(N) & 5)" or "math.ldexp(N, 1)",
  MODERN and "math.log(math.abs(N) + 1, 3)" or "(math.frexp(N))",
}
-- stylua: ignore
local TESTS = {
  "N < N", "N <= N", "N > 1", "N >= N", "N == N", "N ~= 0", "N == 1", "not (T)", "(T and T)", "(T or T)",
  "LIST[N]", "type(LIST[N]) == 'number'", "state.m", "pcall(F, N, N)",
  MODERN and "math.type(N) == 'float'" or "N < 2", MODERN and "math.ult(math.floor(N), 2)" or "0 < N",
}
-- stylua: ignore
local STATEMENTS = {
  "V = N", "V = N", "x, y = N, N", "if T then S end", "if T then S else S end", "if T then return N, N end",
  "for i = 1, math.min(N, 4) do V = V + i end", "for _ = 1, 3 do if T then break end S end",
  "do local left = math.min(N, 6) while left > 0 do left = left - 1.5 V = V + 1 end end", "state.m = T and N or nil",
  "if T then state.list[#state.list + 1] = N end", "for _, item in ipairs(state.list) do V = V + item end",
  "assert(T or K.a > 0)", "do local ok, v = pcall(F, N, N) V = ok and v or 8 end",
  "do local made = { n = N } if T then made.n = N end V = made.n end",
}
local VARIABLES = { "x", "y", "x", "y", "state.n", "count" }

local function expand(random, form, depth, functions)
  return (
    form:gsub("%f[%w][NTVSF]%f[%W]", function(kind)
      if kind == "V" then
        return random:pick(VARIABLES)
      elseif kind == "F" then
        return functions > 0 and "f" .. random:int(1, functions) or "pair"
      elseif depth <= 0 or kind == "N" and random:int(1, 3) == 1 then
        return ({ N = random:pick(LEAVES), T = random:pick(LEAVES) .. " > 1", S = "x = y" })[kind]
      end
      local inner = random:pick(({ N = NUMBERS, T = TESTS, S = STATEMENTS })[kind])
      return expand(random, inner, depth - 1, functions)
    end)
  )
end

local START = [[
local scenario = require "gamecalc.scenario"
K = { a = $a, b = $b, c = $c }
local LIST, ROWS, WORDS = { 4, 1.5, 9, [0.5] = 2 }, { { n = 3 }, { n = K.a }, [0] = { n = 8 } }, { k0 = 1, k2 = 6 }
local state, count = { n = 2, list = {} }, 0
local function pair(x, y) return y, x end
]]

function programs.draw(random)
  local lines, count = { START }, random:int(1, 3)
  for i = 1, count do
    local body = ("S\n  "):rep(random:int(1, 3)) .. "return N, N"
    lines[#lines + 1] = ("function f%d(x, y)\n  %s\nend"):format(i, expand(random, body, 2, i - 1))
  end
  local low = random:int(-2, 4)
  return games.of(
    ([[
    require "game"
    suite:params(K, { a = { min = 0, max = 4 }, b = { min = 0.5, max = 1.5, step = 0.5 }, c = { min = -2, max = 1 } })
    local first, second = f%d(K.a, K.c), f%d(K.b, K.a)
    suite:expect("first", first + 0 * (K.a + K.b + K.c), { min = %d })
    suite:expect("second", second, { max = %d })]]):format(
      count,
      random:int(1, count),
      low,
      low + 3
    ),
    {
      ["game.lua"] = table.concat(lines, "\n"),
    }
  )
end

return programs
