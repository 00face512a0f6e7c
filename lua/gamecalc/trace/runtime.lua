--- What rewritten code calls in the place of Lua's own operations. The parser has the edits.
require "gamecalc.trace.builtins"
local callees = require "gamecalc.trace.callees"
local fields = require "gamecalc.trace.fields"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local now = require "gamecalc.trace.now"
local operators = require "gamecalc.trace.operators"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local runtime = {}

local callee, bodies = callees.of, symbols.bodies

local SHARED = {
  at = fields.at,
  get = fields.get,
  length = fields.length,
  less = operators.less,
  greater = operators.greater,
  at_most = operators.at_most,
  at_least = operators.at_least,
  equal = operators.equal,
  test = operators.test,
  bounds = operators.bounds,
  callee = callee,
  effect = heap.effect,
  new = heap.new,
  tick = now.tick,
}

function SHARED.pin(key)
  local restore = now.run.world.restore
  key = looks.pin(key)
  return restore and restore(key) or key
end

function SHARED.method(object, name)
  local method = symbols.type(object) == "string" and ("")[name] or object[name]
  return function(...)
    return callee[method](object, ...)
  end
end

local function first_typed(first, ...)
  return symbols.typed(first), ...
end

--- The loop itself looks at whether the game's iterator gave nil.
function SHARED.iterate(step, ...)
  local own = callees.replacements[step]
  return own or function(state, control)
    return first_typed(callee[step](state, control))
  end,
    ...
end

function SHARED.globals()
  return debug.getfenv(debug.getinfo(2, "f").func) ---@diagnostic disable-line: deprecated
end

local function as_type(value, wanted, convert)
  value = symbols.settle(value)
  if symbols.type(value) ~= wanted then
    error(("%s expected, got %s"):format(wanted, symbols.type(value)), 0)
  end
  return convert and convert(value) or value
end

--- A deferred value as one of the type that it has today. Where it has another, it is invalid.
---@param value any
---@param convert? fun(value: any): any is applied on each way
---@return any
function runtime.narrow(value, convert)
  return (ways.call(as_type, value, type(symbols.today(value)), convert))
end

local ALWAYS_TRUE = tables.set { "string", "table", "function" }

--- The host's code cannot look at a deferred value, and would take any for true.
local function export(value, start, seen)
  if symbols.is_deferred(value) and not ALWAYS_TRUE[symbols.type(value)] then
    return type(symbols.today(value)) == "number" and runtime.narrow(value) or symbols.settle(value)
  elseif heap.birth(value) >= start and type(value) == "table" and not seen[value] then
    seen[value] = true
    for key, field in pairs(symbols.is_deferred(value) and {} or value) do
      rawset(value, key, export(field, start, seen))
    end
  end
  return value
end

local function call_for_host(request)
  local start, arguments = heap.advance(), request.arguments
  local results = tables.pack(ways.make(request, tables.unpack(arguments, 1, arguments.n)))
  for i = 1, results.n do
    local exported = export(results[i], start, {})
    results[i] = symbols.is_deferred(exported) and looks.pin(exported) or exported
  end
  looks.check_closed()
  return tables.unpack(results, 1, results.n)
end

--- Makes a call into a world from code that is not rewritten.
---@param world gamecalc.World
---@param request gamecalc.Request
---@return any ...
function runtime.enter(world, request)
  return now.enter(now.new_run(world), call_for_host, request)
end

--- The runtime of one world, whose `hook` it sets.
---@param world gamecalc.World
---@param stand_ins table<integer, any> for literals, by key
---@return table
function runtime.new(world, stand_ins)
  local own = tables.copy(SHARED)
  world.hook, own.stand_ins = operators.hook, stand_ins

  function own.define(body)
    local function wrapper(...)
      local run = now.run
      if not run or run.world ~= world then
        return runtime.enter(world, { f = body, named = body, arguments = tables.pack(...) })
      end
      now.tick()
      return ways.call(body, ...)
    end
    bodies[wrapper] = body
    return heap.new(wrapper)
  end

  return own
end

return runtime
