local Random = require "spec.support.random"
local helpers = require "spec.support.helpers"
local puzzles = require "spec.support.puzzles"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local search = require "spec.support.search"
local tune = require "gamecalc.tune"

local ROUNDS = tonumber(os.getenv "ROUNDS") or 400

-- Lower is better, and the first figure counts the most.
local function rank_of(setting, options)
  local name = options.maximize or options.minimize
  local value = setting.values[name] or setting.outcomes[name] or 0
  return {
    options.maximize and -value or value,
    options.fewest and setting.changes or 0,
    setting.distance,
  }
end

local function is_better(a, b)
  for i = 1, #a do
    if math.abs(a[i] - b[i]) > 1e-9 then
      return a[i] < b[i]
    end
  end
  return false
end

local function differs(setting, earlier)
  for name in pairs(earlier.moved) do
    if not setting.moved[name] then
      return true
    end
  end
  return false
end

local function draw_options(random, puzzle)
  local options =
    { margin_percent = random:pick { 0, 0, 3 }, keep = { random:int(1, 4) == 1 and "p1" or nil } }
  options.fewest, options.alternatives = random:int(1, 2) == 1, random:pick { 0, 1, 4 }
  local names = { "p2" }
  for _, wish in ipairs(puzzle.wishes) do
    names[#names + 1] = wish.kind ~= "fight" and wish.name or nil
  end
  local option = random:pick { "maximize", "minimize", false, false }
  if option then
    options[option] = random:pick(names)
  end
  return options
end

-- Returns how many fits it has checked. Each has to have the middle halves that the first has.
local function check(seed, fit_of)
  local random = Random(seed)
  local puzzle = puzzles.random(random)
  local options = draw_options(random, puzzle)
  local first, chosen = fit_of(puzzle.suite, options), {}
  local left = puzzles.answers(puzzle, options.margin_percent, options.keep[1])
  assert.equal(left[1] and "fitted" or "impossible", first.status)
  for place = 0, first.values and options.alternatives or -1 do
    local fit = place == 0 and first or first.alternatives[place]
    assert.equal(left[1] ~= nil, fit ~= nil, "the list has the wrong length")
    if not fit then
      break
    end
    chosen[place + 1] = assert(puzzles.find(left, fit.values), "it fails, or does not differ")
    local rank, rest = rank_of(chosen[place + 1], options), {}
    for _, other in ipairs(left) do
      if puzzles.covers(other.middles, chosen[1].middles) then
        assert(not is_better(rank_of(other, options), rank), "not the best")
        rest[#rest + 1] = differs(other, chosen[place + 1]) and other or nil
      end
    end
    assert.is_true(fit.proven)
    left = rest
  end
  return #chosen
end

describe("for few changes, an objective and alternatives, brute force agrees with", function()
  for row, way in ipairs {
    { "fit", tune.fit },
    { "the prover alone", search.by_prover },
  } do
    it(way[1], function()
      local fits = 0
      for seed = row * 1e6, row * 1e6 + ROUNDS / 2 do
        local ok, count = pcall(check, seed, way[2])
        assert(ok, ("seed %d: %s"):format(seed, tostring(count)))
        fits = fits + count
      end
      assert.is_true(fits > ROUNDS / 3)
    end)
  end
end)

local function ogre()
  local suite = scenario.suite "suite"
  local game = suite:params({ health = 100, armour = 5, swing = 50, reach = 2 }, {
    health = { min = 50, max = 300 },
    armour = { min = 0, max = 40 },
    swing = { min = 10, max = 200 },
  })
  local hits =
    { from = 1, every = 1, to = 2, damage = scenario.math.max(game.swing - game.armour, 0) }
  local fight =
    suite:fight("lives", { health = game.health, attacks = { hits }, expect = { survived = true } })
  suite:expect("strain", fight.required_health / game.health, { max = 1 })
  return suite, fight
end

describe("an override", function()
  it("stays still, unless only names it exactly", function()
    local patch = { swing = 70 }
    assert.equal(70, tune.fit(ogre(), { values = patch }).values.swing)
    assert.equal(70, tune.fit(ogre(), { values = patch, only = { "*" } }).values.swing)
    assert.equal(54, tune.fit(ogre(), { values = patch, only = { "swing" } }).values.swing)
  end)

  it("that is the script's own value may move", function()
    assert.equal(
      54,
      tune.fit(
        ogre(),
        { values = { swing = 50 }, maximize = "swing", keep = { "health", "armour" } }
      ).values.swing
    )
  end)

  it("is in every format", function()
    local fit = tune.fit(ogre(), { values = { swing = 70 } })
    helpers.contains(tostring(fit), "swing         50     70      20  override")
    helpers.contains(report.csv(fit), "swing,50,70,20,override")
    helpers.contains(report.html(fit), "swing 70")
    helpers.contains(report.lua(fit), "swing = 70")
  end)
end)

describe("a fit", function()
  it("lists the single numbers that mend a fight", function()
    local fit = tune.fit(ogre(), { values = { swing = 70 }, fewest = true, alternatives = 5 })
    assert.equal(1, #fit.alternatives)
    assert.same({ health = 131, armour = 5, swing = 70 }, fit.values)
    assert.same({ health = 100, armour = 21, swing = 70 }, fit.alternatives[1].values)
  end)

  it("claims no proof of an objective that it cannot rule a higher value out for", function()
    local suite, total = scenario.suite "suite", 0
    for i = 1, 13 do
      total = total + 2 * suite:param("p" .. i, 0, { min = 0, max = 1000 })
    end
    suite:expect("parity", scenario.call(math.fmod, total, 2), { max = 5 })
    local fit = search.by_prover(suite, { maximize = "parity" })
    assert.same({ "fitted", false }, { fit.status, fit.proven })
  end)

  it("gives the objective as the reason for a change that nothing else needs", function()
    local fit = tune.fit(ogre(), { maximize = "swing", keep = { "health" } })
    assert.same({ health = 100, armour = 40, swing = 89 }, fit.values)
    assert.same({ swing = "maximize swing", armour = "lives" }, fit.reasons)
  end)

  -- stylua: ignore
  for message, options in pairs {
    ["options: give maximize or minimize, not both"] = { maximize = "swing", minimize = "health" },
    ['options.maximize: no relation has that name: unknown parameter "swig"'] = { maximize = "swig" },
    ['options.minimize: "lives" is a fight; give suite:expect one'] = { minimize = "lives" },
    ['"swing" has to stay still; name it in only'] = { maximize = "swing", keep = { "swing" } },
    ["options.alternatives: whole number expected, got 1.5"] = { alternatives = 1.5 },
    ["options.alternatives: number from 0 to 100 expected, got 101"] = { alternatives = 101 },
    ["options.fewest: true or false expected, got 2"] = { fewest = 2 },
    ['"reach" is a number of the game, but no parameter'] = { values = { reach = 3 } },
  } do
    it("refuses: " .. message, function()
      helpers.contains(select(2, pcall(tune.fit, ogre(), options)), message)
    end)
  end
end)

describe("a scenario's outcome", function()
  it("refuses a field that is no formula", function()
    local _, fight = ogre()
    local _, problem = pcall(function()
      return fight.survived
    end)
    helpers.contains(problem, '"lives" has no formula "survived", only died_at, health_left,')
  end)
end)
