--- Finds the literal that reaches each parameter, by a run in which likely literals are tagged.
local Telltales = require "gamecalc.world.telltales"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local paths = require "gamecalc.scenario.paths"
local random = require "gamecalc.world.random"
local runner = require "gamecalc.script.runner"
local tables = require "gamecalc.tables"
local tags = require "gamecalc.world.tags"

local probe = {}

--- A telltale that is taken for a count may make a run endless.
local STEPS_FACTOR, STEPS_SPARE = 10, 1000000

--- What reached each parameter. It stops after the last one.
local function run(origin, wanted, data, limit)
  local script, reached, left, trace = origin.script, {}, 0, { steps = 0 }
  local literals = script.sources.literals
  for _, event in ipairs(origin.events) do
    left = left + (event.parameters and 1 or 0)
  end
  local telltales = data
    and Telltales.new(script.files, literals, function(path)
      return data[path]
    end)
  local finished, problem = pcall(runner.run, script, {
    files = script.files,
    quiet = true,
    stream = random.stream(1),
    stop_at = origin.stop_at,
    tracing = {
      sources = script.sources,
      wanted = wanted,
      stand_ins = tags.for_all(literals),
      telltales = telltales,
    },
    roll = random.as_drawn,
    start = function(started)
      trace, started.limit = started, limit
      tags.start(started, wanted == tags.ALL)
    end,
    act = function(state, method, key, first, second)
      local event = runner.event(script, state, method, key)
      if state.number == origin.suite and event.parameters then
        for _, parameter in ipairs(event.parameters) do
          reached[parameter] = parameter.path and paths.follow(first, parameter.path) or second
        end
        left = left - 1
      end
      if left == 0 then
        now.stop(runner.DONE)
      end
      return method == "params" and first or event.result
    end,
  })
  if not finished and type(problem) == "string" and not now.is_games(problem) then
    error(problem, 0)
  end
  return reached, finished, STEPS_FACTOR * trace.steps + STEPS_SPARE
end

--- Calls `note` with what reaches each parameter, until that says that all are accounted for. Data
--- files are tried last: all at once, or else one by one, since telltales upset some readers.
local function search(origin, wanted, note)
  local function attempt(data, limit)
    local reached, finished, next_limit = run(origin, wanted, data, limit)
    local complete = finished
    for parameter, value in pairs(reached) do
      complete = note(parameter, tags.origin(value)) and complete
    end
    return complete, finished, next_limit
  end
  local opened = origin.script.opened
  local complete, _, limit = attempt(nil, math.huge)
  if complete or tables.is_empty(opened) or select(2, attempt(opened, limit)) then
    return
  end
  for _, path in ipairs(tables.sorted_keys(opened)) do
    attempt({ [path] = true }, limit)
  end
end

--- The literal of each parameter of the first run that has one.
---@param origin gamecalc.Origin
---@return table<gamecalc.Parameter, gamecalc.Literal>
function probe.literals(origin)
  local found, unknown = {}, false
  for _, event in ipairs(origin.events) do
    for _, parameter in ipairs(event.parameters or {}) do
      origin.wanted[parameter.value], found[parameter] = true, parameter.literal
      unknown = unknown or not parameter.literal
    end
  end
  if unknown then
    search(origin, origin.wanted, function(parameter, literal)
      found[parameter] = found[parameter] or literal
      return found[parameter] or parameter.alone
    end)
  end
  return found
end

--- The literals that a parameter with none of its own is computed from.
---@param origin gamecalc.Origin
---@param name string
---@return gamecalc.Literal[]
function probe.sources(origin, name)
  local found = {}
  search(origin, tags.ALL, function(parameter, _, behind)
    found = parameter.name == name and #behind >= #found and behind or found
    return false
  end)
  return found
end

return probe
