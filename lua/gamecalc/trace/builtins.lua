--- The standard functions that take symbols, or that write. The rest are foreign.
local callees = require "gamecalc.trace.callees"
local check = require "gamecalc.check"
local extended = require "gamecalc.trace.math"
local fields = require "gamecalc.trace.fields"
local foreign = require "gamecalc.trace.foreign"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local merge = require "gamecalc.trace.merge"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local operators = require "gamecalc.trace.operators"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local settle, typed, pin = symbols.settle, symbols.typed, looks.pin

local builtins, callee = callees.replacements, callees.of

--- Some are in only some Luas.
local function replace(original, replacement)
  if original then
    builtins[original] = replacement
  end
end

--- A function that has to be a call of its own, as it may look at its arguments.
local function framed(f)
  return function(...)
    return ways.call(f, ...)
  end
end

-- Numbers

local function on_formulas(f)
  local function on_settled(...)
    return f(symbols.each(settle, ...))
  end
  return function(...)
    if not symbols.any(...) then
      return f(...)
    end
    local result, derive = ways.call(on_settled, ...), now.run.derive
    return derive and derive(result, ...) or result
  end
end

for _, name in ipairs { "floor", "ceil", "min", "max", "abs", "sqrt", "exp", "log" } do
  replace(math[name], on_formulas(extended[name]))
  replace(extended[name], builtins[math[name]])
end
replace(native.percent, on_formulas(native.percent))
replace(rawget(math, "pow"), function(a, b)
  return a ^ b
end)

-- Before 5.3, each Lua takes the base of a logarithm in a way of its own.
if not math.type then
  local natural, with_base = builtins[math.log], foreign.wrap(math.log, 0)
  builtins[math.log] = function(x, base)
    return base == nil and natural(x) or with_base(x, base)
  end
end

replace(
  math.type,
  framed(function(x)
    x = settle(x)
    return symbols.is_formula(x) and select(4, native.bounds(x, "steps")) or math.type(pin(x))
  end)
)

replace(
  rawget(math, "tointeger"),
  framed(function(x)
    local settled = settle(x)
    if now.run.read and math.type(settled) == "integer" then
      return x
    end
    x = settled
    if symbols.is_formula(x) then
      return operators.equal(extended.floor(x), x) and extended.floor(x) or nil
    end
    return rawget(math, "tointeger")(x)
  end)
)

-- Types and text

replace(type, function(...)
  if not symbols.any(...) then
    return type(...)
  end
  return ways.call(function(value)
    return symbols.type(typed(value))
  end, ...)
end)

replace(
  tonumber,
  framed(function(value, ...)
    value = typed(value)
    if symbols.type(value) == "number" and ... == nil then
      return value
    end
    local read_number = now.run.world.read_number
    return read_number and (... or 10) == 10 and read_number(pin(value))
      or tonumber(symbols.each(pin, value, ...))
  end)
)

--- A text is made only if the game looks at it. Under a `pcall`, making it may be what raises.
local function deferring(f)
  local at_once = foreign.wrap(f, 0)
  return function(...)
    if now.run.read or now.run.pcalls > 0 or not symbols.any(...) then
      return at_once(...)
    end
    local arguments = tables.pack(...)
    return symbols.defer(function()
      return f(symbols.each(pin, tables.unpack(arguments, 1, arguments.n)))
    end, "string")
  end
end

local text_of = deferring(tostring)
replace(tostring, function(...)
  local own = not symbols.any(...) and tables.metafield(..., "__tostring")
  if own then
    return (own((...)))
  end
  return text_of(...)
end)

local function as_text(value)
  return type(value) == "table" and not symbols.is_deferred(value) and builtins[tostring](value)
    or value
end

local function may_have_fraction(value)
  return symbols.is_formula(value) and select(4, native.bounds(value, "steps")) ~= "integer"
end

local format_later, format_now = deferring(string.format), foreign.wrap(string.format, 0)
replace(string.format, function(pattern, ...)
  pattern = pin(pattern)
  local values = tables.pack(...)
  local may_raise = math.type
    and string.find(pattern, "%%[-+ #%d.]*[cdioxX]")
    and tables.filter(values, may_have_fraction)[1]
  return (may_raise and format_now or format_later)(
    pattern,
    symbols.each(string.find(pattern, "%%p") and settle or as_text, ...)
  )
end)

local substitute = foreign.wrap(string.gsub, 1)
replace(string.gsub, function(text, pattern, replacement, ...)
  local function plain(...)
    return pin((replacement(...)))
  end
  return substitute(text, pattern, type(replacement) == "function" and plain or replacement, ...)
end)
replace(string.gmatch, function(...)
  local step = string.gmatch(symbols.each(pin, ...))
  heap.new(step)
  return function()
    heap.effect(step)
    return step()
  end
end)
replace(table.concat, foreign.wrap(table.concat, 1))

-- Errors

replace(error, function(problem, level)
  level = pin(level) or 1
  error(
    now.run.pcalls > 0 and pin(problem) or symbols.today(problem),
    level > 0 and check.level_of(level) or 0
  )
end)

replace(assert, function(value, ...)
  if operators.test(value) then
    return value, ...
  end
  local problem = (now.run.pcalls > 0 and pin or symbols.today)((...))
  error(problem == nil and "assertion failed!" or problem, 0)
end)

local function pass_on_ours(ok, ...)
  if not ok and not now.is_games((...)) then
    error((...), 0)
  end
  return ok, ...
end

local function unprotect(run, ...)
  run.pcalls = run.pcalls - 1
  return pass_on_ours(...)
end

local function protected(f, ...)
  local run = now.run --[[@as gamecalc.Trace]]
  run.pcalls = run.pcalls + 1
  return unprotect(
    run,
    pcall(function(...)
      return callee[f](...)
    end, ...)
  )
