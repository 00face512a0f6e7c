--- Tuning: the scenarios are the constraints, and these calls find the numbers.
local Clock = require "gamecalc.tune.clock"
local Compiled = require "gamecalc.scenario.compiled"
local check = require "gamecalc.check"
local compare = require "gamecalc.tune.compare"
local failures = require "gamecalc.scenario.failures"
local fit = require "gamecalc.tune.fit"
local format = require "gamecalc.format"
local movable = require "gamecalc.tune.movable"
local regions = require "gamecalc.tune.regions"
local revisions = require "gamecalc.tune.revisions"
local save = require "gamecalc.tune.save"
local tables = require "gamecalc.tables"
local text = require "gamecalc.text"

local tune = {}

-- stylua: ignore
local FIT_KEYS = {
  "values", "seconds", "only", "keep", "margin_percent", "fewest", "maximize", "minimize",
  "alternatives", "prove", "progress",
}
local ALTERNATIVES_MAX = 100

---@class gamecalc.TuneOptions
---@field values? gamecalc.Values override the script's values
---@field seconds? number of CPU time; 30 by default

---@class gamecalc.FitOptions: gamecalc.TuneOptions
---@field only? string[] the parameters that may move; `*` matches every key at its level
---@field keep? string[] the parameters that stay still
---@field margin_percent? number the margin that every scenario has to have
---@field fewest? boolean change as few numbers as can be, and only then as little
---@field maximize? string a parameter or a relation, to take as far as it goes while all pass
---@field minimize? string
---@field alternatives? integer the most other fits to list
---@field prove? boolean go on until no passing values are better, or time runs out
---@field progress? fun(progress: gamecalc.Progress) called during a long search, and at its end

---@class gamecalc.MapOptions: gamecalc.TuneOptions
---@field x_step? number between the values of x, counted from the current one; its own by default
---@field y_step? number

--- No value can mend a scenario that expects nothing.
local function compiled_for(call, suite, ...)
  local compiled = Compiled.of(suite, call)
  check.no_more(call, ...)
  for _, case in ipairs(#compiled.written > #compiled.cases and compiled.written or {}) do
    if not case.checked then
      check.raise_at(case.where, format.describe(case.name) .. ": " .. failures.UNCHECKED)
    end
  end
  return compiled
end

local function users_of(view, parameter)
  local users = view:users(parameter.number)
  if #users == 0 then
    local problem = "parameter %s is unused: no scenario depends on it"
    check.raise(problem, format.describe(parameter.name))
  end
  return users
end

--- These have no partial answer, so running out of time is an error.
local function search_whole(call, compiled, options, search)
  local values, clock = compiled:setting(options.values), Clock(options.seconds)
  local result = compiled:with_view(values, function(view)
    local seconds = math.max(clock.seconds - clock.elapsed(), 0)
    return search { compiled = compiled, view = view, values = values, seconds = seconds }
  end)
  if not result then
    local limit = format.count(clock.seconds, "second")
    check.raise("%s: timeout after %s; allow more seconds, or narrow the range", call, limit)
  end
  return result
end

local function solve(session, parameter)
  local compiled, users, blockers = session.compiled, users_of(session.view, parameter), {}
  local own = regions.ranges(session, parameter, users, function(pause)
    local using = tables.set(users)
    for number, name in ipairs(compiled.names) do
      if not using[number] and session.view:verdict(number, nil, pause) ~= "passes" then
        blockers[#blockers + 1] = name
      end
    end
  end)
  if not own then
    return nil
  end
  local ranges = tables.map(blockers[1] and {} or own, function(range)
    return { min = range.min, max = range.max }
  end)
  return text.printable(ranges, {
    kind = "solve",
    name = parameter.name,
    today = session.values[parameter.name],
    own = own,
    names = compiled.names,
    blockers = blockers,
  })
end

--- Every range of one parameter over which the suite passes, ascending.
---@param suite gamecalc.Suite
---@param name string
---@param options? gamecalc.TuneOptions
---@return gamecalc.Range[]
function tune.solve(suite, name, options, ...)
  local compiled = compiled_for("solve", suite, ...)
  local parameter = movable.find(compiled, name)
  return search_whole(
    "solve",
    compiled,
    check.options(options, { "values", "seconds" }),
    function(session)
      return solve(session, parameter)
    end
  )
end

--- The passing values nearest the current ones, or the scenarios that rule out any.
---@param suite gamecalc.Suite
---@param options? gamecalc.FitOptions
---@return gamecalc.Fit
function tune.fit(suite, options, ...)
  local compiled = compiled_for("fit", suite, ...)
  options = check.options(options, FIT_KEYS)
  if options.progress ~= nil then
    check.callable(options.progress, "options.progress")
  end
  for _, key in ipairs { "prove", "fewest" } do
    options[key] = options[key] ~= nil and check.boolean(options[key], "options." .. key)
  end
  if options.alternatives ~= nil then
    local place = "options.alternatives"
    options.alternatives =
      check.up_to(check.whole(options.alternatives, place), place, ALTERNATIVES_MAX)
  end
  if options.margin_percent ~= nil then
    options.margin_percent = check.up_to(options.margin_percent, "options.margin_percent", 100)
  end
  return fit(compiled, options)
end

--- Writes a fit's numbers into the game's files: all of them, or none.
---@param result gamecalc.Fit
function tune.save(result, ...)
  check.no_more("save", ...)
  save.files(result)
end

--- Over two parameters, which scenarios fail at each point.
---@param suite gamecalc.Suite
---@param x string
---@param y string
---@param options? gamecalc.MapOptions
---@return gamecalc.Map
function tune.map(suite, x, y, options, ...)
  local compiled = compiled_for("map", suite, ...)
  local across, up = movable.find(compiled, x), movable.find(compiled, y)
  options = check.options(options, { "values", "seconds", "x_step", "y_step" })
  local strides = {
    regions.stride(compiled.model:step(across.number), options.x_step, "options.x_step"),
    regions.stride(compiled.model:step(up.number), options.y_step, "options.y_step"),
  }
  local map = search_whole("map", compiled, options, function(session)
    users_of(session.view, across)
    users_of(session.view, up)
    return regions.map(session, across, up, strides, true)
  end)
  return text.printable(map, { kind = "map" })
end

--- Every outcome in two suites, matched by name; or in one, without and with some values. Scenarios
--- whose pass or survival flips come first.
---@param old gamecalc.Suite
---@param new gamecalc.Suite|gamecalc.Values
---@return gamecalc.Change[]
function tune.compare(old, new, ...)
  local compiled = Compiled.of(old, "compare")
  check.no_more("compare", ...)
  if tables.metafield(new, "__name") ~= "gamecalc.suite" then
    return text.printable(compare(old:run(), old:run(check.table(new, "values"))))
  end
  local rows, details = compare(old:run(), new:run())
  details.numbers, details.files = revisions(compiled, details.after.compiled)
  return text.printable(rows, details)
end

return tune
