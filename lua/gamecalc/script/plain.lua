--- A plain run of a script: its code as written, on plain numbers. This is what the script means.
local Compiled = require "gamecalc.scenario.compiled"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local inputs = require "gamecalc.script.inputs"
local loaders = require "gamecalc.world.loaders"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local parameters = require "gamecalc.scenario.parameters"
local paths = require "gamecalc.scenario.paths"
local random = require "gamecalc.world.random"
local rewriter = require "gamecalc.world.rewriter"
local runner = require "gamecalc.script.runner"
local suite = require "gamecalc.suite"
local tables = require "gamecalc.tables"

local plain = {}

local NAN = 0 / 0

--- A call of a suite's method.
---@class gamecalc.Event
---@field method string
---@field key string
---@field where gamecalc.Line
---@field result? any
---@field parameters? gamecalc.Parameter[] that it declares, the most closely named first
---@field twins? table<gamecalc.Parameter, gamecalc.Parameter> an earlier one in the same field
---@field name? any of a scenario
---@field inputs? any

---@class gamecalc.SuiteRecord
---@field [integer] gamecalc.Event
---@field by_key table<string, gamecalc.Event>
---@field invalid table<string, true> the scenarios that had no outcome when one was read

--- A pattern whose end has come out before its start.
local function has_hits(attack)
  local from, to = type(attack) == "table" and attack.from, type(attack) == "table" and attack.to
  from = type(from) == "table" and from.min or from
  return not (type(from) == "number" and type(to) == "number" and to < from)
end

local function play(event, tick)
  local definition = tables.copy(event.inputs) ---@type any
  if type(definition.attacks) == "table" then
    definition.attacks = tables.filter(definition.attacks, has_hits)
  end
  local odds = paths.follow(definition, { "expect", "survival_chance" })
  definition.expect = odds and { survival_chance = 1 } or nil
  return suite.ACTIONS[event.method](Compiled.new("plain", tick), event.name, definition)
end

--- Its numbers are played only if the script reads one. If the input is invalid they are NaN.
local function outcome_of(event, tick, invalid)
  local valid, formulas
  return setmetatable({}, {
    __index = function(_, field)
      if valid == nil then
        valid, formulas = pcall(now.enter, nil, play, event, tick)
        invalid[event.name] = not valid or nil
      end
      if not valid then
        return now.is_games(formulas) and NAN or error(formulas, 0)
      end
      return formulas[field] and (native.value(formulas[field]) or NAN)
    end,
  })
end

--- The one literal in what a file assigns to a name.
local function find_constant(script, file, name)
  local place = "constant " .. format.describe(check.name(name, "constant"))
  local text = script.files:text(check.name(file, place .. ": file"))
  if not text then
    check.raise("%s: there is no file %s", place, format.describe(file))
  end
  rewriter.check_size(text, "@" .. file)
  local chunk, problem = rewriter.parse(script.sources, loaders.blank_preamble(text), "@" .. file)
  if not chunk then
    check.raise("%s: %s", place, tostring(problem))
  end
  ---@cast chunk gamecalc.Chunk
  local found = tables.map(chunk:assigned_to(name:match "[^.]*$"), function(number)
    local first, last = chunk:span(number)
    return script.sources.literals:at(script.files:name(file), first, last, chunk.values[number])
  end)
  if #found == 0 then
    check.raise("%s: %s assigns no literal to that name", place, format.clean(file))
  elseif #found > 1 then
    local list = format.list(
      tables.map(found, function(literal)
        return script.sources.literals:describe(literal)
      end),
      10
    )
    check.raise(
      "%s: one literal expected, got %s; give the one to tune a name of its own",
      place,
      list
    )
  end
  return found[1]
end

--- What the first run does for each declaration.
local DECLARE = {}

function DECLARE.param(_, event, name, value, range)
  event.parameters = { parameters.read(name, value, range) }
  event.parameters[1].alone = true
  return tonumber(value)
end

function DECLARE.constant(script, event, file, name, range)
  local literal = find_constant(script, file, name)
  event.parameters = { parameters.read(name, literal.value, range) }
  event.parameters[1].literal = literal
  return literal.value
end

function DECLARE.params(_, event, source, ranges)
  local slots, owners = paths.find(source, ranges), {}
  event.parameters, event.twins = tables.map(slots, parameters.read_slot), {}
  for i, slot in ipairs(slots) do
    local keys, key = owners[slot.holder] or {}, slot.path[#slot.path]
    event.twins[event.parameters[i]] = keys[key]
    owners[slot.holder], keys[key] = keys, keys[key] or event.parameters[i]
  end
  return source
end

---@class gamecalc.PlainOptions
---@field files gamecalc.Files
---@field stream gamecalc.Stream
---@field stop_at? string
---@field declare? fun(state: gamecalc.SuiteState, method: string, key: string, ...): any

local function run(script, record, options)
  return runner.run(script, {
    files = options.files,
    quiet = options.declare ~= nil,
    opened = script.opened,
    valid = not options.declare and script.sources.valid or nil,
    stream = options.stream,
    stop_at = options.stop_at,
    roll = random.as_drawn,
    act = function(state, method, key, first, second, third)
      local events = record[state.number] or { by_key = {}, invalid = {} }
      local event = { method = method, key = key, where = check.caller() }
      if options.declare and DECLARE[method] then
        event.result = options.declare(state, method, key, first, second)
      elseif DECLARE[method] then
        event.result = DECLARE[method](script, event, first, second, third)
      else
        event.name, event.inputs = first, inputs.copy(method, first, second, third)
        event.result = method ~= "expect" and outcome_of(event, state.tick, events.invalid) or nil
      end
      record[state.number], events[state.calls] = events, event
      events.by_key[key] = events.by_key[key] or event
      return event.result
    end,
  })
end

--- The script's first run, which alone may print and write. It fills in `script.record`.
---@param script gamecalc.Script
---@return any result
---@return gamecalc.SuiteState?
function plain.first(script)
  return run(script, script.record, { files = script.files, stream = random.stream(1) })
end

--- A later one. Returns the calls on one of its suites.
---@param script gamecalc.Script
---@param number integer the suite's
---@param options gamecalc.PlainOptions
---@return gamecalc.SuiteRecord
function plain.again(script, number, options)
  local record = {}
  run(script, record, options)
  return record[number] or { by_key = {}, invalid = {} }
end

return plain
