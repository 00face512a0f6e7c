--- What stands in the way of a fit. It is worked out only for a report.
local failures = require "gamecalc.scenario.failures"
local regions = require "gamecalc.tune.regions"
local run = require "gamecalc.scenario.run"
local tables = require "gamecalc.tables"

local obstacles = {}

--- The most failures that are explained, and the time for each look at a parameter.
local EXPLAINED, SECONDS = 10, 0.05

local FEW_STEPS = 2

---@class gamecalc.Obstacle
---@field case gamecalc.Case
---@field result gamecalc.Result at the closest values
---@field rivals string[] the scenarios that pull against it

local function nearest_in(ranges, value)
  local nearest
  for _, range in ipairs(ranges) do
    local inside = math.min(math.max(value, range.min), range.max)
    if not nearest or math.abs(inside - value) < math.abs(nearest - value) then
      nearest = inside
    end
  end
  return nearest
end

--- The fewest scenarios that break when one parameter moves far enough to mend this one.
local function rivals_of(session, details, case, users, failing)
  local fewest
  for _, parameter in ipairs(details.movable) do
    local before = session.values[parameter.name]
    local ranges = users[parameter][case.number]
      and regions.ranges(session, parameter, { case.number })
    local value = ranges and nearest_in(ranges, before)
    if value then
      session.view:move(parameter.number, value)
      local broken = tables.filter(session.view:users(parameter.number), function(number)
        return not failing[session.compiled.names[number]]
          and session.view:verdict(number) ~= "passes"
      end)
      session.view:move(parameter.number, before)
      if broken[1] and (not fewest or #broken < #fewest) then
        fewest = broken
      end
    end
  end
  return fewest or {}
end

local function users_of(view, parameters)
  local users = {}
  for _, parameter in ipairs(parameters) do
    users[parameter] = tables.set(view:users(parameter.number))
  end
  return users
end

--- The first few scenarios that still fail at the closest values.
---@param fit gamecalc.Fit
---@param details gamecalc.FitDetails
---@return gamecalc.Obstacle[]
function obstacles.failing(fit, details)
  local compiled, answer = details.compiled, details.answer
  return compiled:with_view(fit.closest, function(view)
    local session = { compiled = compiled, view = view, values = fit.closest, seconds = SECONDS }
    local users, conflict, found = users_of(view, details.movable), tables.set(answer.conflict), {}
    for i = 1, math.min(#fit.failing, EXPLAINED) do
      local case = compiled.named_cases[fit.failing[i]]
      local rivals = conflict[case.number] and answer.conflict
        or rivals_of(session, details, case, users, tables.set(fit.failing))
      rivals = tables.filter(rivals, function(number)
        return number ~= case.number
      end)
      found[i] =
        { case = case, result = run.one(compiled, view, case), rivals = compiled:names_of(rivals) }
    end
    return found
  end)
end

--- The parameters that have next to no steps in their range.
---@param details gamecalc.FitDetails
---@return string[]
function obstacles.coarse(details)
  local names = {}
  for _, parameter in ipairs(details.movable) do
    local width = parameter.max - parameter.min
    if width > 0 and width <= FEW_STEPS * details.compiled.model:step(parameter.number) then
      names[#names + 1] = parameter.name
    end
  end
  return names
end

--- Each end of a parameter's range, and the steps next to a value.
local function probes(model, parameter, value)
  local number = parameter.number
  return {
    model:setting(number, parameter.min),
    model:setting(number, parameter.max),
    model:setting(number, value, 1),
    model:setting(number, value, -1),
  }
end

--- An example of values that are ruled out because an input of the conflict is invalid there.
---@param fit gamecalc.Fit
---@param details gamecalc.FitDetails
---@return { name: string, parameter: string, value: number, sentence: string }?
function obstacles.invalid(fit, details)
  local compiled = details.compiled
  return compiled:with_view(fit.closest, function(view)
    local users = users_of(view, details.movable)
    for _, number in ipairs(details.answer.conflict) do
      for _, parameter in ipairs(details.movable) do
        local before = fit.closest[parameter.name]
        for _, value in
          ipairs(users[parameter][number] and probes(compiled.model, parameter, before) or {})
        do
          view:move(parameter.number, value)
          local sentence = failures.invalid(compiled, view, compiled.cases[number], true)
          if sentence then
            return {
              name = compiled.names[number],
              parameter = parameter.name,
              value = value,
              sentence = sentence,
            }
          end
        end
        view:move(parameter.number, before)
      end
    end
    return nil
  end)
end

return obstacles
