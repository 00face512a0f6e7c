--- A private copy of the standard library, with nothing that the host has added to it.
local callees = require "gamecalc.trace.callees"
local native = require "gamecalc.native"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

--- Those that a Lua lacks are left out.
local NAMES = {
  _G = "_VERSION assert collectgarbage error gcinfo getmetatable ipairs newproxy next pairs pcall "
    .. "print rawequal rawget rawlen rawset select setmetatable tonumber tostring type unpack warn "
    .. "xpcall",
  bit = "arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex",
  bit32 = "arshift band bnot bor btest bxor extract lrotate lshift replace rrotate rshift",
  coroutine = "close create isyieldable resume running status wrap yield",
  debug = "getfenv gethook getinfo getlocal getmetatable getupvalue getuservalue setfenv sethook "
    .. "setlocal setmetatable setupvalue setuservalue traceback upvalueid upvaluejoin",
  io = "flush stderr stdin stdout tmpfile type",
  jit = "arch flush off on os status version version_num",
  math = "abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log log10 max "
    .. "maxinteger min mininteger mod modf pi pow rad sin sinh sqrt tan tanh tointeger type ult",
  os = "date difftime execute exit getenv setlocale tmpname",
  string = "byte char dump find format gfind gmatch gsub len lower match pack packsize rep reverse "
    .. "sub unpack upper",
  table = "concat create foreach foreachi getn insert maxn move pack remove sort unpack",
  utf8 = "char charpattern codepoint codes len offset",
}

local library = {}

local function copy(name)
  local source, own = name == "math" and native.new_math() or rawget(_G, name), {}
  if type(source) ~= "table" then
    return nil
  end
  for field in NAMES[name]:gmatch "%S+" do
    own[field] = rawget(source, field)
    if type(own[field]) == "function" then
      callees.standard[own[field]] = true
    end
  end
  return own
end

--- Returns the globals, the libraries by name, and the metatable of strings. Loading, files, clocks
--- and rolls are left for the world to add.
---@return table globals
---@return table<string, table> libraries
---@return table strings
function library.new()
  local libraries = {}
  for name in pairs(NAMES) do
    libraries[name] = copy(name)
  end
  local globals, strings = libraries._G, tables.copy(debug.getmetatable "")
  for name, own in pairs(libraries) do
    globals[name] = own
  end
  strings.__index = libraries.string
  return globals, libraries, strings
end

return library
