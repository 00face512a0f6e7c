--- Round tick values with short labels.
local format = require "gamecalc.text.format"

--- The room that a character of a label takes, in the chart's units.
local CHARACTER = 7.5

local UNITS = { { 1e15, "P" }, { 1e12, "T" }, { 1e9, "G" }, { 1e6, "M" }, { 1e3, "k" } }

local function round_step(least)
  local power = 1
  while 5 * power < least do
    power = power * 10
  end
  return power >= least and power or 2 * power >= least and 2 * power or 5 * power
end

--- A unit is used only where it still tells neighbours apart.
local function label(value, step, largest)
  for _, unit in ipairs(UNITS) do
    if value ~= 0 and largest >= math.max(unit[1], 1e4) and step * 100 >= unit[1] then
      return format.number(value / unit[1], 15) .. unit[2]
    end
  end
  return format.number(value)
end

--- At most about `count` whole-number ticks, and fewer if their labels would touch along `length`.
---@param min number
---@param max number
---@param count integer
---@param length? number
---@return { value: number, label: string }[] ticks
---@return number room that the widest label takes
local function ticks(min, max, count, length)
  local step, found, room = round_step((max - min) / count), {}, 0
  for i = 0, math.floor(max / step) - math.ceil(min / step) do
    local value = (math.ceil(min / step) + i) * step
    found[i + 1] = { value = value, label = label(value, step, max) }
    room = math.max(room, #found[i + 1].label * CHARACTER)
  end
  if length and count > 1 and step / (max - min) * length < room + CHARACTER then
    return ticks(min, max, count - 1, length)
  elseif #found == 0 then
    local only = format.number(math.ceil(min))
    return { { value = math.ceil(min), label = only } }, #only * CHARACTER
  end
  return found, room
end

return ticks
