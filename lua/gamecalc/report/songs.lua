--- The charts of a song. Each function returns a picture and its caption.
local Chart = require "gamecalc.report.chart"
local failures = require "gamecalc.scenario.failures"
local format = require "gamecalc.format"
local words = require "gamecalc.report.words"

local songs = {}

--- The most scenarios that share one spread, so that its card fits a sheet of paper.
songs.TARGETS_MAX = 5

local BARS = 30

--- The share of a chart's width that shows what is expected at the end, and its room at the top.
local END_BAND, HEADROOM = 0.08, 1.08

local function ends_of(view, wanted)
  return failures.value(view, wanted.min) or 0, failures.value(view, wanted.max) or math.huge
end

local function totals_of(log)
  local points = { { 0, 0 }, { 1, 0 } }
  for i, row in ipairs(log) do
    points[i + 1] = { i, row.total }
  end
  return points
end

---@param entries gamecalc.Entry[]
---@return string? picture
---@return string caption
function songs.song(entries)
  local log, session, other = entries[1].log, entries[1].session, entries[1].other
  if not log then
    return nil, "Too long to draw."
  end
  local points, breaks = totals_of(log), {}
  local others = other and other.case.kind == "song" and other.log and totals_of(other.log)
    or points
  for i, row in ipairs(log) do
    if row.combo == 0 and i > 1 and log[i - 1].combo > 0 then
      breaks[#breaks + 1] = points[i + 1]
    end
  end
  local min, max = ends_of(session.view, entries[1].case.expectations[1])
  local chart = Chart.new({ min = 0, max = math.max(#log, #others - 1), label = "note" }, {
    min = 0,
    max = math.max(points[#points][2], others[#others][2], min) * HEADROOM,
    label = "score",
  })
  chart:box("band", { #log * (1 - END_BAND), min }, { math.huge, max })
  chart:lines(points, others)
  chart:marks("hit", breaks)
  local caption = "%s, %s."
  return chart:svg "Score by note",
    caption:format(format.count(#log, "note"), format.count(#breaks, "streak break"))
end

--- Each is a first score, the score after its last, and its percent of the runs.
local function bars_of(odds)
  local least, most = odds:quantile(0), odds:quantile(1)
  local width, bars, tallest = math.ceil((most - least + 1) / BARS), {}, 0
  for from = least, most, width do
    local beyond = from + width <= most and odds:chance(from + width) or 0
    bars[#bars + 1] = { from, from + width, (odds:chance(from) - beyond) * 100 }
    tallest = math.max(tallest, bars[#bars][3])
  end
  return bars, tallest
end

--- One song and player, with the target of each of its scenarios.
---@param entries gamecalc.Entry[]
---@return string picture
---@return string caption
function songs.player(entries)
  local session = entries[1].session
  local odds = session.view:odds(entries[1].case.number) --[[@as gamecalc.Odds]]
  local function share(score)
    return score / math.max(odds.perfect_score, 1)
  end
  local bars, tallest = bars_of(odds)
  local least, most, targets = bars[1][1], bars[#bars][2], {}
  for _, entry in ipairs(entries) do
    local target = entry.result.outcome.target
    least, most = math.min(least, target or least), math.max(most, target or most)
    targets[#targets + 1] = target and entry
  end
  local room = math.max(share(most - least) * 5, 0.5)
  local chart = Chart.new({
    min = math.max(share(least) * 100 - room, 0),
    max = share(most) * 100 + room,
    label = "% of the perfect score",
  }, { min = 0, max = math.ceil(tallest), label = "runs (%)" })
  for _, bar in ipairs(bars) do
    if bar[3] > 0 then
      chart:box("bar", { share(bar[1]) * 100, 0 }, { share(bar[2]) * 100, bar[3] })
    end
  end
  for _, entry in ipairs(entries) do
    local wanted = entry.case.expectations[1]
    local min, max = ends_of(session.view, wanted)
    if wanted.field == "mean_score" and max >= least and min <= most then
      chart:box("band", { share(min) * 100, 0 }, { share(max) * 100, math.huge })
    end
  end

  local quartiles =
    format.range(share(odds:quantile(0.25)), share(odds:quantile(0.75)), words.percent)
  local sentences = {
    ("Half of the runs score %s of the perfect %s."):format(
      quartiles,
      words.exact(odds.perfect_score)
    ),
  }
  for i, entry in ipairs(targets) do
    local outcome, figure = entry.result.outcome, entry.figures.target_chance
    local across = share(outcome.target) * 100
    local chance = figure and figure.got or words.chance(outcome.target_chance, outcome.error_bound)
    sentences[i + 1] = ("The chance of %s or more is %s."):format(
      words.percent(across / 100),
      chance
    )
    chart:line("target dashed", { { across, 0 }, { across, math.huge } }, sentences[i + 1])
  end
  local other = entries[1].other and entries[1].other.result.outcome
  local other_mean = other
    and other.mean_score
    and other.mean_score / math.max(other.perfect_score, 1)
  if other_mean and other_mean ~= share(odds.mean) then
    chart:mark("other", { other_mean * 100, 0 }, "mean " .. words.percent(other_mean))
  end
  chart:mark("today", { share(odds.mean) * 100, 0 }, "mean " .. words.percent(share(odds.mean)))
  return chart:svg "The spread of scores", table.concat(sentences, " ")
end

return songs
