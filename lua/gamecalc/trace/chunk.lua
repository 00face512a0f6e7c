--- Lua source, its literals, and its text as rewritten for the runtime.
local lexer = require "gamecalc.trace.lexer"
local load_with = require "gamecalc.load"
local parser = require "gamecalc.trace.parser"

local RUNTIME = "_gamecalc"

--- Literals go by their numbers, in the order of the source.
---@class gamecalc.Chunk
---@field source string
---@field values number[] of the literals; NaN for one that is no Lua number
---@field compiled? function as last rewritten, for the two below
---@field name? string
---@field wanted? table|false
---@field private tokens gamecalc.Tokens
---@field private edits gamecalc.Edits
---@field private by_name? table<string, integer[]>
local Chunk = {}
Chunk.__index = Chunk

--- Where a literal's text starts and ends.
---@param literal integer
---@return integer
---@return integer
function Chunk:span(literal)
  local tokens, last = self.tokens, self.edits.lasts[literal]
  local length = #(tokens.texts[last] or tokens.kinds[last])
  return tokens.starts[self.edits.firsts[literal]], tokens.starts[last] + length - 1
end

local function value_of(chunk, literal)
  local text = chunk.source:sub(chunk:span(literal))
  local value = tonumber(text)
  if not value then
    value = select(2, pcall(assert(load_with("return " .. text, "=literal", {}))))
  end
  return type(value) == "number" and value or 0 / 0
end

---@param source string which has to compile
---@return gamecalc.Chunk
function Chunk.new(source)
  local tokens = lexer(source)
  local edits, values = parser(tokens), {}
  local self = setmetatable({ source = source, tokens = tokens, edits = edits }, Chunk)
  for literal, first in ipairs(edits.firsts) do
    values[literal] = first == edits.lasts[literal] and tonumber(tokens.texts[first])
      or value_of(self, literal)
  end
  self.values = values
  return self
end

--- The literals in all that the source assigns to a variable or a field of that name.
---@param name string
---@return integer[]
function Chunk:assigned_to(name)
  if not self.by_name then
    local by_name, assigned = {}, self.edits.assigned
    for i = 1, #assigned, 3 do
      local literals = by_name[assigned[i]] or {}
      for literal = assigned[i + 1], assigned[i + 2] do
        literals[#literals + 1] = literal
      end
      by_name[assigned[i]] = literals
    end
    self.by_name = by_name
  end
  return self.by_name[name] or {}
end

--- The edits say `@` for the runtime, and repeat a lot.
local function new_spelling()
  return setmetatable({}, {
    __index = function(spelling, edit)
      spelling[edit] = edit:gsub("@", RUNTIME)
      return spelling[edit]
    end,
  })
end

--- A chunk that takes the globals and the runtime, and returns the source as a function. Each of
--- these literals gives way to any stand-in that the runtime has under its key.
---@param keys table<integer, integer> by literal
---@return string
function Chunk:rewritten(keys)
  local source, edits, spelling = self.source, self.edits, new_spelling()
  local closers, openers, replacements = edits.closers, edits.openers, edits.replacements
  local kinds, starts, texts = self.tokens.kinds, self.tokens.starts, self.tokens.texts
  local before, after = {}, {}
  for literal, first in ipairs(edits.firsts) do
    if keys[literal] then
      before[first] = " (" .. RUNTIME .. ".stand_ins[" .. keys[literal] .. "] or "
      after[edits.lasts[literal] + 1] = ")"
    end
  end
  local parts, count, done = { spelling["local _ENV, @ = ... return function(...) "] }, 1, 1
  for token = 1, #kinds do
    local closer, opener, replacement = closers[token], openers[token], replacements[token]
    if closer or opener or replacement or before[token] or after[token] then
      local start = starts[token]
      local gap = source:sub(done, start - 1) .. (kinds[token] == "eof" and "\n" or "")
      count = count + 1
      parts[count] = gap
        .. (after[token] or "")
        .. spelling[closer or ""]
        .. spelling[opener or ""]
        .. (before[token] or "")
        .. spelling[replacement or ""]
      done = replacement and start + #(texts[token] or kinds[token]) or start
    end
  end
  parts[count + 1] = source:sub(done) .. "\nend"
  return table.concat(parts)
end

return Chunk
