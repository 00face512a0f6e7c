--- Joins what a call does on the two ways of a decision into what it does on both.
local format = require "gamecalc.format"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local native = require "gamecalc.native"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local merge = {}

--- What a call did. If it raised, it has only `fault`.
---@class gamecalc.Effects
---@field results? gamecalc.Packed
---@field writes? gamecalc.Writes
---@field fault gamecalc.Amount|string a formula that is invalid where it raises, 0, or its error

--- The deferred results that are no value at all on some ways.
---@type table<table, true>
merge.may_be_none = setmetatable({}, { __mode = "k" })

local number_type = math.type or type

local function is_same(a, b)
  if symbols.is_formula(a) and symbols.is_formula(b) then
    return native.identity(a) == native.identity(b)
  end
  return rawequal(a, b) and (type(a) ~= "number" or number_type(a) == number_type(b))
end

--- `taken` on the way that the decision took, and `other` on the other.
local function choose(decision, taken, other)
  if is_same(taken, other) then
    return taken
  end
  local key, number, fact, yes, no =
    decision.key, decision.number, decision.fact or {}, taken, other
  if not decision.answer then
    yes, no = other, taken
  end
  local yes_type = symbols.type(yes)
  if yes_type == "number" and symbols.type(no) == "number" then
    yes, no = symbols.settle(yes), symbols.settle(no)
  end
  if symbols.is_amount(yes) and symbols.is_amount(no) then
    return native.choose(key, no, number, yes)
  end
  return symbols.defer(function()
    if looks.decide(key, number, fact.subject, fact.constant, fact.sides) then
      return yes
    end
    return no
  end, yes_type == symbols.type(no) and yes_type or nil, math.max(heap.birth(yes), heap.birth(no)))
end

--- By table and key: the writes that would show through a field that is absent on some ways.
local relied_on = setmetatable({}, { __mode = "k" })

local function rely_on(holder, key)
  relied_on[holder] = relied_on[holder] or {}
  relied_on[holder][key] = true
end

local function is_event(key)
  return type(key) == "string" and key:sub(1, 2) == "__"
end

--- Whether a read of an absent key gives nil, and a write to it is plain. Only then may a value
--- that is nil at some settings stand in the table for it.
---@param holder table
---@param key any
---@return boolean
function merge.may_be_absent(holder, key)
  local meta = debug.getmetatable(holder)
  if not meta or is_event(key) then
    return not is_event(key)
  end
  local parent = rawget(meta, "__index")
  if
    rawget(meta, "__newindex")
    or parent ~= nil and (type(parent) ~= "table" or rawget(parent, key) ~= nil)
  then
    return false
  end
  rely_on(meta, "__index")
  rely_on(meta, "__newindex")
  rely_on(parent or meta, key)
  return not parent or merge.may_be_absent(parent, key)
end

--- Whether a write would make that untrue, after the fact.
---@param holder table
---@param key any
---@param value any
---@return boolean
function merge.would_show(holder, key, value)
  return relied_on[holder] and relied_on[holder][key] and not rawequal(rawget(holder, key), value)
end

local function can_hold(holder, key, a, b, start)
  if rawequal(key, heap.META) then
    return rawequal(a, b)
  elseif is_event(key) then
    return rawequal(a, b) or start ~= nil and heap.birth(b) >= start -- and so will be paired
  end
  return (a == nil) == (b == nil) or merge.may_be_absent(holder, key)
end

--- Tables that the two ways made, each paired with its like on the other.
---@class gamecalc.Pairing
---@field start integer the call's
---@field partners table<table, table> of the other way's, and of those of the way taken
---@field [integer] table those of the way taken

local function is_new_table(pairing, value)
  return heap.birth(value) >= pairing.start
    and type(value) == "table"
    and not symbols.is_deferred(value)
end

local function each_key(a, b, visit)
  for key in pairs(a) do
    if not visit(key) then
      return false
    end
  end
  for key in pairs(b) do
    if rawget(a, key) == nil and not visit(key) then
      return false
    end
  end
  return true
end

