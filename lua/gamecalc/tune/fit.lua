--- A fit: the C module's search under a clock, and its answer in the script's names.
local Clock = require "gamecalc.tune.clock"
local confirm = require "gamecalc.script.confirm"
local native = require "gamecalc.native"
local opaque = require "gamecalc.trace.opaque"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"
local text = require "gamecalc.text"

---@class gamecalc.Fit
---@field status "fitted"|"impossible"|"timeout"
---@field values? gamecalc.Values if fitted, every parameter's
---@field proven? boolean if fitted, whether no passing values are nearer
---@field reasons? table<string, string> if fitted, the scenario that needs each change
---@field conflict? string[] if impossible, scenarios that cannot all pass
---@field closest? gamecalc.Values if not fitted, the values found with the fewest failures
---@field failing? string[] the scenarios that fail there
---@field short string[] the scenarios that pass, with less margin than was asked for
---@field margin_percent number the least margin that any scenario has
---@field unused string[] the parameters that no scenario depends on
---@field changes gamecalc.Edit[] how the values, or the closest, differ from the files
---@field files? table<string, string> if fitted, the new text of each changed file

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
---@field margin_percent number
---@field answer gamecalc.Answer
---@field failing integer[]
---@field timed_out boolean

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

local function result_of(compiled, today, answer)
  local values = tables.copy(today)
  for number, value in pairs(answer.changes) do
    values[compiled.parameters[number].name] = value
  end
  if answer.lacking > 0 then
    return {
      status = answer.conflict[1] and "impossible" or "timeout",
      conflict = answer.conflict[1] and compiled:names_of(answer.conflict),
      closest = values,
    }
  end
  local reasons = {}
  for number, scenario in pairs(answer.reasons) do
    reasons[compiled.parameters[number].name] = compiled.names[scenario]
  end
  return { status = "fitted", values = values, proven = answer.proven, reasons = reasons }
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

--- Holds the answer to plain runs of the script.
local function confirm_with_script(compiled, fit, today, movable)
  local files = compiled.origin and confirm.setting(compiled, fit.values or fit.closest) or {}
  if fit.conflict and compiled.origin then
    confirm.samples(compiled, today, movable)
  end
  fit.files = fit.values and files
end

---@param compiled gamecalc.Compiled
---@param today gamecalc.Values
---@param movable gamecalc.Parameter[]
---@param options gamecalc.FitOptions|gamecalc.Request the benchmark and the specs set the latter's
---@return gamecalc.Fit
return function(compiled, today, movable, options)
  local clock, view, reported ---@type gamecalc.Clock, gamecalc.View, boolean?
  local function report(done)
    local failing = view:answer().lacking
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
  local parameters, unused = tables.copy(compiled.parameters), nil
  local margin_percent = options.margin_percent or 0
  local request = {
    movable = numbers_by_name(movable),
    scenarios = numbers_by_name(compiled.cases),
    margin = margin_percent / 100,
    prove = options.prove,
    without = options.without,
    parts = options.parts,
  }
  local finished = opaque.restarting(clock.run, function()
    -- A fresh view, so that the work that is counted owes nothing to earlier calls.
    view = compiled:view_at(today)
    unused = compiled:unused(view)
    view:fit(clock.pause, request)
  end)
  if reported then
    report(true)
  end

  local answer = view:answer()
  table.sort(answer.conflict)
  local fit = result_of(compiled, today, answer)
  add_standing(fit, compiled, answer.margins, margin_percent)
  fit.unused, fit.changes = unused, changes_of(compiled, fit.values or fit.closest, fit.reasons)
  confirm_with_script(compiled, fit, today, movable)
  return text.printable(fit, {
    kind = "fit",
    compiled = compiled,
    today = today,
    parameters = parameters,
    movable = movable,
    margin_percent = margin_percent,
    answer = answer,
    failing = tables.map(fit.failing or {}, function(name)
      return compiled.named_cases[name].number
    end),
    timed_out = not finished,
  })
end
