--- A world's `math.random`. Once seeded, it gives what plain Lua gives. Until then its rolls come
--- from a stream that the run chooses, so that runs can be compared.
local check = require "gamecalc.check"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local random = {}

--- Gives numbers from 0 up to 1.
---@alias gamecalc.Stream fun(): number

--- Lehmer's generator, which is the same on every Lua.
---@param seed integer
---@return gamecalc.Stream
function random.stream(seed)
  local state = seed * 104729 + 7919
  return function()
    state = state * 48271 % 2147483647
    return state / 2147483647
  end
end

--- For a world in which a roll is just its number.
---@param drawn number
---@return number
function random.as_drawn(_, _, drawn)
  return drawn
end

local function line_of_caller()
  local where = check.caller()
  return where.source .. ":" .. where.line
end

--- Every roll is `share`, until its line has made so many that it may be waiting for another.
---@param share number
---@return gamecalc.Stream
function random.constant(share)
  local ROLLS_MAX, rolls, rest = 100, {}, random.stream(1)
  return function()
    local line = line_of_caller()
    rolls[line] = (rolls[line] or 0) + 1
    return rolls[line] <= ROLLS_MAX and share or rest()
  end
end

local function ends_of(low, high)
  if high == nil then
    return low == 0 and 0 or 1, low == 0 and check.WHOLE_MAX or low
  end
  return low, high
end

local function bound(amount, which)
  amount = symbols.settle(amount)
  return symbols.is_formula(amount) and (select(which, native.bounds(amount))) or amount
end

local function roll(stream, note, ...)
  if select("#", ...) == 0 then
    return note(0, 1, stream())
  end
  local low, high = ends_of(...)
  local first, last = math.floor(symbols.today(low)), math.floor(symbols.today(high))
  if first > last then
    error("bad argument to 'random' (interval is empty)", check.level_of(1))
  end
  return note(bound(low, 1), bound(high, 2), first + math.floor(stream() * (last - first + 1)))
end

--- A seeded generator that a call can be undone on: its state is the list of its calls, and it
--- plays them again when that is not where it stands.
local function new_generator()
  local own, state, played, played_in = native.new_math(), { last = false }, nil, nil
  local function play(call)
    return own[call.name](tables.unpack(call, 1, call.n))
  end
  local function catch_up(last)
    local calls = {}
    while last do
      calls[#calls + 1], last = last, last.previous
    end
    for i = #calls, 1, -1 do
      play(calls[i])
    end
  end
  return state,
    function(name, ...)
      local call = tables.pack(symbols.each(looks.pin, ...)) ---@type table
      call.name, call.previous = name, name == "random" and symbols.settle(state.last)
      if call.previous and (call.previous ~= played or now.run ~= played_in) then
        catch_up(call.previous)
      end
      played, played_in = call, now.run
      heap.store(state, "last", call)
      return play(call)
    end
end

--- Sets `random` and `randomseed`, and the clocks, since a seed from a clock is no seed.
---@param globals table
---@param stream gamecalc.Stream
---@param note fun(low: number, high: number, drawn: number): any sees each unseeded roll
function random.install(globals, stream, note)
  local state, generate = new_generator()
  local times, lines = {}, {}

  local function draw(...)
    if symbols.settle(state.last) then
      return generate("random", ...)
    end
    return (roll(stream, note, ...))
  end

  function globals.math.random(...)
    if now.run and now.run.hook then
      return ways.call(draw, ...)
    end
    return draw(...)
  end

  function globals.math.randomseed(seed, ...)
    if seed == nil or times[seed] or lines[line_of_caller()] then
      return heap.store(state, "last", false)
    end
    return generate("randomseed", seed, ...)
  end

  for _, name in ipairs { "time", "clock" } do
    globals.os[name] = function(date)
      local time = os[name](date)
      if date == nil then
        times[time], lines[line_of_caller()] = true, true
      end
      return time
    end
  end
end

return random
