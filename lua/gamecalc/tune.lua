--- Tuning: the scenarios are the constraints, and these calls find the numbers.
local Clock = require "gamecalc.tune.clock"
local Suite = require "gamecalc.scenario.suite"
local check = require "gamecalc.check"
local compare = require "gamecalc.tune.compare"
local constraints_of = require "gamecalc.tune.constraints"
local fit = require "gamecalc.tune.fit"
local format = require "gamecalc.text.format"
local pairs = require "gamecalc.pairs"
local regions = require "gamecalc.tune.regions"
local tables = require "gamecalc.tables"
local text = require "gamecalc.text"

local tune = {}

local MAP_POINTS_MAX = 2 ^ 22

---@class gamecalc.TuneOptions
---@field values? gamecalc.Values override today's values
---@field seconds? number of CPU time; 30 by default

---@class gamecalc.FitOptions: gamecalc.TuneOptions
---@field only? string[] the parameters that may move
---@field progress? fun(progress: gamecalc.Progress) called during a long search, and at its end

---@class gamecalc.MapOptions: gamecalc.TuneOptions
---@field x_step? integer between the values of x, counted from today's; 1 by default
---@field y_step? integer

local function find_ranged(suite, name)
  local parameter = suite:find(name)
  if not parameter.min then
    check.raise(
      "parameter %s has no range to move in; declare it with {min = ..., max = ...}",
      format.describe(name)
    )
  end
  return parameter
end

--- These have no partial answer, so running out of time is an error.
local function search_whole(call, suite, options, search)
  local clock = Clock(options.seconds)
  local finished = clock.run(function()
    search(constraints_of(suite, clock.tick))
  end)
  if not finished then
    check.raise(
      "%s: timeout after %s; allow more seconds, or narrow the range",
      call,
      format.count(clock.seconds, "second")
    )
  end
end

--- Every range of one parameter over which the suite passes, ascending.
---@param suite gamecalc.Suite
---@param name string
---@param options? gamecalc.TuneOptions
---@return gamecalc.Range[]
function tune.solve(suite, name, options)
  local parameter = find_ranged(Suite.check(suite, "solve"), name)
  options = check.options(options, { "values", "seconds" })
  local values, ranges = suite:setting(options.values), {}
  search_whole("solve", suite, options, function(constraints)
    ranges = regions.ranges(constraints, values, parameter)
  end)
  local blockers = {}
  for _, case in ipairs(ranges[1] and {} or suite.cases) do
    blockers[#blockers + 1] = not (case:uses(parameter) or case:passes(values)) and case.name or nil
  end
  return text.printable(
    ranges,
    { kind = "solve", name = name, today = values[name], blockers = blockers }
  )
end

local function read_movable(suite, only)
  local allowed, movable = {}, {}
  for key, name in
    pairs(only ~= nil and tables.flatten(check.table(only, "options.only"), {}) or {})
  do
    if type(key) ~= "number" then
      check.refuse("options.only", "a list of names", key)
    end
    allowed[find_ranged(suite, name)] = true
  end
  for _, parameter in ipairs(suite.parameters) do
    if parameter.min ~= parameter.max and (allowed[parameter] or not only) then
      movable[#movable + 1] = parameter
    end
  end
  return movable
end

--- The passing setting nearest today's, or the scenarios that rule out any.
---@param suite gamecalc.Suite
---@param options? gamecalc.FitOptions
---@return gamecalc.Fit
function tune.fit(suite, options)
  Suite.check(suite, "fit")
  options = check.options(options, { "values", "seconds", "only", "progress" })
  if
    options.progress ~= nil
    and type(options.progress) ~= "function"
    and not tables.metafield(options.progress, "__call")
  then
    check.refuse("options.progress", "function", options.progress)
  end
  local today = suite:setting(options.values)
  local result = fit(suite, today, read_movable(suite, options.only), options)
  return text.printable(
    result,
    { kind = "fit", parameters = tables.copy(suite.parameters), today = today }
  )
end

--- Steps run out from today's value, so that it is always on the map.
local function axis(parameter, today, step)
  local values = {}
  for value = today - math.floor((today - parameter.min) / step) * step, parameter.max, step do
    values[#values + 1] = value
  end
  return values
end

--- Over two parameters, which scenarios fail at each point.
---@param suite gamecalc.Suite
---@param x string
---@param y string
---@param options? gamecalc.MapOptions
---@return gamecalc.Map
function tune.map(suite, x, y, options)
  local across, up = find_ranged(Suite.check(suite, "map"), x), find_ranged(suite, y)
  if x == y then
    check.raise("map: x and y are both %s; use solve for one parameter", format.describe(x))
  end
  options = check.options(options, { "values", "seconds", "x_step", "y_step" })
  local x_step = check.whole(options.x_step or 1, "options.x_step", 1)
  local y_step = check.whole(options.y_step or 1, "options.y_step", 1)
  local points = (math.floor((across.max - across.min) / x_step) + 1.0)
    * (math.floor((up.max - up.min) / y_step) + 1)
  if points > MAP_POINTS_MAX then
    check.raise(
      "map: %s points are more than the limit of %s; set x_step or y_step",
      format.number(points),
      format.number(MAP_POINTS_MAX)
    )
  end
  local values = suite:setting(options.values)
  local map = {
    x = x,
    y = y,
    xs = axis(across, values[x], x_step),
    ys = axis(up, values[y], y_step),
    failing = {},
  }
  search_whole("map", suite, options, function(constraints)
    regions.map(constraints, values, map)
  end)
  return text.printable(map, { kind = "map" })
end

--- Every outcome today and with `values`. Scenarios whose pass or survival flips come first.
---@param suite gamecalc.Suite
---@param values gamecalc.Values
---@return gamecalc.Change[]
function tune.compare(suite, values, ...)
  if ... ~= nil then
    check.raise "compare: it takes one table of values, and sets them against today's"
  end
  local before = Suite.check(suite, "compare"):run()
  return text.printable(
    compare(before, suite:run(check.table(values, "values"))),
    { kind = "compare" }
  )
end

return tune
