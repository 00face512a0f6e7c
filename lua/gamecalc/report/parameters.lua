--- The cards of parameters. They count the scenarios that use the parameter, and no others.
local Chart = require "gamecalc.report.chart"
local format = require "gamecalc.format"
local markup = require "gamecalc.report.markup"
local regions = require "gamecalc.tune.regions"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

local LISTED = 4

--- Narrower ranges that lie closer together are drawn as one, in shares of the whole.
local FINEST_RANGE = 1 / 200

local function show_range(range)
  return format.range(range.min, range.max, words.exact)
end

local function card(title, picture, caption)
  return markup.card(
    "figure",
    markup.leaf("bdi", title),
    { picture or "", markup.element("figcaption", caption) }
  )
end

local function strip(parameter, step, value, ranges)
  local drawn = -math.huge
  local chart = Chart.new(Chart.stepped(nil, parameter.min, parameter.max, step))
  chart:box("fails", { -math.huge, 0 }, { math.huge, 1 })
  for _, range in ipairs(ranges) do
    if range.max - drawn >= (parameter.max - parameter.min) * FINEST_RANGE then
      chart:box("passes", { range.min - step / 2, 0 }, { range.max + step / 2, 1 })
      drawn = range.max
    end
  end
  chart:mark("today", { value, 0 }, "now " .. words.exact(value))
  return chart:svg "Where it passes"
end

--- The scenarios that break at the ends of the range that is nearest to the value.
local function breaking(ranges, value, link_to)
  local nearest, sentences = ranges[1], {}
  for _, range in ipairs(ranges) do
    if range.min - value < value - nearest.max then
      nearest = range
    end
  end
  for _, edge in ipairs {
    { "Below", nearest.min, nearest.below },
    { "Above", nearest.max, nearest.above },
  } do
    if edge[3] then
      sentences[#sentences + 1] = (" %s %s it breaks %s."):format(
        edge[1],
        words.exact(edge[2]),
        link_to(edge[3])
      )
    end
  end
  return table.concat(sentences)
end

local function parameter_card(session, parameter, link_to)
  local value, users = session.values[parameter.name], session.view:users(parameter.number)
  local now = "Now " .. words.exact(value) .. ". "
  if #users == 0 then
    return card(parameter.name, nil, now .. "Unused: no scenario depends on it.")
  elseif not parameter.min then
    return card(parameter.name, nil, now .. "It has no range, so tuning never moves it.")
  end
  local ranges = regions.ranges(session, parameter, users)
  if not ranges then
    return card(parameter.name, nil, now .. markup.TIMEOUT)
  end
  local scenarios = #users == 1 and "Its scenario passes"
    or ("Its %s scenarios pass"):format(words.exact(#users))
  local caption = scenarios .. " at no value of this number alone."
  if ranges[1] then
    local where = #ranges <= LISTED and table.concat(tables.map(ranges, show_range), "; ")
      or ("%s separate ranges, from %s"):format(
        words.exact(#ranges),
        show_range { min = ranges[1].min, max = ranges[#ranges].max }
      )
    caption = ("%s at %s.%s"):format(scenarios, where, breaking(ranges, value, link_to))
  end
  local step = session.compiled.model:step(parameter.number)
  return card(parameter.name, strip(parameter, step, value, ranges), now .. caption)
end

---@param stage gamecalc.Stage
---@param link fun(scenario: string): string
---@return string[]
return function(stage, link)
  return tables.map(stage.compiled.parameters, function(parameter)
    return parameter_card(stage, parameter, function(number)
      return link(stage.compiled.names[number])
    end)
  end)
end
