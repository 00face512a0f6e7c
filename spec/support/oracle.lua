-- Holds run, fit, solve and map to brute force on one seeded suite. It needs no busted.
local Random = require "spec.support.random"
local search = require "spec.support.search"
local suites = require "spec.support.suites"
local tune = require "gamecalc.tune"

local function joined(names)
  return table.concat(names, ", ")
end

local function expect(wanted, got, what)
  assert(wanted == got, ("%s: expected %s, got %s"):format(what, tostring(wanted), tostring(got)))
end

-- Whether some setting passes all of these scenarios but one.
local function satisfiable(settings, names, except)
  local wanted = {}
  for _, name in ipairs(names) do
    wanted[name] = name ~= except
  end
  for _, setting in ipairs(settings) do
    local passes = true
    for _, name in ipairs(setting.failing) do
      passes = passes and not wanted[name]
    end
    if passes then
      return true
    end
  end
  return false
end

-- The settings that have these values, but for the parameters `x` and `y`.
local function slice(settings, parameters, values, x, y)
  local kept = {}
  for _, setting in ipairs(settings) do
    local same = true
    for _, parameter in ipairs(parameters) do
      local name = parameter.name
      same = same
        and (name == x or name == y or setting.values[name] == (values[name] or parameter.value))
    end
    kept[#kept + 1] = same and setting or nil
  end
  return kept
end

local function check_runs(suite, settings)
  for _, setting in ipairs(settings) do
    local failing = {}
    for _, result in ipairs(suite:run(setting.values).results) do
      failing[#failing + 1] = not result.passed and result.name or nil
      expect(result.passed, result.margin_percent >= 0, "the margin's sign")
      expect(result.passed, #result.failures == 0, "no failures")
    end
    expect(joined(setting.failing), joined(failing), "run")
  end
end

local function check_reasons(fit, settings, parameters)
  for _, parameter in ipairs(parameters) do
    local undone = setmetatable({ [parameter.name] = parameter.value }, { __index = fit.values })
    local failing = ", " .. joined(slice(settings, parameters, undone)[1].failing) .. ","
    local changed, reason =
      fit.values[parameter.name] ~= parameter.value, fit.reasons[parameter.name]
    expect(
      changed,
      reason ~= nil and failing:find(", " .. reason .. ",", 1, true) ~= nil,
      "the reason"
    )
  end
end

local function check_fit(fit, settings, parameters)
  local nearest = math.huge
  for _, setting in ipairs(settings) do
    nearest = #setting.failing == 0 and math.min(nearest, setting.distance) or nearest
  end
  local chosen = slice(settings, parameters, fit.values or fit.closest)[1]
  expect(joined(fit.failing or {}), joined(chosen.failing), "failing")
  if nearest < math.huge then
    expect("fitted true", fit.status .. " " .. tostring(fit.proven), "status")
    assert(math.abs(nearest - chosen.distance) < 1e-12, "not the nearest")
    check_reasons(fit, settings, parameters)
    return nearest > 0 and "moved" or "stayed"
  end
  assert(
    #chosen.failing <= #slice(settings, parameters, {})[1].failing,
    "the closest is worse than today"
  )
  if settings.too_close and fit.status == "timeout" then
    return "alone"
  end
  expect("impossible", fit.status, "status")
  assert(not satisfiable(settings, fit.conflict), "the conflict is none")
  for _, name in ipairs(settings.too_close and {} or fit.conflict) do
    assert(satisfiable(settings, fit.conflict, name), "the conflict has a needless member")
  end
  return #fit.conflict > 1 and "conflict" or "alone"
end

local function check_solve(suite, settings, parameters, name)
  local wanted, got, open = {}, {}, false
  for _, setting in ipairs(slice(settings, parameters, {}, name)) do
    local value, passes = setting.values[name], #setting.failing == 0
    if passes then
      wanted[#wanted + (open and 0 or 1)] =
        { min = open and wanted[#wanted].min or value, max = value }
    end
    open = passes
  end
  for i, ranges in ipairs { wanted, (tune.solve(suite, name)) } do
    got[i] = ""
    for _, range in ipairs(ranges) do
      got[i] = got[i] .. (" %.17g:%.17g"):format(range.min, range.max)
    end
  end
  expect(got[1], got[2], "solve " .. name)
end

local function check_map(suite, settings, parameters)
  local map, points = tune.map(suite, "p1", "p2"), slice(settings, parameters, {}, "p1", "p2")
  expect(#points, #map.xs * #map.ys, "points")
  for _, setting in ipairs(points) do
    expect(
      joined(setting.failing),
      joined(map.failing[setting.values.p1][setting.values.p2]),
      "map"
    )
  end
end

-- Returns what kind of fit the suite has.
return function(seed, odds)
  local suite, parameters, recipes = suites.random(Random(seed), odds)
  local settings, used =
    suites.settings(parameters, recipes), { p1 = true, p2 = parameters[2], p3 = parameters[3] }
  for _, name in ipairs(suite:run().unused) do
    used[name] = nil
  end
  local ok, result = pcall(function()
    check_runs(suite, settings)
    for _, parameter in ipairs(parameters) do
      if used[parameter.name] then
        check_solve(suite, settings, parameters, parameter.name)
      end
    end
    if used.p1 and used.p2 then
      check_map(suite, settings, parameters)
    end
    check_fit(search.by_prover(suite, {}, seed % 3), settings, parameters)
    return check_fit(tune.fit(suite), settings, parameters)
  end)
  return assert(ok and result, "seed " .. seed .. ": " .. tostring(result))
end
