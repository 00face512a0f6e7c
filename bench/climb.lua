-- The peer of `fit`, for LuaJIT: a hill climb on margins, in which failures that persist weigh more.
-- A step replays only the fights that it touches. Once all pass it walks back towards the script's
-- values, and then starts again from near its best, until its time is up.
--
-- Arguments: a game's module, its shape as Lua, and seconds. It prints the least distance, or inf.
local game = require(arg[1])(assert(loadstring("return " .. arg[2]))())
local deadline

local floor, max, min, random = math.floor, math.max, math.min, math.random
local parameters, wishes, per_second = game.parameters, game.wishes, 1 / (game.tick or 1)
local numbers = {}
for name, value in next, game.fixed do
  numbers[name] = value
end

-- Times never move, so each fight's quiet spells and attacks are listed once.
local function schedule(attacks)
  local hits, previous = {}, 0
  for entry, attack in ipairs(attacks) do
    for time = attack.from * per_second, attack.to * per_second, attack.every * per_second do
      hits[#hits + 1] = { time = time, entry = entry }
    end
  end
  table.sort(hits, function(a, b)
    return a.time < b.time
  end)
  for _, hit in ipairs(hits) do
    hit.quiet, previous = max(hit.time - previous - 1, 0), hit.time
  end
  return hits
end

-- How far a wish is from holding, as a share of health. It also sets the wish's strain.
local function own_miss(wish)
  if wish.formula then
    return max(wish.min - wish.formula(numbers), 0)
  end
  local fight = wish.fight(numbers, math)
  local spec, health, attacks, hits = fight.bandage, fight.health, fight.attacks, wish.hits
  local cast, heal, bonus =
    (spec[1] or spec.cast_time) * per_second, spec[2] or spec.heal_per_tick, spec[3] or spec.bonus
  local missing, peak, early, early_until = 0, 0, 0, (wish.lasts or 0) * per_second
  for i = 1, #hits do
    local hit = hits[i]
    missing = max(missing - hit.quiet * heal - floor(hit.quiet / cast) * bonus, 0)
      + attacks[hit.entry].damage
    peak = max(peak, missing)
    early = hit.time < early_until and peak or early
  end
  wish.strain = (peak + 1) / health
  local lowest, scale = health - peak, wish.shares and health or 1
  if wish.dies then
    return (max(lowest, 0) + max(early + 1 - health, 0)) / health
  end
  return (
    max(max(wish.min * scale, 1) - lowest, 0) + max(lowest - (wish.max or math.huge) * scale, 0)
  ) / health
end

-- Finds which wishes use which parameters, by watching what each reads.
local by_name = {}
for _, parameter in ipairs(parameters) do
  parameter.step, parameter.users, parameter.used = parameter.step or 1, {}, {}
  parameter.first, parameter.last =
    math.ceil(parameter.min / parameter.step - 1e-9), floor(parameter.max / parameter.step + 1e-9)
  parameter.today = floor(parameter.value / parameter.step + 0.5)
  by_name[parameter.name], numbers[parameter.name] = parameter, parameter.value
end
for _, wish in ipairs(wishes) do
  local watched = setmetatable({}, {
    __index = function(_, name)
      local parameter = by_name[name]
      if parameter and not parameter.used[wish] then
        parameter.used[wish] = true
        table.insert(parameter.users, wish)
        table.insert(wish.parameters, parameter)
      end
      return numbers[name]
    end,
  })
  wish.parameters = {}
  local fight = (wish.fight or wish.formula)(watched, math)
  wish.hits = wish.fight and schedule(fight.attacks)
  if wish.rival then
    wish.rival.fight(watched, math)
  end
end

-- A rival comes before the wishes that are set against it.
local function miss(wish)
  local own = own_miss(wish)
  own = own + (wish.rival and max(wish.strain / wish.rival.strain - wish.parity - 1e-9, 0) or 0)
  return own > 1e-12 and own + 0.0005 or 0
end

local function set(parameter, steps)
  parameter.at = steps
  numbers[parameter.name] = floor(steps * parameter.step * 1000 + 0.5) / 1000
end

local function undo(parameter)
  set(parameter, parameter.was)
  for _, wish in ipairs(parameter.users) do
    wish.miss, wish.strain = wish.old_miss, wish.old_strain
  end
end

-- Returns the weighted misses of the wishes that it touches.
local function move(parameter, steps)
  parameter.was = parameter.at
  set(parameter, steps)
  local total = 0
  for _, wish in ipairs(parameter.users) do
    wish.old_miss, wish.old_strain = wish.miss, wish.strain
    wish.miss = miss(wish)
    total = total + wish.weight * wish.miss
  end
  return total
end

local function weighted(parameter)
  local total = 0
  for _, wish in ipairs(parameter.users) do
    total = total + wish.weight * wish.miss
  end
  return total
end

local function some_failure()
  local start = random(#wishes)
  for i = 0, #wishes - 1 do
    local wish = wishes[(start + i) % #wishes + 1]
    if wish.miss > 0 then
      return wish
    end
  end
end

local function climb()
  for _ = 1, 400 * #parameters do
    local wish = some_failure()
    if not wish or os.clock() > deadline then
      return not wish
    end
    local best, best_steps, most = nil, nil, 0
    for _, parameter in ipairs(wish.parameters) do
      local before, start, own = weighted(parameter), parameter.at, wish.miss
      local size = math.ceil(((parameter.last - parameter.first) / 8) ^ (random() ^ 2))
      for steps = max(start - size, parameter.first), min(start + size, parameter.last), size do
        set(parameter, steps)
        local strain = wish.strain
        local helps = steps ~= start and (wish.rival or miss(wish) < own)
        wish.strain = strain
        set(parameter, start)
        if helps then
          local gain = before - move(parameter, steps)
          undo(parameter)
          if gain > most then
            best, best_steps, most = parameter, steps, gain
          end
        end
      end
    end
    if best then
      move(best, best_steps)
    else
      wish.weight = wish.weight + 1
    end
  end
end

local function walk_back()
  repeat
    local moved = false
    for _, parameter in ipairs(parameters) do
      local size = parameter.today - parameter.at
      while size ~= 0 do
        local start = parameter.at
        if move(parameter, start + size) == 0 then
          moved, size = true, parameter.today - parameter.at
        else
          undo(parameter)
          size = size > 0 and floor(size / 2) or math.ceil(size / 2)
        end
      end
    end
  until not moved
end

local least = math.huge
deadline = os.clock() + tonumber(arg[3])
repeat
  for _, wish in ipairs(wishes) do
    wish.weight = 1
    miss(wish)
  end
  for _, parameter in ipairs(parameters) do
    move(parameter, random() > 0.15 and parameter.best or parameter.today)
  end
  if climb() then
    walk_back()
    local distance = 0
    for _, parameter in ipairs(parameters) do
      distance = distance
        + math.abs(parameter.at - parameter.today)
          * parameter.step
          / (parameter.max - parameter.min)
    end
    for _, parameter in ipairs(distance < least and parameters or {}) do
      parameter.best = parameter.at
    end
    least = min(least, distance)
  end
until os.clock() > deadline
print(least)
