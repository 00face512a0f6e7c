--- The run of a game's code that is in progress, if any.
local native = require "gamecalc.native"

--- What the runs of one load of a game share.
---@class gamecalc.World
---@field strings? table the metatable of its strings, if it has its own
---@field hook? function what formulas do there, if its code is rewritten
---@field history gamecalc.Packed in threes: a table, a key, and what it held before a write
---@field watched integer writes to tables made before this time go into the history
---@field restore? fun(value: any): any takes the telltales out of a string
---@field read_number? fun(text: any): any a stand-in or a number, for a string with telltales
---@field ambient? boolean it belongs to no script, so the host's code may change its tables
---@field calls table the opaque calls made so far, by function and arguments
---@field surveyed table<function, integer> how many of them are of each function

---@class gamecalc.Trace
---@field world gamecalc.World
---@field hook? function its world's
---@field outer? gamecalc.Trace
---@field trail gamecalc.Decision[] the looks that no call has merged yet
---@field journal any[] in threes, as the history is, for undoing calls
---@field written integer the journal's length
---@field tick? number of the suite that a scenario is being added to
---@field faults gamecalc.Formula[] each is invalid where the game raises
---@field read? fun(formula: gamecalc.Formula): number while set, the code runs on plain values
---@field derive? fun(result: any, ...): any sees each result of arithmetic on stand-ins
---@field evaluating? boolean it is an opaque call, and all its writes will be undone
---@field pcalls integer of the game's, that are running
---@field steps integer calls and turns of loops
---@field limit number of the steps

local now = {}

---@type gamecalc.Trace?
now.run = nil

--- While set, it is called every so often, and may raise to stop a search.
---@type fun()?
now.pause = nil

local STEPS_PER_PAUSE = 4096

--- The metatable of errors that are ours, which the game's `pcall` may not catch.
local Stop = {}

--- What stops a run that is past its limit.
now.ENDLESS = {}

local host_strings = debug.getmetatable ""

---@param fields table what sets it apart
---@return gamecalc.World
function now.new_world(fields)
  fields.history, fields.watched, fields.calls, fields.surveyed = { n = 0 }, 0, {}, {}
  return fields
end

---@param world gamecalc.World
---@return gamecalc.Trace
function now.new_run(world)
  return {
    world = world,
    hook = world.hook,
    outer = now.run,
    trail = {},
    journal = {},
    written = 0,
    faults = {},
    pcalls = 0,
    steps = 0,
    limit = math.huge,
  }
end

--- Ends every run. The host sees `problem` as the error.
---@param problem any
function now.stop(problem)
  error(now.run and setmetatable({ problem = problem }, Stop) or problem, 0)
end

--- Whether an error is the game's own, and so says something of the setting.
---@param problem any
---@return boolean
function now.is_games(problem)
  if type(problem) == "string" then
    return problem ~= "not enough memory" and not string.find(problem, "interrupted!$")
  end
  return debug.getmetatable(problem) ~= Stop
end

---@param problem any
---@param reason any
---@return boolean
function now.stopped_by(problem, reason)
  return debug.getmetatable(problem) == Stop and problem.problem == reason
end

--- `native.protect` switches back.
local function call_in(run, f, ...)
  local world = run and run.world or {}
  now.run, native.run = run, world.hook and run
  debug.setmetatable("", world.strings or host_strings)
  return f(...)
end

local function leave(ok, ...)
  if ok then
    return ...
  end
  local problem = ...
  error(not now.run and debug.getmetatable(problem) == Stop and problem.problem or problem, 0)
end

--- Calls a function in a run, or with none as the host would.
---@param run gamecalc.Trace?
---@param f function
---@return any ...
function now.enter(run, f, ...)
  return leave(native.protect(now, native, call_in, run, f, ...))
end

--- Calls gamecalc itself from a game's code.
---@param f function
---@return any ...
function now.outside(f, ...)
  if not now.run then
    return f(...)
  elseif now.run.evaluating then
    error("a function that tuning calls cannot run its own suite", 0)
  end
  return now.enter(nil, f, ...)
end

--- Counts a step of the game's code.
function now.tick()
  local run = now.run --[[@as gamecalc.Trace]]
  local steps = run.steps + 1
  run.steps = steps
  if steps > run.limit then
    now.stop(now.ENDLESS)
  elseif steps % STEPS_PER_PAUSE == 0 and now.pause then
    local ok, problem = pcall(now.enter, nil, now.pause)
    if not ok then
      now.stop(problem)
    end
  end
end

return now
