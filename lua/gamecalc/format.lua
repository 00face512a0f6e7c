--- Single values as text, the same on every Lua.
local format = {}

local number_type = math.type or type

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
  if not text:find "[^ -~]" then
    return text
  end
  return (text:gsub("[^ -~\128-\255]", escape):gsub("[\128-\255][\128-\191]*", clean_character))
end

--- A whole number in full. Any other with so many digits, or else with the fewest that read back.
---@param number number
---@param digits? integer
---@return string
function format.number(number, digits)
  if number_type(number) == "integer" then
    return tostring(number)
  elseif number ~= number then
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

--- With so many digits, but one between 0 and 1 is never shown as either.
---@param number number
---@param digits integer
---@return string
function format.fraction(number, digits)
  local text = format.number(number, digits)
  if text == "1" and number < 1 then
    return "just under 1"
  end
  return number > 0 and number < 1e-300 and "just over 0" or text
end

--- The difference between two settings, without the noise of subtracting decimals.
---@param from number
---@param to number
---@return number
function format.change(from, to)
  if from % 1 == 0 and to % 1 == 0 then
    return to - from
  end
  local whole_digits = #("%.0f"):format(math.max(math.abs(from), math.abs(to)))
  local decimals = math.max(14 - whole_digits, 1)
  return tonumber(("%." .. decimals .. "f"):format(to - from)) --[[@as number]]
end

--- A margin, such as "+2.5%". One that is not 0 keeps a digit.
---@param percent number
---@return string
function format.margin(percent)
  local size = math.abs(percent)
  local digits = size >= 99.95 and ("%.0f"):format(size) or ("%.1f"):format(size):gsub(",", ".")
  if size > 0 and size < 0.05 then
    digits = size < 0.001 and "0.001" or format.number(size, 1)
  end
  return (percent < 0 and "-" or "+") .. digits .. "%"
end

--- Up to so many items, and a count of the rest.
---@param items string[]
---@param most integer
---@param separator? string
---@return string
function format.list(items, most, separator)
  local shown = table.concat(items, separator or ", ", 1, math.min(#items, most))
  return #items > most and ("%s and %d more"):format(shown, #items - most) or shown
end

--- A value for people to read: fractions are short, and nothing is a dash.
---@param value any
---@return string
function format.cell(value)
  if type(value) == "number" then
    local large = math.abs(value) >= 1e5
    return format.fraction(value, large and #("%.1f"):format(math.abs(value)) - 1 or 6)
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
---@param show? fun(number: number): string
---@return string
function format.range(min, max, show)
  show = show or format.number
  if min and max then
    return show(min) .. (min == max and "" or " to " .. show(max))
  end
  return (min and "at least " or "at most ") .. show(min or max --[[@as number]])
end

--- An attack's name as it stands in a sentence: "the enrage", but "the Kraken" and "Fireball".
---@param name string
---@return string
function format.attack(name)
  local bare = name:find "^%l" and not (name:find "^the " or name:find "^an? ")
  return bare and "the " .. name or name
end

--- "1 row", "2 rows".
---@param count number
---@param noun string
---@return string
function format.count(count, noun)
  return format.number(count) .. " " .. noun .. (count == 1 and "" or "s")
end

--- "file:line".
---@param where gamecalc.Line
---@return string
function format.place(where)
  return format.clean(where.source:match "^[@=](.*)" or "[string]") .. ":" .. where.line
end

--- A message at a script's line. Its first line also names the call of a helper function.
---@param where gamecalc.Line
---@param message string
---@return string
function format.located(where, message)
  local first, rest = message:match "^([^\n]*)(.*)$"
  local from = where.from and " (called from " .. format.place(where.from) .. ")" or ""
  return format.place(where) .. ": " .. first .. from .. rest
end

return format
