-- Each stated limit, at it and just past it. The caller caps memory and time.
local gamecalc = require "gamecalc"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function repeated(entry, count)
  local list = {}
  for i = 1, count do
    list[i] = entry
  end
  return list
end

local function barrage(hits, damage, chance)
  return gamecalc.timeline {
    { from = 1, every = 1, to = hits, damage = damage or 1, chance = chance },
  }
end

local function sweep(specs, hits, healths)
  local bonus, health = { min = 1, max = specs }, { min = 1, max = healths or 1 }
  return gamecalc.sweep {
    cast_time = 1,
    heal_per_second = 0,
    bonus = bonus,
    health = health,
    attacks = barrage(hits),
  }
end

local function song_odds(notes, runs, cap)
  return gamecalc.song_odds(
    repeated(6, notes),
    { perfect = 0.5, miss = 0.5 },
    { runs = runs, rules = { combo_cap = cap } }
  )
end

local function map(points)
  local suite = scenario.suite "map"
  local health = suite:param("x", 1, { min = 1, max = points / 2048 })
    + suite:param("y", 1, { min = 1, max = 2048 })
  suite:fight("it", {
    bandage = { 1, 0, 0 },
    health = health,
    attacks = { { 1, 999 } },
    expect = { survived = true },
  })
  return tune.map(suite, "x", "y")
end

-- Each call gets 0 at the limit and 1 past it.
-- stylua: ignore
local limits = {
  { "attacks in a list", function(over) gamecalc.bandage({ 1, 0, 0 }, 1, repeated({ 1, 1 }, 2 ^ 24 + over)) end },
  { "notes in a list", function(over) gamecalc.song(repeated({ 6, "bad" }, 2 ^ 24 + over), { combo_cap = 9 }) end },
  { "hits in a timeline", function(over) gamecalc.timeline(barrage(2 ^ 23), barrage(2 ^ 23 + over)) end },
  { "specs in a sweep", function(over) sweep(2 ^ 26 + over, 1):count { min = 1 } end },
  { "specs times hits", function(over) sweep(2 ^ 22, 2 ^ 12 + over) end },
  { "points in a sweep", function(over) sweep(2, 1, 2 ^ 52 - 1 + over) end },
  { "runs", function(over) song_odds(4, 2 ^ 24 + over) end },
  { "notes times runs", function(over) song_odds(2 ^ 15 + over, 2 ^ 20) end },
  { "notes times combo_cap", function(over) song_odds(2 ^ 16 + over, 1, 2 ^ 15) end },
  { "random hits", function(over)
    gamecalc.fight_odds({ 5, 0, 0 }, 2 ^ 22, barrage(2 ^ 18 + over, { min = 0, max = 64 }, 0.5))
  end },
  { "levels for a function player", function(over)
    local chart = {}
    for level = 1, 1024 + over do chart[level] = level end
    local rules = { min_level = 1, max_level = 2000 }
    gamecalc.song_odds(chart, function() return { perfect = 1 } end, { rules = rules, runs = 9 })
  end },
  { "parameters", function(over)
    local suite = scenario.suite "wide"
    for i = 1, 4096 + over do suite:param("p" .. i, 1) end
  end },
  { "scenarios", function(over)
    local suite = scenario.suite "long"
    local x = suite:param("x", 1)
    for i = 1, 2 ^ 18 + over do suite:expect("s" .. i, x, 1) end
  end },
  { "steps of formulas", function(over)
    local x = scenario.suite("deep"):param("x", 1)
    for _ = 1, 2 ^ 22 - 99 + 99 * over do x = x + 1 end
  end },
  { "points in a map", function(over) map(2 ^ 22 + 2048 * over) end },
  { "rows of text", function(over) report.text(sweep(100000 + over, 1)) end },
  { "rows of CSV", function(over) report.csv(sweep(1000000 + over, 1)) end },
}

for _, limit in ipairs(limits) do
  local start = os.clock()
  limit[2](0)
  local taken = os.clock() - start
  collectgarbage()
  local ok, message = pcall(limit[2], 1)
  assert(not ok and message:find "limit", limit[1] .. ": " .. tostring(message))
  print(
    ("%-24s at the limit %5.2f s, refused past it in %.2f s"):format(
      limit[1],
      taken,
      os.clock() - start - taken
    )
  )
  collectgarbage()
end

-- Memory follows the job: ten times the size takes at most about ten times as much.
local function allocated(job, size)
  collectgarbage "stop"
  local before = collectgarbage "count"
  job(size)
  local bytes = (collectgarbage "count" - before) * 1024
  collectgarbage "restart"
  return bytes
end

-- Each row: the job, and the most bytes that it may take for each unit of size.
-- stylua: ignore
for name, row in pairs {
  timeline = { barrage, 40 },
  sweep = { function(size) sweep(size, 9, 2 ^ 30) end, 16 },
  song_odds = { function(size) song_odds(9, size) end, 16 },
  fight_odds = { function(size) gamecalc.fight_odds({ 5, 0, 0 }, size, barrage(9, { min = 0, max = size })) end, 24 },
  fight_seconds = { function(size) for _ in gamecalc.fight_seconds({ 5, 1, 5 }, 9, { { size, 1 } }) do end end, 0 },
} do
  for _, size in ipairs { 20000, 200000 } do
    assert(allocated(row[1], size) <= row[2] * size + 4096, name .. " takes too much memory")
  end
end