end

replace(pcall, framed(protected))

local function handle(handler, ok, ...)
  if ok then
    return ok, ...
  end
  return false, (callee[handler]((...)))
end

replace(
  xpcall,
  framed(function(f, handler, ...)
    return handle(handler, protected(f, ...))
  end)
)

-- Tables

--- Counts values. Where the last may be none at all, that takes a run on plain values.
local function count(...)
  local total = select("#", ...)
  if total > 0 and merge.may_be_none[select(total, ...)] then
    looks.give_up()
  end
  return total
end

replace(select, function(which, ...)
  which = pin(which)
  if which == "#" or (tonumber(which) or 0) < 0 then
    count(...)
  end
  return select(which, ...)
end)
replace(rawequal, function(a, b)
  return symbols.any(a, b) and symbols.type(typed(a)) ~= "table" and operators.equal(a, b)
    or rawequal(settle(a), settle(b))
end)
replace(rawget(_G, "rawlen"), function(holder)
  return fields.border(settle(holder))
end)
replace(
  rawget,
  framed(function(holder, key)
    holder, key = settle(holder), settle(key)
    if symbols.is_formula(key) then
      return (fields.find(holder, key))
    end
    return rawget(holder, key)
  end)
)
replace(rawset, function(holder, key, value)
  fields.store(settle(holder), pin(key), value)
  return holder
end)
replace(
  getmetatable,
  framed(function(value)
    value = settle(value)
    return getmetatable(symbols.is_formula(value) and 0 or value)
  end)
)

replace(setmetatable, function(holder, meta)
  holder, meta = settle(holder), settle(meta)
  local old = debug.getmetatable(holder)
  debug.setmetatable(setmetatable(holder, meta), old) -- for its checks, and for any `__gc`
  heap.store(holder, heap.META, meta)
  for key, value in pairs(holder) do
    if symbols.is_deferred(value) and not merge.may_be_absent(holder, key) then
      fields.store(holder, key, value)
    end
  end
  return holder
end)

local function with_table_settled(f)
  return function(holder, ...)
    return f(settle(holder), ...)
  end
end

replace(_G.pairs, with_table_settled(_G.pairs))
replace(ipairs, with_table_settled(ipairs))

local raw_next = pairs {}
replace(_G.next, function(holder, key)
  local value
  holder, key = settle(holder), pin(key)
  repeat
    key, value = raw_next(holder, key)
  until key == nil or typed(value) ~= nil
  if key == nil then
    return nil
  end
  return key, value
end)

local next_in_list = ipairs {}
replace(next_in_list, function(holder, index)
  local place, value = next_in_list(holder, index)
  if place and typed(value) ~= nil then
    return place, value
  end
end)

replace(rawget(table, "pack"), function(...)
  return heap.new { n = count(...), ... }
end)

replace(tables.unpack, function(list, first, last)
  list = settle(list)
  return tables.unpack(list, pin(first) or 1, pin(last) or pin(fields.length(list)))
end)

--- Before 5.3, the table library takes no notice of metamethods.
local put = math.type and fields.set or fields.store

local function check_place(name, place, last)
  if _VERSION ~= "Lua 5.1" and (place < 1 or place > last) then
    error(("bad argument #2 to '%s' (position out of bounds)"):format(name), check.level_of(1))
  end
  return place
end

replace(table.insert, function(list, ...)
  list = settle(list)
  local last, place, value = pin(fields.length(list)) + 1, ...
  if select("#", ...) == 1 then
    place, value = last, place
  end
  place = check_place("insert", pin(place), last)
  for i = last, place + 1, -1 do
    put(list, i, list[i - 1])
  end
  put(list, place, value)
end)

replace(table.remove, function(list, place)
  list = settle(list)
  local last = pin(fields.length(list))
  place = pin(place) or last
  place = place == last and place or check_place("remove", place, last + 1)
  local removed = list[place]
  for i = place, last - 1 do
    put(list, i, list[i + 1])
  end
  if place <= last then
    put(list, last, nil)
  end
  return removed
end)

replace(rawget(table, "move"), function(...)
  local from, first, last, place, to = symbols.each(pin, ...)
  local moved = { tables.unpack(from, first, last) }
  for i = 0, last - first do
    put(to or from, place + i, moved[i + 1])
  end
  return to or from
end)

replace(table.sort, function(list, before)
  list = settle(list)
  local sorted, compare = {}, before and callee[before] or operators.less
  for i = 1, pin(fields.length(list)) do
    sorted[i] = list[i]
  end
  table.sort(sorted, function(a, b)
    return operators.test(compare(a, b))
  end)
  for i, value in ipairs(sorted) do
    put(list, i, value)
  end
end)

-- Coroutines. One that a call did not make itself cannot be put back as it was.

replace(coroutine.create, function(f)
  return heap.new(coroutine.create(settle(f)))
end)

local function resume(thread, ...)
  heap.effect(thread)
  return pass_on_ours(coroutine.resume(thread, ...))
end

replace(coroutine.resume, function(thread, ...)
  local run = now.run --[[@as gamecalc.Trace]]
  run.pcalls = run.pcalls + 1
  return unprotect(run, resume(settle(thread), ...))
end)

local function unwrap(ok, ...)
  if not ok then
    error((...), 0)
  end
  return ...
end

replace(coroutine.wrap, function(f)
  local thread = builtins[coroutine.create](f)
  return heap.new(function(...)
    return unwrap(resume(thread, ...))
  end)
end)

replace(coroutine.yield, function(...)
  heap.effect((coroutine.running()))
  return coroutine.yield(...)
end)
