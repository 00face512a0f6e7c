--- What stands in the way of a fit that has no values. It is worked out as the fit ends.
local Clock = require "gamecalc.tune.clock"
local failures = require "gamecalc.scenario.failures"
local opaque = require "gamecalc.trace.opaque"
local tables = require "gamecalc.tables"

--- It takes at most so long, and at most this share of the fit's own limit.
local SECONDS, SHARE = 0.05, 0.02

---@class gamecalc.Obstacles
---@field moving gamecalc.Parameter[] that the conflict uses
---@field still gamecalc.Parameter[] that it uses too, but that may not move
---@field invalid? { name: string, parameter: string, value: number, sentence: string } an example
---@field rivals table<string, string[]> by failing scenario: those that pull against it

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

local function used_by(view, parameters, numbers)
  return tables.filter(parameters, function(parameter)
    return tables.filter(view:users(parameter.number), function(number)
      return numbers[number]
    end)[1]
  end)
end

--- The fewest scenarios that break when one parameter moves far enough to mend this one.
local function rivals_of(session, movable, number, failing, pause)
  local view, fewest = session.view, nil
  for _, parameter in ipairs(used_by(view, movable, { [number] = true })) do
    local before = session.values[parameter.name]
    local value = nearest_in(view:solve(pause, parameter.number, { number }), before)
    view:move(parameter.number, value or before)
    local broken = tables.filter(value and view:users(parameter.number) or {}, function(user)
      return not failing[session.compiled.names[user]]
        and view:verdict(user, nil, pause) ~= "passes"
    end)
    view:move(parameter.number, before)
    if broken[1] and (not fewest or #broken < #fewest) then
      fewest = broken
    end
  end
  return session.compiled:names_of(fewest or {})
end

--- Tries each end of a parameter's range, and the steps next to its value.
local function invalid_input(session, parameter, conflict)
  local compiled, view, number = session.compiled, session.view, parameter.number
  local before = session.values[parameter.name]
  for _, probe in ipairs { { parameter.min }, { parameter.max }, { before, 1 }, { before, -1 } } do
    local value = compiled.model:setting(number, probe[1], probe[2])
    for _, scenario in ipairs(conflict) do
      view:move(number, value)
      local sentence = failures.invalid(compiled, view, compiled.cases[scenario], true)
      view:move(number, before)
      if sentence then
        local name = compiled.names[scenario]
        return { name = name, parameter = parameter.name, value = value, sentence = sentence }
      end
    end
  end
end

---@param fit gamecalc.Fit
---@param details gamecalc.FitDetails
---@return gamecalc.Obstacles
return function(fit, details)
  local compiled, conflict = details.compiled, details.answer.conflict
  local session =
    { compiled = compiled, view = compiled:view_at(fit.closest), values = fit.closest }
  local found, movable = { moving = {}, still = {}, rivals = {} }, tables.set(details.movable)
  for _, parameter in
    ipairs(conflict[1] and used_by(session.view, details.parameters, tables.set(conflict)) or {})
  do
    table.insert(movable[parameter] and found.moving or found.still, parameter)
  end
  local clock = Clock(math.min(SECONDS, SHARE * details.seconds))
  local failing, blamed = tables.set(fit.failing), tables.set(fit.conflict or {})
  opaque.restarting(clock.run, function()
    session.view = compiled:view_at(fit.closest)
    for _, parameter in ipairs(found.moving) do
      found.invalid = found.invalid or invalid_input(session, parameter, conflict)
      clock.pause()
    end
    for _, name in ipairs(details.answer.played and fit.failing or {}) do
      clock.pause()
      local number = compiled.named_cases[name].number
      found.rivals[name] = not blamed[name]
          and rivals_of(session, details.movable, number, failing, clock.pause)
        or nil
    end
  end)
  return found
end
