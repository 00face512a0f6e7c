--- Errors of the Lua layer. Each is raised at the caller's line, with the place and the value.
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local check = {}

check.WHOLE_MAX = 9007199254740991

--- How the chunk name of each of our modules starts.
local LIBRARY = debug.getinfo(1, "S").source:match "^(.*)check"

--- A line of a script.
---@class gamecalc.Line
---@field source string a chunk name
---@field line integer
---@field from? gamecalc.Line the script's own line that led to it, if it is in a helper function

--- Whether a chunk name is that of one of our own modules.
---@param source string
---@return boolean
function check.is_ours(source)
  return source:sub(1, #LIBRARY) == LIBRARY
end

local function is_script(frame)
  return frame and frame.currentline > 0 and not check.is_ours(frame.source)
end

--- For the caller, the level of the stack that a game would know as `level`, without our frames.
---@param level integer
---@return integer
function check.level_of(level)
  local real = 2
  while level > 0 do
    real = real + 1
    local frame = debug.getinfo(real, "S")
    if
      not frame or frame.what ~= "C" and frame.what ~= "tail" and not check.is_ours(frame.source)
    then
      level = level - 1
    end
  end
  return real - 1
end

--- While set, it is the caller: a script's line that is known from an earlier run.
---@type gamecalc.Line?
check.known_caller = nil

local is_ours = setmetatable({}, {
  __mode = "k",
  __index = function(known, f)
    local info = debug.getinfo(f, "S")
    known[f] = info.what == "C" or check.is_ours(info.source)
    return known[f]
  end,
})

local function find_script(level)
  local frame = debug.getinfo(level, "f")
  while
    frame and (not frame.func or is_ours[frame.func] or debug.getinfo(level, "l").currentline < 1)
  do
    level = level + 1
    frame = debug.getinfo(level, "f")
  end
  return frame and debug.getinfo(level, "Sl"), level - 1
end

--- The innermost line outside this library.
---@return gamecalc.Line
function check.innermost()
  local frame = find_script(3)
  return { source = frame and frame.source or "=?", line = frame and frame.currentline or 1 }
end

--- The same, with the script's own line that led to it.
---@return gamecalc.Line
function check.caller()
  if check.known_caller then
    return check.known_caller
  end
  local frame, level = find_script(3)
  if not frame then
    return { source = "=?", line = 1 }
  end
  local caller, outer = { source = frame.source, line = frame.currentline }, frame
  while outer and outer.what ~= "main" and (is_script(outer) or outer.what == "tail") do
    level = level + 1
    outer = debug.getinfo(level, "Sl")
  end
  if outer ~= frame and is_script(outer) then
    caller.from = { source = outer.source, line = outer.currentline }
  end
  return caller
end

---@param where gamecalc.Line
---@param message string
function check.raise_at(where, message)
  error(format.located(where, message), 0)
end

---@param message string a format
---@param ... string
function check.raise(message, ...)
  check.raise_at(check.caller(), message:format(...))
end

--- Refuses arguments past a call's last.
---@param call string
---@param ... any
function check.no_more(call, ...)
  for i = 1, select("#", ...) do
    local extra = select(i, ...)
    if extra ~= nil then
      check.raise("%s: too many arguments; the first extra one is %s", call, format.describe(extra))
    end
  end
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

--- Any number within 2^53-1 either way. A whole one becomes an integer.
---@param value any
---@param place string
---@return number
function check.number(value, place)
  local number = tonumber(value)
  if not (number and number >= -check.WHOLE_MAX and number <= check.WHOLE_MAX) then
    check.refuse(place, number and "number within 2^53-1" or "number", value)
  end
  ---@cast number number
  return number % 1 == 0 and math.floor(number) or number
end

---@param value any
---@param place string
---@param most number
---@return number
function check.up_to(value, place, most)
  local number = tonumber(value)
  if not (number and number >= 0 and number <= most) then
    local upper = most == math.huge and "" or " to " .. format.number(most)
    check.refuse(place, "number from 0" .. upper, value)
  end
  return number --[[@as number]]
end

---@param value any
---@param place string
---@return integer
function check.whole(value, place)
  local number = tonumber(value)
  if not (number and number % 1 == 0 and number <= check.WHOLE_MAX) then
    check.refuse(place, "whole number", value)
  elseif number < 0 then
    check.refuse(place, "0 or more", value)
  end
  return math.floor(number --[[@as number]])
end

---@param value any
---@param place string
---@return number
function check.positive(value, place)
  local number = check.number(value, place)
  if number <= 0 then
    check.refuse(place, "number above 0", value)
  end
  return number
end

---@param value any
---@param place string
---@return boolean
function check.boolean(value, place)
  if type(value) ~= "boolean" then
    check.refuse(place, "true or false", value)
  end
  return value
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

---@param value any
---@param place string
function check.callable(value, place)
  if type(value) ~= "function" and not tables.metafield(value, "__call") then
    check.refuse(place, "function", value)
  end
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
  if not tables.is_empty(unknown) then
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

--- The ends of a range, of which one may be left out.
---@param range table with no key unchecked
---@param place string
---@param read fun(value: any, place: string): any checks one end
---@return any min
---@return any max
function check.ends(range, place, read)
  if range.min == nil and range.max == nil then
    check.raise("%s: min or max expected, got neither", place)
  end
  local min, max
  if range.min ~= nil then
    min = read(range.min, place .. ".min")
  end
  if range.max ~= nil then
    max = read(range.max, place .. ".max")
  end
  if type(min) == "number" and type(max) == "number" and min > max then
    check.raise("%s: min %s is above max %s", place, format.number(min), format.number(max))
  end
  return min, max
end

--- Calls one of the C module's readers, and raises what it refuses at the script's line. Any other
--- error, such as running out of memory, is raised again as it is.
---@generic T
---@param place string
---@param read fun(...): T
---@return T
function check.reading(place, read, ...)
  local ok, result = pcall(read, ...)
  if ok then
    return result
  elseif type(result) == "table" and rawget(result, "refusal") then
    check.raise("%s: %s", place, result.refusal)
  end
  error(result, 0)
end

return check
