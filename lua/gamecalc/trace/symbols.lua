--- What stands for a value that tuning moves. A number is a *formula*. Anything else, such as a
--- text or a lookup that may miss, is *deferred*: it is worked out only when the game looks at it.
local check = require "gamecalc.check"
local heap = require "gamecalc.trace.heap"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local tables = require "gamecalc.tables"

local symbols = {}

local getmetatable, FORMULA = debug.getmetatable, native.FORMULA

--- The metatable of deferred values. The operators fill it in.
symbols.DEFERRED = { __name = "gamecalc.deferred" }

--- By metatable.
symbols.IS_SYMBOL = { [FORMULA] = true, [symbols.DEFERRED] = true }

--- The rewritten function inside each wrapper that the game holds.
---@type table<function, function>
symbols.bodies = setmetatable({}, { __mode = "kv" })

--- A deferred value's keys, which no game can name.
local RESOLVE, TYPE = {}, {}

local DEFERRED, IS_SYMBOL = symbols.DEFERRED, symbols.IS_SYMBOL

---@param resolve fun(): any looks at what it has to, and gives the value or another symbol
---@param known_type? string if it has one type at every setting
---@param birth? integer of the youngest object that it holds
---@return table
function symbols.defer(resolve, known_type, birth)
  return heap.new(setmetatable({ [RESOLVE] = resolve, [TYPE] = known_type }, DEFERRED), birth or 0)
end

---@param value any
---@return boolean
function symbols.is_deferred(value)
  return getmetatable(value) == DEFERRED
end

---@param value any
---@return boolean
function symbols.is_formula(value)
  return getmetatable(value) == FORMULA
end

--- Whether a formula can hold it.
---@param value any
---@return boolean
function symbols.is_amount(value)
  return type(value) == "number" and value == value or getmetatable(value) == FORMULA
end

---@return boolean
function symbols.any(...)
  for i = 1, select("#", ...) do
    if IS_SYMBOL[getmetatable((select(i, ...)))] then
      return true
    end
  end
  return false
end

--- What `type` says of it at every setting, if that is one thing.
---@param value any
---@return string?
function symbols.type(value)
  local meta = getmetatable(value)
  if meta == DEFERRED then
    return rawget(value, TYPE)
  end
  return meta == FORMULA and "number" or type(value)
end

--- Resolves a value until its type is known.
---@param value any
---@return any
function symbols.typed(value)
  while getmetatable(value) == DEFERRED and not rawget(value, TYPE) do
    value = value[RESOLVE]()
  end
  return value
end

--- Resolves a value until it is plain, or a formula. In a run on plain values it is always plain.
---@param value any
---@return any
function symbols.settle(value)
  local meta = getmetatable(value)
  while meta == DEFERRED do
    value = value[RESOLVE]()
    meta = getmetatable(value)
  end
  if meta == FORMULA and now.run.read then
    return now.run.read(value)
  end
  return value
end

--- Refuses a deferred value that has reached code that is not rewritten.
function symbols.check_traced()
  if not (now.run and now.run.hook) then
    check.raise "this value depends on a tuned number, and only the game's own code can use it"
  end
end

--- Passes each of some values through a function.
---@param convert fun(value: any): any
---@return any ...
function symbols.each(convert, ...)
  local values = tables.pack(...)
  for i = 1, values.n do
    values[i] = convert(values[i])
  end
  return tables.unpack(values, 1, values.n)
end

--- A formula's number at an outlook. Where it has none, the game would have raised by now.
---@param formula gamecalc.Formula
---@param outlook? gamecalc.Outlook
---@return number
function symbols.value(formula, outlook)
  return native.value(formula, outlook) or error("a tuned number is invalid", 0)
end

--- A value as it is today, for a name or a message. This is no look.
---@param value any
---@return any
function symbols.today(value)
  if not IS_SYMBOL[getmetatable(value)] then
    return value
  end
  local run = now.run --[[@as gamecalc.Trace]]
  local read = run.read
  run.read = read or symbols.value
  local ok, plain = pcall(symbols.settle, value)
  run.read = read
  if not ok then
    error(plain, 0)
  end
  return plain
end

return symbols
