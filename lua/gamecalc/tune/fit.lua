--- The stages of a fit: find some passing setting and then the nearest, or else name a conflict.
local Clock = require "gamecalc.tune.clock"
local Search = require "gamecalc.tune.search"
local constraints_of = require "gamecalc.tune.constraints"
local groups_of = require "gamecalc.tune.groups"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

---@class gamecalc.Fit
---@field status "fitted"|"impossible"|"timeout"
---@field values? gamecalc.Values every parameter's; after a timeout, the best found
---@field conflict? string[] scenarios that cannot all pass; after a timeout, some may be needless

---@class gamecalc.Progress
---@field elapsed number CPU seconds so far
---@field seconds number the limit
---@field found boolean whether a passing setting is in hand
---@field done boolean this is the last call

local function keep(constraints, kept)
  local result = {}
  for _, constraint in ipairs(constraints) do
    result[#result + 1] = kept[constraint] and constraint or nil
  end
  return result
end

--- Drops each member that the rest conflict without. `fit.conflict` is true at every step.
local function narrow_conflict(fit, conflict, space, tick)
  local index = 1
  while true do
    fit.conflict = {}
    for i, constraint in ipairs(conflict) do
      fit.conflict[i] = constraint.case.name
    end
    if index > #conflict then
      return
    end
    local rest = tables.copy(conflict)
    table.remove(rest, index)
    local search = Search.new(rest, space, tick)
    if search:run(math.huge) then
      index = index + 1
    else
      conflict = keep(rest, search.used)
    end
  end
end

--- Each group but the last gets some setting first, so that a timeout can leave one for them all.
local function run(fit, constraints, space, tick)
  local groups = groups_of(constraints, space.lows, space.highs)
  local setting, distances = tables.copy(space.today), {}
  local function adopt(values)
    for name, value in pairs(values) do
      setting[name] = value
    end
  end
  local function improved(values)
    adopt(values)
    fit.values = setting
  end

  for i, group in ipairs(groups) do
    local search = Search.new(group, space, tick)
    local distance, values = search:run(math.huge, i == #groups and improved or nil)
    if not values then
      narrow_conflict(fit, keep(group, search.used), space, tick)
      return "impossible"
    end
    distances[i] = distance
    adopt(values)
  end
  for i = 1, #groups - 1 do
    if distances[i] > 0 then
      Search.new(groups[i], space, tick):run(distances[i], improved)
    end
  end
  fit.values = setting
  return "fitted"
end

---@param suite gamecalc.Suite
---@param today gamecalc.Values
---@param movable gamecalc.Parameter[]
---@param options gamecalc.FitOptions
---@return gamecalc.Fit
return function(suite, today, movable, options)
  local space = { today = today, lows = tables.copy(today), highs = tables.copy(today) }
  for _, parameter in ipairs(movable) do
    space.lows[parameter.name], space.highs[parameter.name] = parameter.min, parameter.max
  end
  local fit, reported = { status = "timeout" }, false
  local clock ---@type gamecalc.Clock
  local function report(done)
    reported = true
    options.progress {
      elapsed = clock.elapsed(),
      seconds = clock.seconds,
      found = fit.values ~= nil,
      done = done == true,
    }
  end
  clock = Clock(options.seconds, options.progress and report)
  clock.run(function()
    local constraints = constraints_of(suite, clock.tick)
    fit.status = run(fit, constraints, space, clock.tick)
  end)
  if reported then
    report(true)
  end
  return fit
end
