--- Parameters and the formulas made of them, and their values at a setting.
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local pairs = require "gamecalc.pairs"

local expression = {}

local MAX, floor = check.WHOLE_MAX, math.floor

--- A parameter, or a formula over parameters. It stands wherever a whole number does.
---@class gamecalc.Expression
---@field operator? string
---@field left? gamecalc.Whole
---@field right? gamecalc.Whole
---@operator add(gamecalc.Whole): gamecalc.Expression
---@operator sub(gamecalc.Whole): gamecalc.Expression
---@operator mul(gamecalc.Whole): gamecalc.Expression
---@operator unm: gamecalc.Expression

---@type table<string, any>
local Expression = { __name = "gamecalc.parameter" }

---@class gamecalc.Parameter: gamecalc.Expression
---@field name string
---@field value integer today's
---@field min? integer
---@field max? integer
---@field path? any[] its keys in the game's table

---@alias gamecalc.Whole integer|gamecalc.Expression
---@alias gamecalc.Values table<string, integer> by parameter name

--- Each is exact within 2^53 either way, and never wraps.
---@type table<string, fun(a: number, b: number): number>
local operators = {
  ["+"] = function(a, b)
    return a + b
  end,
  ["-"] = function(a, b)
    return a - b
  end,
  ["*"] = function(a, b)
    return a * 1.0 * b
  end,
  -- Taken apart into hundreds, since a * b may pass 2^53 where the result does not.
  percent = function(a, b)
    local a_rest, b_rest = math.fmod(a, 100), math.fmod(b, 100)
    return (a - a_rest) / 100 * b
      + a_rest * ((b - b_rest) / 100)
      + floor((a_rest * b_rest + 50) / 100)
  end,
}

expression.operators = operators

--- By name and not by identity, since busted loads this module again for each spec file.
---@param value any
---@return boolean
function expression.is(value)
  local meta = type(value) == "table" and getmetatable(value)
  return type(meta) == "table" and meta.__name == Expression.__name
end

---@param fields { name: string, value: integer }
---@return gamecalc.Parameter
function expression.parameter(fields)
  return setmetatable(fields, Expression) --[[@as gamecalc.Parameter]]
end

local function operand(value, operator)
  if expression.is(value) then
    return value
  elseif operator == "*" and type(value) == "number" and value % 1 > 0 then
    check.raise(
      "a parameter cannot be multiplied by %s; write scenario.percent(x, %s)",
      format.number(value),
      format.number(math.floor(value * 100 + 0.5))
    )
  end
  return check.whole(value, ("operand of '%s'"):format(operator), -MAX)
end

--- A formula, or for two numbers a number.
---@param operator "+"|"-"|"*"|"percent"
---@param left gamecalc.Whole
---@param right gamecalc.Whole
---@return gamecalc.Whole
function expression.combine(operator, left, right)
  left, right = operand(left, operator), operand(right, operator)
  if type(left) == "number" and type(right) == "number" then
    return check.whole(operators[operator](left, right), ("result of '%s'"):format(operator), -MAX)
  end
  return setmetatable({ operator = operator, left = left, right = right }, Expression)
end

for event, operator in pairs { __add = "+", __sub = "-", __mul = "*" } do
  Expression[event] = function(left, right)
    return expression.combine(operator, left, right)
  end
end

function Expression:__unm()
  return 0 - self
end

for advice, events in pairs {
  ["divided; write scenario.percent(x, 50) for x / 2"] = { "__div", "__idiv", "__mod" },
  ["raised to a power; write x * x for x ^ 2"] = { "__pow" },
  ["compared, as tuning moves it; state a limit in its range or in expect"] = {
    "__eq",
    "__lt",
    "__le",
  },
  ["joined to text, as tuning moves it; write tostring(x) for its name"] = { "__concat" },
} do
  for _, event in ipairs(events) do
    Expression[event] = function()
      check.raise("a parameter cannot be %s", advice)
    end
  end
end

---@param node any
function Expression.__tostring(node)
  if not node.operator then
    return format.clean(node.name)
  end
  local left, right = format.cell(node.left), format.cell(node.right)
  return node.operator == "percent" and ("percent(%s, %s)"):format(left, right)
    or ("(%s %s %s)"):format(left, node.operator, right)
end

--- Adds the parameters that `node` uses to the set `found`.
---@param node any
---@param found table<gamecalc.Expression, true>
function expression.collect(node, found)
  if type(node) == "table" and not found[node] then
    found[node] = true
    expression.collect(node.left, found)
    expression.collect(node.right, found)
  end
end

--- A step past 2^53-1 has lost digits, so it stands as the result, which the binding refuses.
---@param node any
---@param values gamecalc.Values
---@param known table<gamecalc.Expression, number> a formula may use one step many times
---@return number
local function value_at(node, values, known)
  if type(node) == "number" then
    return node
  elseif not node.operator then
    return values[node.name]
  elseif not known[node] then
    local left, right = value_at(node.left, values, known), value_at(node.right, values, known)
    known[node] = math.abs(left) > MAX and left
      or math.abs(right) > MAX and right
      or operators[node.operator](left, right)
  end
  return known[node]
end

---@param node gamecalc.Expression
---@param values gamecalc.Values
---@return number
function expression.value(node, values)
  return value_at(node, values, {})
end

return expression
