local Random = require "spec.support.random"
local puzzles = require "spec.support.puzzles"
local search = require "spec.support.search"
local tune = require "gamecalc.tune"

local ROUNDS = tonumber(os.getenv "ROUNDS") or 400

local function filter(list, wanted)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = wanted(item) and item or nil
  end
  return kept
end

local covers, setting_of = puzzles.covers, puzzles.find

local function holding(settings, names)
  return filter(settings, function(setting)
    return covers(setting.holds, names)
  end)
end

local function check_standing(fit, puzzle, chosen, asked)
  local failing, short, least = {}, {}, math.huge
  for _, wish in ipairs(puzzle.wishes) do
    local passes, margin = chosen.passes[wish.name], chosen.margins[wish.name]
    failing[#failing + 1] = not passes and wish.name or nil
    short[#short + 1] = passes and margin < asked - 1e-6 and wish.name or nil
    least = math.min(least, margin)
  end
  assert.same({ failing, short }, { fit.failing or {}, fit.short })
  assert.near(least, fit.margin_percent, 1e-6)
end

local function check_conflict(fit, settings)
  local names = {}
  for _, name in ipairs(fit.conflict) do
    names[name] = true
  end
  assert(not holding(settings, names)[1], "the conflict is none")
  for _, name in ipairs(fit.conflict) do
    names[name] = nil
    assert(holding(settings, names)[1], "the conflict has a needless member")
    names[name] = true
  end
end

-- Among the settings that have the same middle halves, of which none may have one more.
local function check_answer(fit, answers, chosen)
  for _, other in ipairs(answers) do
    if covers(other.middles, chosen.middles) then
      assert(covers(chosen.middles, other.middles), "a middle half was within reach")
      assert(chosen.distance < other.distance + 1e-9, "not the nearest")
    end
  end
  assert.is_true(fit.proven)
end

local function check_reasons(fit, settings)
  for _, change in ipairs(fit.changes) do
    local undone = setmetatable({ [change.name] = change.before }, { __index = fit.values })
    assert(not setting_of(settings, undone).content[change.reason], "a reason is none")
  end
end

-- Returns the fit's status.
local function check(seed, fit_of)
  local random = Random(seed)
  local puzzle, asked = puzzles.random(random), random:pick { 0, 0, 2, 5, 12, 30 }
  local options = { margin_percent = asked, keep = { random:int(1, 4) == 1 and "p1" or nil } }
  local settings, everything = puzzles.settings(puzzle, asked, options.keep[1]), {}
  for _, wish in ipairs(puzzle.wishes) do
    everything[wish.name] = true
  end
  local fit, answers = fit_of(puzzle.suite, options), holding(settings, everything)
  local chosen = setting_of(settings, fit.values or fit.closest)
  assert.equal(answers[1] and "fitted" or "impossible", fit.status)
  check_standing(fit, puzzle, chosen, asked)
  if fit.values then
    assert(covers(chosen.holds, everything), "it does not hold")
    check_answer(fit, answers, chosen)
    check_reasons(fit, settings)
  else
    check_conflict(fit, settings)
  end
  return fit.status
end

local function prover_with(parts)
  return function(suite, options)
    return search.by_prover(suite, options, parts)
  end
end

describe("with margins, weights, off-step values and groups, brute force agrees with", function()
  for row, way in ipairs {
    { "fit", tune.fit },
    { "the prover alone", prover_with(0) },
    { "the prover, with bounds of two parts", prover_with(2) },
  } do
    it(way[1], function()
      local seen = { fitted = 0, impossible = 0 }
      for seed = row * 1e5, row * 1e5 + ROUNDS / 2 do
        local ok, status = pcall(check, seed, way[2])
        assert(ok, ("seed %d: %s"):format(seed, tostring(status)))
        seen[status] = seen[status] + 1
      end
      assert.is_true(math.min(seen.fitted, seen.impossible) > ROUNDS / 20)
    end)
  end
end)
