--- Judging a fight over a box, from its worst and its best inputs.
local attacks_over = require "gamecalc.tune.attacks"
local check = require "gamecalc.check"
local expect = require "gamecalc.scenario.expect"
local gamecalc = require "gamecalc"
local interval = require "gamecalc.tune.interval"
local template = require "gamecalc.scenario.template"

local fights = {}

local both = interval.both

--- Outcomes that bound any other, for where a corner cannot be played.
local WORST = {
  survived = false,
  health_left = -1,
  lowest_health = 0,
  died_at = 0,
  required_health = math.huge,
  survival_chance = 0,
  error_bound = 0,
}
local BEST = { survival_chance = 1, error_bound = 0 }

--- Calls `judge` with the worst and the best spec and health, the bounds of the attacks, and
--- whether the box is known to be a single setting.
local function bounded(case, judge)
  local spec = case.inputs.bandage
  local cast = interval.span(template.field(spec, 1, "cast_time"), 1)
  local heal = interval.span(template.field(spec, 2, "heal_per_second"))
  local bonus = interval.span(template.field(spec, 3, "bonus"))
  local health, read_attacks = interval.span(case.inputs.health, 1), attacks_over(case.inputs)
  local weak, strong = { 0, 0, 0 }, { 0, 0, 0 }
  return function(lows, highs)
    local cast_valid, heal_valid, bonus_valid
    strong[1], weak[1], cast_valid = cast(lows, highs)
    weak[2], strong[2], heal_valid = heal(lows, highs)
    weak[3], strong[3], bonus_valid = bonus(lows, highs)
    local least, most, health_valid = health(lows, highs)
    local attacks = read_attacks(lows, highs)
    if cast_valid and heal_valid and bonus_valid and health_valid and attacks.valid then
      return judge(weak, least, strong, most, attacks, lows == highs)
    elseif
      both(both(both(cast_valid, heal_valid), both(bonus_valid, health_valid)), attacks.valid)
      == false
    then
      return false
    end
    return both(judge(weak, least, strong, most, attacks), nil)
  end
end

--- Turns the outcomes of timelines with clocks of their own into bounds on the real fight.
local function correct(worst, best, most_health, attacks)
  if worst ~= WORST then
    worst.died_at = attacks.earliest[worst.died_at]
    if worst.survived and not attacks.worst_ends_last then
      worst.health_left = worst.lowest_health
    end
  end
  best.died_at = attacks.latest[best.died_at]
  if best.survived and not attacks.best_ends_last then
    best.health_left = most_health
  end
end

---@param case gamecalc.Case
---@return gamecalc.Judge
function fights.fight(case)
  return bounded(case, function(weak, least, strong, most, attacks, single)
    if not attacks.best then
      return nil
    end
    local best = check.attempt(gamecalc.fight, strong, most, attacks.best)
    if not best then
      return false -- even the least required health is too large
    end
    local worst = single and best
      or attacks.worst and check.attempt(gamecalc.fight, weak, least, attacks.worst)
      or WORST
    if attacks.moving then
      correct(worst, best, most, attacks)
    end
    local verdict = expect.judge(case.expectations, worst, best)
    if worst == WORST then
      return both(verdict, nil)
    end
    return verdict, most - least + worst.required_health - best.required_health
  end)
end

--- `fight_odds` is exact up to 2^18 health, and then keeps one unit up to each next power of two.
local function unit_ceiling(health)
  local ceiling = 2 ^ 18
  while ceiling < health do
    ceiling = ceiling * 2
  end
  return ceiling
end

---@param case gamecalc.Case
---@return gamecalc.Judge
function fights.fight_odds(case)
  local wanted = case.expectations[1]
  local function odds(spec, health, timeline)
    return timeline and check.attempt(gamecalc.fight_odds, spec, health, timeline)
  end
  return bounded(case, function(weak, least, strong, most, attacks, single)
    local best = odds(strong, most, attacks.best) or BEST
    if single then
      return best ~= BEST and expect.judge(case.expectations, best, best) or false
    elseif expect.judge(case.expectations, WORST, best) == false then
      return false
    end
    local worst = odds(weak, least, attacks.worst) or WORST
    local verdict = expect.judge(case.expectations, worst, best)
    if verdict == false or worst == WORST or best == BEST then
      return both(verdict, nil)
    end
    local ceiling = unit_ceiling(most)
    if ceiling == unit_ceiling(1) then
      return verdict
    end
    -- A setting passes only with its whole error bound inside. The ends of that bound are monotone
    -- while the unit and the places where it rounds stay the same.
    if attacks.moving or strong[1] ~= weak[1] or unit_ceiling(least) ~= ceiling then
      return nil
    end
    local short = best.survival_chance - best.error_bound < wanted.min
    return not (short or worst.survival_chance + worst.error_bound > wanted.max) and verdict
  end)
end

return fights
