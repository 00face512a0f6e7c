--- An *opaque* call is one whose ways are too many to follow. The model makes it again on plain
--- values at each setting that it needs. Its operands are the formulas that it has been seen to
--- read.
local format = require "gamecalc.format"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local merge = require "gamecalc.trace.merge"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local outputs = require "gamecalc.trace.outputs"
local pairs = require "gamecalc.pairs"
local snapshot = require "gamecalc.trace.snapshot"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local opaque = {}

--- A call counts as endless past so many times the steps that it takes today, and so many more.
local STEPS_FACTOR, STEPS_SPARE, SAMPLE_SPARE = 100, 1000000, 10000

local REMEMBERED_MAX, THOROUGH_CALLS, SEEDS, SURVEY_STEPS = 512, 4, 32, 100000

--- Keys in the place of those that a table cannot have, or cannot tell from an integer.
local NIL, NAN, FLOAT = {}, {}, {}

local number_type = math.type or type

--- Raised when a call meets a new operand, which spoils every view.
local RESTART = "gamecalc: an opaque call has met a new operand"

---@class gamecalc.Request
---@field f function
---@field arguments gamecalc.Packed
---@field named function the game's own function, for messages
---@field explicit? boolean it is a `scenario.call`
---@field untried? boolean it may have effects outside, so it is tried at today's values alone
---@field operands? gamecalc.Formula[] if given, it is taken to give one number, without a try
---@field holders? gamecalc.Holder[] what it can reach that the host may change

---@class gamecalc.Call: gamecalc.Request
---@field world gamecalc.World
---@field checkpoint integer
---@field taken? table<gamecalc.Holder, table>
---@field operands gamecalc.Formula[]
---@field constants table<integer, any> the leaves that are taken never to change
---@field numbers table<integer, integer> of the operands, by node
---@field nodes gamecalc.Formula[] that stand for it in the model
---@field places gamecalc.Writes
---@field forgets? boolean its writes are dropped, as a cache's may be
---@field today? gamecalc.Outputs
---@field limit number of its steps
---@field remembered table

--- Calls a function again for as long as opaque calls meet new operands in it.
---@generic T
---@param f fun(...): T
---@return T
function opaque.restarting(f, ...)
  while true do
    local ok, result = pcall(f, ...)
    if ok then
      return result
    elseif result ~= RESTART and not now.stopped_by(result, RESTART) then
      error(result, 0)
    end
  end
end

local function name_of(call)
  if call.explicit then
    return "the function of a scenario.call"
  end
  local info = debug.getinfo(call.named, "S")
  if info.what == "C" then
    return "a C function"
  end
  return "the function at " .. format.place { source = info.source, line = info.linedefined }
end

local function run_as_it_was(call)
  local undo, displaced = heap.rewind(call.checkpoint), call.taken and snapshot.restore(call.taken)
  local start, arguments = heap.advance(), call.arguments
  local results = tables.pack(pcall(call.f, tables.unpack(arguments, 1, arguments.n)))
  local writes = heap.take_back(0, start)
  if displaced then
    snapshot.restore(call.taken)
    snapshot.put_all(displaced)
  end
  heap.restore(undo)
  if results[1] then
    results = tables.pack(tables.unpack(results, 2, results.n))
    return { results = results, writes = call.forgets and { at = {} } or writes, start = start }
  elseif now.stopped_by(results[2], now.ENDLESS) then
    return { fault = ("it does not end within %s steps"):format(format.number(now.run.limit)) }
  elseif not now.is_games(results[2]) then
    error(results[2], 0)
  end
  return { fault = merge.message(results[2]) }
end

--- Returns what it does at the setting that `read` gives, and the run.
local function evaluate(call, read, limit)
  local run = now.new_run(call.world)
  run.read, run.evaluating, run.limit = read, true, limit
  return now.enter(run, run_as_it_was, call), run
end

--- What it left may be a value that the game would have raised before making. Then it has only a
--- `fault`.
local function flatten(call, effects, run)
  return now.enter(run, function()
    local ok, flat = pcall(outputs.flatten, effects, call.places, effects.start)
    if not ok and not now.is_games(flat) then
      error(flat, 0)
    end
    return ok and flat or { fault = merge.message(flat) }
  end)
end

local function refuse(call, problem)
  local advice = "wrap it in scenario.call, with all that uses it, and return only numbers"
  now.stop(("%s %s; %s"):format(name_of(call), problem, advice))
end

local CHANGES_SHAPE = "leaves other tables, keys or types behind at other values"

