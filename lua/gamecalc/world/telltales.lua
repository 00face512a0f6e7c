--- Follows numbers from a data file through the game's own reader. The game is served the file with
--- a *telltale* in the place of each run of digits: a long number that stands for that run alone.
local PREFIX, WIDTH = "7391", 8
local TELLTALE = PREFIX .. "(" .. ("%d"):rep(WIDTH) .. ")"

--- The longest literal in a data file.
local LENGTH_MAX = 64

---@alias gamecalc.Digits { path: string, first: integer, text: string }

---@class gamecalc.Telltales
---@field private runs gamecalc.Digits[]
---@field private literals gamecalc.Literals
---@field private files gamecalc.Files
---@field private wanted fun(path: string, place: integer): boolean
local Telltales = {}
Telltales.__index = Telltales

---@param files gamecalc.Files
---@param literals gamecalc.Literals
---@param wanted fun(path: string, place: integer): boolean which runs of digits to replace
---@return gamecalc.Telltales
function Telltales.new(files, literals, wanted)
  return setmetatable({ runs = {}, files = files, literals = literals, wanted = wanted }, Telltales)
end

--- Digits within a word, as in `wolf2` or `\u00e9`, stay.
---@param path string
---@param text string
---@return string
function Telltales:mark(path, text)
  local runs = self.runs
  return (
    text:gsub("%f[%w_]()(%d+)", function(first, digits)
      if self.wanted(path, first) then
        runs[#runs + 1] = { path = path, first = first, text = digits }
        return ("%s%0" .. WIDTH .. "d"):format(PREFIX, #runs)
      end
    end)
  )
end

--- A value without telltales. For a text that had some, it also lists the runs, and where each is
--- now.
---@param value any
---@return any
---@return { at: integer, run: gamecalc.Digits }[]?
function Telltales:restore(value)
  if type(value) ~= "string" or not value:find(PREFIX, 1, true) then
    return value
  end
  local found, shift = {}, 0
  local text = value:gsub("()" .. TELLTALE, function(place, number)
    local run = self.runs[tonumber(number)]
    if run then
      found[#found + 1] = { at = place + shift, run = run }
      shift = shift + #run.text - #PREFIX - WIDTH
      return run.text
    end
  end)
  return text, found[1] and found
end

--- The literal that a reader has made into `text`, from `first` to `last`. What lies between its
--- runs of digits may have changed, as a decimal comma does, but not what lies around them.
---@param text string restored
---@param first integer
---@param last integer
---@param head { at: integer, run: gamecalc.Digits } its first run
---@param tail { at: integer, run: gamecalc.Digits } and its last
---@param value number
---@return gamecalc.Literal?
function Telltales:literal(text, first, last, head, tail, value)
  local path, before, after = head.run.path, head.at - first, last - tail.at
  local from, to = head.run.first - before, tail.run.first + after
  local spelled = from > 0 and tail.run.path == path and self.files.texts[path]:sub(from, to) or ""
  local lies_around = spelled:sub(1, before) == text:sub(first, head.at - 1)
    and spelled:sub(-after - 1) == text:sub(tail.at, last)
  if #spelled > LENGTH_MAX or not lies_around then
    return nil
  end
  if spelled:find ",%d*$" and text:sub(first, last):find "%." then
    self.literals.commas[path] = true
  end
  return self.literals:at(path, from, to, value)
end

--- For `tonumber`. Returns the number, if there are telltales in it, and any literal that it is.
---@param given any
---@return number?
---@return gamecalc.Literal?
function Telltales:number(given)
  local text, found = self:restore(given)
  local value = found and tonumber(text)
  if not (found and value) then
    return nil
  end
  local first, after = text:match "^%s*().-()%s*$"
  local literal = self:literal(text, first, after - 1, found[1], found[#found], value)
  if literal then
    literal.in_data = true
  end
  return value, literal
end

return Telltales
