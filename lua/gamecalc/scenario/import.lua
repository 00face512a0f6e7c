--- Private copies of a game's Lua modules, whose `math` takes formulas. Where they `require` a
--- balance table that `suite:params` was given, their copy of it holds the suite's parameters.
local check = require "gamecalc.check"
local load_with = require "gamecalc.load"
local pairs = require "gamecalc.pairs"

local import = {}

local globals = setmetatable({ math = require "gamecalc.scenario.math" }, { __index = _G })

local loaded ---@type table<string, any> the copies, by name
local required ---@type table<string, boolean> the names that those copies have required
local waiting ---@type table<string, gamecalc.Parameter[]> for modules that none has required yet
local replaced = {} ---@type { holder: table, key: any, value: any }[]

--- The loader that `require` would run, and what it would pass to it.
local function find_loader(name)
  ---@diagnostic disable-next-line: deprecated
  for _, search in ipairs(package.searchers or package.loaders) do
    local loader, path = search(name)
    if type(loader) == "function" then
      return loader, path
    end
  end
end

--- The game's `require` may run the same loader, so it is left as it is.
local function with_our_globals(loader, name)
  local copy = assert(load_with(string.dump(loader), name, globals))
  for index = 1, debug.getinfo(loader, "u").nups do
    local key, value = debug.getupvalue(loader, index)
    debug.setupvalue(copy, index, (key == "_ENV" or rawequal(value, _G)) and globals or value)
  end
  return copy
end

--- A module in C, and gamecalc itself, are shared with the game.
---@param name string
---@return any
function import.module(name)
  if loaded[name] == nil then
    local loader, path = find_loader(name)
    if not loader then
      local found, module = pcall(require, name)
      return found and module or check.raise("import: %s", module)
    elseif debug.getinfo(loader, "S").what == "C" or name:match "^[^.]*" == "gamecalc" then
      return (require(name))
    end
    local module = with_our_globals(loader, name)(name, path)
    loaded[name] = module == nil or module
  end
  return loaded[name]
end

local function place(parameter, module)
  local holder, path = module, parameter.path
  for i = 1, #path - 1 do
    holder = type(holder) == "table" and holder[path[i]]
  end
  if type(holder) == "table" then
    local key = path[#path]
    replaced[#replaced + 1] = { holder = holder, key = key, value = rawget(holder, key) }
    rawset(holder, key, parameter.formula)
  end
end

local function place_waiting(name)
  for _, parameter in ipairs(waiting[name] or {}) do
    place(parameter, loaded[name])
  end
  waiting[name] = nil
end

function globals.require(name)
  local module = import.module(name)
  required[name] = true
  place_waiting(name)
  return module
end

--- Hands a table's parameters to the copies that require it, if the table is a module.
---@param source table
---@param parameters gamecalc.Parameter[]
function import.share(source, parameters)
  local names = {}
  for _, modules in ipairs { package.loaded, loaded } do
    for name, module in pairs(modules) do
      names[name] = names[name] or rawequal(module, source) or nil
    end
  end
  for name in pairs(names) do
    waiting[name] = waiting[name] or {}
    for _, parameter in ipairs(parameters) do
      table.insert(waiting[name], parameter)
    end
    if required[name] then
      place_waiting(name)
    end
  end
end

--- Puts the plain numbers back, for a new suite.
function import.unshare()
  for i = #replaced, 1, -1 do
    rawset(replaced[i].holder, replaced[i].key, replaced[i].value)
  end
  replaced, waiting = {}, {}
end

--- Drops the copies, for a new script.
function import.forget()
  loaded, required, waiting, replaced = { math = globals.math }, {}, {}, {}
end

globals._G = globals
import.forget()

return import
