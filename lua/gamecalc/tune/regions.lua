--- Where scenarios pass along one parameter or over two. Each search gives nothing if it runs out
--- of time, and leaves the view at the setting that it found it at.
local Clock = require "gamecalc.tune.clock"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local native = require "gamecalc.native"

local regions = {}

---@class gamecalc.Map
---@field x string a parameter's name
---@field y string
---@field xs number[] its values, ascending
---@field ys number[]
---@field failing table<number, table<number, string[]>> `failing[x][y]` names the scenarios

local function in_time(session, moved, search)
  local clock, result = Clock(session.seconds), nil
  clock.run(function()
    clock.pause()
    result = search(clock.pause)
  end)
  for _, parameter in ipairs(moved) do
    session.view:move(parameter.number, session.values[parameter.name])
  end
  return result
end

--- The ranges of a parameter over which some scenarios all pass.
---@param session gamecalc.Session
---@param parameter gamecalc.Parameter
---@param scenarios integer[]
---@param also? fun(pause: fun()) more to do in the same time
---@return gamecalc.Passing[]?
function regions.ranges(session, parameter, scenarios, also)
  return in_time(session, { parameter }, function(pause)
    if also then
      also(pause)
    end
    return session.view:solve(pause, parameter.number, scenarios)
  end)
end

--- How many of a parameter's own steps make up one along an axis.
---@param own number the parameter's step
---@param step any
---@param place string
---@return integer
function regions.stride(own, step, place)
  if step == nil then
    return 1
  end
  local stride = native.ticks(check.positive(step, place), own)
  if stride < 1 or stride % 1 ~= 0 then
    check.refuse(place, "a multiple of the parameter's step, " .. format.number(own) .. ",", step)
  end
  return stride
end

---@param session gamecalc.Session
---@param x gamecalc.Parameter
---@param y gamecalc.Parameter
---@param strides integer[]
---@param all boolean also count the scenarios that use neither parameter
---@return gamecalc.Map?
function regions.map(session, x, y, strides, all)
  if x == y then
    check.raise("map: x and y are both %s; use solve for one parameter", format.describe(x.name))
  end
  return in_time(session, { x, y }, function(pause)
    local points, xs, ys, failing = session.view:map(
      pause,
      x.number,
      strides[1],
      y.number,
      strides[2],
      session.compiled.names,
      all
    )
    if not failing then
      local problem = "map: %s points are more than the limit of %s; set x_step or y_step"
      check.raise(problem, format.number(points), format.number(native.MAP_POINTS_MAX))
    end
    return { x = x.name, y = y.name, xs = xs, ys = ys, failing = failing }
  end)
end

return regions
