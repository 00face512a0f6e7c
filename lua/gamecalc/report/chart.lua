--- An SVG chart with labelled axes. Marks are placed in the data's own units.
local format = require "gamecalc.format"
local markup = require "gamecalc.report.markup"
local ticks = require "gamecalc.report.axis"
local width_of = require "gamecalc.text.width"

--- A chart is about as wide as a card on the narrowest phone, so its text is never scaled down far.
local WIDTH, PLOT_HEIGHT, STRIP_HEIGHT, TOP, LINE = 300, 120, 18, 26, 18
local MARK_GAP, LABEL_WIDTH, NOTE_WIDTH = 8, 30, 20

--- Each has a shape of its own, so that none depends on colour. Paths start at the mark's point.
local SHAPES = {
  hit = "m-3-2h6l-3 5z",
  bonus = "m-3 0h6m-3-3v6",
  lowest = "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
  death = "m-5-5l10 10m0-10l-10 10",
  other = "m-4-4h8v8h-8z",
  today = "m0-6l5 6l-5 6l-5-6z",
}

--- `finest` is the least step between ticks, 1 by default.
---@alias gamecalc.Axis { min: number, max: number, label: string?, finest: number? }

--- A point with `always` is never thinned away.
---@alias gamecalc.Point { [1]: number, [2]: number, always: boolean? }

---@class gamecalc.Chart
---@field private across gamecalc.Axis
---@field private up gamecalc.Axis
---@field private left number
---@field private right number
---@field private top number
---@field private bottom number
---@field private parts string[]
local Chart = {}
Chart.__index = Chart
Chart.LABEL_WIDTH = LABEL_WIDTH

--- A mark as a key shows it.
---@param class string
---@return string
function Chart.sample(class)
  local shape = SHAPES[class]
    or class:find "target" and "m0-9v18"
    or class:find "line" and "m-9 0h18"
    or "m-7-7h14v14h-14z"
  return ('<svg viewBox="0 0 18 18" aria-hidden="true"><path class="%s" d="M9 9%s"/></svg>'):format(
    class,
    shape
  )
end

--- An axis on which each value takes the room from half a step before it to half a step after.
---@param label? string
---@param min number
---@param max number
---@param step number
---@return gamecalc.Axis
function Chart.stepped(label, min, max, step)
  return {
    min = min - step / 2,
    max = max + step / 2,
    label = label,
    finest = step < 1 and step or nil,
  }
end

local function place(axis, value, from, to)
  local share = (value - axis.min) / (axis.max - axis.min)
  return math.floor(from + math.min(math.max(share, 0), 1) * (to - from) + 0.5)
end

local function shorten(label, most)
  label = format.clean(label)
  if width_of(label) <= most then
    return label
  end
  label = label:sub(1, 4 * most):match "^(.*)[^\128-\191]"
  while width_of(label) > most - 2 do
    label = label:match "^(.*)[^\128-\191]"
  end
  return label .. "…"
end

---@private
function Chart:x(value)
  return place(self.across, value, self.left, self.right)
end

---@private
function Chart:y(value)
  return place(self.up, value, self.bottom, self.top)
end

---@private
function Chart:at(point)
  return self:x(point[1]) .. " " .. self:y(point[2])
end

