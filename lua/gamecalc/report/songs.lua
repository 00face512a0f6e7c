--- The charts of a song. Each function returns a picture and its caption.
local Chart = require "gamecalc.report.chart"
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local kinds = require "gamecalc.scenario.kinds"

local songs = {}

local BARS = 40

local number = format.number

---@param case gamecalc.Case
---@param values gamecalc.Values
---@param outcome gamecalc.Outcome
---@return string? picture
---@return string caption
function songs.song(case, values, outcome)
  local log, wanted = case:log(values), case.expectations[1]
  if not log then
    return nil, "Too long to draw."
  end
  local points, breaks = { { 0, 0 } }, {}
  for i, row in ipairs(log) do
    points[i + 1] = { i, row.total }
    if row.combo == 0 and i > 1 and log[i - 1].combo > 0 then
      breaks[#breaks + 1] = points[i + 1]
    end
  end
  points[2] = points[2] or { 1, 0 }

  local top = math.max(outcome.score, wanted.min) * 1.08
  local chart = Chart.new(
    { min = 0, max = #log, label = "note" },
    { min = 0, max = top, label = "score" }
  )
  chart:box(
    "band",
    { #log * 0.92, wanted.min },
    { math.huge, wanted.max },
    "expected " .. wanted.wanted
  )
  chart:line("line", points, "score " .. number(outcome.score))
  local crowded = chart:marks("hit", breaks, function(point)
    local note = point[1]
    return ("note %d: %s ends a streak of %s"):format(
      note,
      log[note].grade,
      number(log[note - 1].combo)
    )
  end)
  local caption = format.count(#log, "note") .. ", " .. format.count(#breaks, "streak break") .. "."
  return chart:svg("Score by note. " .. caption),
    caption .. (crowded > 0 and " Crowded marks are left out." or "")
end

---@param case gamecalc.Case
---@param values gamecalc.Values
---@param outcome gamecalc.Outcome
---@return string? picture
---@return string caption
function songs.song_odds(case, values, outcome)
  local odds, target = check.attempt(kinds.odds, case:inputs_at(values), true), outcome.target
  if not odds then
    return nil, "Too long to sample."
  end
  local least, most = odds:quantile(0), odds:quantile(1)
  local width, bars, tallest = math.ceil((most - least + 1) / BARS), {}, 0
  for from = least, most, width do
    local share = (odds:chance(from) - (from + width <= most and odds:chance(from + width) or 0))
      * 100
    bars[#bars + 1], tallest = { from, share }, math.max(tallest, share)
  end

  local min, max = math.min(least, target or least), math.max(bars[#bars][1] + width, target or 0)
  local margin = math.max((max - min) / 20, (BARS - (max - min)) / 2)
  local across = { min = math.max(min - margin, 0), max = max + margin, label = "score" }
  local chart = Chart.new(across, { min = 0, max = math.ceil(tallest), label = "runs (%)" })
  for _, bar in ipairs(bars) do
    if bar[2] > 0 then
      local title = ("%s%% score %s"):format(
        number(bar[2], 3),
        format.range(bar[1], bar[1] + width - 1)
      )
      chart:box("bar", { bar[1], 0 }, { bar[1] + width, bar[2] }, title)
    end
  end
  for _, wanted in ipairs(case.expectations) do
    if wanted.field == "mean_score" and wanted.max >= across.min and wanted.min <= across.max then
      chart:box(
        "band",
        { wanted.min, 0 },
        { wanted.max, math.huge },
        "expected mean " .. wanted.wanted
      )
    end
  end
  local caption = "Half of the runs score "
    .. format.range(odds:quantile(0.25), odds:quantile(0.75))
    .. "."
  if target then
    local reached = ("%s%% reach the target of %s."):format(
      number(outcome.target_chance * 100, 4),
      number(target)
    )
    chart:line("target dashed", { { target, 0 }, { target, math.huge } }, reached)
    caption = caption .. " " .. reached
  end
  chart:mark("today", { odds.mean, 0 }, "mean " .. format.cell(odds.mean))
  return chart:svg("Score spread. " .. caption), caption
end

return songs
