--- `scenario.import` and `scenario.call` outside a script. Modules are rewritten as a script's are,
--- into one world that reads the host's globals.
local Files = require "gamecalc.world.files"
local check = require "gamecalc.check"
local foreign = require "gamecalc.trace.foreign"
local format = require "gamecalc.format"
local library = require "gamecalc.world.library"
local loaders = require "gamecalc.world.loaders"
local looks = require "gamecalc.trace.looks"
local now = require "gamecalc.trace.now"
local opaque = require "gamecalc.trace.opaque"
local pairs = require "gamecalc.pairs"
local rewriter = require "gamecalc.world.rewriter"
local runtime = require "gamecalc.trace.runtime"
local snapshot = require "gamecalc.trace.snapshot"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local import = {}

--- How many steps from a global or a module a table still counts as held by it.
local HOLDING_DEPTH = 3

local world = now.new_world { ambient = true }
local compile = rewriter.new(rewriter.sources(Files.new()), runtime.new(world, {}), {})
local globals = setmetatable({ math = setmetatable({}, { __index = math }) }, { __index = _G })
local loaded = { math = globals.math, _G = globals } ---@type table<string, any>
local required = {} ---@type table<string, true> by the imported modules themselves
local copied = {} ---@type table<table, true> by `suite:params`, for the newest suite

library.new() -- which lists the standard functions

local function holds_any(value, wanted)
  for _, holder in ipairs(snapshot.reach(tables.pack(value), HOLDING_DEPTH)) do
    if wanted[holder] then
      return true
    end
  end
  return false
end

--- What a game could read one of these tables through.
---@param wanted table<table, any>
---@return string?
function import.holder_of(wanted)
  for _, scope in ipairs { _G, globals } do
    for name, value in pairs(scope) do
      if value ~= globals and holds_any(value, wanted) then
        return "the global " .. format.describe(name)
      end
    end
  end
  for name in pairs(required) do
    if holds_any({ package.loaded[name], loaded[name] }, wanted) then
      return "the module " .. format.describe(name) .. ", which another requires,"
    end
  end
end

---@param original table
function import.note_copied(original)
  copied[original] = true
end

--- For a new suite.
function import.forget()
  copied, world.calls, world.surveyed = {}, {}, {}
end

--- The path and the text of the Lua file that `require` would run.
local function find_source(name)
  for _, search in ipairs(loaders.HOST_SEARCHERS) do
    local loader = search(name)
    if type(loader) == "function" then
      local info = debug.getinfo(loader, "S")
      local path = info.what == "main" and info.source:match "^@(.*)"
      return path, path and Files.from_disk(path)
    end
  end
end

--- A module that is no Lua file, and gamecalc itself, are shared with the host.
---@param name string
---@return any
function import.module(name)
  if loaded[name] == nil then
    local path, text = find_source(name)
    if not text or name:match "^[^.]*" == "gamecalc" then
      local found, module = pcall(require, name)
      return found and module or check.raise("import: %s", module)
    end
    rewriter.check_size(text, "@" .. path)
    local module = assert(compile(loaders.blank_preamble(text), "@" .. path, globals))(name, path)
    loaded[name] = module == nil or module
  end
  return loaded[name]
end

function globals.require(name)
  required[name] = true
  if holds_any({ package.loaded[name], loaded[name] }, copied) then
    local problem = "import: the module %s would not see the parameters in the copy that "
      .. "suite:params "
      .. "made of it; write this in a script, and run that with scenario.load"
    check.raise(problem, format.describe(name))
  end
  return now.outside(import.module, name)
end
globals._G = globals

local function call_opaquely(request)
  return assert(opaque.call(request)).results[1]
end

--- A function that is not rewritten is opaque, and its operands are all the formulas that it can
--- reach.
---@param f any
---@return any ...
function import.call(f, ...)
  local request =
    { f = symbols.bodies[f], named = f, arguments = tables.pack(...), explicit = true }
  if now.run and now.run.read then
    return f(symbols.each(looks.pin, ...))
  elseif request.f then
    return runtime.enter(world, request)
  end
  request.holders = snapshot.reach(tables.pack(f, ...), math.huge, true)
  local found = snapshot.symbols(request.holders)
  request.operands = {}
  for _, entries in ipairs { snapshot.symbols { request.arguments }, found } do
    for _, entry in ipairs(entries) do
      request.operands[#request.operands + 1] = symbols.is_formula(entry[3]) and entry[3] or nil
    end
  end
  if not request.operands[1] then
    return f(...)
  end
  request.f = foreign.on_plain_values(f, found)
  return now.enter(now.new_run(world), call_opaquely, request)
end

return import