---@private
function Chart:path(class, data, title)
  local tag = ('path class="%s" d="%s"'):format(class, data)
  self.parts[#self.parts + 1] = title and markup.element(tag, markup.leaf("title", title))
    or "<" .. tag .. "/>"
end

---@private
function Chart:label(x, y, text, class)
  local tag = ('text x="%d" y="%d"%s'):format(x, y, class and ' class="' .. class .. '"' or "")
  self.parts[#self.parts + 1] = markup.leaf(tag, text)
end

---@private
function Chart:draw_axes(across_ticks, up_ticks)
  local rules = {}
  for i, tick in ipairs(up_ticks) do
    rules[i] = ("M%d %dH%d"):format(self.left, self:y(tick.value), self.right)
    self:label(self.left - 8, self:y(tick.value) + 4, tick.label, "end")
  end
  for _, tick in ipairs(across_ticks) do
    rules[#rules + 1] = ("M%d %dv5"):format(self:x(tick.value), self.bottom)
    self:label(self:x(tick.value), self.bottom + LINE + 2, tick.label)
  end
  self:path("rules", table.concat(rules))
  self:path("axis", ("M%d %dH%d"):format(self.left, self.bottom, self.right))
  if self.across.label then
    self:label(WIDTH / 2, self.bottom + 2 * LINE + 2, shorten(self.across.label, LABEL_WIDTH))
  end
  if self.up.label then
    self:label(2, 13, shorten(self.up.label, LABEL_WIDTH), "start")
  end
end

--- Without `up` the chart is a strip, whose height runs from 0 to 1.
---@param across gamecalc.Axis
---@param up? gamecalc.Axis
---@return gamecalc.Chart
function Chart.new(across, up)
  local self = setmetatable({ across = across, up = up or { min = 0, max = 1 }, parts = {} }, Chart)
  across.max = math.max(across.max, across.min + (across.finest or 1))
  self.up.max = math.max(self.up.max, self.up.min + (self.up.finest or 1))
  local up_ticks, up_room = {}, 0
  if up then
    up_ticks, up_room = ticks(up, ticks(up, 4)[2] and 4 or 6)
  end
  local across_ticks, across_room = ticks(across, 5, WIDTH - up_room - 70)
  self.left = math.ceil(math.max(up_room + 12, across_room / 2 + 4))
  self.right = WIDTH - math.ceil(math.max(across_room / 2 + 4, 10))
  self.top = up and TOP or 4
  self.bottom = self.top + (up and PLOT_HEIGHT or STRIP_HEIGHT)
  self:draw_axes(across_ticks, up_ticks)
  return self
end

--- A rectangle, cut to the chart and never too thin to see.
---@param class string
---@param from gamecalc.Point its lower left
---@param to gamecalc.Point its upper right
---@param title? string
function Chart:box(class, from, to, title)
  local x, y = self:x(from[1]), self:y(to[2])
  local width, height = math.max(self:x(to[1]) - x, 2), math.max(self:y(from[2]) - y, 1)
  self:path(class, ("M%d %dh%dv%dh-%dz"):format(x, y, width, height, width), title)
end

--- The highest, the lowest and the last of the points in each column, in their order.
---@private
function Chart:thinned(points)
  local kept, first = {}, 1
  while points[first] do
    local column, last, low, high = math.floor(self:x(points[first][1]) / 2), first, first, first
    while points[last + 1] and math.floor(self:x(points[last + 1][1]) / 2) == column do
      last = last + 1
      low = points[last][2] < points[low][2] and last or low
      high = points[last][2] > points[high][2] and last or high
    end
    for _, index in ipairs { math.min(low, high), math.max(low, high), last } do
      if kept[#kept] ~= points[index] then
        kept[#kept + 1] = points[index]
      end
    end
    first = last + 1
  end
  return kept
end

---@private
function Chart:through(points)
  local steps, x, y = {}, 0, 0
  for i, point in ipairs(self:thinned(points)) do
    local next_x, next_y = self:x(point[1]), self:y(point[2])
    steps[i], x, y = (next_x - x) .. " " .. (next_y - y), next_x, next_y
  end
  return "m" .. table.concat(steps, " "):gsub(" %-", "-")
end

--- Points go left to right.
---@param class string
---@param points gamecalc.Point[]
---@param title? string
function Chart:line(class, points, title)
  self:path(class, self:through(points), title)
end

--- A line, over that of the other stage if they differ.
---@param points gamecalc.Point[]
---@param others gamecalc.Point[]
function Chart:lines(points, others)
  local own = self:through(points)
  local other = others == points and own or self:through(others)
  if other ~= own then
    self:path("line other", other)
  end
  self:path("line", own)
end

---@param shape "lowest"|"death"|"today"|"other"
---@param point gamecalc.Point
---@param title string
function Chart:mark(shape, point, title)
  self:path(shape, "M" .. self:at(point) .. SHAPES[shape], title)
end

--- Writes any text beside a mark, on the side with more room.
---@param point gamecalc.Point
---@param text? string
function Chart:note(point, text)
  if text then
    local x, y =
      self:x(point[1]), math.min(math.max(self:y(point[2]) + 4, self.top + 12), self.bottom - 6)
    local leftwards = x > (self.left + self.right) / 2
    self:label(
      leftwards and x - 12 or x + 12,
      y,
      shorten(text, NOTE_WIDTH),
      leftwards and "note end" or "note start"
    )
  end
end

--- Marks points from left to right, but for those that would touch the one before.
---@param shape "hit"|"bonus"
---@param points gamecalc.Point[]
function Chart:marks(shape, points)
  local marks, x = {}, -math.huge
  for _, point in ipairs(points) do
    if point.always or self:x(point[1]) - x >= MARK_GAP then
      marks[#marks + 1], x = "M" .. self:at(point) .. SHAPES[shape], self:x(point[1])
    end
  end
  if marks[1] then
    self:path(shape, table.concat(marks))
  end
end

---@param description string for those who cannot see it
---@return string
function Chart:svg(description)
  local height = self.bottom + (self.across.label and 2 or 1) * LINE + 8
  local tag = 'svg class="chart" viewBox="0 0 %d %d" role="img" aria-label="%s"'
  return markup.element(tag:format(WIDTH, height, markup.text(description)), self.parts)
end

return Chart
