--- The charts of a fight. Each function returns a picture and its caption.
local Chart = require "gamecalc.report.chart"
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.format"
local gamecalc = require "gamecalc"
local markup = require "gamecalc.report.markup"
local native = require "gamecalc.native"
local words = require "gamecalc.report.words"

local fights = {}

local SAMPLES, BONUSES_MAX = 120, 200

--- The share of a chart's width that shows what is expected at the end.
local END_BAND = 0.08

--- Health just before and after each hit, and at evenly spaced ticks in between; and the bonuses.
local function trace(session, play, log)
  local view, tick = session.view, session.compiled.tick or 1
  local maximum = failures.value(view, play.health) --[[@as integer]]
  local cast = failures.value(view, play.cast_time)
  local spec = { cast, failures.value(view, play.heal), failures.value(view, play.bonus) }
  local points, bonuses, health, since = { { 0, maximum } }, {}, maximum, 0
  local step = math.ceil(math.max(log[1] and log[#log].time / tick or 0, 1) / SAMPLES)
  local function point_at(time)
    local probe = { { 0, maximum - health }, { time - since + 1, 0 } }
    return { time * tick, gamecalc.bandage(spec, maximum, probe) }
  end
  for _, row in ipairs(log) do
    local time = native.ticks(row.time, tick)
    for between = since + step, time - 2, step do
      points[#points + 1] = point_at(between)
    end
    for i = 1, math.min(row.bonuses, BONUSES_MAX + 1 - #bonuses) do
      bonuses[#bonuses + 1] = point_at(since + i * cast)
    end
    points[#points + 1] = { math.max(time - 1, since) * tick, health + row.healed }
    points[#points + 1] = { row.time, row.health }
    health, since = row.health, time
  end
  if not log[1] then
    points[2] = { 1, maximum }
  end
  return points, bonuses
end

local function chart_for(last_time, top)
  return Chart.new(
    { min = 0, max = last_time, label = "time (s)" },
    { min = 0, max = top, label = "health" }
  )
end

--- Each is a lower left corner and an upper right one.
local function bands_of(view, case, last_time)
  local bands = {}
  for _, wanted in ipairs(case.expectations) do
    local min, max =
      failures.value(view, wanted.min) or 0, failures.value(view, wanted.max) or math.huge
    if wanted.field == "died_at" then
      bands[#bands + 1] = { { min, 0 }, { max, math.huge } }
    elseif (wanted.field == "lowest_health" or wanted.field == "health_left") and max > 0 then
      local from = wanted.field == "health_left" and last_time * (1 - END_BAND) or 0
      bands[#bands + 1] = { { from, min }, { math.huge, max } }
    end
  end
  return bands
end

local function is_same_band(a, b)
  return b
    and a[1][1] == b[1][1]
    and a[1][2] == b[1][2]
    and a[2][1] == b[2][1]
    and a[2][2] == b[2][2]
end

local function lowest_of(log)
  local lowest = log[1]
  for _, row in ipairs(log) do
    lowest = row.health < lowest.health and row or lowest
  end
  return lowest
end

local function caption_of(entry)
  local lowest = entry.case.kind == "fight" and entry.log and lowest_of(entry.log)
  if entry.death then
    return entry.death
  elseif not lowest then
    return entry.log and "no attacks" or "no chart"
  end
  local after = lowest.name and ", after " .. format.attack(lowest.name) or ""
  return ("lowest at %s health, at %s s%s"):format(
    words.exact(lowest.health),
    words.exact(lowest.time),
    after
  )
end

---@param entries gamecalc.Entry[]
---@return string? picture
---@return string caption
function fights.fight(entries)
  local entry, log, session = entries[1], entries[1].log, entries[1].session
  if not log then
    return nil, entry.death or "Too long or too large to draw."
  end
  local points, bonuses = trace(session, entry.case.play, log)
  local last_time, top = points[#points][1], points[1][2] ---@type number, number
  local bands = bands_of(session.view, entry.case, last_time)
  local other = entry.other and entry.other.case.kind == "fight" and entry.other.log and entry.other
  local others = other and trace(other.session, other.case.play, other.log) or points
  last_time, top = math.max(last_time, others[#others][1]), math.max(top, others[1][2])
  for _, band in ipairs(bands) do
    last_time, top = math.max(last_time, band[1][1] * (1 + END_BAND)), math.max(top, band[1][2])
  end

  local chart, hits, lowest = chart_for(last_time, top), {}, lowest_of(log)
  for _, band in ipairs(bands) do
    chart:box("band", band[1], band[2])
  end
  for i, band in
    ipairs(other and bands_of(other.session.view, other.case, others[#others][1]) or {})
  do
    if not is_same_band(band, bands[i]) then
      chart:box("band other", band[1], band[2])
    end
  end
  for i, row in ipairs(log) do
    hits[i] = { row.time, row.health, always = row == lowest }
  end
  chart:lines(points, others)
  chart:marks("hit", hits)
  chart:marks("bonus", #bonuses <= BONUSES_MAX and bonuses or {})
  if lowest then
    local point = { lowest.time, lowest.health }
    local hit = ("%s hits for %s"):format(lowest.name or "an attack", words.exact(lowest.damage))
    chart:mark(entry.death and "death" or "lowest", point, hit)
    chart:note(point, lowest.name)
  end
  return chart:svg "Health over time", markup.captions(entry, caption_of)
end

local function draw_extremes(session, case, other)
  local lucky = failures.log(session.compiled, session.view, case, false)
  local unlucky = failures.log(session.compiled, session.view, case, true)
  if not (lucky and unlucky) then
    return "", ""
  end
  local best, worst = trace(session, case.play, lucky), trace(session, case.play, unlucky)
  local log = other
    and other.case.kind == case.kind
    and failures.log(other.session.compiled, other.session.view, other.case, true)
  local others = log and trace(other.session, other.case.play, log) or worst
  local last_time = math.max(best[#best][1], worst[#worst][1], others[#others][1])
  local chart = chart_for(last_time, math.max(best[1][2], others[1][2]))
  chart:line("line dashed", best)
  chart:lines(worst, others)
  local last, caption =
    unlucky[#unlucky],
    (" The lines show every hit landing%s."):format(
      case.play.varied and ", as early and as late as it can" or ""
    )
  if last and last.health <= 0 then
    local kill = ("The highest rolls kill at %s s."):format(words.exact(last.time))
    chart:mark("death", worst[#worst], kill)
    chart:note(worst[#worst], last.name)
    caption = caption .. " " .. kill
  end
  return chart:svg "Health over time if every hit lands", caption
end

---@param entries gamecalc.Entry[]
---@return string picture
---@return string caption
function fights.random_fight(entries)
  local entry = entries[1]
  local case, outcome, session = entry.case, entry.result.outcome, entry.session
  local wanted = case.expectations[1]
  local min, max =
    failures.value(session.view, wanted.min) or 0, failures.value(session.view, wanted.max) or 1
  local caption = markup.captions(entry, function(stage)
    local figure = stage.figures.survival_chance
    return figure and "the chance to survive is " .. figure.got or "it has no chance to show"
  end)
  local strip = Chart.new { min = 0, max = 100, label = "chance to survive (%)" }
  strip:box("band", { min * 100, 0 }, { max * 100, 1 })
  local other = entry.other and entry.other.result.outcome.survival_chance
  if other and other ~= outcome.survival_chance then
    strip:mark("other", { other * 100, 0.5 }, caption)
  end
  strip:mark("today", { outcome.survival_chance * 100, 0.5 }, caption)
  local extremes, more = draw_extremes(session, case, entry.other)
  return extremes .. strip:svg(caption), caption .. more
end

return fights