--- Returns false if something that the other way made has no like, and so has to be kept itself.
local function match(pairing, taken, other)
  local partners = pairing.partners
  if heap.birth(other) < pairing.start then
    return true
  elseif partners[other] or partners[taken] then
    return rawequal(partners[other], taken)
  elseif not (is_new_table(pairing, taken) and is_new_table(pairing, other)) then
    return false
  end
  partners[other], partners[taken], pairing[#pairing + 1] = taken, other, taken
  local meta, other_meta = debug.getmetatable(taken), debug.getmetatable(other)
  if not rawequal(meta, other_meta) then
    if not (is_new_table(pairing, other_meta) and match(pairing, meta, other_meta)) then
      return false
    end
  end
  return each_key(taken, other, function(key)
    local a, b = rawget(taken, key), rawget(other, key)
    return heap.birth(key) < pairing.start
      and can_hold(taken, key, a, b, pairing.start)
      and match(pairing, a, b)
  end)
end

--- Each place that either way wrote, with `value` from the way taken and `other` from the other.
local function align(taken, other)
  local writes = { at = {} }
  for _, write in ipairs(taken) do
    write.other = write.old
    heap.add(writes, write)
  end
  for _, write in ipairs(other) do
    local own = heap.find(writes, write.holder, write.key)
    if not own then
      own = { holder = write.holder, key = write.key, old = write.old, value = write.old }
      heap.add(writes, own)
    end
    own.other = write.value
  end
  return writes
end

--- Objects that hold each other are merged all together or not at all.
local function pair_up(start, taken, other, writes)
  local pairing, matched = { start = start, partners = {} }, true
  for i = 1, taken.n do
    matched = matched and match(pairing, taken[i], other[i])
  end
  for _, write in ipairs(writes) do
    matched = matched and heap.birth(write.key) < start and match(pairing, write.value, write.other)
  end
  return matched and pairing or { partners = {} }
end

local function join(decision, start, taken, other)
  local writes = align(taken.writes, other.writes)
  for _, write in ipairs(writes) do
    if not can_hold(write.holder, write.key, write.value, write.other) then
      return nil
    end
  end
  if taken.results.n ~= other.results.n and math.max(taken.results.n, other.results.n) > 1 then
    return nil
  end
  local results = tables.copy(taken.results)
  results.n = math.max(results.n, other.results.n)
  local pairing = pair_up(start, results, other.results, writes)
  local function either(a, b)
    return pairing.partners[b] and a or choose(decision, a, b)
  end
  for _, made in ipairs(pairing) do
    local partner, fields = pairing.partners[made], {}
    each_key(made, partner, function(key)
      fields[key] = either(rawget(made, key), rawget(partner, key))
      return true
    end)
    for key, value in pairs(fields) do
      heap.store(made, key, value)
    end
  end
  for i = 1, results.n do
    results[i] = either(results[i], other.results[i])
  end
  if taken.results.n ~= other.results.n and symbols.is_deferred(results[1]) then
    merge.may_be_none[results[1]] = true
  end
  local merged = { at = {} }
  for _, write in ipairs(writes) do
    local value = either(write.value, write.other)
    heap.add(merged, { holder = write.holder, key = write.key, old = write.old, value = value })
  end
  return { results = results, writes = merged }
end

local raisers = setmetatable({}, { __mode = "v" })

--- An error as a formula that is invalid everywhere.
local function as_formula(fault, near)
  if type(fault) ~= "string" then
    return fault
  end
  local raiser = raisers[fault] or function()
    return nil, 0, "the game raises: " .. fault
  end
  raisers[fault] = raiser
  return native.call(near, raiser)
end

--- What a way raised, for its `fault`.
---@param problem any
---@return string
function merge.message(problem)
  return type(problem) == "string" and problem or format.describe(problem)
end

--- Where one way raises, the other's numbers are invalid.
local function beside_error(decision, taken, other, error_formula)
  local survivor = taken.results and taken or other
  local results = tables.copy(survivor.results)
  for i = 1, results.n do
    if symbols.is_amount(results[i]) then
      results[i] = survivor == taken and choose(decision, results[i], error_formula)
        or choose(decision, error_formula, results[i])
    end
  end
  return { results = results, writes = survivor.writes }
end

--- Returns nothing if the two cannot be merged. Both have been undone.
---@param decision gamecalc.Decision
---@param start integer the call's
---@param taken gamecalc.Effects
---@param other gamecalc.Effects
---@return gamecalc.Effects?
function merge.ways(decision, start, taken, other)
  local taken_fault, other_fault =
    as_formula(taken.fault, decision.key), as_formula(other.fault, decision.key)
  local merged = {} ---@type table?
  if taken.results and other.results then
    merged = join(decision, start, taken, other)
  elseif taken.results or other.results then
    merged = beside_error(decision, taken, other, taken.results and other_fault or taken_fault)
  end
  if merged then
    merged.fault = choose(decision, taken_fault, other_fault)
  end
  return merged
end

return merge
