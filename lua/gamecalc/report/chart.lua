--- An SVG chart with labelled axes. Marks are placed in the data's own units.
local format = require "gamecalc.text.format"
local markup = require "gamecalc.report.markup"
local ticks = require "gamecalc.report.axis"
local width_of = require "gamecalc.text.width"

local WIDTH, PLOT_HEIGHT, STRIP_HEIGHT, TOP, BOTTOM, MARK_GAP = 400, 160, 22, 28, 44, 9

--- Each has a shape of its own, so that none depends on colour. Paths start at the mark's point.
local SHAPES = {
  hit = "m-3.5 -3h7l-3.5 6.5z",
  bonus = "m-3.5 0h7m-3.5 -3.5v7",
  lowest = "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0",
  death = "m-6 -6l12 12m0 -12l-12 12",
  today = "m0 -7l6 7l-6 7l-6 -7z",
}

---@alias gamecalc.Axis { min: number, max: number, label: string }
---@alias gamecalc.Point { [1]: number, [2]: number }

---@class gamecalc.Chart
---@field private across gamecalc.Axis
---@field private up gamecalc.Axis
---@field private left number
---@field private right number
---@field private top number
---@field private bottom number
---@field private parts string[]
local Chart = { SHAPES = SHAPES }
Chart.__index = Chart

local function round(value)
  return format.number(math.floor(value * 10 + 0.5) / 10, 6)
end

local function place(axis, value, from, to)
  local share = (value - axis.min) / (axis.max - axis.min)
  return from + math.min(math.max(share, 0), 1) * (to - from)
end

local function shorten(label)
  label = format.clean(label)
  if width_of(label) <= 28 then
    return label
  end
  label = label:sub(1, 100):match "^(.*)[^\128-\191]"
  while width_of(label) > 26 do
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
function Chart:path(class, data, title)
  local tag = ('path class="%s" d="%s"'):format(class, data)
  self.parts[#self.parts + 1] = markup.element(tag, title and markup.leaf("title", title) or "")
end

---@private
function Chart:label(x, y, anchor, text)
  local tag = ('text x="%s" y="%s" text-anchor="%s"'):format(round(x), round(y), anchor)
  self.parts[#self.parts + 1] = markup.leaf(tag, text)
end

--- Without `up` the chart is a strip, whose height runs from 0 to 1.
---@param across gamecalc.Axis
---@param up? gamecalc.Axis
---@return gamecalc.Chart
function Chart.new(across, up)
  local self = setmetatable({ across = across, up = up or { min = 0, max = 1 }, parts = {} }, Chart)
  across.max, self.up.max =
    math.max(across.max, across.min + 1), math.max(self.up.max, self.up.min + 1)
  local rungs, rung_room = {}, 0
  if up then
    rungs, rung_room = ticks(up.min, up.max, 5)
  end
  local posts, post_room = ticks(across.min, across.max, 6, WIDTH - rung_room - 100)
  self.left, self.right =
    math.max(rung_room + 14, post_room / 2 + 4), WIDTH - math.max(post_room / 2 + 4, 12)
  self.top = up and TOP or 4
  self.bottom = self.top + (up and PLOT_HEIGHT or STRIP_HEIGHT)

  local grid = {}
  for i, tick in ipairs(rungs) do
    grid[i] = ("M%s %sH%s"):format(round(self.left), round(self:y(tick.value)), round(self.right))
    self:label(self.left - 10, self:y(tick.value) + 4, "end", tick.label)
  end
  for _, tick in ipairs(posts) do
    grid[#grid + 1] = ("M%s %dv5"):format(round(self:x(tick.value)), self.bottom)
    self:label(self:x(tick.value), self.bottom + 21, "middle", tick.label)
  end
  self:path("grid", table.concat(grid))
  self:path("axis", ("M%s %dH%s"):format(round(self.left), self.bottom, round(self.right)))
  self:label(WIDTH / 2, self.bottom + 38, "middle", shorten(across.label))
  if up then
    self:label(2, 13, "start", shorten(up.label))
  end
  return self
end

--- A rectangle, cut to the chart and never too thin to see.
---@param class string
---@param from gamecalc.Point its lower left
---@param to gamecalc.Point its upper right
---@param title string
function Chart:box(class, from, to, title)
  local x, y = self:x(from[1]), self:y(to[2])
  local width, height = self:x(to[1]) - x, self:y(from[2]) - y
  x, y = x - math.max(2 - width, 0) / 2, y - math.max(2 - height, 0) / 2
  width, height = round(math.max(width, 2)), round(math.max(height, 2))
  self:path(class, ("M%s %sh%sv%sh-%sz"):format(round(x), round(y), width, height, width), title)
end

--- Points go left to right. Of those in one column, the highest, the lowest and the last are drawn.
---@param class string
---@param points gamecalc.Point[]
---@param title string
function Chart:line(class, points, title)
  local steps, first = {}, 1
  while points[first] do
    local column, last, low, high = math.floor(self:x(points[first][1]) / 2), first, first, first
    while points[last + 1] and math.floor(self:x(points[last + 1][1]) / 2) == column do
      last = last + 1
      low = points[last][2] < points[low][2] and last or low
      high = points[last][2] > points[high][2] and last or high
    end
    for _, index in ipairs { math.min(low, high), math.max(low, high), last } do
      local step = round(self:x(points[index][1])) .. " " .. round(self:y(points[index][2]))
      steps[#steps + 1] = step ~= steps[#steps] and step or nil
    end
    first = last + 1
  end
  self:path(class, "M" .. table.concat(steps, "L"), title)
end

---@param shape "hit"|"bonus"|"lowest"|"death"|"today"
---@param point gamecalc.Point
---@param title string
function Chart:mark(shape, point, title)
  self:path(
    shape,
    ("M%s %s%s"):format(round(self:x(point[1])), round(self:y(point[2])), SHAPES[shape]),
    title
  )
end

--- Marks points from left to right, but for those that would touch the one before.
---@param shape "hit"|"bonus"
---@param points gamecalc.Point[]
---@param title fun(point: any): string
---@return integer left_out
function Chart:marks(shape, points, title)
  local x, y, left_out = -math.huge, 0, 0
  local room = #points > 40 and math.huge or MARK_GAP
  for _, point in ipairs(points) do
    if self:x(point[1]) - x >= MARK_GAP or math.abs(self:y(point[2]) - y) >= room then
      x, y = self:x(point[1]), self:y(point[2])
      self:mark(shape, point, title(point))
    else
      left_out = left_out + 1
    end
  end
  return left_out
end

---@param description string for those who cannot see it
---@return string
function Chart:svg(description)
  local tag = 'svg class="chart" viewBox="0 0 %d %d" role="img" aria-label="%s"'
  return markup.element(
    tag:format(WIDTH, self.bottom + BOTTOM, markup.text(description)),
    self.parts
  )
end

return Chart
