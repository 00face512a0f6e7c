--- A scenario's inputs as plain data, so that those of two runs can be compared.
local attacks = require "gamecalc.script.attacks"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local heap = require "gamecalc.trace.heap"
local looks = require "gamecalc.trace.looks"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local runtime = require "gamecalc.trace.runtime"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local inputs = {}

--- Sums in another order, or another `pow`, may change a decimal's last digits.
local TOLERANCE = 1e-12

--- Each form lists its keys, and gives the forms of the tables under them. `each` is that of any
--- other key's. A `record` may carry a game's other fields. The fields of one that is `optional`
--- may be nil.
local RANGE = { "min", "max", "row", "column", optional = true }
local GRADES = { "miss", "bad", "cool", "great", "perfect" }
-- stylua: ignore
local EXPECT = {
  "survived", "health_left", "lowest_health", "died_at", "required_health", "survival_chance",
  "score", "mean_score", "target_chance", each = RANGE, optional = true,
}
-- stylua: ignore
local FORMS = {
  fight = {
    "bandage", "health", "attacks", "expect", "row", "column",
    bandage = { "cast_time", "heal_per_second", "heal_per_tick", "bonus", record = true },
    attacks = { each = { "time", "damage", "name", "chance", "from", "every", "to",
      time = RANGE, damage = RANGE, from = RANGE, every = RANGE } },
    expect = EXPECT,
  },
  song = {
    "notes", "chart", "player", "rules", "target", "target_percent", "runs", "seed", "expect",
      "row", "column",
    notes = { each = { "level", "grade", record = true } },
    chart = {},
    player = GRADES,
    rules = { "min_level", "max_level", "combo_cap", "miss", "bad", "cool", "great", "perfect",
      optional = true },
    expect = EXPECT,
    optional = true,
  },
  expect = { "formula", "expected", expected = RANGE },
}

local LABELS = tables.set { "name", "row", "column" }

--- What is wrong with an input, after its place.
inputs.ROLLED = " depends on an unseeded math.random, so it has no one value; "
  .. "write it as a random attack, or call math.randomseed with a number"

local copy

--- Only where it is needed may a value that is something else at other settings count as invalid
--- there.
local function narrow(value, form, place, needed)
  local run = now.run --[[@as gamecalc.Trace]]
  local faults, kind = #run.faults, type(symbols.today(value))
  local narrowed = (kind == "number" or kind == "table" and form)
    and runtime.narrow(value, function(settled)
      return copy(settled, form, place)
    end)
  local fault = run.faults[faults + 1]
  if not narrowed or symbols.is_deferred(narrowed) then
    return looks.pin(value)
  elseif fault and not needed and not select(3, native.bounds(fault, "steps")) then
    return looks.pin(value)
  end
  return narrowed
end

local function copy_fields(source, form, place)
  local fields = tables.flatten(source, form)
  if form.record then
    local kept = {}
    for _, name in ipairs(form) do
      kept[name] = fields[name]
    end
    for key, value in pairs(fields) do
      kept[key] = type(key) == "number" and value or kept[key]
    end
    fields = kept
  end
  for key, value in pairs(fields) do
    local kind = type(value)
    if LABELS[key] then
      fields[key] = inputs.label(value)
    elseif kind ~= "number" then
      local inner = type(key) == "string" and key ~= "each" and form[key] or form.each
      local needed = not form.optional and key ~= "chance" and (not inner or inner == RANGE)
      fields[key] = copy(value, type(inner) == "table" and inner or nil, { place, key }, needed)
    end
  end
  return heap.new(fields)
end

local function text_of(place)
  if type(place) == "string" then
    return place
  end
  local outer, key = text_of(place[1]), place[2]
  if type(key) == "number" then
    return ("%s[%s]"):format(outer, format.number(key))
  end
  return outer .. (type(place[1]) == "string" and ": " or ".") .. tostring(key)
end

--- A player's function is asked later, outside the world.
local function bind(player, place)
  local run = now.run
  return function(...)
    return now.enter(run, function(...)
      local habits = copy(player(...), GRADES, place)
      for grade, chance in pairs(type(habits) == "table" and habits or {}) do
        habits[grade] = looks.pin(chance)
      end
      looks.check_closed()
      return habits
    end, ...)
  end
end

function copy(value, form, place, needed)
  if form == FORMS.fight.attacks and attacks.vary(value) then
    return attacks.mark(copy_fields(attacks.as_patterns(value), form, place))
  elseif symbols.is_deferred(value) then
    value = narrow(value, form, place, needed)
  elseif type(value) == "table" and form then
    return copy_fields(value, form, place)
  elseif type(value) == "function" and form == GRADES then
    return bind(value, place)
  end
  if symbols.is_formula(value) and select(2, native.identity(value)) then
    now.stop(format.located(check.caller(), text_of(place) .. inputs.ROLLED))
  end
  return type(value) == "string" and inputs.label(value) or value
end

--- A name, as it is today.
---@param value any
---@return any
function inputs.label(value)
  local restore = now.run.world.restore
  value = symbols.today(value)
  return restore and restore(value) or value
end

--- How messages name a scenario.
---@param method string
---@param name any
---@return string
function inputs.place(method, name)
  return method .. " " .. format.describe(name)
end

--- In the script's world.
---@param method "fight"|"song"|"expect"
---@param name any
---@return any
function inputs.copy(method, name, first, second)
  local given = method == "expect" and { formula = first, expected = second } or first
  return copy(given, FORMS[method], inputs.place(method, name))
end

--- The arguments that the suite's method takes after the name.
---@param method string
---@param copied any
---@return any ...
function inputs.arguments(method, copied)
  if method == "expect" then
    return copied.formula, copied.expected
  end
  return copied
end

local function is_near(a, b)
  if b == nil then -- the model has no number for what is past its limit
    return a ~= a or math.abs(a) > check.WHOLE_MAX
  end
  return a == b
    or a ~= a and b ~= b
    or math.abs(a - b) <= TOLERANCE * math.abs(a) and (a % 1 ~= 0 or b % 1 ~= 0)
end

local function differ(plain, other, value_of, place)
  if symbols.is_formula(other) then
    other = value_of(other)
    if
      type(plain) == "number" and is_near(plain, other)
      or type(plain) ~= "number" and other == nil
    then
      return nil
    end
  elseif type(plain) == "table" and type(other) == "table" then
    plain, other = attacks.comparable(plain, other, value_of)
    for _, side in ipairs { plain, other } do
      for key, value in pairs(side) do
        local skipped = LABELS[key]
          or side == other and plain[key] ~= nil
          or rawequal(plain[key], other[key])
        local found = not skipped
          and value ~= nil
          and differ(plain[key], other[key], value_of, { place, key })
        if found then
          return found
        end
      end
    end
    return nil
  elseif type(plain) == type(other) then
    local unseen = type(plain) == "function" or type(plain) == "userdata"
    if unseen or plain == other or type(plain) == "number" and is_near(plain, other) then
      return nil
    end
  end
  return { place = text_of(place), plain = plain, other = other }
end

--- The first input in which a plain run and another differ.
---@param event gamecalc.Event of the plain run
---@param other any the other's inputs
---@param value_of? fun(formula: gamecalc.Formula): number?
---@return { place: string, plain: any, other: any }?
function inputs.difference(event, other, value_of)
  return differ(event.inputs, other, value_of, inputs.place(event.method, event.name))
end

return inputs
