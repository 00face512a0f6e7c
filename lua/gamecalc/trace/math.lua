--- Lua's `math`, whose floor, ceil, min, max, abs, sqrt, exp and log also take formulas.
local native = require "gamecalc.native"
local pairs = require "gamecalc.pairs"

---@class gamecalc.Math
---@field floor fun(x: gamecalc.Amount): any
---@field ceil fun(x: gamecalc.Amount): any
---@field min fun(x: gamecalc.Amount, ...: gamecalc.Amount): any
---@field max fun(x: gamecalc.Amount, ...: gamecalc.Amount): any
---@field abs fun(x: gamecalc.Amount): any
---@field sqrt fun(x: gamecalc.Amount): any
---@field exp fun(x: gamecalc.Amount): any
---@field log fun(x: gamecalc.Amount, base?: gamecalc.Amount): any
---@field [string] any
local extended = {}

for name, value in pairs(math) do
  extended[name] = type(value) == "function" and native.extend_math(name, value) or value
end

return extended
