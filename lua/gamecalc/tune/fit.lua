--- A fit: the C module's search under a clock, and its answer in the script's names.
local Clock = require "gamecalc.tune.clock"
local confirm = require "gamecalc.script.confirm"
local movable = require "gamecalc.tune.movable"
local native = require "gamecalc.native"
local objective_of = require "gamecalc.tune.objective"
local obstacles_of = require "gamecalc.tune.obstacles"
local opaque = require "gamecalc.trace.opaque"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"
local text = require "gamecalc.text"

---@class gamecalc.Fit
---@field status "fitted"|"impossible"|"timeout"
---@field values? gamecalc.Values if fitted, every parameter's
---@field proven? boolean if fitted, whether no passing values are better
---@field reasons? table<string, string> if fitted, the scenario that needs each change
---@field conflict? string[] if impossible, scenarios that cannot all pass
---@field closest? gamecalc.Values if not fitted, the values found with the fewest failures
---@field failing? string[] the scenarios that fail there
---@field short string[] the scenarios that pass, with less margin than was asked for
---@field margin_percent number the least margin that any scenario has
---@field unused string[] the parameters that no scenario depends on
---@field changes gamecalc.Edit[] how the values, or the closest, differ from the files
---@field files? table<string, string> if fitted, the new text of each changed file
---@field alternatives? gamecalc.Fit[] if asked for

--- A number that differs from the files.
---@class gamecalc.Edit
---@field name string
---@field before number
---@field after number
---@field reason? string the scenario that needs it
---@field file? string if it is a literal
---@field line? integer

--- What a fit's metatable holds, for its reports.
---@class gamecalc.FitDetails
---@field compiled gamecalc.Compiled
---@field today gamecalc.Values where it started, overrides included
---@field parameters gamecalc.Parameter[] those that the suite had
---@field movable gamecalc.Parameter[]
---@field options gamecalc.FitOptions
---@field objective? gamecalc.Objective
---@field answer gamecalc.Answer
---@field seconds number the limit
---@field margins number[] by scenario
---@field obstacles? gamecalc.Obstacles if it has no values

---@class gamecalc.Progress
---@field elapsed number CPU seconds so far
---@field seconds number the limit
---@field found boolean whether passing values are in hand
---@field failing integer the fewest scenarios that fail so far
---@field done boolean this is the last call

--- A smaller shortfall, in percent, is float rounding.
local MARGIN_TOLERANCE = 1e-6

local function add_standing(fit, compiled, margins, asked)
  local failing = {}
  fit.short, fit.margin_percent = {}, margins[1] or native.WHOLE_MARGIN
  for number, margin in ipairs(margins) do
    fit.margin_percent = math.min(fit.margin_percent, margin)
    if margin < 0 then
      table.insert(failing, compiled.names[number])
    elseif margin < asked - MARGIN_TOLERANCE then
      table.insert(fit.short, compiled.names[number])
    end
  end
  fit.failing = fit.closest and failing
end

local function result_of(details, solution)
  local compiled, values = details.compiled, tables.copy(details.today)
  for number, value in pairs(solution.changes) do
    values[compiled.parameters[number].name] = value
  end
  if solution.lacking > 0 then
    local conflict = details.answer.conflict
    return {
      status = conflict[1] and "impossible" or "timeout",
      conflict = conflict[1] and compiled:names_of(conflict),
      closest = values,
    }
  end
  local reasons = {}
  for number, scenario in pairs(solution.reasons) do
    reasons[compiled.parameters[number].name] = compiled.names[scenario] or details.objective.reason
  end
  return { status = "fitted", values = values, proven = solution.proven, reasons = reasons }
end

local function changes_of(compiled, values, reasons)
  local changes = {}
  for _, parameter in ipairs(compiled.parameters) do
    local name, literal = parameter.name, parameter.literal
    if values[name] ~= parameter.value then
      changes[#changes + 1] = {
        name = name,
        before = parameter.value,
        after = values[name],
        reason = reasons and reasons[name],
        file = literal and literal.path,
        line = literal and compiled.origin.script.sources.literals:line(literal),
      }
    end
  end
  return tables.by_name(changes)
end

local function numbers_by_name(list)
  return tables.map(tables.by_name(list), function(item)
    return item.number
  end)
end

--- A solution as a fit, which is held to plain runs of the script.
local function fit_of(details, solution)
  local compiled, fit = details.compiled, result_of(details, solution)
  add_standing(fit, compiled, solution.margins, details.options.margin_percent or 0)
  fit.unused = tables.copy(details.unused)
  fit.changes = changes_of(compiled, fit.values or fit.closest, fit.reasons)
  local files = compiled.origin and confirm.setting(compiled, fit.values or fit.closest) or {}
  if fit.conflict and compiled.origin then
    confirm.samples(compiled, details.today, details.movable)
  end
  fit.files = fit.values and files
  details = tables.copy(details)
  details.margins, details.obstacles = solution.margins, fit.closest and obstacles_of(fit, details)
  return text.printable(fit, details)
end

local function request_of(details)
  local options, objective = details.options, details.objective
  return {
    movable = numbers_by_name(details.movable),
    scenarios = numbers_by_name(details.compiled.cases),
    margin = (options.margin_percent or 0) / 100,
    prove = options.prove,
    fewest = options.fewest,
    alternatives = options.alternatives,
    objective = objective and objective.formula,
    sign = objective and objective.sign,
    without = options.without,
    parts = options.parts,
  }
end

--- Sets the answer, and what else comes of the search.
local function search(details)
  local clock, view, reported ---@type gamecalc.Clock, gamecalc.View, boolean?
  local options, request = details.options, request_of(details)
  local function report(done)
    local failing = view:answer()[1].lacking
    reported = true
    options.progress {
      elapsed = clock.elapsed(),
      seconds = clock.seconds,
      found = failing == 0,
      failing = failing,
      done = done == true,
    }
  end
  clock = Clock(options.seconds, options.progress and report)
  details.seconds = clock.seconds
  opaque.restarting(clock.run, function()
    -- A fresh view, so that the work that is counted owes nothing to earlier calls.
    view = details.compiled:view_at(details.today)
    details.unused = details.compiled:unused(view)
    view:fit(clock.pause, request)
  end)
  if reported then
    report(true)
  end
  details.answer = view:answer()
  table.sort(details.answer.conflict)
end

---@param compiled gamecalc.Compiled
---@param options gamecalc.FitOptions the benchmark and the specs add `without` and `parts`
---@return gamecalc.Fit
return function(compiled, options)
  local details = { kind = "fit", compiled = compiled, options = options }
  details.today, details.parameters =
    compiled:setting(options.values), tables.copy(compiled.parameters)
  details.movable = movable.choose(compiled, options, details.today)
  details.objective = objective_of(compiled, options, details.movable)
  search(details)
  local fits = tables.map(details.answer, function(solution)
    return fit_of(details, solution)
  end)
  local first = table.remove(fits, 1)
  first.alternatives = options.alternatives and fits
  return first
end
