--- What an opaque call leaves behind, as a *shape*, which has to be the same at every setting, and
--- the *leaves* in it, which may differ.
local heap = require "gamecalc.trace.heap"
local merge = require "gamecalc.trace.merge"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local outputs = {}

local LEAF, END = {}, {}

---@class gamecalc.Outputs
---@field shape any[]
---@field leaves gamecalc.Packed
---@field places { holder: any, key: any }[] by leaf: a result, a write, a field or an upvalue
---@field effects gamecalc.Effects with a write for each of the call's places
---@field has_code? boolean it made a function that outlives it
---@field has_hidden_state? boolean or something whose state cannot be seen, as a coroutine's

local function fetch(holder, key)
  if type(holder) == "function" then
    return (select(2, debug.getupvalue(holder, key)))
  end
  return heap.fetch(holder, key)
end

local function add(flat, holder, key, start, seen)
  local shape, value = flat.shape, symbols.settle(fetch(holder, key))
  local body = symbols.bodies[value]
  if heap.birth(value) < start then
    local leaves = flat.leaves
    leaves.n, shape[#shape + 1] = leaves.n + 1, LEAF
    leaves[leaves.n], flat.places[leaves.n] = value, { holder = holder, key = key }
  elseif seen[value] then
    shape[#shape + 1] = -seen[value]
  elseif body then
    local info = debug.getinfo(body, "Su")
    seen[value], flat.has_code = #shape + 1, true
    shape[#shape + 1] = info.source .. ":" .. info.linedefined .. ":" .. info.lastlinedefined
    for index = 1, info.nups do
      add(flat, body, index, start, seen)
    end
  elseif type(value) ~= "table" then
    flat.has_hidden_state = true
  else
    seen[value] = #shape + 1
    for _, field in ipairs(tables.sorted_keys(value)) do
      shape[#shape + 1] = field
      add(flat, value, field, start, seen)
    end
    local meta = debug.getmetatable(value)
    if heap.birth(meta) >= start then
      add(flat, value, heap.META, start, seen)
    else
      shape[#shape + 1] = meta or false
    end
    shape[#shape + 1] = END
  end
end

--- In the call's own run, after its writes are undone.
---@param effects gamecalc.Effects
---@param places gamecalc.Writes where the call may write; a write elsewhere is part of the shape
---@param start integer the call's
---@return gamecalc.Outputs
function outputs.flatten(effects, places, start)
  local results, writes, seen = effects.results, { at = {} }, {} ---@cast results gamecalc.Packed
  local flat = { shape = {}, leaves = { n = 0 }, places = {} }
  flat.effects = { results = results, writes = writes, fault = 0 }
  for i = 1, math.max(results.n, 1) do
    add(flat, results, i, start, seen)
  end
  for _, place in ipairs(places) do
    local made = heap.find(effects.writes, place.holder, place.key)
    local write = made
      or { holder = place.holder, key = place.key, old = place.old, value = place.old }
    heap.add(writes, write)
    add(flat, write, "value", start, seen)
  end
  for _, write in ipairs(effects.writes) do
    if not rawequal(write.old, write.value) and not heap.find(places, write.holder, write.key) then
      flat.shape[#flat.shape + 1] = write
    end
  end
  return flat
end

---@param a gamecalc.Outputs
---@param b gamecalc.Outputs
---@return boolean
function outputs.alike(a, b)
  for i = 1, math.max(#a.shape, #b.shape) do
    if not rawequal(a.shape[i], b.shape[i]) then
      return false
    end
  end
  return true
end

local function adds_all(effects, places)
  for _, place in ipairs(places) do
    if place.old == nil and not heap.find(effects.writes, place.holder, place.key) then
      return false
    end
  end
  return true
end

--- Every place that some of these runs wrote. Returns nothing if each adds keys of its own, as a
--- cache does.
---@param runs gamecalc.Effects[]
---@return gamecalc.Writes?
function outputs.places(runs)
  local places = { at = {} }
  for _, effects in ipairs(runs) do
    for _, write in ipairs(effects.writes) do
      if
        not rawequal(write.old, write.value) and not heap.find(places, write.holder, write.key)
      then
        heap.add(places, { holder = write.holder, key = write.key, old = write.old })
      end
    end
  end
  local complete = tables.filter(runs, function(effects)
    return adds_all(effects, places)
  end)
  for _, place in ipairs(places) do
    local may_hide = #complete < #runs and not merge.may_be_absent(place.holder, place.key)
    if may_hide or rawequal(place.key, heap.META) then
      return nil
    end
  end
  return complete[1] and places
end

return outputs
