--- A world's `require`, `load` and their kin.
local check = require "gamecalc.check"
local heap = require "gamecalc.trace.heap"
local now = require "gamecalc.trace.now"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local loaders = {}

--- Like `load`. `path` is that of the file whose whole text it is.
---@alias gamecalc.Compile fun(text, name, globals, mode?, path?): function?, string?

loaders.HOST_SEARCHERS = package.searchers or package.loaders ---@diagnostic disable-line

local REQUIRE_RESULTS = _VERSION >= "Lua 5.4" and 2 or 1
local SEPARATOR = package.config:sub(1, 1)

--- What `loadfile` skips turns to spaces, so that every place in the file stays where it is.
---@param text string
---@return string
function loaders.blank_preamble(text)
  local start = text:match "^\239\187\191()" or 1
  start = text:match("^#[^\n]*()", start) or start
  return start == 1 and text or (" "):rep(start - 1) .. text:sub(start)
end

local function gather(reader)
  local pieces = {}
  repeat
    pieces[#pieces + 1] = reader() or ""
  until pieces[#pieces] == ""
  return table.concat(pieces)
end

--- The globals that a `load` is given, which may be nil.
local function globals_or(default, ...)
  if select("#", ...) == 0 or setfenv and ... == nil then
    return default
  end
  return (...)
end

local function install_load(globals, files, compile)
  function globals.load(source, name, mode, ...)
    local text = type(source) == "function" and gather(source) or source
    return compile(
      text,
      name or type(source) == "string" and text or "=(load)",
      globals_or(globals, ...),
      mode
    )
  end

  function globals.loadfile(path, mode, ...)
    local text = files:text(path)
    if not text then
      return nil, "cannot open " .. path
    end
    return compile(
      loaders.blank_preamble(text),
      "@" .. path,
      globals_or(globals, ...),
      mode,
      files:name(path)
    )
  end

  local loadfile = globals.loadfile
  function globals.dofile(path)
    local chunk, problem = loadfile(path)
    return (chunk or error(problem, 0))()
  end
  globals.loadstring = loadstring and globals.load
end

--- The host's `require`, along the world's path for C.
local function search_c(name, cpath)
  local host_cpath = package.cpath
  package.cpath = cpath
  local _, found = pcall(loaders.HOST_SEARCHERS[3], name)
  if type(found) ~= "function" then
    found = select(2, pcall(loaders.HOST_SEARCHERS[4], name))
  end
  local ok, module = true, nil
  if type(found) == "function" then
    ok, module = pcall(require, name)
  end
  package.cpath = host_cpath
  if not ok then
    error(module, 0)
  end
  return module
end

local function searchers_of(own, files, loadfile, shared)
  local function constant(module)
    return module ~= nil and function()
      return module
    end or nil
  end

  function own.searchpath(name, templates, from, to)
    local tried = {}
    name = name:gsub((from or "."):gsub("%p", "%%%0"), to or SEPARATOR)
    for template in templates:gmatch "[^;]+" do
      local path = template:gsub("%?", (name:gsub("%%", "%%%%")))
      if files:text(path) then
        return path
      end
      tried[#tried + 1] = "no file '" .. path .. "'"
    end
    return nil, table.concat(tried, "\n\t")
  end
  local searchpath = own.searchpath

  return {
    function(name)
      if rawget(own.preload, name) then
        return own.preload[name], ":preload:"
      elseif package.preload[name] or name:match "^[^.]*" == "gamecalc" then
        return constant(shared[name] or now.enter(nil, require, name))
      end
      return "no field package.preload['" .. name .. "']"
    end,
    function(name)
      local path, problem = searchpath(name, own.path)
      if not path then
        return problem
      end
      local chunk, why = loadfile(path)
      return chunk or error(
        ("error loading module '%s' from file '%s':\n\t%s"):format(name, path, why),
        0
      ),
        path
    end,
    function(name)
      return constant(now.enter(nil, search_c, name, own.cpath))
    end,
  }
end

--- A module that requires itself overflows the stack here, as it does in plain Lua.
local function run_loader(loader, name, where)
  local ok, module = pcall(loader, name, where)
  if not ok then
    error(module, 0)
  end
  return module
end

local function install_require(globals, files, shared)
  local own = {
    loaded = { _G = globals },
    preload = setmetatable({}, { __index = package.preload }),
    path = package.path,
    cpath = package.cpath,
    config = package.config,
    loadlib = package.loadlib,
  }
  local searchers, loaded = searchers_of(own, files, globals.loadfile, shared), own.loaded
  own[package.searchers and "searchers" or "loaders"] = searchers
  globals.package, loaded.package = own, own

  function globals.require(name)
    if symbols.typed(loaded[name]) then
      return loaded[name]
    end
    local tried = { "module '" .. name .. "' not found:" }
    for _, search in ipairs(searchers) do
      local loader, where = search(name)
      if type(loader) == "function" then
        local module = run_loader(loader, name, where)
        if module ~= nil or loaded[name] == nil then
          heap.store(loaded, name, module == nil or module)
        end
        return tables.unpack({ loaded[name], where }, 1, REQUIRE_RESULTS)
      end
      tried[#tried + 1] = type(loader) == "string" and loader:gsub("^\n\t", "") or nil
    end
    error(table.concat(tried, "\n\t"), check.level_of(1))
  end
end

--- Before 5.2, each function has its own globals.
local function install_environments(globals)
  local getfenv = rawget(_G, "getfenv")
  local function function_at(target)
    if type(target) == "function" then
      return symbols.bodies[target] or target
    end
    return debug.getinfo(check.level_of(target or 1), "f").func
  end

  function globals.getfenv(target)
    local found = target ~= 0 and getfenv(function_at(target)) or _G
    return found == _G and globals or found
  end

  function globals.setfenv(target, table)
    setfenv(function_at(target), table)
    return type(target) == "function" and target or nil
  end

  function globals.package.seeall(module)
    heap.store(module, heap.META, { __index = globals })
  end

  function globals.module(name, ...)
    local module = globals
    for step in name:gmatch "[^.]+" do
      heap.store(module, step, rawget(module, step) or heap.new {})
      module = module[step]
    end
    module._M, module._NAME, module._PACKAGE = module, name, name:match "^(.*%.)" or ""
    heap.store(globals.package.loaded, name, module)
    setfenv(function_at(1), module)
    for _, option in ipairs { ... } do
      option(module)
    end
  end
end

---@param globals table
---@param files gamecalc.Files
---@param compile gamecalc.Compile
---@param shared table<string, any> what the world gets for some of gamecalc's modules
function loaders.install(globals, files, compile, shared)
  install_load(globals, files, compile)
  install_require(globals, files, shared)
  if setfenv then
    install_environments(globals)
  end
end

return loaders
