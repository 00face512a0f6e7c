--- Calls to code that is not rewritten: the standard library, C modules and the host's functions.
--- It gets plain values, so a call with a tuned number in it is opaque.
local looks = require "gamecalc.trace.looks"
local now = require "gamecalc.trace.now"
local snapshot = require "gamecalc.trace.snapshot"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local foreign = {}

--- How far into its arguments a function from outside is taken to read.
foreign.DEPTH = 4

local function put_back(found, ok, ...)
  snapshot.put_all(found)
  if not ok then
    error((...), 0)
  end
  return ...
end

--- The function, with plain values in the place of the symbols in its arguments and these holders.
---@param f function
---@param found table[] from `snapshot.symbols`
---@return function
function foreign.on_plain_values(f, found)
  if not found[1] then
    return function(...)
      return f(symbols.each(looks.pin, ...))
    end
  end
  return function(...)
    local arguments, plain = tables.pack(symbols.each(looks.pin, ...)), {}
    for i, entry in ipairs(found) do
      plain[i] = { entry[1], entry[2], looks.pin(entry[3]) }
    end
    snapshot.put_all(plain)
    return put_back(found, pcall(f, tables.unpack(arguments, 1, arguments.n)))
  end
end

local NONE = {}

--- How to call a foreign function from the game's code.
---@param f function
---@param depth integer how far into tables it reads
---@return function
function foreign.wrap(f, depth)
  return function(...)
    local found = depth > 0 and snapshot.symbols(snapshot.reach(tables.pack(...), depth)) or NONE
    if not found[1] and not symbols.any(...) then
      return f(...)
    end
    local plain = foreign.on_plain_values(f, found)
    if now.run.read then
      return plain(...)
    end
    local untried = depth == foreign.DEPTH
    local request = { f = plain, named = f, arguments = tables.pack(...), untried = untried }
    return ways.make(request, ...)
  end
end

return foreign
