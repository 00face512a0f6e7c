--- Runs a script once, in a new world. A load takes several such runs, which differ in what the
--- methods of a suite do.
local callees = require "gamecalc.trace.callees"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local heap = require "gamecalc.trace.heap"
local in_new_world = require "gamecalc.world"
local looks = require "gamecalc.trace.looks"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local suite = require "gamecalc.suite"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local runner = {}

--- Ends a run that has done all that it is for.
runner.DONE = {}

--- What all the runs of a load share.
---@class gamecalc.Script
---@field path string
---@field files gamecalc.Files
---@field globals? table
---@field handed? table a snapshot of what they lead to
---@field sources gamecalc.Sources
---@field record gamecalc.SuiteRecord[] of the first run
---@field opened table<string, true> the files that it read as data
---@field uses table<string, gamecalc.Compiled> its suites, as they were when it ran or tuned them
---@field compile_so_far fun(state: gamecalc.SuiteState, moment: string): gamecalc.Compiled

--- One of the suites that a run has made.
---@class gamecalc.SuiteState
---@field number integer
---@field name string
---@field tick? number
---@field calls integer of its methods, so far
---@field tables integer of those, the calls of `params`

---@class gamecalc.Pass: gamecalc.WorldOptions
---@field modules? nil
---@field act fun(state: gamecalc.SuiteState, method: string, key: string, ...): any
---@field start? fun(run: gamecalc.Trace)
---@field stop_at? string a moment at which the script uses a suite

--- The same in every run, though `pairs` may bring the calls in another order.
local function key_of(state, method, first, second)
  if method == "params" then
    state.tables = state.tables + 1
    return method .. state.tables
  end
  local name = tostring(symbols.today(first))
  return method .. (method == "constant" and name .. ":" .. tostring(symbols.today(second)) or name)
end

--- The first run's record of a call.
---@param script gamecalc.Script
---@param state gamecalc.SuiteState
---@param method string
---@param key string
---@return gamecalc.Event
function runner.event(script, state, method, key)
  local record = script.record[state.number]
  local event = record and (record.by_key[key] or record[state.calls])
  if not event or event.method ~= method then
    now.stop(
      format.located(
        check.caller(),
        "the script did not get here on its first run; it has to do the same on each"
      )
    )
  end
  return event
end

local function new_suite(script, pass, states, ...)
  local name, options = symbols.each(symbols.today, ...)
  heap.effect()
  local tick = type(options) == "table" and options.tick
  options = symbols.any(tick) and { tick = looks.pin(tick) } or options
  local state = { number = #states + 1, name = name, calls = 0, tables = 0 }
  state.tick = suite.read_tick(name, options, select(3, ...))
  local made = suite.diverted(name, function(method, first, second, third)
    heap.effect()
    state.calls = state.calls + 1
    return pass.act(state, method, key_of(state, method, first, second), first, second, third)
  end, function()
    local moment = state.number .. ":" .. state.calls
    if moment == pass.stop_at then
      error(runner.DONE)
    end
    script.uses[moment] = script.uses[moment] or script.compile_so_far(state, moment)
    return script.uses[moment]
  end)
  states[state.number], states[made] = state, state
  return made
end

local function call(f, ...)
  check.callable(symbols.today(f), "call")
  local run = now.run
  if not (run and run.hook) then
    return f(...)
  elseif run.read then
    return callees.of[f](...)
  end
  local request = {
    f = symbols.bodies[f] or callees.of[f],
    named = f,
    arguments = tables.pack(...),
    explicit = true,
  }
  return ways.make(request, ...)
end

--- A copy of a value, with today's values in the place of its symbols.
local function as_today(value, depth)
  value = symbols.today(value)
  if type(value) ~= "table" or debug.getmetatable(value) or depth == 0 then
    return value
  end
  local copy = {}
  for key, field in pairs(value) do
    copy[key] = as_today(field, depth - 1)
  end
  return copy
end

--- One of our modules, whose functions run outside the world.
local function outside(name, quiet)
  local ARGUMENT_DEPTH = 8
  return setmetatable({}, {
    __index = function(_, field)
      local f = now.outside(require, name)[field]
      return f
        and function(...)
          heap.effect()
          if quiet and field == "save" then
            return
          end
          local arguments = as_today(tables.pack(...), ARGUMENT_DEPTH)
          return now.outside(f, tables.unpack(arguments, 1, arguments.n))
        end
    end,
  })
end

--- Returns what the script does, and the state of that suite if this run made it.
---@param script gamecalc.Script
---@param pass gamecalc.Pass
---@return any result
---@return gamecalc.SuiteState?
function runner.run(script, pass)
  local states, scenario = {}, outside("gamecalc.scenario", pass.quiet)
  local options = tables.copy(pass) --[[@as gamecalc.WorldOptions]]
  options.globals, options.handed = script.globals, script.handed
  options.modules = {
    ["gamecalc.scenario"] = scenario,
    ["gamecalc.tune"] = outside("gamecalc.tune", pass.quiet),
    ["gamecalc.report"] = outside("gamecalc.report", pass.quiet),
  }
  scenario.call, scenario.percent = call, native.percent
  function scenario.suite(...)
    return (new_suite(script, pass, states, ...))
  end

  local finished, result = in_new_world(options, function(globals, run)
    scenario.import, scenario.math = globals.require, globals.math
    if pass.start then
      pass.start(run)
    end
    local returned = globals.dofile(script.path)
    looks.check_closed()
    return returned
  end)
  if not finished and result ~= runner.DONE then
    error(result, 0)
  end
  return result, states[result]
end

return runner
