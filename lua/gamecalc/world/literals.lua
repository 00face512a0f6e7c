--- A *literal* is a number as some file spells it.
local format = require "gamecalc.format"
local pairs = require "gamecalc.pairs"

---@class gamecalc.Literal
---@field key integer its place in the list
---@field path string
---@field first integer where its text starts in the file
---@field last integer
---@field value number
---@field in_data? boolean the game's own reader parses it

--- The literals that one load has met.
---@class gamecalc.Literals
---@field [integer] gamecalc.Literal
---@field commas table<string, true> the files in which a decimal comma has been read
---@field private files gamecalc.Files
---@field private places table<string, table<integer, gamecalc.Literal>>
---@field private line_starts table<string, integer[]>
local Literals = {}
Literals.__index = Literals

---@param files gamecalc.Files
---@return gamecalc.Literals
function Literals.new(files)
  return setmetatable({ files = files, places = {}, commas = {}, line_starts = {} }, Literals)
end

---@param path string
---@param first integer
---@param last integer
---@param value number
---@return gamecalc.Literal the same one each time
function Literals:at(path, first, last, value)
  local places = self.places[path] or {}
  local literal = places[first]
  if not literal then
    literal = { key = #self + 1, path = path, first = first, last = last, value = value }
    self.places[path], places[first], self[literal.key] = places, literal, literal
  end
  return literal
end

---@param literal gamecalc.Literal
---@return integer
function Literals:line(literal)
  local starts = self.line_starts[literal.path]
  if not starts then
    local text = self.files.texts[literal.path] --[[@as string]]
    starts = { 1 }
    for start in text:gmatch(text:find "\n" and "\n()" or "\r()") do
      starts[#starts + 1] = start --[[@as integer]]
    end
    self.line_starts[literal.path] = starts
  end
  local low, high = 1, #starts
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if starts[middle] <= literal.first then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---@param literal gamecalc.Literal
---@return string
function Literals:spelling(literal)
  return self.files.texts[literal.path]:sub(literal.first, literal.last)
end

--- "34 at tuning.lua:4"
---@param literal gamecalc.Literal
---@return string
function Literals:describe(literal)
  local place = format.place { source = "@" .. literal.path, line = self:line(literal) }
  return format.number(literal.value) .. " at " .. place
end

--- Hex stays hex, a decimal keeps its places, and a float stays a float.
local function spell(old, size, is_float, point)
  local prefix, digits = old:match "^[-%s]*(0[xX])(%x+)$"
  if prefix and size % 1 == 0 then
    return prefix .. (digits:find "[a-f]" and "%x" or "%X"):format(size)
  end
  local text = format.number(size)
  local whole, decimals = text:match "^(%d+)%.?(%d*)$"
  if not whole then
    return (text:gsub("%.", point))
  end
  local places = old:match("^[-+%s]*%d*%" .. point .. "(%d*)$")
  decimals = decimals
    .. ("0"):rep(math.max(places and #places or 0, is_float and 1 or 0) - #decimals)
  return decimals == "" and whole or whole .. point .. decimals
end

---@private
function Literals:respell(literal, value, text)
  local old = self:spelling(literal)
  local before, after =
    text:sub(literal.first - 1, literal.first - 1), text:sub(literal.last + 1, literal.last + 1)
  local comma = literal.in_data and self.commas[literal.path] and before ~= "," and after ~= ","
  local point = comma and "," or "."
  local is_float = math.type and math.type(literal.value) == "float"
    or not math.type and old:find("^[-+%s]*%d*%" .. point .. "%d*$") ~= nil
  local new = (value < 0 and "-" or "") .. spell(old, math.abs(value), is_float, point)
  if literal.in_data then
    return new
  elseif value < 0 and (before == "-" or text:find("^%s*%^", literal.last + 1)) then
    return "(" .. new .. ")"
  end
  return (before:find "[%w_.]" and " " or "") .. new .. (after:find "[%w_.]" and " " or "")
end

--- The new text of each file in which a literal changes.
---@param values table<gamecalc.Literal, number>
---@return table<string, string> by path
function Literals:rewrite(values)
  local by_path, texts = {}, {}
  for literal in pairs(values) do
    by_path[literal.path] = by_path[literal.path] or {}
    table.insert(by_path[literal.path], literal)
  end
  for path, changed in pairs(by_path) do
    table.sort(changed, function(a, b)
      return a.first < b.first
    end)
    local text, parts, done = self.files.texts[path], {}, 0 ---@cast text string
    for _, literal in ipairs(changed) do
      parts[#parts + 1] = text:sub(done + 1, literal.first - 1)
      parts[#parts + 1], done = self:respell(literal, values[literal], text), literal.last
    end
    texts[path] = table.concat(parts) .. text:sub(done + 1)
  end
  return texts
end

return Literals
