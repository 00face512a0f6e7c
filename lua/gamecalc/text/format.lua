--- Single values as text, the same on every Lua.
local format = {}

--- Valid UTF-8 sequences of 2 bytes or more.
local SEQUENCES = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

--- C1 controls, line separators, the marks that reorder text, and what XML forbids.
local UNPRINTABLE =
  { "^\194[\128-\159]", "^\226\128[\168-\174]", "^\226\129[\166-\169]", "^\239\191[\190\191]" }

local function first_match(text, patterns)
  for _, pattern in ipairs(patterns) do
    local match = text:match(pattern)
    if match then
      return match
    end
  end
end

local function escape(bytes)
  return (bytes:gsub(".", function(byte)
    return ("\\%03d"):format(byte:byte())
  end))
end

local function clean_character(bytes)
  local valid = not first_match(bytes, UNPRINTABLE) and first_match(bytes, SEQUENCES) or ""
  return valid .. escape(bytes:sub(#valid + 1))
end

--- One line of valid UTF-8 that cannot steer a terminal. Other bytes become Lua escapes.
---@param text string
---@return string
function format.clean(text)
  return (text:gsub("[^ -~\128-\255]", escape):gsub("[\128-\255][\128-\191]*", clean_character))
end

--- A whole number in full. Any other with so many digits, or else with the fewest that read back.
---@param number number
---@param digits? integer
---@return string
function format.number(number, digits)
  if number ~= number then
    return "nan"
  elseif number % 1 == 0 and math.abs(number) < 1e21 then
    return number == 0 and "0" or ("%.0f"):format(number)
  end
  local text
  for precision = digits or 15, digits or 17 do
    text = ("%." .. precision .. "g"):format(number)
    if tonumber(text) == number then
      break
    end
  end
  return (text:gsub(",", ".")) -- whatever the host's locale
end

--- A value for people to read: fractions are short, and nothing is a dash.
---@param value any
---@return string
function format.cell(value)
  if type(value) == "number" then
    return math.abs(value) >= 1e5
        and value % 1 ~= 0
        and format.number(value, #("%.1f"):format(math.abs(value)) - 1)
      or format.number(value, 6)
  end
  return value == nil and "-" or format.clean(tostring(value))
end

--- A value as an error message names it.
---@param value any
---@return string
function format.describe(value)
  if type(value) == "number" then
    return format.number(value)
  elseif type(value) == "string" then
    return '"' .. format.clean(value) .. '"'
  elseif value == nil or type(value) == "boolean" then
    return tostring(value)
  end
  return (debug.getmetatable(value) or {}).__name or type(value)
end

---@param min? number
---@param max? number
---@return string
function format.range(min, max)
  if min and max then
    return format.number(min) .. (min == max and "" or " to " .. format.number(max))
  end
  return (min and "at least " or "at most ") .. format.number(min or max --[[@as number]])
end

--- "1 row", "2 rows".
---@param count number
---@param noun string
---@return string
function format.count(count, noun)
  return format.number(count) .. " " .. noun .. (count == 1 and "" or "s")
end

--- "file:line", from a chunk name.
---@param source string
---@param line integer
---@return string
function format.place(source, line)
  return format.clean(source:match "^[@=](.*)" or "[string]") .. ":" .. line
end

return format
