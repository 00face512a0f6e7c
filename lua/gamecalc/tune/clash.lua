--- Two scenarios clash if one is never harder than the other, yet has to end worse. That holds at
--- every setting at once, where a search would have to rule the settings out box by box.
local check = require "gamecalc.check"
local expression = require "gamecalc.scenario.expression"
local interval = require "gamecalc.tune.interval"
local pairs = require "gamecalc.pairs"

local UP, DOWN = 1, -1

--- Which way each input makes a scenario easier. Every other input has to be the same in both.
local EASIER = {
  attacks = { each = { [2] = DOWN, damage = DOWN } },
  bandage = { DOWN, UP, UP, cast_time = DOWN, heal_per_second = UP, bonus = UP },
  health = UP,
  target = DOWN,
  target_percent = DOWN,
}

local IGNORED = { expect = true, name = true, timeline = true }

--- The right operand that leaves the left one as it is.
local NEUTRAL = { ["+"] = 0, ["-"] = 0, ["*"] = 1, percent = 100 }

--- How far into two formulas to compare them.
local DEPTH = 5

--- Whether `a` can be shown to be at least `b` all over the box.
local function at_least(a, b, box, depth)
  if type(a) == "number" and type(b) == "number" then
    return a >= b
  end
  local a_low, _, a_valid = interval.span(a, -check.WHOLE_MAX)(box.lows, box.highs)
  local _, b_high, b_valid = interval.span(b, -check.WHOLE_MAX)(box.lows, box.highs)
  if rawequal(a, b) or a_valid and b_valid and a_low >= b_high then
    return true
  end
  local function operands(operator, a_left, a_right, b_left, b_right)
    local function holds(x, y)
      return at_least(x, y, box, depth - 1)
    end
    if operator == "-" then
      return holds(a_left, b_left) and holds(b_right, a_right)
    end
    return holds(a_left, b_left)
      and holds(a_right, b_right)
      and (operator == "+" or holds(b_left, 0) and holds(b_right, 0))
  end
  local a_operator = depth > 0 and type(a) == "table" and a.operator
  local b_operator = depth > 0 and type(b) == "table" and b.operator
  return a_operator
      and a_operator == b_operator
      and operands(a_operator, a.left, a.right, b.left, b.right)
    or a_operator and operands(a_operator, a.left, a.right, b, NEUTRAL[a_operator])
    or b_operator and operands(b_operator, a, NEUTRAL[b_operator], b.left, b.right)
end

local function is_amount(value)
  return type(value) == "number" or expression.is(value)
end

local function never_harder(a, b, easier, box)
  if is_amount(a) and is_amount(b) then
    return (easier == DOWN or at_least(a, b, box, DEPTH))
      and (easier == UP or at_least(b, a, box, DEPTH))
  elseif type(a) ~= "table" or type(b) ~= "table" or is_amount(a) or is_amount(b) then
    return rawequal(a, b)
  end
  for key, value in pairs(a) do
    local way = type(easier) ~= "table" and easier or easier and (easier[key] or easier.each)
    if not IGNORED[key] and not never_harder(value, b[key], way, box) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil and not IGNORED[key] then
      return false
    end
  end
  return true
end

--- What a scenario's expectations allow, by field, turned so that more is always better.
local function windows_of(case)
  local windows, alive = {}, { min = 0, max = 1 }
  for _, wanted in ipairs(case.expectations) do
    local field = wanted.field
    windows[field] = field == "required_health" and { min = -wanted.max, max = -wanted.min }
      or wanted
    if field == "died_at" then
      alive.max = 0
    elseif field == "survived" or field == "health_left" or field == "lowest_health" then
      alive.min, alive.max = wanted.min > 0 and 1 or alive.min, wanted.max <= 0 and 0 or alive.max
    end
  end
  windows.survived = alive
  return windows
end

local function ends_worse(windows, others)
  for field, window in pairs(windows) do
    if others[field] and window.max < others[field].min then
      return true
    end
  end
  return false
end

--- The first two constraints that clash, or one that clashes with itself.
---@param constraints gamecalc.Constraint[]
---@param box gamecalc.Space
---@param tick fun()
---@return table<gamecalc.Constraint, true>?
return function(constraints, box, tick)
  local windows = {}
  for i, constraint in ipairs(constraints) do
    windows[i] = windows_of(constraint.case)
  end
  for i, easy in ipairs(constraints) do
    tick()
    for j, hard in ipairs(constraints) do
      local a, b = easy.case.inputs, hard.case.inputs
      if
        ends_worse(windows[i], windows[j])
        and never_harder(a.attacks, b.attacks, EASIER.attacks, box) -- the quickest to tell apart
        and never_harder(a, b, EASIER, box)
      then
        return { [easy] = true, [hard] = true }
      end
    end
  end
end
