--- Reads a scenario's definition from a script, and raises at its line for any mistake.
local Case = require "gamecalc.scenario.case"
local check = require "gamecalc.check"
local expect = require "gamecalc.scenario.expect"
local expression = require "gamecalc.scenario.expression"
local format = require "gamecalc.text.format"
local gamecalc = require "gamecalc"
local kinds = require "gamecalc.scenario.kinds"
local template = require "gamecalc.scenario.template"

local function choose_kind(mechanic, definition)
  if mechanic == "song" then
    return (definition.chart ~= nil or definition.player ~= nil) and kinds.song_odds or kinds.song
  end
  local random = type(definition.expect) == "table" and definition.expect.survival_chance ~= nil
  return random and kinds.fight_odds or kinds.fight
end

local function read_expectations(kind, given, place)
  local fields, expectations = check.fields(given or {}, place, kind.fields), {}
  for _, field in ipairs(kind.fields) do
    if fields[field] ~= nil then
      expectations[#expectations + 1] = expect.read(field, fields[field], place .. "." .. field)
    end
  end
  if #expectations == 0 then
    check.raise("%s: nothing is expected; give one of %s", place, table.concat(kind.fields, ", "))
  end
  return expectations
end

local function check_target(inputs, place)
  if inputs.target ~= nil and inputs.target_percent ~= nil then
    check.raise("%s: give target or target_percent, not both", place)
  elseif inputs.expect.target_chance and not (inputs.target or inputs.target_percent) then
    check.raise("%s: target_chance needs a target or a target_percent", place)
  end
  if inputs.target ~= nil and not expression.is(inputs.target) then
    check.whole(inputs.target, place .. ": target")
  end
  local percent = tonumber(inputs.target_percent) or 0
  if percent > 0 and percent < 1 then
    check.raise("%s: target_percent is %s of 100; write 80 for 80%%", place, format.number(percent))
  end
end

--- Tuning bounds whole amounts alone.
local function check_fixed(inputs, place)
  local function check_one(value, key)
    if template.varies(value) then
      check.raise("%s: %s cannot hold a parameter; write a number", place, key)
    end
  end
  for _, key in ipairs { "player", "runs", "seed" } do
    check_one(inputs[key], key)
  end
  for i, attack in ipairs(template.varies(inputs.attacks) and inputs.attacks or {}) do
    check_one(type(attack) == "table" and attack.chance, "attacks[" .. i .. "].chance")
  end
end

--- A refusal that stays the same when every formula moves is the script's fault, not a setting's.
---@param case gamecalc.Case
---@return string?
local function find_mistake(case)
  local today = {}
  for _, parameter in ipairs(case.parameters) do
    today[parameter.name] = parameter.value
  end
  local _, reason = case:outcome(today)
  if not reason or case.parameters[1] and (reason:find "limit" or reason:find "2%^53") then
    return nil -- these name no value, so they read the same at other settings
  end
  for shift = -1, 1, 2 do
    local nudged = template.fill(case.inputs, function(formula)
      local value = expression.value(formula, today)
      return math.abs(value) > check.WHOLE_MAX and 1 or value + shift
    end)
    if select(2, check.attempt(case.kind.outcome, nudged)) == reason then
      return reason
    end
  end
end

---@param mechanic "fight"|"song"
---@param name string
---@param definition any
---@param declared table<string, gamecalc.Parameter> the suite's parameters
---@return gamecalc.Case
return function(mechanic, name, definition, declared)
  local place = mechanic .. " " .. format.describe(name)
  check.table(definition, place)
  local case = setmetatable({ name = name, kind = choose_kind(mechanic, definition) }, Case)
  local fields = check.fields(definition, place, case.kind.keys)
  case.source, case.line = check.caller()
  case.expectations = read_expectations(case.kind, fields.expect, place .. ": expect")
  case.inputs = template.new(fields)
  case.parameters = template.parameters(case.inputs)
  check_target(case.inputs, place)
  check_fixed(case.inputs, place)
  if mechanic == "fight" and not template.varies(case.inputs.attacks) then
    case.inputs.timeline = check.attempt(gamecalc.timeline, case.inputs.attacks)
  end

  for _, parameter in ipairs(case.parameters) do
    if not rawequal(declared[parameter.name], parameter) then
      check.raise(
        "%s: parameter %s belongs to another suite; declare it in this one",
        place,
        format.describe(parameter.name)
      )
    end
  end
  local mistake = find_mistake(case)
  if mistake then
    check.raise("%s: %s", place, mistake)
  end
  return case
end
