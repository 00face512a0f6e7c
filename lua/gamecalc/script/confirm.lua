--- The net under the model: its inputs are held to those of plain runs of the script.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local inputs = require "gamecalc.script.inputs"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"
local parameters = require "gamecalc.scenario.parameters"
local paths = require "gamecalc.scenario.paths"
local plain = require "gamecalc.script.plain"
local random = require "gamecalc.world.random"
local runner = require "gamecalc.script.runner"
local tables = require "gamecalc.tables"

local confirm = {}

local SAMPLES, CHANGES_SHOWN = 3, 5

--- Constant rolls this far apart meet any event with a chance of 5%. Random ones follow.
local SHARES, RANDOM_STREAMS = 20, 8

local function scenarios_in(record)
  return tables.filter(record, function(event)
    return event.name ~= nil
  end)
end

--- A relation over an invalid scenario fails, whatever its figure.
local function uses_invalid(case, record)
  return tables.filter(case.marks or {}, function(mark)
    return record.invalid and record.invalid[mark.case.name]
  end)[1]
end

--- The first difference between a plain run's scenarios and these, each with `name` and `inputs`.
local function compare(record, cases, value_of)
  local events, named = scenarios_in(record), {}
  for _, event in ipairs(events) do
    named[event.name] = event
  end
  for i, case in ipairs(cases) do
    local event = named[case.name] or events[i]
    if not event then
      return { place = "scenario " .. format.describe(case.name), other = "there" }, case.where
    end
    local difference = not uses_invalid(case, record)
      and inputs.difference(event, case.inputs, value_of)
    if difference then
      return difference, case.where
    end
  end
  local extra = events[#cases + 1]
  if extra then
    return { place = inputs.place(extra.method, extra.name), plain = "there" }, extra.where
  end
end

local function check_inputs(record, compiled, value_of, context)
  local difference, where = compare(record, compiled.origin.cases, value_of)
  if difference then
    local problem = "%s is %s in plain Lua, but %s in the model%s; a tuned number gets there in a "
      .. "way that cannot be followed, such as through C, or the script does not do the same "
      .. "on each run"
    if type(difference.plain) == "number" and difference.other == nil then
      problem = "%s is %s in plain Lua, but %s in the model%s, which takes no integer past 2^53-1 "
        .. "on the way"
    end
    local describe = format.describe
    check.raise_at(
      where,
      problem:format(
        difference.place,
        describe(difference.plain),
        describe(difference.other),
        context
      )
    )
  end
end

--- A plain run at other values. Those with a literal are in the files, and the rest are set here.
local function run_plainly(compiled, values, files, stream)
  local origin = compiled.origin --[[@as gamecalc.Origin]]
  local script = origin.script
  local function value_of(first)
    local parameter = origin.declared[first]
    return parameters.typed(parameter, values[parameter.name]), parameter
  end
  return plain.again(script, origin.suite, {
    files = script.files:with(files),
    stream = stream,
    stop_at = origin.stop_at,
    declare = function(state, method, key, first, second)
      local event = runner.event(script, state, method, key)
      if state.number ~= origin.suite then
        return method == "params" and first or event.result
      elseif method ~= "params" then
        local value, parameter = value_of(event.parameters[1])
        return method == "param" and parameter.literal and second or value
      end
      for _, declared in ipairs(event.parameters) do
        local value, parameter = value_of(declared)
        if not parameter.literal and value ~= parameter.value then
          rawset(
            paths.follow(first, declared.path, #declared.path - 1),
            declared.path[#declared.path],
            value
          )
        end
      end
      return first
    end,
  })
end

--- At load, against the first run.
---@param compiled gamecalc.Compiled
function confirm.today(compiled)
  check_inputs(compiled.origin.events, compiled, native.value, "")
end

--- Where rolls could not be followed, no scenario may change with them.
---@param compiled gamecalc.Compiled
function confirm.rolls(compiled)
  local streams, cases =
    { random.constant(0), random.constant(1 - 2 ^ -53) }, scenarios_in(compiled.origin.events)
  for i = 1, SHARES + RANDOM_STREAMS do
    streams[#streams + 1] = i <= SHARES and random.constant((i - 0.5) / SHARES) or random.stream(i)
  end
  for _, stream in ipairs(streams) do
    local ok, record = pcall(run_plainly, compiled, compiled:setting(), {}, stream)
    if not ok and not now.is_games(record) then
      error(record, 0)
    end
    local difference, where = compare(ok and record or cases, cases)
    if difference then
      check.raise_at(where, difference.place .. inputs.ROLLED)
    end
  end
end

--- Whether the model says that the game raises, or never ends.
local function raises(compiled, view)
  for number in ipairs(compiled.cases) do
    local problem = view:problem(number, true)
    if problem and problem.fault then
      return true
    end
  end
  for _, formula in ipairs(compiled.origin.faults) do
    if not view:value(formula) then
      return true
    end
  end
  return false
end

--- At some values. Returns the new text of each file that has a literal among them.
---@param compiled gamecalc.Compiled
---@param values gamecalc.Values
---@return table<string, string>
function confirm.setting(compiled, values)
  local edits, changes = {}, {}
  for _, parameter in ipairs(compiled.parameters) do
    local value = values[parameter.name]
    if value ~= parameter.value then
      changes[#changes + 1] = format.clean(parameter.name) .. " = " .. format.number(value)
      if parameter.literal then
        edits[parameter.literal] = value
      end
    end
  end
  local files = compiled.origin.script.sources.literals:rewrite(edits)
  local context = ", with " .. format.list(changes, CHANGES_SHOWN)
  return not changes[1] and files
    or compiled:with_view(values, function(view)
      if raises(compiled, view) then
        return files
      end
      local ok, record = pcall(run_plainly, compiled, values, files, random.stream(2))
      if not ok then
        error(
          type(record) == "string"
              and now.is_games(record)
              and record .. " (in plain Lua" .. context .. ")"
            or record,
          0
        )
      end
      check_inputs(record, compiled, function(formula)
        return (view:value(formula))
      end, context)
      return files
    end)
end

--- At a few seeded settings, before anything is called impossible.
---@param compiled gamecalc.Compiled
---@param today gamecalc.Values
---@param movable gamecalc.Parameter[]
function confirm.samples(compiled, today, movable)
  local stream = random.stream(1)
  for _ = 1, movable[1] and SAMPLES or 0 do
    local values = tables.copy(today)
    for _, parameter in ipairs(movable) do
      local anywhere = parameter.min + stream() * (parameter.max - parameter.min)
      values[parameter.name] = compiled.model:setting(parameter.number, anywhere)
    end
    confirm.setting(compiled, values)
  end
end

return confirm
