-- Fits of whole games, each on five seeds, and beside them the hill climb with 25 times the time.
local arcade = require "bench.games.arcade"
local build = require "bench.games.build"
local distance = require "bench.games.distance"
local scenario = require "gamecalc.scenario"
local timing = require "bench.timing"
local tune = require "gamecalc.tune"
local windows = require "bench.games.windows"

local SEEDS, PEER_TIME = 5, 25

local jobs = {}

-- `make(seed)` returns a suite. `more(seed, fit, seconds)` may add a word on each seed.
local function add(name, make, options, more)
  local function measure()
    local times, counts, kinds, words = {}, {}, {}, {}
    for seed = 1, SEEDS do
      local suite = make(seed)
      local start = os.clock()
      local fit = tune.fit(suite, options)
      times[seed] = os.clock() - start
      assert(not fit.values or suite:run(fit.values).passed)
      local kind = fit.proven and "proven"
        or fit.values and "fitted"
        or ("%s (conflict %d, failing %d)"):format(fit.status, #(fit.conflict or {}), #fit.failing)
      kinds[#kinds + 1], counts[kind] = not counts[kind] and kind or nil, (counts[kind] or 0) + 1
      words[#words + 1] = more and fit.values and more(seed, fit, times[seed])
    end
    for i, kind in ipairs(kinds) do
      kinds[i] = counts[kind] .. " " .. kind
    end
    table.sort(times)
    local line = ("%s to %s; %s"):format(
      timing.show(times[1]),
      timing.show(times[SEEDS]),
      table.concat(kinds, ", ")
    )
    return line .. (words[1] and "\n  distance/peer's: " .. table.concat(words, " ") or "")
  end
  jobs[#jobs + 1] = { name = "fit, " .. name, measure = measure }
end

local function add_game(name, module, shape, options)
  module = "bench.games." .. module
  local function shape_of(seed)
    return ("{ %s, seed = %d }"):format(shape, seed)
  end
  local function game_of(seed)
    return require(module)(load("return " .. shape_of(seed))())
  end
  local function against_peer(seed, fit, seconds)
    local command =
      "LUA_PATH='./?.lua' LUA_CPATH='build/peer/?.so' luajit bench/climb.lua %s '%s' %f"
    local peer =
      assert(io.popen(command:format(module, shape_of(seed), PEER_TIME * seconds))):read "n"
    return ("%.4f/%s"):format(
      distance(game_of(seed), fit.values),
      peer and ("%.4f"):format(peer) or "none"
    )
  end
  add(name, function(seed)
    return build(game_of(seed))
  end, options, not options and against_peer)
end

add_game("campaign, 16 parameters", "campaign", "classes = 2, bosses = 2")
add_game("campaign, 30 parameters", "campaign", "classes = 3, bosses = 5")
add_game("campaign, 30 after a patch", "campaign", "classes = 6, bosses = 12, patch = true")
add_game("campaign, 66 parameters", "campaign", "classes = 6, bosses = 12")
add_game("campaign, 150 parameters", "campaign", "classes = 12, bosses = 30")
add_game("realm, 85 parameters", "realm", "classes = 6, bosses = 12")
add_game("realm, after a patch", "realm", "classes = 6, bosses = 12, patch = true")
add_game("realm with branches", "realm", "classes = 6, bosses = 12, branches = true")
add_game(
  "realm with branches, a patch",
  "realm",
  "classes = 6, bosses = 12, branches = true, patch = true"
)
add_game(
  "realm with branches, contradiction",
  "realm",
  "classes = 6, bosses = 12, branches = true, contradiction = true",
  {}
)
add_game("dungeon, 77 parameters", "dungeon", "heroes = 8, floors = 30")
add_game("realm, with a 2% margin", "realm", "classes = 6, bosses = 12", { margin_percent = 2 })
add_game(
  "campaign, contradiction",
  "campaign",
  "classes = 6, bosses = 12, contradiction = true",
  {}
)
add_game("realm, contradiction", "realm", "classes = 6, bosses = 12, contradiction = true", {})

-- Seeds apart from those that the specs use.
for _, row in ipairs {
  { "5 parameters, 20 windows", "one_class", 20 },
  { "10 coupled, 120 windows", "five_bosses", 120 },
  { "5 parameters, one window far off", "one_class", 20, "far" },
} do
  add(row[1], function(seed)
    return windows(row[2], row[3], 100 + seed, row[4])
  end)
end

add("5 parameters that tie", function(seed)
  local suite, health = scenario.suite "ties", 0
  for i = 1, 5 do
    health = health + suite:param("part " .. i, 100, { min = 1, max = 1000 })
  end
  suite:fight("it", {
    bandage = { 1, 0, 0 },
    health = health,
    attacks = { { 1, 1500 + seed } },
    expect = { survived = true },
  })
  return suite
end)

add("arcade, 160 sampled songs", function(seed)
  return arcade(40, seed)
end)

add("stopped at 0.1 s in long odds", function()
  local suite = scenario.suite "long"
  suite:fight("it", {
    bandage = { 5, 0, 0 },
    health = suite:param("health", 200000, { min = 1, max = 250000 }),
    attacks = { { from = 1, every = 1, to = 20000, damage = { min = 0, max = 25 }, chance = 0.8 } },
    expect = { survival_chance = { min = 0.9 } },
  })
  return suite
end, { seconds = 0.1 })

return jobs
