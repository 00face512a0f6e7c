-- The peer: the same calls in plain Lua, with closed forms and no checks. Under Lua 5.4, run.lua
-- turns each `floor(a / b)` into `a // b`.
local plain = {}

local floor, min, random = math.floor, math.min, math.random

local POINTS = { miss = 0, bad = 200, cool = 400, great = 600 }

function plain.score(level, grade, combo)
  if grade == "perfect" then
    return level * 1000 * (combo or 1)
  end
  return level * POINTS[grade]
end

function plain.bandage(spec, maximum, attacks)
  local cast, heal, bonus = spec[1], spec[2], spec[3]
  local health, last = maximum, 0
  for i = 1, #attacks do
    local attack = attacks[i]
    local time = attack[1]
    local quiet = time - last - 1
    if quiet > 0 then
      health = health + quiet * heal + floor(quiet / cast) * bonus
      if health > maximum then
        health = maximum
      end
    end
    health, last = health - attack[2], time
    if health <= 0 then
      return -1
    end
  end
  return health
end

function plain.timeline(attacks)
  local hits = {}
  for _, attack in ipairs(attacks) do
    for time = attack.from or attack[1], attack.to or attack[1], attack.every or 1 do
      hits[#hits + 1] = { time, attack.damage or attack[2] }
    end
  end
  table.sort(hits, function(a, b)
    return a[1] < b[1]
  end)
  return hits
end

function plain.fight(spec, maximum, attacks)
  local cast, heal, bonus = spec[1], spec[2], spec[3]
  local missing, peak, last, died_at = 0, 0, 0, nil
  for i = 1, #attacks do
    local attack = attacks[i]
    local quiet = attack[1] - last - 1
    if quiet > 0 then
      missing = missing - quiet * heal - floor(quiet / cast) * bonus
      missing = missing < 0 and 0 or missing
    end
    missing, last = missing + attack[2], attack[1]
    if missing > peak then
      peak, died_at = missing, died_at or missing >= maximum and last or nil
    end
  end
  return {
    survived = not died_at,
    health_left = died_at and -1 or maximum - missing,
    died_at = died_at,
    lowest_health = died_at and 0 or maximum - peak,
    required_health = peak + 1,
  }
end

function plain.fight_log(spec, maximum, attacks)
  local cast, health, last, log = spec[1], maximum, 0, {}
  for i = 1, #attacks do
    local time, damage = attacks[i][1], attacks[i][2]
    local quiet = time - last - 1
    local casts = floor(quiet / cast)
    local healing = quiet * spec[2] + casts * spec[3]
    local healed = healing < maximum - health and healing or maximum - health
    health, last = health + healed - damage, time
    log[i] = {
      time = time,
      damage = damage,
      healed = healed,
      overheal = healing - healed,
      bonuses = casts,
      health = health,
    }
  end
  return log
end

function plain.fight_seconds(spec, maximum, attacks)
  local time, health, streak, index = -1, maximum, 0, 1
  return function()
    local attack = attacks[index]
    time = time + 1
    if not attack then
      return nil
    elseif attack[1] == time then
      health, streak, index = health - attack[2], 0, index + 1
      return time, health, streak, attack[2]
    elseif time > 0 then
      streak = (streak + 1) % spec[1]
      health = health + spec[2] + (streak == 0 and spec[3] or 0)
      health = health > maximum and maximum or health
    end
    return time, health, streak
  end
end

function plain.song(notes)
  local score, flawless, combo, best = 0, 0, 0, 0
  local counts = { miss = 0, bad = 0, cool = 0, great = 0, perfect = 0 }
  for i = 1, #notes do
    local level, grade = notes[i][1], notes[i][2]
    combo = grade == "perfect" and combo + 1 or 0
    best, counts[grade] = combo > best and combo or best, counts[grade] + 1
    score = score + level * (combo > 0 and 1000 * combo or POINTS[grade])
    flawless = flawless + level * 1000 * i
  end
  return { score = score, perfect_score = flawless, best_streak = best, counts = counts }
end

function plain.song_log(notes)
  local total, combo, log = 0, 0, {}
  for i = 1, #notes do
    local level, grade = notes[i][1], notes[i][2]
    combo = grade == "perfect" and combo + 1 or 0
    local points = level * (combo > 0 and 1000 * combo or POINTS[grade])
    total = total + points
    log[i] = { level = level, grade = grade, combo = combo, points = points, total = total }
  end
  return log
end

-- A sweep and its count in one loop, which stores nothing.
function plain.survivors(axes)
  local times, damages, maximum, count = {}, {}, axes.health, 0
  for i, attack in ipairs(axes.attacks) do
    times[i], damages[i] = attack[1], attack[2]
  end
  for cast = axes.cast_time.min, axes.cast_time.max do
    for heal = axes.heal_per_second.min, axes.heal_per_second.max do
      for bonus = axes.bonus.min, axes.bonus.max do
        local health, last = maximum, 0
        for i = 1, #times do
          local quiet = times[i] - last - 1
          health = min(health + quiet * heal + floor(quiet / cast) * bonus, maximum) - damages[i]
          last = times[i]
          if health <= 0 then
            break
          end
        end
        count = count + (health > 0 and 1 or 0)
      end
    end
  end
  return count
end

-- Adds a share of a layer to `into`, after it heals.
local function pour(into, layer, healing, share, maximum)
  local cells, full = layer.cells, 0
  for missing = 0, min(healing, maximum - 1) do
    full = full + cells[missing]
  end
  into[0] = into[0] + share * full
  for missing = healing + 1, maximum - 1 do
    into[missing - healing] = into[missing - healing] + share * cells[missing]
  end
end

local function zeros(maximum)
  local cells = {}
  for missing = 0, maximum - 1 do
    cells[missing] = 0
  end
  return cells
end

-- The distribution of missing health, with a layer for each time at which a hit may last have landed.
local function add_rolls(target, struck, damage, maximum)
  local least, most, window = damage.min, damage.max, 0
  for missing = 0, maximum - 1 do
    window = window + (struck[missing - least] or 0) - (struck[missing - most - 1] or 0)
    target[missing] = window / (most - least + 1)
  end
end

-- One pattern whose timing varies, exactly: a distribution for each second in which it may hit.
function plain.carry_varied(spec, maximum, attacks)
  local attack, due, total = attacks[1], {}, 0
  local function spread(layer, since, range)
    local share = 1 / (range.max - range.min + 1)
    for time = since + range.min, since + range.max do
      local quiet = time - since - 1
      local key = math.min(time, attack.to + 1)
      due[key] = due[key] or zeros(maximum)
      pour(due[key], layer, quiet * spec[2] + floor(quiet / spec[1]) * spec[3], share, maximum)
    end
  end
  local layer = { cells = zeros(maximum) }
  layer.cells[0] = 1
  spread(layer, 0, attack.from)
  for time = 0, attack.to do
    if due[time] then
      add_rolls(layer.cells, due[time], attack.damage, maximum)
      spread(layer, time, attack.every)
    end
  end
  for missing = 0, maximum - 1 do
    total = total + due[attack.to + 1][missing]
  end
  return { survival_chance = total }
end

-- Several such patterns, on as many runs as gamecalc plays.
function plain.sample_varied(spec, maximum, attacks)
  local runs, survived, due = 53248, 0, {}
  for _ = 1, runs do
    for i, attack in ipairs(attacks) do
      due[i] = random(attack.from.min, attack.from.max)
    end
    local missing, since = 0, 0
    while missing < maximum do
      local first = 1
      for i = 2, #attacks do
        first = due[i] < due[first] and i or first
      end
      local attack, time = attacks[first], due[first]
      if time > attack.to then
        survived = survived + 1
        break
      end
      local quiet = math.max(time - since - 1, 0)
      local healing = quiet * spec[2] + floor(quiet / spec[1]) * spec[3]
      missing = math.max(missing - healing, 0) + random(attack.damage.min, attack.damage.max)
      since, due[first] = time, time + random(attack.every.min, attack.every.max)
    end
  end
  return { survival_chance = survived / runs }
end

function plain.fight_odds(spec, maximum, attacks)
  local cast, layers = spec[1], { { cells = zeros(maximum), since = 0, weight = 1 } }
  local function healing(quiet)
    return quiet * spec[2] + floor(quiet / cast) * spec[3]
  end
  layers[1].cells[0] = 1
  for _, attack in ipairs(attacks) do
    local struck, fresh, waiting = zeros(maximum), {}, {}
    for _, layer in ipairs(layers) do
      pour(
        struck,
        layer,
        healing(attack.time - layer.since - 1),
        layer.weight * attack.chance,
        maximum
      )
      layer.weight = layer.weight * (1 - attack.chance)
    end
    add_rolls(fresh, struck, attack.damage, maximum)
    for _, layer in ipairs(layers) do
      if (attack.time - layer.since) % cast == 0 then
        pour(fresh, layer, healing(attack.time - layer.since), layer.weight, maximum)
      else
        waiting[#waiting + 1] = layer
      end
    end
    waiting[#waiting + 1] = { cells = fresh, since = attack.time, weight = 1 }
    layers = waiting
  end
  local total = { [0] = 0 }
  for _, layer in ipairs(layers) do
    pour(total, layer, maximum, layer.weight, maximum)
  end
  return { survival_chance = total[0] }
end

-- The player is asked once for each level and grade. A row has the running sums of its chances.
function plain.bursty_median(chart, player, runs)
  local grades, rows, scores = { "perfect", "great", "cool", "bad", "miss" }, {}, {}
  for level = 6, 11 do
    for previous = 1, 6 do
      local chances, sum = player(level, grades[previous]), 0
      for grade = 1, 4 do
        sum = sum + chances[grades[grade]]
        rows[(level - 6) * 24 + (previous - 1) * 4 + grade] = sum
      end
    end
  end
  for run = 1, runs do
    local score, combo, row = 0, 0, 20
    for i = 1, #chart do
      local level, drawn = chart[i], random()
      local first = (level - 6) * 24 + row
      if drawn < rows[first + 1] then
        combo, row = combo + 1, 0
        score = score + level * 1000 * combo
      else
        combo, row =
          0,
          drawn < rows[first + 2] and 4
            or drawn < rows[first + 3] and 8
            or drawn < rows[first + 4] and 12
            or 16
        score = score + level * (800 - 50 * row)
      end
    end
    scores[run] = score
  end
  table.sort(scores)
  return scores[math.ceil(runs / 2)]
end

function plain.sampled_median(chart, player, runs)
  local perfect, scores = player.perfect, {}
  local great = perfect + player.great
  local cool = great + player.cool
  local bad = cool + player.bad
  for run = 1, runs do
    local score, combo = 0, 0
    for i = 1, #chart do
      local drawn = random()
      if drawn < perfect then
        combo = combo + 1
        score = score + chart[i] * 1000 * combo
      else
        combo = 0
        score = score
          + chart[i] * (drawn < great and 600 or drawn < cool and 400 or drawn < bad and 200 or 0)
      end
    end
    scores[run] = score
  end
  table.sort(scores)
  return scores[math.ceil(runs / 2)]
end

return plain
