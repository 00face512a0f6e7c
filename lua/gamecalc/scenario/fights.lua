--- `suite:fight`. Most of what a fight expects says where its maximum health has to lie.
local check = require "gamecalc.check"
local expect = require "gamecalc.scenario.expect"
local extended = require "gamecalc.trace.math"
local format = require "gamecalc.format"
local native = require "gamecalc.native"

local KEYS = { "bandage", "health", "attacks", "expect", "row", "column" }
local FIXED_FIELDS = { "survived", "health_left", "lowest_health", "died_at", "required_health" }

--- What the dead show in the fields where a range is met only by the living.
local WHEN_DEAD = { health_left = -1, lowest_health = 0 }

local function in_health(play, low, subject, high)
  return { low = low, subject = subject, high = high, health = play.health, role = "health" }
end

local function survives(play, truth)
  if truth then
    return in_health(play, 1, play.lowest_health, nil)
  end
  return in_health(play, nil, play.lowest_health, 0)
end

--- Dying within some times is living through all before them, but not through their end.
local function dies_within(compiled, play, wanted)
  local function ticks(seconds)
    return native.ticks(seconds, compiled.tick or 1)
  end
  local low, required = nil, play.required
  if native.is_formula(wanted.min) or (wanted.min or 0) > 0 then
    low = compiled.model:cut(play.fight, extended.ceil(ticks(wanted.min)) - 1)
  end
  if wanted.max then
    required = compiled.model:cut(play.fight, extended.floor(ticks(wanted.max)))
  end
  return in_health(play, low, play.health, required - 1)
end

local function add_expectation(compiled, case, field, given, place)
  local play = case.play
  if field == "survived" then
    local truth = check.boolean(given, place)
    return expect.add(case, { field = field, truth = truth }, survives(play, truth))
  elseif WHEN_DEAD[field] and tonumber(given) == WHEN_DEAD[field] then
    local wanted = { field = field, min = WHEN_DEAD[field], max = WHEN_DEAD[field], exact = true }
    return expect.add(case, wanted, survives(play, false))
  end
  local timed = field == "died_at" and compiled.tick
  local wanted = expect.read(compiled, field, timed and expect.NUMBER or expect.WHOLE, given, place)
  if field == "required_health" then
    return expect.add(case, wanted, expect.between(play.required, wanted))
  elseif field == "died_at" then
    return expect.add(case, wanted, dies_within(compiled, play, wanted))
  end
  local within = in_health(play, extended.max(wanted.min or 1, 1), play[field], wanted.max)
  expect.add(case, wanted, within, field == "health_left" and survives(play, true) or nil)
end

local function guard(case, truth)
  local condition = survives(case.play, truth)
  local sentence = truth and "%s has to survive for this to hold, but dies"
    or "%s has to die for this to hold, but survives"
  condition.role = truth and "health" or "guard"
  condition.sentence = sentence:format(format.describe(case.name))
  return condition
end

local function add_fixed(compiled, case, play, given, place)
  -- These two go on below 0, so that a search can tell a near miss from a rout.
  play.lowest_health = play.health - (play.required - 1)
  play.health_left = play.health - play.missing
  play.died_at = compiled:seconds(play.death)
  expect.set_play(case, play, "the fight", play.fight, play.health, play.died_at)
  local fields, values = expect.fields(given, FIXED_FIELDS, place)
  for _, field in ipairs(fields) do
    add_expectation(compiled, case, field, values[field], place .. "." .. field)
  end
  local lives = guard(case, true)
  return {
    { "health_left", play.health_left, lives },
    { "lowest_health", play.lowest_health, lives },
    { "died_at", play.died_at, guard(case, false) },
    { "required_health", play.required },
  }
end

local function add_random(compiled, case, play, given, place)
  expect.set_play(case, play, "the fight", play.survival, play.health)
  local fields, values = expect.fields(given, { "survival_chance" }, place)
  for _, field in ipairs(fields) do
    local wanted = expect.read(compiled, field, expect.CHANCE, values[field], place .. "." .. field)
    expect.add(case, wanted, expect.chance(play.survival, wanted))
  end
  return { { "survival_chance", play.survival } }
end

---@param compiled gamecalc.Compiled
---@param name any
---@param definition any
---@return table<string, gamecalc.Formula>
return function(compiled, name, definition)
  local place = compiled:place_for("fight", name)
  definition = check.fields(definition, place, KEYS)
  local given, model = definition.expect, compiled.model
  local odds = type(given) == "table" and given.survival_chance ~= nil
  local play = check.reading(
    place,
    model.fight,
    model,
    definition.bandage,
    definition.health,
    definition.attacks,
    compiled.tick,
    odds
  )
  if play.survival and given ~= nil and not odds then
    check.raise("%s: attacks: a random attack has no single outcome; expect survival_chance", place)
  end
  local case = expect.new_case(name, play.survival and "random fight" or "fight", definition, place)
  local fields = (play.survival and add_random or add_fixed)(
    compiled,
    case,
    play,
    given,
    place .. ": expect"
  )
  compiled:add(case)
  return expect.outcome(compiled, case, fields)
end
