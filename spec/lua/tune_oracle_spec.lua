local Random = require "spec.support.random"
local suites = require "spec.support.suites"
local tune = require "gamecalc.tune"

local ROUNDS = tonumber(os.getenv "ROUNDS") or 400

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

-- The settings in which every parameter but `x` and `y` has today's value.
local function slice(suite, settings, x, y)
  local kept = {}
  for _, setting in ipairs(settings) do
    local today = true
    for _, parameter in ipairs(suite.parameters) do
      local name = parameter.name
      today = today and (name == x or name == y or setting.values[name] == parameter.value)
    end
    kept[#kept + 1] = today and setting or nil
  end
  return kept
end

local function check_fit(suite, settings)
  local fit, nearest, chosen = tune.fit(suite), math.huge, nil
  for _, setting in ipairs(settings) do
    nearest = #setting.failing == 0 and math.min(nearest, setting.distance) or nearest
    local same = fit.values
    for name, value in pairs(setting.values) do
      same = same and fit.values[name] == value
    end
    chosen = same and setting or chosen
  end
  if nearest < math.huge then
    assert.equal("fitted", fit.status)
    assert.same({}, chosen.failing)
    assert.near(nearest, chosen.distance, 1e-12)
    return nearest > 0 and "moved" or "stayed"
  end
  assert.equal("impossible", fit.status)
  assert.is_false(satisfiable(settings, fit.conflict))
  for _, name in ipairs(fit.conflict) do
    assert.is_true(satisfiable(settings, fit.conflict, name))
  end
  return #fit.conflict > 1 and "conflict" or "alone"
end

local function check_solve(suite, settings, name)
  local ranges = {}
  for _, setting in ipairs(slice(suite, settings, name)) do
    local value, last = setting.values[name], ranges[#ranges]
    if #setting.failing == 0 and last and last.max == value - 1 then
      last.max = value
    elseif #setting.failing == 0 then
      ranges[#ranges + 1] = { min = value, max = value }
    end
  end
  assert.same(ranges, tune.solve(suite, name))
end

local function check_map(suite, settings)
  local failing = {}
  for _, setting in ipairs(slice(suite, settings, "p1", "p2")) do
    failing[setting.values.p1] = failing[setting.values.p1] or {}
    failing[setting.values.p1][setting.values.p2] = setting.failing
  end
  assert.same(failing, tune.map(suite, "p1", "p2").failing)
end

describe("fit, solve and map agree with brute force", function()
  for _, odds in ipairs { false, true } do
    it(odds and "on suites with odds" or "on plain suites", function()
      local seen = { moved = 0, stayed = 0, conflict = 0, alone = 0 }
      for seed = 1, ROUNDS do
        local suite = suites.random(Random(seed), odds)
        local settings = suites.settings(suite)
        local ok, problem = pcall(function()
          local kind = check_fit(suite, settings)
          seen[kind] = seen[kind] + 1
          for _, parameter in ipairs(suite.parameters) do
            check_solve(suite, settings, parameter.name)
          end
          if suite.parameters[2] then
            check_map(suite, settings)
          end
        end)
        assert(ok, "seed " .. seed .. ": " .. tostring(problem))
      end
      for kind, count in pairs(seen) do
        assert(count > ROUNDS / 25, "too few suites are of the kind " .. kind)
      end
    end)
  end
end)
