--- The run that builds a script's model: its code rewritten, with formulas in the place of the
--- literals that are parameters.
local Compiled = require "gamecalc.scenario.compiled"
local Telltales = require "gamecalc.world.telltales"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local heap = require "gamecalc.trace.heap"
local inputs = require "gamecalc.script.inputs"
local looks = require "gamecalc.trace.looks"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local parameters = require "gamecalc.scenario.parameters"
local paths = require "gamecalc.scenario.paths"
local random = require "gamecalc.world.random"
local runner = require "gamecalc.script.runner"
local suite = require "gamecalc.suite"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local tags = require "gamecalc.world.tags"

--- Past so many unseeded rolls, following them would cost more than trying other rolls.
local ROLLS_MAX = 5000

--- Two paths to one number: it has to stay within the ranges of both.
local function share(owner, other)
  if not owner.min then
    owner.units, owner.scale, owner.weight = other.units, other.scale, other.weight
    owner.goes_by_spelling = other.goes_by_spelling
  end
  if other.min then
    owner.min, owner.max =
      math.max(owner.min or other.min, other.min), math.min(owner.max or other.max, other.max)
  end
end

--- Puts the parameters of the first run in the model. Paths that share a literal are one.
local function declare(origin, compiled, found)
  local owners, added, aliases = {}, {}, {}
  for _, event in ipairs(origin.events) do
    added[event] = {}
    for _, first in ipairs(event.parameters or {}) do
      local literal = not first.alone and found[first]
      local owner = owners[literal]
        or not literal and event.twins and origin.declared[event.twins[first]]
      if owner then
        share(owner, first)
        aliases[first.name] = owner
      else
        owner = tables.copy(first)
        owner.literal, owners[literal or owner] = literal or nil, owner
        owner.spelling = found[first] and origin.script.sources.literals:spelling(found[first])
        table.insert(added[event], owner)
      end
      origin.declared[first] = owner
    end
  end
  for _, event in ipairs(origin.events) do
    local first = added[event][1]
    if event.method == "constant" and first and compiled.named_parameters[first.name] then
      first.name = first.literal.path .. ":" .. first.name
    end
    parameters.add_all(compiled, added[event])
    for _, parameter in ipairs(event.method == "params" and added[event] or {}) do
      parameter.siblings = added[event]
    end
    compiled.sources[#compiled.sources + 1] = event.method == "params" and event.result or nil
  end
  for name, owner in pairs(aliases) do
    compiled.named_parameters[name] = compiled.named_parameters[name] or owner
  end
end

--- A `suite:param` is saved only into a literal of the script that nothing else uses. A tag shows
--- that.
local function stand_ins_for(origin, compiled, found)
  local stand_ins, claims = {}, {}
  for _, parameter in ipairs(compiled.parameters) do
    if parameter.literal then
      stand_ins[parameter.literal.key] = parameter.formula
    end
  end
  for first, literal in pairs(found) do
    local parameter = origin.declared[first]
    local in_script = origin.script.files:name(parameter.where.source:sub(2)) == literal.path
    if claims[literal] then
      claims[literal].literal = nil
    elseif parameter.alone and in_script and not stand_ins[literal.key] then
      parameter.literal, claims[literal] = literal, parameter
      stand_ins[literal.key] = tags.new(literal, function()
        parameter.literal = nil
      end)
    end
  end
  return stand_ins
end

local function telltales_for(script, compiled)
  local marked = {}
  for _, parameter in ipairs(compiled.parameters) do
    local literal = parameter.literal
    if literal and script.opened[literal.path] then
      marked[literal.path] = marked[literal.path] or {}
      for place = literal.first, literal.last do
        marked[literal.path][place] = true
      end
    end
  end
  return not tables.is_empty(marked)
      and Telltales.new(script.files, script.sources.literals, function(path, place)
        return marked[path] and marked[path][place]
      end)
    or nil
end

--- A number with no literal is set in the table. If it follows from other parameters, it does so
--- until it is moved itself, as it would in the saved game.
local function set_in_table(source, first, parameter)
  local holder, key =
    symbols.settle(paths.follow(source, first.path, #first.path - 1)), first.path[#first.path]
  local present, formula = symbols.settle(holder[key]), parameter.formula
  if symbols.is_formula(present) and native.identity(present) ~= native.identity(formula) then
    formula = native.choose(formula, formula, parameter.value, present)
  end
  heap.store(holder, key, formula)
end

--- The game raises where a fault is invalid, so the scenario that was being written fails there.
local function require_faults(compiled, faults)
  local seen = {}
  for i = compiled.cases[1] and #faults or 0, 1, -1 do
    local node, rolled = native.identity(faults[i])
    if not (seen[node] or rolled or select(3, native.bounds(faults[i], "steps"))) then
      compiled:require(faults[i], "the script")
      table.insert(compiled.origin.faults, faults[i])
    end
    seen[node], faults[i] = true, nil
  end
end

local function at_line(where, f, ...)
  check.known_caller = where
  local ok, result = pcall(f, ...)
  check.known_caller = nil
  if not ok then
    error(result, 0)
  end
  return result
end

local function add_scenario(compiled, method, name, first, second)
  name, now.run.tick = inputs.label(name), compiled.tick
  local copied = inputs.copy(method, name, first, second)
  looks.check_closed()
  local outcome =
    now.enter(nil, suite.ACTIONS[method], compiled, name, inputs.arguments(method, copied))
  local case = compiled.written[#compiled.written]
  case.inputs = copied
  if case.number then
    require_faults(compiled, now.run.faults)
  end
  return outcome
end

--- With `follow_rolls`, it raises `looks.REROLL` if it cannot.
---@param origin gamecalc.Origin
---@param found table<gamecalc.Parameter, gamecalc.Literal>
---@param follow_rolls boolean
---@return gamecalc.Compiled
return function(origin, found, follow_rolls)
  local script, rolls, faults = origin.script, 0, nil
  local compiled = Compiled.new(origin.name, origin.tick)
  compiled.origin, origin.declared, origin.faults = origin, {}, {}
  declare(origin, compiled, found)
  local stand_ins = stand_ins_for(origin, compiled, found)
  runner.run(script, {
    files = script.files,
    quiet = true,
    stream = random.stream(1),
    stop_at = origin.stop_at,
    tracing = {
      sources = script.sources,
      wanted = origin.wanted,
      stand_ins = stand_ins,
      telltales = telltales_for(script, compiled),
    },
    start = function(run)
      faults = run.faults
    end,
    roll = function(low, high, drawn)
      rolls = rolls + 1
      if origin.loaded then
        now.stop(format.located(check.caller(), "this" .. inputs.ROLLED))
      elseif follow_rolls and (now.run.read or rolls > ROLLS_MAX) then
        now.stop(looks.REROLL)
      end
      return follow_rolls and compiled.model:roll(low, high, drawn) or drawn
    end,
    act = function(state, method, key, first, second, third)
      local event = runner.event(script, state, method, key)
      looks.check_closed()
      if state.number ~= origin.suite then
        return method == "params" and first or event.result
      elseif not event.parameters then
        return at_line(event.where, add_scenario, compiled, method, first, second, third)
      elseif method ~= "params" then
        return origin.declared[event.parameters[1]].formula
      end
      for _, declared in ipairs(event.parameters) do
        if not origin.declared[declared].literal then
          set_in_table(first, declared, origin.declared[declared])
        end
      end
      return first
    end,
  })
  require_faults(compiled, faults)
  origin.cases = tables.copy(compiled.written)
  return compiled
end
