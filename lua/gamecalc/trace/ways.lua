--- Calls of the game's functions. One that has looked at a tuned number is undone and made again
--- for each way that the ranges allow, and the ways are merged, as symbolic execution does.
local check = require "gamecalc.check"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local merge = require "gamecalc.trace.merge"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local opaque = require "gamecalc.trace.opaque"
local tables = require "gamecalc.tables"

local ways = {}

local pack, unpack = tables.pack, tables.unpack

--- A call has too many ways past this many, or if the others take so many times the steps of the
--- first, and so many more.
ways.MAX = 100
local STEPS_FACTOR, STEPS_SPARE = 8, 20000

--- A call in progress, with how long each of the run's lists was at its start.
---@class gamecalc.Frame: gamecalc.Request
---@field start integer
---@field trail integer
---@field written integer
---@field faults integer
---@field steps integer
---@field followed? integer other ways so far
---@field too_many? boolean

local function truncate(list, length)
  for i = #list, length + 1, -1 do
    list[i] = nil
  end
end

--- Undoes the call, and returns what it did.
local function take_back(run, frame, results)
  local fault = run.faults[frame.faults + 1] or 0
  for i = frame.faults + 2, #run.faults do
    fault = native.operators.__add(fault, run.faults[i])
  end
  truncate(run.faults, frame.faults)
  return { results = results, writes = heap.take_back(frame.written, frame.start), fault = fault }
end

--- Makes the call again, under the decisions on the trail.
local function follow(run, frame)
  frame.followed = (frame.followed or 0) + 1
  local results = pack(pcall(frame.f, unpack(frame.arguments, 1, frame.arguments.n)))
  local effects = take_back(run, frame, pack(unpack(results, 2, results.n)))
  if now.stopped_by(results[2], now.ENDLESS) or run.read or frame.followed > ways.MAX then
    frame.too_many = true
  elseif results[1] then
    return effects
  elseif not now.is_games(results[2]) then
    error(results[2], 0)
  elseif run.pcalls == 0 or frame.explicit then
    return { fault = merge.message(results[2]) }
  end
end

--- Merges in the other way of each decision past `depth`, the latest first.
local function explore(run, frame, effects, depth)
  local trail = run.trail
  for i = #trail, depth + 1, -1 do
    local decision = trail[i]
    trail[i] = tables.copy(decision)
    trail[i].answer = not decision.answer
    local other = follow(run, frame)
    other = other and explore(run, frame, other, i)
    truncate(trail, i - 1)
    local merged = other and merge.ways(decision, frame.start, effects, other)
    if not merged then
      return nil
    end
    effects = merged
  end
  return effects
end

local function merge_ways(run, frame, first)
  local limit = run.limit
  run.limit = math.min(limit, run.steps + STEPS_FACTOR * (run.steps - frame.steps) + STEPS_SPARE)
  local merged = explore(run, frame, first, frame.trail)
  run.limit = limit
  return merged
end

local function apply(run, effects)
  for _, write in ipairs(effects.writes) do
    heap.store(write.holder, write.key, write.value)
  end
  run.faults[#run.faults + 1] = effects.fault ~= 0 and effects.fault or nil
  return unpack(effects.results, 1, effects.results.n)
end

--- If it can be neither merged nor opaque, its decisions stay for the call around it.
local function resolve(run, frame, results)
  local decisions, read = { unpack(run.trail, frame.trail + 1) }, run.read
  local first = take_back(run, frame, results)
  local merged, why = not read and merge_ways(run, frame, first), nil
  truncate(run.trail, frame.trail)
  run.read = nil
  for _, decision in ipairs(merged and {} or decisions) do
    if decision.rolled then
      now.stop(looks.REROLL)
    end
  end
  -- Under a `pcall`, an error at other values is no invalid setting, but one more way.
  local too_many = (read or frame.too_many) and run.pcalls == 0
  if not merged and (too_many or frame.explicit) then
    merged, why = opaque.call(frame)
  end
  if merged then
    return apply(run, merged)
  end
  for _, decision in ipairs(decisions) do
    run.trail[#run.trail + 1] = decision
  end
  run.read = read
  if why and not check.is_ours(debug.getinfo(frame.named, "S").source) then
    run.trail[1].why = run.trail[1].why or why .. "; wrap it in scenario.call, if that is safe"
  end
  return apply(run, first)
end

local function leave(run, frame, ...)
  if #run.trail > frame.trail and heap.can_undo(frame.written, frame.start) then
    return resolve(run, frame, pack(...))
  end
  return ...
end

--- Makes a call that can be made again.
---@param frame gamecalc.Request
---@return any ...
function ways.make(frame, ...)
  local run = now.run --[[@as gamecalc.Trace]]
  ---@cast frame gamecalc.Frame
  frame.start, frame.steps = heap.advance(), run.steps
  frame.trail, frame.written, frame.faults = #run.trail, run.written, #run.faults
  return leave(run, frame, frame.f(...))
end

--- The same for any function. On plain values it is just a call.
---@param f function
---@return any ...
function ways.call(f, ...)
  local run = now.run --[[@as gamecalc.Trace]]
  if run.read then
    return f(...)
  end
  local frame = {
    f = f,
    named = f,
    arguments = { n = select("#", ...), ... },
    start = heap.advance(),
    steps = run.steps,
    trail = #run.trail,
    written = run.written,
    faults = #run.faults,
  }
  return leave(run, frame, f(...))
end

return ways
