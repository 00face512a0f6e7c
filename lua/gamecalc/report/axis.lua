--- Round tick values with short labels.
local format = require "gamecalc.format"
local words = require "gamecalc.report.words"

--- The room that a character of a label takes, in the chart's units.
local CHARACTER = 7.5

local UNITS = { { 1e15, "P" }, { 1e12, "T" }, { 1e9, "G" }, { 1e6, "M" }, { 1e3, "k" } }

local function round_step(least, finest)
  local power = 10 ^ math.floor(math.log(math.max(least, finest)) / math.log(10) + 1e-9)
  for _, multiple in ipairs { 1, 2, 5 } do
    if multiple * power >= least then
      return multiple * power
    end
  end
  return 10 * power
end

--- A unit is used only where it still tells neighbours apart.
local function label(value, step, largest)
  for _, unit in ipairs(UNITS) do
    if value ~= 0 and largest >= math.max(unit[1], 1e4) and step * 100 >= unit[1] then
      return format.number(value / unit[1], 15) .. unit[2]
    end
  end
  return words.exact(format.change(0, value))
end

--- At most about `count` ticks, and fewer if their labels would touch along `length`.
---@param axis gamecalc.Axis
---@param count integer
---@param length? number
---@return { value: number, label: string }[] ticks
---@return number room that the widest label takes
local function ticks(axis, count, length)
  local min, max = axis.min, axis.max
  local step, found, room = round_step((max - min) / count, axis.finest or 1), {}, 0
  for i = 0, math.floor(max / step) - math.ceil(min / step) do
    local value = (math.ceil(min / step) + i) * step
    found[i + 1] = { value = value, label = label(value, step, math.max(max, -min)) }
    room = math.max(room, #found[i + 1].label * CHARACTER)
  end
  if length and count > 1 and step / (max - min) * length < room + CHARACTER then
    return ticks(axis, count - 1, length)
  elseif #found == 0 then
    local middle = axis.finest and (min + max) / 2 or math.ceil(min)
    local only = words.number(middle)
    return { { value = middle, label = only } }, #only * CHARACTER
  end
  return found, room
end

return ticks
