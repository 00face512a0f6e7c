local Random = require "spec.support.random"
local games = require "spec.support.games"
local judge = require "spec.support.judge"
local programs = require "spec.support.programs"
local tune = require "gamecalc.tune"

local FIRST, ROUNDS = tonumber(os.getenv "FIRST") or 1, (tonumber(os.getenv "ROUNDS") or 400) / 4
local SETTINGS, TODAY = programs.SETTINGS, { a = 2, b = "1.0", c = -1 }

-- Each setting's values, whether it passes in plain Lua, and its distance.
local function check_every_setting(game, suite)
  local all = {}
  for _, a in ipairs(SETTINGS.a) do
    for _, b in ipairs(SETTINGS.b) do
      for _, c in ipairs(SETTINGS.c) do
        local values = { a = a, b = b, c = c }
        local run = suite:run(values)
        local agrees, problem = pcall(games.agrees, run, games.spell(game, values))
        assert(agrees, ("at %s, %s, %s: %s"):format(a, b, c, tostring(problem)))
        local distance = math.abs(a - 2) / 4 + math.abs(b - 1) + math.abs(c + 1) / 3
        all[#all + 1] = { a = a, b = tonumber(b), c = c, passes = run.passed, distance = distance }
      end
    end
  end
  return all
end

local function check_searches(game, suite, all)
  local map, ranges, nearest = tune.map(suite, "a", "b"), tune.solve(suite, "a"), math.huge
  for _, setting in ipairs(all) do
    nearest = math.min(nearest, setting.passes and setting.distance or math.huge)
    if setting.c == TODAY.c then
      assert.equal(setting.passes, #map.failing[setting.a][setting.b] == 0)
    end
    if setting.c == TODAY.c and setting.b == 1 then
      local inside = false
      for _, range in ipairs(ranges) do
        inside = inside or range.min <= setting.a and setting.a <= range.max
      end
      assert.equal(setting.passes, inside)
    end
  end
  local fit = tune.fit(suite)
  assert.equal(nearest < math.huge and "fitted" or "impossible", fit.status)
  if fit.values then
    local a, b, c = fit.values.a, fit.values.b, fit.values.c
    assert.near(nearest, math.abs(a - 2) / 4 + math.abs(b - 1) + math.abs(c + 1) / 3, 1e-9)
    assert.is_true(games.passes(games.saved(game, fit)))
  end
end

-- Returns what became of it.
local function check(game)
  local today = games.spell(game, TODAY)
  if not pcall(judge, today) then
    return "raises"
  end
  local loads, suite = pcall(games.load, today)
  if not loads then
    assert.matches("^[%a./]+%.lua:%d+: .*wrap .* in scenario%.call", suite)
    return "refused"
  end
  check_searches(today, suite, check_every_setting(game, suite))
  return "followed"
end

describe("a random program", function()
  it("is followed at every setting, as brute force finds it, or is refused at a line", function()
    local counts = { raises = 0, refused = 0, followed = 0 }
    for seed = FIRST, FIRST + ROUNDS - 1 do
      local game = programs.draw(Random(seed))
      local ok, kind = pcall(check, game)
      assert(
        ok,
        ("seed %d: %s\n%s\n%s"):format(seed, tostring(kind), game["game.lua"], game["script.lua"])
      )
      counts[kind] = counts[kind] + 1
    end
    assert(
      counts.followed > ROUNDS / 2 and counts.refused < ROUNDS / 20,
      counts.refused .. " are refused"
    )
  end)
end)
