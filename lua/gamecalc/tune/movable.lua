--- Which parameters a search may move.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local movable = {}

local PATTERN, EXACT = 1, 2

--- The parameter of that name, which has to have a range.
---@param compiled gamecalc.Compiled
---@param name any
---@return gamecalc.Parameter
function movable.find(compiled, name)
  local parameter = compiled:find(name)
  if not parameter.min then
    check.raise(
      "parameter %s has no range to move in; declare it with {min = ..., max = ...}",
      format.describe(name)
    )
  end
  return parameter
end

local function matching(compiled, path, place)
  local pattern = ("." .. path):gsub("%.([^.]*)", function(step)
    return "%." .. (step == "*" and "[^.]+" or step:gsub("%p", "%%%0"))
  end)
  local found = tables.filter(compiled.parameters, function(parameter)
    return ("." .. parameter.name):find("^" .. pattern .. "$")
  end)
  if #found == 0 then
    check.raise("%s: the path %s matches no parameter", place, format.describe(path))
  end
  return found
end

--- How closely a list of paths names each parameter.
local function named_by(compiled, paths, place, find)
  local closeness = {}
  for key, path in
    tables.pairs(paths == nil and {} or tables.flatten(check.table(paths, place), {}))
  do
    if type(key) ~= "number" then
      check.refuse(place, "a list of names", key)
    elseif type(path) == "string" and path:find "%*" and not compiled.named_parameters[path] then
      for _, parameter in ipairs(matching(compiled, path, place)) do
        closeness[parameter] = closeness[parameter] or PATTERN
      end
    else
      closeness[find(compiled, path)] = EXACT
    end
  end
  return closeness
end

--- Where `only` and `keep` both name a parameter, an exact path wins over a pattern, and otherwise
--- `keep` does. An override counts as a pattern in `keep`.
---@param compiled gamecalc.Compiled
---@param options gamecalc.FitOptions
---@param today gamecalc.Values
---@return gamecalc.Parameter[]
function movable.choose(compiled, options, today)
  local allowed = named_by(compiled, options.only, "options.only", movable.find)
  local kept = named_by(compiled, options.keep, "options.keep", compiled.find)
  return tables.filter(compiled.parameters, function(parameter)
    local held = kept[parameter] or today[parameter.name] ~= parameter.value and PATTERN or 0
    return parameter.min and (options.only == nil and PATTERN or allowed[parameter] or 0) > held
  end)
end

return movable
