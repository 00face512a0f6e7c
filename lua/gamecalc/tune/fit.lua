--- The stages of a fit: find some passing setting and then the nearest, or else name a conflict.
local Clock = require "gamecalc.tune.clock"
local Search = require "gamecalc.tune.search"
local constraints_of = require "gamecalc.tune.constraints"
local find_clash = require "gamecalc.tune.clash"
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
local function narrow_conflict(fit, search, conflict)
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
    if search:any(rest) then
      index = index + 1
    else
      conflict = keep(rest, search.used)
    end
  end
end

local function adopt(setting, group, values)
  for _, constraint in ipairs(group) do
    for _, name in ipairs(constraint.uses) do
      setting[name] = values[name]
    end
  end
end

--- Every other group gets some setting first, so that a timeout still leaves one for them all.
local function run(fit, search, constraints, today, tick)
  local groups, distances, setting = search:groups(constraints), {}, tables.copy(today)
  local function improve(group, distance)
    return search:improve(group, distance, function(values)
      adopt(setting, group, values)
      fit.values = setting
    end)
  end

  for i, group in ipairs(groups) do
    local clash, values = find_clash(group, search, tick), nil
    if not clash and i == #groups then
      values = improve(group, math.huge)
    elseif not clash then
      distances[i], values = search:any(group)
    end
    if not values then
      narrow_conflict(fit, search, keep(group, clash or search.used))
      return "impossible"
    end
    adopt(setting, group, values)
  end
  for i, distance in ipairs(distances) do
    improve(groups[i], distance)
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
    fit.status = run(fit, Search.new(today, movable), constraints, today, clock.tick)
  end)
  if reported then
    report(true)
  end
  return fit
end
