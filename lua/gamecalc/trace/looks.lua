--- A *look* is a question about a tuned number that the ranges may answer either way. The run takes
--- today's answer, and leaves the decision on its trail for a call around it to go back to.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local symbols = require "gamecalc.trace.symbols"

local looks = {}

--- A run with more open decisions has too many ways.
local TRAIL_MAX = 200

local UNMERGED = "this looks at a tuned number, and no call around it can be made again for other "
  .. "values; put the look in a function that returns its numbers, and wrap that in scenario.call"

--- Stops a run in which an unseeded roll was looked at in a way that cannot be followed.
looks.REROLL = {}

--- Whether `key` is `number`. With no key it is a look with too many answers to follow.
---@class gamecalc.Decision
---@field key? gamecalc.Formula
---@field node? integer the key's
---@field number? number
---@field answer? boolean
---@field rolled? boolean the key uses an unseeded roll
---@field fact? gamecalc.Fact
---@field where? gamecalc.Line for the first on the trail
---@field why? string a call around it could not be opaque

--- The sides of a constant on which a formula lies, if a decision's answer is yes.
---@alias gamecalc.Fact { subject: any, node: integer, constant: number, sides: gamecalc.Sides }
---@alias gamecalc.Sides { below: boolean, at: boolean, above: boolean }

local function sides(below, at, above)
  return { below = below, at = at, above = above }
end
local EQUAL = sides(false, true, false)
local FORMULA_FIRST = { less = sides(true, false, false), at_most = sides(true, true, false) }
local CONSTANT_FIRST = { less = sides(false, false, true), at_most = sides(false, true, true) }

--- Today's value, for a run that has given up following the ways.
---@param formula gamecalc.Formula
---@return number
function looks.read_today(formula)
  if select(2, native.identity(formula)) then
    now.stop(looks.REROLL)
  end
  return symbols.value(formula)
end

local function push(run, decision)
  decision.where = not run.trail[1] and check.innermost() or nil
  run.trail[#run.trail + 1] = decision
end

--- Goes on with plain values, up to the innermost call that can be opaque.
function looks.give_up()
  local run = now.run --[[@as gamecalc.Trace]]
  if not run.read then
    push(run, {})
    run.read = looks.read_today
  end
end

--- What the facts on the trail leave of a question: one answer, or nil for both.
local function implied(trail, fact)
  local below, at, above = true, true, true
  for _, decision in ipairs(trail) do
    local known = decision.fact
    if known and known.node == fact.node then
      local may_be_below = known.sides.below == decision.answer
      local may_be_above = known.sides.above == decision.answer
      if known.constant == fact.constant then
        below, above = below and may_be_below, above and may_be_above
        at = at and known.sides.at == decision.answer
      elseif known.constant < fact.constant and not may_be_above then
        at, above = false, false
      elseif known.constant > fact.constant and not may_be_below then
        below, at = false, false
      end
    end
  end
  local yes = fact.sides
  local may_hold = below and yes.below or at and yes.at or above and yes.above
  local may_fail = below and not yes.below or at and not yes.at or above and not yes.above
  if may_hold ~= may_fail then
    return may_hold
  end
end

local function fact_of(formula, constant, yes)
  local may_be_nan = native.bounds(formula) == -math.huge
  if not may_be_nan then
    return { subject = formula, node = native.identity(formula), constant = constant, sides = yes }
  end
end

--- Whether a formula is that number. A yes may put `subject` on some sides of `constant`.
---@param key gamecalc.Formula
---@param number number
---@param subject? gamecalc.Formula
---@param constant? number
---@param yes? gamecalc.Sides
---@return boolean
function looks.decide(key, number, subject, constant, yes)
  local run = now.run --[[@as gamecalc.Trace]]
  if run.read then
    return run.read(key) == number
  end
  local trail, node, rolled = run.trail, native.identity(key)
  for i = 1, #trail do
    if trail[i].node == node and trail[i].number == number then
      return trail[i].answer
    end
  end
  local low, high = native.bounds(key)
  if low == high or number < low or number > high then
    return number == low
  end
  local fact = subject and fact_of(subject, constant, yes)
  local answer = fact and implied(trail, fact)
  if answer ~= nil then
    return answer
  end
  answer = native.value(key) == number
  if #trail < TRAIL_MAX then
    push(
      run,
      { key = key, node = node, number = number, answer = answer, rolled = rolled, fact = fact }
    )
  else
    looks.give_up()
  end
  return answer
end

--- `a < b` or `a <= b`, of which one at least is a formula.
---@param operator "less"|"at_most"
---@param a any
---@param b any
---@return boolean
function looks.compare(operator, a, b)
  local key = native.operators[operator](a, b)
  if type(b) == "number" then
    return looks.decide(key, 1, a, b, FORMULA_FIRST[operator])
  elseif type(a) == "number" then
    return looks.decide(key, 1, b, a, CONSTANT_FIRST[operator])
  end
  return looks.decide(key, 1)
end

--- `a == b`, likewise.
---@param a any
---@param b any
---@return boolean
function looks.equal(a, b)
  if type(a) == "number" then
    a, b = b, a
  end
  if type(b) == "number" then
    return looks.decide(a, b, a, b, EQUAL)
  elseif native.identity(a) == native.identity(b) and native.bounds(a) > -math.huge then
    return true
  end
  return looks.compare("at_most", a, b) and looks.compare("at_most", b, a)
end

--- A value itself, as a key or a library needs it. For a tuned number that is too many ways.
---@param value any
---@return any
function looks.pin(value)
  value = symbols.settle(value)
  if not symbols.is_formula(value) then
    return value
  end
  local low, high, _, subtype = native.bounds(value)
  if low < high or not subtype then
    looks.give_up()
  end
  return looks.read_today(value)
end

--- Refuses a look that no call has merged.
function looks.check_closed()
  local run = now.run --[[@as gamecalc.Trace]]
  for _, decision in ipairs(run.trail) do
    if decision.rolled then
      now.stop(looks.REROLL)
    end
  end
  local first = run.trail[1]
  if first then
    now.stop(format.located(first.where, first.why or UNMERGED))
  end
end

return looks
