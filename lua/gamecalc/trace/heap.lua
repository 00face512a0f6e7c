--- A game's writes, logged so that a call can be undone, and made again as things were.
local now = require "gamecalc.trace.now"

local heap = {}

--- A table's metatable counts as a field under this key.
heap.META = {}

--- A journal entry under this key is something done to an object that cannot be undone.
local EFFECT = {}

local META, clock = heap.META, 1

--- When the game made each table, function and coroutine. All else is older.
local born = setmetatable({}, { __mode = "k" })

--- Starts a span of time, and returns its start.
---@return integer
function heap.advance()
  clock = clock + 1
  return clock
end

---@generic T
---@param object T
---@param time? integer
---@return T
function heap.new(object, time)
  born[object] = time or clock
  return object
end

---@param value any
---@return integer
function heap.birth(value)
  return born[value] or 0
end

---@param holder table
---@param key any
---@return any
function heap.fetch(holder, key)
  if rawequal(key, META) then
    return debug.getmetatable(holder)
  end
  return rawget(holder, key)
end

local fetch = heap.fetch

local function put(holder, key, value)
  if rawequal(key, META) then
    debug.setmetatable(holder, value)
  else
    rawset(holder, key, value)
  end
end

local function put_on_record(run, holder, key, value)
  local world = run.world
  if (born[holder] or 0) < world.watched and not run.evaluating then
    local history = world.history
    local count = history.n
    history[count + 1], history[count + 2], history[count + 3] = holder, key, fetch(holder, key)
    history.n = count + 3
  end
  put(holder, key, value)
end

local function log(run, holder, key, old)
  local journal, count = run.journal, run.written
  journal[count + 1], journal[count + 2], journal[count + 3] = holder, key, old
  run.written = count + 3
end

--- A raw write.
---@param holder table
---@param key any
---@param value any
function heap.store(holder, key, value)
  local run = now.run
  if not (run and run.hook) or born[holder] == clock then
    return put(holder, key, value)
  end
  local old = fetch(holder, key)
  put_on_record(run, holder, key, value)
  log(run, holder, key, old)
end

--- Notes a change that cannot be undone: to an object, or else to the world outside.
---@param object? any
function heap.effect(object)
  if now.run and now.run.hook then
    log(now.run, object or EFFECT, EFFECT, nil)
  end
end

--- Whether all that was done since the journal had that length, to what is older than `start`, can
--- be undone.
---@param mark integer
---@param start integer
---@return boolean
function heap.can_undo(mark, start)
  local run = now.run --[[@as gamecalc.Trace]]
  for i = mark + 1, run.written, 3 do
    if rawequal(run.journal[i + 1], EFFECT) and heap.birth(run.journal[i]) < start then
      return false
    end
  end
  return true
end

---@class gamecalc.Write
---@field holder table
---@field key any
---@field old any
---@field value any
---@field other? any the value on another way

--- In order, and also by holder and then key.
---@class gamecalc.Writes
---@field [integer] gamecalc.Write
---@field at table<table, table<any, gamecalc.Write>>

---@param writes gamecalc.Writes
---@param holder table
---@param key any
---@return gamecalc.Write?
function heap.find(writes, holder, key)
  return writes.at[holder] and writes.at[holder][key]
end

---@param writes gamecalc.Writes
---@param write gamecalc.Write
function heap.add(writes, write)
  local keys = writes.at[write.holder] or {}
  writes[#writes + 1], writes.at[write.holder], keys[write.key] = write, keys, write
end

--- Undoes those writes, and returns them.
---@param mark integer
---@param start integer
---@return gamecalc.Writes
function heap.take_back(mark, start)
  local run, writes = now.run, { at = {} } ---@cast run gamecalc.Trace
  local journal = run.journal
  for i = mark + 1, run.written, 3 do
    local holder, key = journal[i], journal[i + 1]
    local counts = heap.birth(holder) < start and not rawequal(key, EFFECT)
    if counts and not heap.find(writes, holder, key) then
      heap.add(
        writes,
        { holder = holder, key = key, old = journal[i + 2], value = fetch(holder, key) }
      )
    end
  end
  for _, write in ipairs(writes) do
    put_on_record(run, write.holder, write.key, write.old)
  end
  run.written = mark
  return writes
end

--- A time that `rewind` can go back to.
---@param world gamecalc.World
---@return integer
function heap.checkpoint(world)
  world.watched = heap.advance()
  return world.history.n
end

local function revert(entries, first, last, undo)
  for i = last - 2, first, -3 do
    local holder, key = entries[i], entries[i + 1]
    if not rawequal(key, EFFECT) then
      undo[#undo + 1] = { holder, key, fetch(holder, key) }
      put(holder, key, entries[i + 2])
    end
  end
end

--- Puts the world back as it was, also under any opaque calls that are running. Returns what
--- `heap.restore` takes to undo that.
---@param checkpoint integer
---@return table
function heap.rewind(checkpoint)
  local run, undo = now.run, {} ---@cast run gamecalc.Trace
  local outer, history = run.outer, run.world.history
  while outer and outer.evaluating do
    revert(outer.journal, 1, outer.written, undo)
    outer = outer.outer
  end
  revert(history, checkpoint + 1, history.n, undo)
  return undo
end

---@param undo table
function heap.restore(undo)
  for i = #undo, 1, -1 do
    put(undo[i][1], undo[i][2], undo[i][3])
  end
end

return heap
