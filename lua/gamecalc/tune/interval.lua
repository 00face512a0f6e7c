--- The least and the most that an input can be over a box: the settings with each parameter between
--- `lows` and `highs`. A statement about a box is true of all its settings, false of all, or nil.
local check = require "gamecalc.check"
local expression = require "gamecalc.scenario.expression"

local interval = {}

local MAX = check.WHOLE_MAX

--- Returns the ends over the box's valid settings, and whether it is valid.
---@alias gamecalc.Span fun(lows: gamecalc.Values, highs: gamecalc.Values): number, number, boolean?

---@param a boolean?
---@param b boolean?
---@return boolean?
local function both(a, b)
  if a == false or b == false then
    return false
  end
  return a and b
end
interval.both = both

local function clamp(low, high, valid, least, most)
  if high < least or low > most then
    return least, least, false
  end
  return math.max(low, least),
    math.min(high, most),
    both(valid, low >= least and high <= most or nil)
end

local function constant(value, valid)
  return function()
    return value, value, valid
  end
end

local function combine(operator, left, right)
  local apply = expression.operators[operator]
  return function(lows, highs)
    local a, b, left_valid = left(lows, highs)
    local c, d, right_valid = right(lows, highs)
    local low, high
    if operator == "-" then
      low, high = a - d, b - c
    elseif a >= 0 and c >= 0 then
      low, high = apply(a, c), apply(b, d)
    else -- each operator is monotone in one operand while the other stands still
      local ac, ad, bc, bd = apply(a, c), apply(a, d), apply(b, c), apply(b, d)
      low, high = math.min(ac, ad, bc, bd), math.max(ac, ad, bc, bd)
    end
    if left_valid and right_valid and low >= -MAX and high <= MAX then
      return low, high, true
    end
    return clamp(low, high, both(left_valid, right_valid), -MAX, MAX)
  end
end

--- A step that a formula uses again is not worked out again: operands go left to right, so its
--- first use has just left the result in `steps`.
---@param node any
---@param steps table<gamecalc.Expression, table>
---@return gamecalc.Span
local function compile(node, steps)
  if type(node) == "number" then
    return constant(node, true)
  end
  local name, step = node.name, steps[node]
  if name then
    return function(lows, highs)
      return lows[name], highs[name], true
    end
  elseif step then
    return function()
      return step[1], step[2], step[3]
    end
  end
  local span = combine(node.operator, compile(node.left, steps), compile(node.right, steps))
  step = { 0, 0, true }
  steps[node] = step
  return function(lows, highs)
    local low, high, valid = span(lows, highs)
    step[1], step[2], step[3] = low, high, valid
    return low, high, valid
  end
end

--- For an input that is valid from `least` (0 by default) to `most` (2^53-1).
---@param input any
---@param least? number
---@param most? number
---@return gamecalc.Span
function interval.span(input, least, most)
  least, most = least or 0, most or MAX
  if not expression.is(input) then
    local number = tonumber(input) or -1
    local value, _, valid = clamp(number, number, true, least, most)
    return constant(value, valid)
  end
  local span = compile(input, {})
  if least == 0 and most == MAX and input.name then
    return span
  end
  return function(lows, highs)
    local low, high, valid = span(lows, highs)
    if low >= least and high <= most then
      return low, high, valid
    end
    return clamp(low, high, valid, least, most)
  end
end

return interval
