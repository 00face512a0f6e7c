--- What code that is not rewritten can reach. Its reads and writes cannot be trapped, so the tables
--- and upvalues themselves are copied and changed.
local check = require "gamecalc.check"
local pairs = require "gamecalc.pairs"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local snapshot = {}

--- A table, a function for its upvalues, or a list of the names of globals.
---@alias gamecalc.Holder table|function

local GLOBALS = {} -- the metatable of such a list

-- stylua: ignore
local LIBRARIES = tables.set {
  "_G", "bit", "bit32", "coroutine", "debug", "io", "jit", "math", "os", "package", "string",
  "table", "utf8",
}

--- A copy of what it holds. An upvalue or a global that is nil has no entry.
---@param holder gamecalc.Holder
---@return table
function snapshot.contents(holder)
  local contents = {}
  if type(holder) == "function" then
    for index = 1, debug.getinfo(holder, "u").nups do
      contents[index] = select(2, debug.getupvalue(holder, index))
    end
  elseif debug.getmetatable(holder) == GLOBALS then
    for _, name in ipairs(holder) do
      contents[name] = rawget(_G, name)
    end
  else
    contents = tables.copy(holder)
  end
  return contents
end

---@param holder gamecalc.Holder
---@param key any
---@param value any
function snapshot.put(holder, key, value)
  if type(holder) == "function" then
    debug.setupvalue(holder, key, value)
  else
    rawset(debug.getmetatable(holder) == GLOBALS and _G or holder, key, value)
  end
end

--- A function can name only the globals whose names are in its code.
local function globals_of(f)
  local code, names = string.dump(f, true), setmetatable({}, GLOBALS)
  for name in pairs(_G) do
    names[#names + 1] = type(name) == "string" and code:find(name, 1, true) and name or nil
  end
  return names
end

local function is_ours(value)
  if type(value) == "function" then
    local info = debug.getinfo(value, "S")
    return info.what == "C" or info.source == "=[C]" or check.is_ours(info.source)
  end
  local name = tables.metafield(value, "__name")
  return type(name) == "string" and name:find "^gamecalc%." ~= nil
end

--- The holders that some values lead to, nearest first.
---@param roots gamecalc.Packed
---@param depth number how many steps to take from them
---@param through_code? boolean also by metatables, upvalues and globals
---@return gamecalc.Holder[]
function snapshot.reach(roots, depth, through_code)
  local holders, depths = {}, {}
  for name in pairs(LIBRARIES) do
    depths[package.loaded[name] or depths] = 0
  end
  local function add(value, steps)
    local holds = type(value) == "table" or through_code and type(value) == "function"
    if holds and steps <= depth and not depths[value] and not is_ours(value) then
      holders[#holders + 1], depths[value] = value, steps
    end
  end
  for i = 1, roots.n do
    add(roots[i], 1)
  end
  for _, holder in ipairs(holders) do
    for _, value in pairs(snapshot.contents(holder)) do
      add(value, depths[holder] + 1)
    end
    if type(holder) == "function" then
      add(globals_of(holder), depths[holder])
    elseif through_code then
      add(debug.getmetatable(holder), depths[holder] + 1)
    end
  end
  return holders
end

--- Each symbol in them, as `{holder, key, symbol}`.
---@param holders gamecalc.Holder[]
---@return table[]
function snapshot.symbols(holders)
  local found = {}
  for _, holder in ipairs(holders) do
    for key, value in pairs(snapshot.contents(holder)) do
      if symbols.IS_SYMBOL[debug.getmetatable(value)] then
        found[#found + 1] = { holder, key, value }
      end
    end
  end
  return found
end

---@param holders gamecalc.Holder[]
---@return table<gamecalc.Holder, table>
function snapshot.take(holders)
  local taken = {}
  for _, holder in ipairs(holders) do
    taken[holder] = snapshot.contents(holder)
  end
  return taken
end

--- Puts back what was taken. Returns what it displaced, as `{holder, key, value}`.
---@param taken table<gamecalc.Holder, table>
---@return table[]
function snapshot.restore(taken)
  local displaced = {}
  for holder, contents in pairs(taken) do
    local present = snapshot.contents(holder)
    for _, keys in ipairs { present, contents } do
      for key in pairs(keys) do
        if
          not rawequal(present[key], contents[key]) and (keys == present or present[key] == nil)
        then
          displaced[#displaced + 1] = { holder, key, present[key] }
          snapshot.put(holder, key, contents[key])
        end
      end
    end
  end
  return displaced
end

---@param entries table[] each `{holder, key, value}`
function snapshot.put_all(entries)
  for i = #entries, 1, -1 do
    snapshot.put(entries[i][1], entries[i][2], entries[i][3])
  end
end

return snapshot
