--- Lua's operators on values that may be symbols.
local load_with = require "gamecalc.load"
local looks = require "gamecalc.trace.looks"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local operators = {}

local getmetatable, IS_SYMBOL, settle = debug.getmetatable, symbols.IS_SYMBOL, symbols.settle
local is_formula = symbols.is_formula

--- Each event on plain values, if this Lua has it.
local PLAIN = {}
-- stylua: ignore
for event, code in pairs {
  __add = "a + b", __sub = "a - b", __mul = "a * b", __div = "a / b", __idiv = "a // b",
  __mod = "a % b", __pow = "a ^ b", __unm = "-a", __concat = "a .. b", __eq = "a == b",
  __lt = "a < b", __le = "a <= b", __band = "a & b", __bor = "a | b", __bxor = "a ~ b",
  __bnot = "~a", __shl = "a << b", __shr = "a >> b",
} do
  PLAIN[event] = load_with("local a, b = ... return " .. code, "=operator", {})
end

local NEVER_RAISES = tables.set { "__add", "__sub", "__mul", "__div", "__pow", "__unm" }
local RAISES_ON_ZERO = tables.set { "__idiv", "__mod" }
local TEXT = tables.set { "string", "number" }

local FORMULA = native.FORMULA

--- The commonest case by far, so it makes as few calls as it can.
local function are_amounts(a, b)
  return (getmetatable(a) == FORMULA or type(a) == "number" and a == a)
    and (type(b) == "number" and b == b or getmetatable(b) == FORMULA)
end

local function on_pinned(a, b, event)
  return PLAIN[event](looks.pin(a), looks.pin(b))
end

--- An integer divided by zero raises, even if nothing uses the result.
local function note_division(a, b, event, result)
  local run = now.run --[[@as gamecalc.Trace]]
  local _, _, valid, subtype = native.bounds(result, "steps")
  if valid or subtype == "float" then
    return result
  elseif run.pcalls > 0 then
    return operators.equal(b, 0) and on_pinned(a, b, event) or result
  end
  run.faults[#run.faults + 1] = native.operators.less(result, 0) -- valid for an infinite float
  return result
end

local function as_amount(value)
  if type(value) == "string" then
    value = tonumber(value)
  end
  return symbols.is_amount(value) and value
end

local function handler_of(value, event)
  return not TEXT[symbols.type(value)] and tables.metafield(value, event)
end

local function on_settled(a, b, event)
  a, b = settle(a), settle(b)
  if not (is_formula(a) or is_formula(b)) then
    return PLAIN[event](a, b)
  end
  local x, y = as_amount(a), as_amount(b)
  if x and y and (NEVER_RAISES[event] or RAISES_ON_ZERO[event]) then
    local result = native.operators[event](x, y)
    local may_raise = RAISES_ON_ZERO[event] and (y == 0 or is_formula(y))
    return may_raise and note_division(x, y, event, result) or result
  end
  local own = handler_of(a, event) or handler_of(b, event)
  if own then
    return (own(a, b))
  elseif not (TEXT[symbols.type(a)] and TEXT[symbols.type(b)]) then
    return PLAIN[event](symbols.today(a), symbols.today(b)) -- which raises at any value
  end
  return on_pinned(a, b, event)
end

--- The metamethods of symbols.
---@param a any
---@param b any
---@param event string
---@return any
function operators.hook(a, b, event)
  local run = now.run --[[@as gamecalc.Trace]]
  if run.read then
    local result = PLAIN[event](settle(a), settle(b))
    return run.derive and run.derive(result, a, b) or result
  elseif event == "__concat" and TEXT[symbols.type(a)] and TEXT[symbols.type(b)] then
    return symbols.defer(function()
      return on_pinned(a, b, event)
    end, "string")
  end
  return (ways.call(on_settled, a, b, event))
end

--- Lua would take a metamethod's deferred answer for true, so it is called here.
local function ask(event, a, b)
  local handler = handler_of(a, event) or handler_of(b, event)
  if event == "__eq" and not math.type and handler_of(a, event) ~= handler_of(b, event) then
    return false -- before 5.3, both need the same one
  elseif handler then
    return operators.test(handler(a, b)) and true or false
  elseif event == "__le" and (handler_of(a, "__lt") or handler_of(b, "__lt")) then
    return not ask("__lt", b, a)
  end
  return PLAIN[event](symbols.today(a), symbols.today(b)) -- which raises, if one is a formula
end

local function compare(operator, event, a, b)
  if now.run.read or not are_amounts(a, b) then
    a, b = settle(a), settle(b)
  end
  if not are_amounts(a, b) then
    local has_nan = a ~= a or b ~= b
    return not (has_nan and symbols.type(a) == symbols.type(b)) and ask(event, a, b)
  elseif type(a) == "number" and type(b) == "number" then
    return PLAIN[event](a, b)
  end
  return looks.compare(operator, a, b)
end

---@return boolean
function operators.less(a, b)
  if getmetatable(a) or getmetatable(b) then
    return compare("less", "__lt", a, b)
  end
  return a < b
end

---@return boolean
function operators.at_most(a, b)
  if getmetatable(a) or getmetatable(b) then
    return compare("at_most", "__le", a, b)
  end
  return a <= b
end

---@return boolean
function operators.greater(a, b)
  return operators.less(b, a)
end

---@return boolean
function operators.at_least(a, b)
  return operators.at_most(b, a)
end

---@return boolean
function operators.equal(a, b)
  if IS_SYMBOL[getmetatable(a)] or IS_SYMBOL[getmetatable(b)] then
    a, b = symbols.typed(a), symbols.typed(b)
    if symbols.type(a) ~= symbols.type(b) then
      return false
    end
    a, b = settle(a), settle(b)
    if is_formula(a) or is_formula(b) then
      return are_amounts(a, b) and looks.equal(a, b)
    end
  end
  local restore = now.run.world.restore
  if restore and type(a) == "string" then
    return restore(a) == restore(b)
  elseif type(a) == "table" and type(b) == "table" and not rawequal(a, b) then
    return ask("__eq", a, b)
  end
  return a == b
end

--- A value that is as true as this one, and that Lua can test.
---@param value any
---@return any
function operators.test(value)
  if getmetatable(value) ~= symbols.DEFERRED then
    return value
  end
  value = symbols.typed(value)
  if symbols.type(value) == "boolean" then
    return settle(value)
  end
  return value
end

--- The first, last and step of a numeric `for`. A tuned end is counted up to.
---@return any first
---@return any last
---@return any step
function operators.bounds(first, last, step)
  first, step, last = looks.pin(first), looks.pin(step == nil and 1 or step), settle(last)
  if not is_formula(last) or type(first) ~= "number" or type(step) ~= "number" then
    return first, last, step
  elseif first % 1 ~= 0 or step % 1 ~= 0 or step == 0 then
    return first, looks.pin(last), step
  end
  local beyond = first
  while
    step > 0 and operators.at_most(beyond, last) or step < 0 and operators.at_most(last, beyond)
  do
    beyond = beyond + step
  end
  return first, beyond - step, step
end

for event in pairs(PLAIN) do
  symbols.DEFERRED[event] = event ~= "__eq"
      and function(a, b)
        symbols.check_traced()
        return operators.hook(a, b, event)
      end
    or nil
end

function symbols.DEFERRED.__tostring(value)
  return now.run and tostring(symbols.today(value)) or "a value that depends on a tuned number"
end

local function call_settled(callee, ...)
  return settle(callee)(...)
end

function symbols.DEFERRED.__call(...)
  symbols.check_traced()
  return ways.call(call_settled, ...)
end

return operators
