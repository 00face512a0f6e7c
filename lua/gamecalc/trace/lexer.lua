--- Splits Lua source into tokens. The source is known to compile, so nothing is checked.
local tables = require "gamecalc.tables"

local find, match, sub = string.find, string.match, string.sub

--- `goto` and `global` are names in some Luas, so the parser tells them by what follows.
-- stylua: ignore
local KEYWORDS = {
  "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local",
  "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
}
local PAIRS = tables.set { "==", "~=", "<=", ">=", "<<", ">>", "//", "::", ".." }
--- Symbols that start no longer token.
local ALONE = tables.set { ",", "(", ")", "{", "}", "]", ";", "+", "*", "%", "^", "#", "&", "|" }

---@class gamecalc.Tokens
---@field kinds string[] a keyword or a symbol itself, or "name", "number", "string" or "eof"
---@field starts integer[] where each begins in the source
---@field texts (string|false)[] of names and numbers

--- Each of these returns the place after what begins at `start`.

local function skip_long_bracket(source, start)
  local level = match(source, "^%[(=*)%[", start)
  return level and select(2, find(source, "]" .. level .. "]", start, true)) + 1
end

local function skip_string(source, start, quote)
  local stops, place = "[\\" .. quote .. "]()", start + 1
  while true do
    place = match(source, stops, place)
    if sub(source, place - 1, place - 1) == quote then
      return place
    end
    place = place + 1
  end
end

--- Lua 5.2 and 5.3 take `1return` as two tokens. LuaJIT has suffixes, as in `1ULL` and `2i`.
local function skip_number(source, start)
  local after = match(source, "^0[xX][%x.pP]*()", start)
  local exponent = after and "^[pP][+-]" or "^[eE][+-]"
  after = after or match(source, "^[%x.]+()", start)
  if find(source, exponent, after - 1) then
    after = match(source, "^.%d*()", after)
  end
  return rawget(_G, "jit") and match(source, "^%a*()", after) or after
end

--- A token that starts with no letter or digit. Returns its kind, or none for a comment, and the
--- place after it.
local function read_symbol(source, start, first, second)
  local two = first .. second
  if two == "--" then
    return nil, skip_long_bracket(source, start + 2) or match(source, "^[^\r\n]*()", start)
  elseif PAIRS[two] then
    local symbol = sub(source, start, start + 2) == "..." and "..." or two
    return symbol, start + #symbol
  elseif first == '"' or first == "'" then
    return "string", skip_string(source, start, first)
  elseif two == "[[" or two == "[=" then
    return "string", skip_long_bracket(source, start)
  elseif first == "." and find(two, "%d") then
    return "number", skip_number(source, start)
  end
  return first == "" and "eof" or first, start + 1
end

---@param source string
---@return gamecalc.Tokens
return function(source)
  local kinds, starts, texts, count, place, kind = {}, {}, {}, 0, 1, nil
  local words = {} -- the kind of each that has been seen
  for _, keyword in ipairs(KEYWORDS) do
    words[keyword] = keyword
  end
  while kind ~= "eof" do
    local start, text, first, second = match(source, "^%s*()([%w_\128-\255]*)(.?)(.?)", place)
    kind, place = words[text], start + #text
    if text == "" and ALONE[first] then
      kind, place = first, start + 1
    elseif text == "" then
      kind, place = read_symbol(source, start, first, second)
    elseif not kind and find(text, "^%d") then
      kind, place = "number", skip_number(source, start)
    elseif not kind then
      kind, words[text] = "name", "name"
    end
    if kind then
      count = count + 1
      kinds[count], starts[count] = kind, start
      texts[count] = kind == "number" and sub(source, start, place - 1) or kind == "name" and text
    end
  end
  return { kinds = kinds, starts = starts, texts = texts }
end
