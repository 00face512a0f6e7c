--- Errors of the Lua layer. Each is raised at the caller's line, with the place and the value.
local format = require "gamecalc.text.format"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

local check = {}

check.WHOLE_MAX = 9007199254740991

--- How the chunk name of each of our modules starts.
local LIBRARY = debug.getinfo(1, "S").source:match "^(.*)check"

--- The innermost line outside this library.
---@return string source a chunk name
---@return integer line
function check.caller()
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      break
    elseif frame.currentline > 0 and frame.source:sub(1, #LIBRARY) ~= LIBRARY then
      return frame.source, frame.currentline
    end
  end
  return "=?", 1
end

---@param message string a format
---@param ... string
function check.raise(message, ...)
  error(format.place(check.caller()) .. ": " .. message:format(...), 0)
end

---@param place string
---@param expected string
---@param value any
function check.refuse(place, expected, value)
  check.raise("%s: %s expected, got %s", place, expected, format.describe(value))
end

---@param value any
---@param place string
---@return string
function check.name(value, place)
  if type(value) ~= "string" or value == "" then
    check.refuse(place, "a name", value)
  end
  return value
end

---@param value any
---@param place string
---@param least? integer 0 by default
---@return integer
function check.whole(value, place, least)
  local number = tonumber(value)
  if not (number and number % 1 == 0 and number >= (least or 0) and number <= check.WHOLE_MAX) then
    check.refuse(place, least == 1 and "whole number from 1" or "whole number", value)
  end
  return math.floor(number --[[@as number]])
end

---@param value any
---@param place string
---@param most number
---@return number
function check.number(value, place, most)
  local number = tonumber(value)
  if not (number and number >= 0 and number <= most) then
    check.refuse(
      place,
      most == math.huge and "number from 0" or "number from 0 to " .. format.number(most),
      value
    )
  end
  return number --[[@as number]]
end

---@param value any
---@param place string
---@return table
function check.table(value, place)
  if type(value) ~= "table" then
    check.refuse(place, "table", value)
  end
  return value
end

--- A plain copy of a table that may have only these keys.
---@param value any
---@param place string
---@param keys string[]
---@return table
function check.fields(value, place, keys)
  local fields = tables.flatten(check.table(value, place), keys)
  local unknown = tables.copy(fields)
  for _, key in ipairs(keys) do
    unknown[key] = nil
  end
  if next(unknown) ~= nil then
    local key = format.describe(tables.sorted_keys(unknown)[1])
    check.raise("%s: unknown key %s; the keys are %s", place, key, table.concat(keys, ", "))
  end
  return fields
end

--- Like `fields`, for a last argument that may be left out.
---@param value any
---@param keys string[]
---@return table
function check.options(value, keys)
  return value == nil and {} or check.fields(value, "options", keys)
end

---@param value any
---@param place string
---@param read fun(value: any, place: string): number checks one end
---@param open? boolean whether one end may be left out
---@return number? min
---@return number? max
function check.range(value, place, read, open)
  local range = check.fields(value, place, { "min", "max" })
  if open and next(range) == nil then
    check.raise("%s: min or max expected, got neither", place)
  end
  for _, key in ipairs { "min", "max" } do
    if range[key] ~= nil or not open then
      range[key] = read(range[key], place .. "." .. key)
    end
  end
  if range.min and range.max and range.min > range.max then
    check.raise(
      "%s: min %s is above max %s",
      place,
      format.number(range.min),
      format.number(range.max)
    )
  end
  return range.min, range.max
end

local SCENARIO_WORDS = {
  ["^spec"] = "bandage",
  ["^score:"] = "target:",
  ["^options%."] = "",
  ["named form and fight_odds$"] = "form {time = ..., damage = {min = ..., max = ...}}",
  ["use fight_odds$"] = "expect survival_chance",
}

--- Plays a scenario. If its input is refused, returns nil and the reason in the scenario's words.
--- Any other error, such as running out of memory, says nothing of the input and is raised again.
---@generic T
---@param call fun(...): T?, string?
---@return T? result
---@return string? reason
function check.attempt(call, ...)
  local ok, result, own_reason = pcall(call, ...)
  if ok then
    return result, own_reason
  end
  local message = tostring(result)
  local reason = message:match "bad argument #%d+ to '[%w_]+' %((.*)%)$"
    or message:match "result of '[%w_]+' too large %((.*)%)$"
  if not reason then
    error(result, 0)
  end
  for pattern, words in pairs(SCENARIO_WORDS) do
    reason = reason:gsub(pattern, words)
  end
  return nil, reason
end

return check
