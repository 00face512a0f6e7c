--- Finds the numbers in Lua source that stand alone as a field's value.
local tables = require "gamecalc.tables"

local OPENERS = tables.set { "=", "{", ",", ";", "(" }
local OPERATORS =
  tables.set { "+", "-", "*", "/", "%", "^", "&", "|", "~", "<", ">", "=", ".", "and", "or" }

---@class gamecalc.Literal
---@field first integer its place in the source
---@field last integer
---@field text string
---@field size number its value without its sign
---@field minus? integer the place of its sign

local function long_bracket_end(source, start)
  local level = source:match("^%[(=*)%[", start)
  return level and (select(2, source:find("]" .. level .. "]", start, true)) or #source)
end

local function string_end(source, start)
  local stops, place = "[\\" .. source:sub(start, start) .. "]", start
  repeat
    place = source:find(stops, place + 1) or #source
    local escaped = source:sub(place, place) == "\\"
    place = escaped and place + 1 or place
  until not escaped
  return place
end

local function number_end(source, start)
  local exponent = source:find("^0[xX]", start) and "^[pP][+-]" or "^[eE][+-]"
  local place = start
  while source:find("^[%w_.]", place) do
    place = place + (source:find(exponent, place) and 2 or 1)
  end
  return place - 1
end

--- Returns where the token at `start` ends, and its kind.
local function scan(source, start)
  if source:find("^%-%-", start) then
    return long_bracket_end(source, start + 2) or select(2, source:find("^[^\r\n]*", start)),
      "comment"
  elseif source:find("^['\"]", start) then
    return string_end(source, start), "string"
  elseif source:find("^%.?%d", start) then
    return number_end(source, start), "number"
  end
  local last = long_bracket_end(source, start)
  if last then
    return last, "string"
  end
  last = select(2, source:find("^[%a_][%w_]*", start))
    or select(2, source:find("^%.%.+", start))
    or source:find("^[=~<>]=", start) and start + 1
    or start
  local text = source:sub(start, last)
  return last, (text:find "^%p." and text:sub(1, 1) ~= "_") and "." or text
end

local function tokens_of(source, start)
  local tokens = {}
  start = source:find("%S", start)
  while start do
    local last, kind = scan(source, start)
    if kind ~= "comment" then
      tokens[#tokens + 1] = { kind = kind, first = start, last = last }
    end
    start = source:find("%S", last + 1)
  end
  return tokens
end

--- A local's value is no field's own, as functions may use it too.
local function stands_alone(tokens, before, after)
  local function kind(place)
    return tokens[place] and tokens[place].kind
  end
  local is_local = kind(before) == "=" and (kind(before - 2) == "local" or kind(before - 1) == ">")
  return OPENERS[kind(before)] and not OPERATORS[kind(after)] and not is_local
end

---@param source string
---@param start integer where the Lua begins
---@return gamecalc.Literal[] in the order of the source
return function(source, start)
  local tokens, literals = tokens_of(source, start), {}
  for i, token in ipairs(tokens) do
    local minus = i > 1 and tokens[i - 1].kind == "-" and tokens[i - 1].first or nil
    local text = token.kind == "number" and source:sub(token.first, token.last)
    if text and tonumber(text) and stands_alone(tokens, minus and i - 2 or i - 1, i + 1) then
      literals[#literals + 1] = {
        first = token.first,
        last = token.last,
        text = text,
        size = tonumber(text),
        minus = minus,
      }
    end
  end
  return literals
end
