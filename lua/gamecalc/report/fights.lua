--- The charts of a fight. Each function returns a picture and its caption.
local Chart = require "gamecalc.report.chart"
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local gamecalc = require "gamecalc"
local kinds = require "gamecalc.scenario.kinds"
local tables = require "gamecalc.tables"
local template = require "gamecalc.scenario.template"

local fights = {}

local SAMPLES, BONUSES_MAX = 120, 200

local number = format.number

local function chart_for(inputs, last_time, top)
  local health = math.max(tonumber(inputs.health) or 0, top)
  return Chart.new(
    { min = 0, max = last_time, label = "time (s)" },
    { min = 0, max = health, label = "health" }
  )
end

--- Health just before and after each hit, and at evenly spaced seconds in between; and the bonuses.
local function trace(inputs, log)
  local maximum, cast =
    tonumber(inputs.health), tonumber(template.field(inputs.bandage, 1, "cast_time"))
  local points, bonuses, previous = { { 0, maximum } }, {}, { time = 0, health = maximum }
  local step = math.ceil(math.max(log[1] and log[#log].time or 0, 1) / SAMPLES)
  local function point_at(time)
    local probe = { { 0, maximum - previous.health }, { time - previous.time + 1, 0 } }
    return { time, gamecalc.bandage(inputs.bandage, inputs.health, probe) }
  end
  for _, row in ipairs(log) do
    for time = previous.time + step, row.time - 2, step do
      points[#points + 1] = point_at(time)
    end
    for i = 1, math.min(row.bonuses, BONUSES_MAX + 1 - #bonuses) do
      bonuses[#bonuses + 1] = point_at(previous.time + i * cast)
    end
    points[#points + 1] = { math.max(row.time - 1, previous.time), previous.health + row.healed }
    points[#points + 1] = { row.time, row.health }
    previous = row
  end
  points[#points + 1] = not log[1] and { 1, maximum } or nil
  return points, bonuses
end

local function draw_bands(chart, expectations, last_time)
  for _, wanted in ipairs(expectations) do
    local field, title = wanted.field, "expected " .. wanted.field .. ": " .. wanted.wanted
    if field == "died_at" then
      chart:box("band", { wanted.min, 0 }, { wanted.max, math.huge }, title)
    elseif field == "lowest_health" or field == "health_left" then
      local from = field == "health_left" and last_time * 0.92 or 0
      chart:box("band", { from, wanted.min }, { math.huge, wanted.max }, title)
    end
  end
end

---@param case gamecalc.Case
---@param values gamecalc.Values
---@return string? picture
---@return string caption
function fights.fight(case, values)
  local inputs, log = case:inputs_at(values), case:log(values)
  if not log then
    return nil, "Too long or too large to draw."
  end
  local points, bonuses = trace(inputs, log)
  local last_time, top, hits, lowest = points[#points][1], 0, {}, log[1]
  for _, wanted in ipairs(case.expectations) do
    last_time = math.max(last_time, wanted.field == "died_at" and wanted.min or 0)
    top = math.max(
      top,
      (wanted.field == "health_left" or wanted.field == "lowest_health") and wanted.min or 0
    )
  end
  for i, row in ipairs(log) do
    hits[i], lowest =
      { row.time, row.health, row.damage }, row.health < lowest.health and row or lowest
  end

  local chart = chart_for(inputs, last_time, top)
  draw_bands(chart, case.expectations, last_time)
  chart:line("line", points, "health, from " .. number(points[1][2]))
  local crowded = chart:marks("hit", hits, function(hit)
    return ("%s s: hit for %s, health %s"):format(number(hit[1]), number(hit[3]), number(hit[2]))
  end)
  crowded = crowded
    + (
      #bonuses > BONUSES_MAX and 1
      or chart:marks("bonus", bonuses, function(bonus)
        return ("%s s: bonus, health %s"):format(number(bonus[1]), number(bonus[2]))
      end)
    )

  local caption = "No attacks."
  if lowest then
    local dead = lowest.health <= 0
    caption = (dead and "Dies" or "Lowest at " .. number(lowest.health) .. " health,")
      .. " at "
      .. number(lowest.time)
      .. " s."
    chart:mark(dead and "death" or "lowest", { lowest.time, lowest.health }, caption)
  end
  return chart:svg("Health over time. " .. caption),
    caption .. (crowded > 0 and " Crowded marks are left out." or "")
end

--- The fight in which every hit that can land does, with each roll at its `min` or its `max`.
local function extreme_log(inputs, roll)
  local attacks = {}
  for _, entry in ipairs(inputs.attacks) do
    local attack, chance = tables.copy(entry), tonumber(entry.chance) or 1
    if type(attack.damage) == "table" then
      attack.damage = attack.damage[roll]
    end
    attack.chance = nil
    attacks[#attacks + 1] = chance > 0 and attack or nil
  end
  return check.attempt(
    kinds.fight.log,
    { bandage = inputs.bandage, health = inputs.health, attacks = attacks }
  )
end

local function draw_extremes(inputs)
  local listed = type(inputs.attacks) == "table"
  local lucky, unlucky =
    listed and extreme_log(inputs, "min"), listed and extreme_log(inputs, "max")
  if not (lucky and unlucky) then
    return "", ""
  end
  local best, worst = trace(inputs, lucky), trace(inputs, unlucky)
  local chart = chart_for(inputs, math.max(best[#best][1], worst[#worst][1]), 0)
  chart:line("line dashed", best, "every hit lands, at its least")
  chart:line("line", worst, "every hit lands, at its most")
  if worst[#worst][2] <= 0 then
    chart:mark(
      "death",
      worst[#worst],
      "the highest rolls kill at " .. number(worst[#worst][1]) .. " s"
    )
  end
  return chart:svg "Health over time if every hit lands.",
    " The lines show every hit landing, at its least (dashed) and its most."
end

---@param case gamecalc.Case
---@param values gamecalc.Values
---@param outcome gamecalc.Outcome
---@return string picture
---@return string caption
function fights.fight_odds(case, values, outcome)
  local wanted, percent = case.expectations[1], outcome.survival_chance * 100
  local caption = "Survives " .. number(percent, 4) .. "% of the time."
  local strip = Chart.new { min = 0, max = 100, label = "survival chance (%)" }
  strip:box("band", { wanted.min * 100, 0 }, { wanted.max * 100, 1 }, "expected " .. wanted.wanted)
  strip:mark("today", { percent, 0.5 }, caption)
  local extremes, key = draw_extremes(case:inputs_at(values))
  return extremes .. strip:svg(caption), caption .. key
end

return fights
