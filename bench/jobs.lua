-- Jobs that gamecalc and its peer both do. `prepare(api, ours)` returns the function to time, whose
-- answer has to be the same for both, within `tolerance` where the peer samples. `calls` is how many
-- calls that function makes.
local Random = require "spec.support.random"

local jobs = {}

local function add(name, calls, prepare, tolerance)
  jobs[#jobs + 1] = { name = name, calls = calls, prepare = prepare, tolerance = tolerance or 0 }
end

local function attacks_of(random, count, unit)
  local attacks, time = {}, 0
  for i = 1, count do
    time = time + random:int(1, i % 10 == 0 and 110 or 12)
    attacks[i] = { time, random:int(1, 200) * (unit or 1) }
  end
  return attacks
end

add("score", 2e5, function(api)
  local score, notes = api.score, Random(1):notes(100)
  return function()
    local total = 0
    for i = 1, 100 do
      local level, grade = notes[i][1], notes[i][2]
      for combo = 1, 2000 do
        total = total + score(level, grade, combo)
      end
    end
    return total
  end
end)

-- Times `use` over 16 different inputs of a size, made by `make`.
local function add_sized(name, size, make, use)
  local calls = 16 * math.ceil(10000 / size)
  add(name:format(size), calls, function(api, ours)
    local random, inputs = Random(size), {}
    for i = 1, 16 do
      inputs[i] = make(random, size, ours and api)
    end
    return function()
      local total = 0
      for _ = 1, calls / 16 do
        for i = 1, 16 do
          total = total + use(api, inputs[i])
        end
      end
      return total
    end
  end)
end

local function list(random, size)
  return attacks_of(random, size)
end
local function packed(random, size, gamecalc)
  return (gamecalc and gamecalc.timeline or assert)(attacks_of(random, size))
end
local function named(random, size, gamecalc)
  local attacks = attacks_of(random, size)
  for i, attack in ipairs(gamecalc and attacks or {}) do
    attacks[i] = { time = attack[1], damage = attack[2] }
  end
  return attacks
end
local function patterns(random, size)
  local function pattern(every)
    return {
      from = random:int(1, 9),
      every = every,
      to = 9 + math.ceil(size * every / 2),
      damage = 9,
    }
  end
  return { pattern(4), pattern(7) }
end

local SPEC, HEALTH = { 5, 1, 5 }, 1000000000

-- stylua: ignore
for _, row in ipairs {
  { "bandage, %d attacks", { 4, 100 }, list, function(api, attacks) return api.bandage(SPEC, HEALTH, attacks) end },
  { "bandage, %d named attacks", { 100 }, named, function(api, attacks) return api.bandage(SPEC, HEALTH, attacks) end },
  { "bandage, timeline of %d", { 100, 10000 }, packed, function(api, attacks) return api.bandage(SPEC, HEALTH, attacks) end },
  { "timeline, %d pairs", { 10000 }, list, function(api, attacks) return #api.timeline(attacks) end },
  { "timeline, patterns of %d", { 10000 }, patterns, function(api, attacks) return #api.timeline(attacks) end },
  { "fight, %d attacks", { 100 }, list, function(api, attacks) return api.fight(SPEC, HEALTH, attacks).lowest_health end },
  { "fight_log, %d attacks", { 100 }, list, function(api, attacks) return api.fight_log(SPEC, HEALTH, attacks)[4].health end },
  { "fight_seconds, %d attacks", { 100 }, list, function(api, attacks)
    local total = 0
    for _, health, streak in api.fight_seconds(SPEC, HEALTH, attacks) do total = total + health % 7 + streak end
    return total
  end },
  { "song, %d notes", { 100 }, Random(1).notes, function(api, notes) return api.song(notes).score end },
  { "song_log, %d notes", { 100 }, Random(1).notes, function(api, notes) return api.song_log(notes)[4].total end },
} do
  for _, size in ipairs(row[2]) do
    add_sized(row[1], size, row[3], row[4])
  end
end

-- The health lets the weakest specs die only near the end, so the peer can skip little.
local function add_sweep(name, side, unit)
  add(name, 1, function(api, ours)
    local axis, attacks = { min = 1, max = side }, attacks_of(Random(2), 100, unit)
    local health = api.fight({ side, 1, 1 }, 1, attacks).required_health - 50
    local axes =
      { cast_time = axis, heal_per_second = axis, bonus = axis, health = health, attacks = attacks }
    return function()
      return ours and api.sweep(axes):count { min = 1 } or api.survivors(axes)
    end
  end)
end
add_sweep("sweep, 1000 specs", 10, 1)
add_sweep("sweep, 10^6 specs", 100, 1)
add_sweep("sweep, 10^6 specs, 32-bit", 100, 1000)
add_sweep("sweep, 10^6 specs, 64-bit", 100, 10000000)

-- A sweep and then every row of it. The peer has no grid, and fights each point.
add("sweep and rows, 8000 specs", 1, function(api, ours)
  local axis, attacks = { min = 1, max = 20 }, attacks_of(Random(2), 100)
  local axes =
    { cast_time = axis, heal_per_second = axis, bonus = axis, health = HEALTH, attacks = attacks }
  return function()
    local total, spec = 0, {}
    if ours then
      for _, _, _, _, left in api.sweep(axes):rows() do
        total = total + left
      end
      return total
    end
    for point = 0, 7999 do
      spec[1], spec[2], spec[3] =
        point % 20 + 1, math.floor(point / 20) % 20 + 1, math.floor(point / 400) + 1
      total = total + api.bandage(spec, HEALTH, attacks)
    end
    return total
  end
end)

local function add_fight_odds(name, count, health)
  add(name, 1, function(api)
    local attacks, unit = {}, math.ceil(health / count / 10)
    for i = 1, count do
      attacks[i] = { time = 4 * i, damage = { min = 5 * unit, max = 40 * unit }, chance = 0.8 }
    end
    local spec = { 5, 2 * unit, 10 * unit }
    return function()
      return api.fight_odds(spec, health, attacks).survival_chance
    end
  end, 1e-9)
end
add_fight_odds("fight_odds, 10 attacks", 10, 100)
add_fight_odds("fight_odds, 100 attacks", 100, 1000)
add_fight_odds("fight_odds, 10^5 health", 100, 100000)

-- About 30 hits, from so many patterns. With three, both sides sample.
local function add_varied(name, count, health, tolerance)
  add(name, 1, function(api, ours)
    local attacks = {}
    for i = 1, count do
      local every = { min = 3 * count + i - 1, max = 5 * count + i - 1 }
      attacks[i] =
        { from = { min = 2, max = 4 }, every = every, to = 120, damage = { min = 25, max = 40 } }
    end
    local call = ours and api.fight_odds or count == 1 and api.carry_varied or api.sample_varied
    return function()
      return call({ 4, 2, 20 }, health, attacks).survival_chance
    end
  end, tolerance)
end
add_varied("fight_odds, varied timing", 1, 600, 1e-9)
add_varied("fight_odds, 3 varied patterns", 3, 480, 0.03)

local function add_song_odds(name, notes, runs, bursty)
  add(name, 1, function(api, ours)
    local random, chart = Random(3), {}
    for i = 1, notes do
      chart[i] = random:int(6, 11)
    end
    local player = { perfect = 0.9, great = 0.06, cool = 0.02, bad = 0.01, miss = 0.01 }
    if bursty then
      local usual, rattled =
        player, { perfect = 0.5, great = 0.1, cool = 0.1, bad = 0.1, miss = 0.2 }
      function player(level, previous)
        return (previous == "miss" or previous == "bad" and level > 8) and rattled or usual
      end
    end
    return function()
      return ours and api.song_odds(chart, player, { runs = runs }):quantile(0.5)
        or api[bursty and "bursty_median" or "sampled_median"](chart, player, runs)
    end
  end, 0.03)
end
add_song_odds("song_odds, 20 x 20000", 20, 20000)
add_song_odds("song_odds, 400 x 10^5", 400, 100000)
add_song_odds("song_odds, function player", 400, 100000, true)

-- The authoring layer, against the loops that a designer would write by hand.
local function add_suite_job(name, fights, ours_job, plain_job, calls)
  add(name, calls, function(api, ours)
    local random, all = Random(4), {}
    local suite = ours and require("gamecalc.scenario").suite "bench"
    local heal = suite and suite:param("heal", 1, { min = 0, max = 49 })
    local health = suite and suite:param("health", 3000, { min = 1, max = 4000 })
    for i = 1, fights do
      all[i] = attacks_of(random, 30)
      if suite then
        suite:fight("fight " .. i, {
          bandage = { 5, heal, 5 },
          health = health,
          attacks = all[i],
          expect = { survived = true },
        })
      end
    end
    return function()
      return ours and ours_job(suite, require "gamecalc.tune") or plain_job(api, all)
    end
  end)
end

-- The heal changes each time, or the suite would remember its fights.
add_suite_job("run, 1000 fights", 1000, function(suite)
  local count = 0
  for heal = 1, 2 do
    for _, result in ipairs(suite:run({ heal = heal }).results) do
      count = count + (result.passed and 0 or 1)
    end
  end
  return count
end, function(api, all)
  local count = 0
  for heal = 1, 2 do
    local spec = { 5, heal, 5 }
    for i = 1, #all do
      count = count + (api.bandage(spec, 3000, all[i]) < 0 and 1 or 0)
    end
  end
  return count
end, 2)

-- The peer bisects, for each fight that fails at the least heal so far.
add_suite_job("solve, 20 fights", 20, function(suite, tune)
  local total = 0
  for health = 1000, 1990, 10 do
    total = total + tune.solve(suite, "heal", { values = { health = health } })[1].min
  end
  return total
end, function(api, all)
  local total, spec = 0, { 5, 0, 5 }
  for health = 1000, 1990, 10 do
    local least = 0
    for i = 1, #all do
      spec[2] = least
      local most = api.bandage(spec, health, all[i]) < 0 and 49 or least
      while least < most do
        spec[2] = math.floor((least + most) / 2)
        if api.bandage(spec, health, all[i]) < 0 then
          least = spec[2] + 1
        else
          most = spec[2]
        end
      end
    end
    total = total + least
  end
  return total
end, 100)

-- The peer plays each fight once for each heal, which answers for every health.
add_suite_job("map, 200000 points", 5, function(suite, tune)
  return #tune.map(suite, "heal", "health").failing[1][2500]
end, function(api, all)
  local failing = {}
  for heal = 0, 49 do
    local required, column, names = {}, {}, {}
    for i = 1, #all do
      required[api.fight({ 5, heal, 5 }, 1, all[i]).required_health - 1] = "fight " .. i
    end
    for health = 4000, 1, -1 do
      if required[health] then
        names = { required[health], (table.unpack or unpack)(names) }
      end
      column[health] = names
    end
    failing[heal] = column
  end
  return #failing[1][2500]
end, 1)

return jobs