local function evaluate_checked(call, read)
  local effects, run = evaluate(call, read, call.limit)
  if not effects.results then
    return { fault = effects.fault, steps = run.steps }
  elseif not call.today then
    return { leaves = { now.enter(run, symbols.settle, effects.results[1]) }, steps = run.steps }
  end
  local flat = flatten(call, effects, run)
  if flat.fault then
    return { fault = flat.fault, steps = run.steps }
  end
  local alike = outputs.alike(flat, call.today)
  for index, constant in pairs(call.constants) do
    alike = alike and rawequal(flat.leaves[index], constant)
  end
  if not alike then
    refuse(call, CHANGES_SHAPE)
  end
  return { leaves = flat.leaves, steps = run.steps }
end

local function add_operand(call, formula)
  local node, rolled = native.identity(formula)
  if not call.numbers[node] then
    if rolled then
      now.stop(
        call.nodes[1] and name_of(call) .. " depends on an unseeded math.random" or looks.REROLL
      )
    end
    call.operands[#call.operands + 1] = formula
    call.numbers[node] = #call.operands
  end
end

local function reader_of(call, values)
  return function(formula)
    local value = values[call.numbers[native.identity(formula)]]
    if value then
      return value
    end
    if native.identity(formula) < native.identity(call.nodes[#call.nodes]) then
      refuse(call, "uses a formula that was made after it was called")
    end
    add_operand(call, formula)
    for _, node in ipairs(call.nodes) do
      native.extend_call(node, formula)
    end
    call.remembered = { count = 0 }
    now.stop(RESTART)
  end
end

--- The table at the end of a path of keys, which is made if need be.
local function branch_at(tree, keys, count)
  for i = 1, count do
    local key = keys[i]
    if key == nil or key ~= key then
      key = key == nil and NIL or NAN
    elseif type(key) == "number" and number_type(key) == "float" and key % 1 == 0 then
      tree[FLOAT] = tree[FLOAT] or {}
      tree = tree[FLOAT]
    end
    local branch = tree[key] or {}
    tree[key], tree = branch, branch
  end
  return tree
end

local function result_at(call, values)
  if call.remembered.count >= REMEMBERED_MAX then
    call.remembered = { count = 0 }
  end
  local remembered = call.remembered
  local entry = branch_at(remembered, values, #values)
  if not entry.result then
    if now.pause then
      now.pause()
    end
    entry.result = evaluate_checked(call, reader_of(call, values))
    remembered.count = remembered.count + 1
  end
  return entry.result
end

local function why_invalid(call, values, result, leaf)
  local shown = table.concat(tables.map(values, format.number), ", ")
  if result.fault then
    return ("%s raised for (%s): %s"):format(name_of(call), shown, result.fault)
  elseif not call.explicit then
    refuse(call, CHANGES_SHAPE)
  end
  return ("%s gave %s for (%s), not a number"):format(name_of(call), format.describe(leaf), shown)
end

--- A formula for a leaf, or with none for whether the call returns.
local function add_node(call, index)
  local function callee(...)
    local values = { ... }
    local result = result_at(call, values)
    local leaf = result.leaves and (not index and 0 or result.leaves[index])
    local number = type(leaf) == "number" and leaf or call.explicit and tonumber(leaf)
    return number or nil,
      result.steps,
      not number and why_invalid(call, values, result, leaf) or nil
  end
  local node = native.call(call.operands[1], callee, tables.unpack(call.operands))
  call.nodes[#call.nodes + 1] = node
  return node
end

local function defer_leaf(call, index)
  return symbols.defer(function()
    if not now.run.read then
      for _, operand in ipairs(call.operands) do
        looks.pin(operand)
      end
    end
    local result = evaluate_checked(call, now.run.read or looks.read_today)
    return (result.leaves or error(result.fault, 0))[index]
  end)
end

--- A number becomes a formula. An object that every sample has stays. All else is deferred.
local function stand_in(call, samples, index)
  local leaf, numbers, same = samples[1].leaves[index], true, true
  for _, sample in ipairs(samples) do
    numbers = numbers and type(sample.leaves[index]) == "number"
    same = same and rawequal(sample.leaves[index], leaf)
  end
  if same and samples[1].has_code then -- as a whole module has, most of which is not tuned
    call.constants[index] = leaf
    return leaf
  elseif numbers or call.explicit and type(leaf) == "number" then
    return add_node(call, index)
  elseif
    same and (type(leaf) == "table" or type(leaf) == "function" or type(leaf) == "userdata")
  then
    call.constants[index] = leaf
    return leaf
  end
  return defer_leaf(call, index)
end

local function sample(call, outlook, limit)
  return evaluate(call, function(formula)
    add_operand(call, formula)
    return opaque.restarting(symbols.value, formula, outlook)
  end, limit)
end

--- Both ends of the ranges. A function's first few calls are also tried at seeded settings.
local function outlooks_for(call, steps)
  if call.untried then
    return { "today" } -- again, to tell a new table from an old one
  end
  local outlooks = { "least", "greatest" } ---@type gamecalc.Outlook[]
  local surveyed = call.world.surveyed
  surveyed[call.named] = (surveyed[call.named] or 0) + 1
  local seeds = math.min(SEEDS, SURVEY_STEPS / (steps + 1))
  for seed = 1, surveyed[call.named] <= THOROUGH_CALLS and seeds or 0 do
    outlooks[#outlooks + 1] = seed
  end
  return outlooks
end

--- Runs it today and at other settings. Returns the outputs of those that return, today's
--- first, or else why it cannot be opaque.
local function survey(call)
  local all, runs = {}, {}
  all[1], runs[1] = sample(call, "today", now.run.limit)
  call.limit = STEPS_SPARE + STEPS_FACTOR * runs[1].steps
  if not all[1].results then
    return nil, "raises today"
  end
  for _, outlook in ipairs(outlooks_for(call, runs[1].steps)) do
    local effects, run = sample(call, outlook, SAMPLE_SPARE + STEPS_FACTOR * runs[1].steps)
    if effects.results then
      all[#all + 1], runs[#all + 1] = effects, run
    end
  end
  call.places = outputs.places(all)
  if not call.places and not call.explicit then
    return nil, "keeps a memory or a cache that differs with a tuned number"
  end
  call.forgets = not call.places
  call.places = call.places or { at = {} }
  local samples = {}
  for i, effects in ipairs(all) do
    effects.writes = call.forgets and { at = {} } or effects.writes
    local flat = flatten(call, effects, runs[i])
    if flat.fault and i == 1 then
      return nil, "raises today"
    elseif flat.has_hidden_state then
      return nil, "leaves a coroutine or an iterator behind"
    elseif not flat.fault and not outputs.alike(flat, samples[1] or flat) then
      return nil, CHANGES_SHAPE
    end
    samples[#samples + 1] = not flat.fault and flat or nil
  end
  return samples
end

local function as_one_number(call)
  call.forgets, call.today = true, nil
  return { results = tables.pack(add_node(call, 1)), writes = { at = {} }, fault = 0 }
end

local function make(call, operands)
  if operands then
    for _, operand in ipairs(operands) do
      add_operand(call, operand)
    end
    return as_one_number(call)
  end
  local samples, why = survey(call)
  local gives_nothing = why == "raises today" or samples and samples[1].effects.results[1] == nil
  if call.explicit and gives_nothing and call.operands[1] then
    return as_one_number(call)
  elseif not samples then
    return nil, why ~= "raises today" and name_of(call) .. " " .. why or nil
  end
  local today = samples[1]
  call.today = today
  for index, place in ipairs(call.operands[1] and today.places or {}) do
    snapshot.put(place.holder, place.key, stand_in(call, samples, index))
  end
  if call.operands[1] and not (call.explicit or call.untried) then
    today.effects.fault = add_node(call)
  end
  return today.effects
end

--- The entry for calls with this function and these arguments.
local function entry_of(world, request)
  local keys = { request.named }
  for i = 1, request.arguments.n do
    local argument, kind = request.arguments[i], nil
    if symbols.is_formula(argument) then
      local node, _, model = native.identity(argument)
      argument, kind = node, model
    end
    keys[2 * i], keys[2 * i + 1] = kind, argument
  end
  return branch_at(world.calls, keys, 2 * request.arguments.n + 1)
end

local function is_unchanged(call)
  local displaced = call.taken and snapshot.restore(call.taken) or {}
  snapshot.put_all(displaced)
  return not displaced[1] and call.world.history.n == call.checkpoint
end

local function is_plain_data(effects)
  for i = 1, effects.results.n do
    if symbols.type(effects.results[i]) ~= "number" then
      return false
    end
  end
  return not effects.writes[1]
end

--- What a call does, in terms of its operands. It has been undone. An equal call in a world that
--- has not changed is the same call.
---@param request gamecalc.Request
---@return gamecalc.Effects?
---@return string? why it cannot be opaque
function opaque.call(request)
  local world = now.run.world
  local entry = entry_of(world, request)
  if entry.effects and is_unchanged(entry.call) then
    return entry.effects
  end
  local call, operands = request, request.operands ---@cast call gamecalc.Call
  if world.ambient then
    call.taken = snapshot.take(request.holders or snapshot.reach(request.arguments, math.huge))
  end
  call.world, call.checkpoint, call.limit = world, heap.checkpoint(world), STEPS_SPARE
  call.operands, call.numbers, call.nodes, call.remembered = {}, {}, {}, { count = 0 }
  call.constants = {}
  local effects, why = make(call, operands)
  entry.call, entry.effects = call, effects and is_plain_data(effects) and effects or nil
  return effects, why
end

return opaque
