--- Private copies of a game's Lua modules, whose `math` takes formulas.
local load_with = require "gamecalc.load"

local globals = setmetatable({ math = require "gamecalc.scenario.math" }, { __index = _G })
local loaded = { math = globals.math }

--- The loader that `require` would run, and what it would pass to it.
local function find_loader(name)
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
local function import(name)
  if loaded[name] == nil then
    local loader, path = find_loader(name)
    if
      not loader
      or debug.getinfo(loader, "S").what == "C"
      or name:match "^[^.]*" == "gamecalc"
    then
      return (require(name))
    end
    local module = with_our_globals(loader, name)(name, path)
    loaded[name] = module == nil or module
  end
  return loaded[name]
end

globals.require, globals._G = import, globals

return import
