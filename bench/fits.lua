-- Fits of whole games. With PEERS set, the hill climb then gets 25 times as long on each.
local distance = require "bench.games.distance"
local scenario = require "gamecalc.scenario"
local timing = require "bench.timing"
local tune = require "gamecalc.tune"

local PEER_TIME = 25

local jobs = {}

local function peer_distance(game, seed, seconds)
  local command = "LUA_PATH='./?.lua' LUA_CPATH='build/peer/?.so' luajit bench/climb.lua %s "
    .. "'{ %s, seed = %d }' %f"
  return assert(io.popen(command:format(game.module, game.shape, seed, PEER_TIME * seconds))):read "n"
end

local function kind_of(fit)
  return fit.proven and "proven"
    or fit.values and "fitted"
    or ("%s (conflict %d, failing %d)"):format(fit.status, #(fit.conflict or {}), #fit.failing)
end

local function measure(game)
  local times, counts, kinds, ratios, total, most = {}, {}, {}, {}, 0, 0
  for seed = 1, game.seeds do
    local suite = game.make(seed)
    collectgarbage()
    local start = os.clock()
    local fit = tune.fit(suite, game.options)
    times[seed] = os.clock() - start
    assert(not fit.values or suite:run(fit.values).passed)
    local kind = kind_of(fit)
    kinds[#kinds + 1], counts[kind] = not counts[kind] and kind or nil, (counts[kind] or 0) + 1
    total, most = total + distance(fit), math.max(most, #fit.changes)
    if game.module and (os.getenv "PEERS" or "") ~= "" then
      local peer = peer_distance(game, seed, times[seed])
      ratios[seed] = peer and ("%.2f"):format(peer / distance(fit)) or "none"
    end
  end
  for i, kind in ipairs(kinds) do
    kinds[i] = counts[kind] .. " " .. kind
  end
  table.sort(times)
  return ("%s to %s; %s; mean distance %.4f; up to %d changes%s"):format(
    timing.show(times[1]),
    timing.show(times[#times]),
    table.concat(kinds, ", "),
    total / game.seeds,
    most,
    ratios[1] and "\n  the peer's distance over ours: " .. table.concat(ratios, " ") or ""
  )
end

local function add_game(game)
  jobs[#jobs + 1] = {
    name = "fit, " .. game.name,
    measure = function()
      return measure(game)
    end,
  }
end

for _, game in ipairs(require "bench.games.list") do
  add_game(game)
end

local function add(name, make, options)
  add_game { name = name, seeds = 5, make = make, options = options }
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
