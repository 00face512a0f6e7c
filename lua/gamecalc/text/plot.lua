--- A pass/fail map as a picture in characters.
local align = require "gamecalc.text.align"
local format = require "gamecalc.format"

local COLUMNS, ROWS = 64, 32
local MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

--- Who fails in a block of points. A passing point stands for its block, so that none is hidden.
local function failing_in(map, left, width, bottom, height)
  for i = left, math.min(left + width - 1, #map.xs) do
    for j = bottom, math.min(bottom + height - 1, #map.ys) do
      if not map.failing[map.xs[i]][map.ys[j]][1] then
        return ""
      end
    end
  end
  return table.concat(map.failing[map.xs[left]][map.ys[bottom]], "; ")
end

---@param map gamecalc.Map
---@return string
return function(map)
  local marks, legend, rows = { [""] = "." }, { { ".", "none" } }, {}
  local function mark(names)
    if not marks[names] and #legend <= #MARKS then
      marks[names] = MARKS:sub(#legend, #legend)
      legend[#legend + 1] = { marks[names], names }
    elseif not marks[names] then
      legend[#MARKS + 2] = { "#", "others" }
    end
    return marks[names] or "#"
  end

  local width, height = math.ceil(#map.xs / COLUMNS), math.ceil(#map.ys / ROWS)
  for bottom = #map.ys - (#map.ys - 1) % height, 1, -height do
    local line = {}
    for left = 1, #map.xs, width do
      line[#line + 1] = mark(failing_in(map, left, width, bottom, height))
    end
    rows[#rows + 1] = { map.ys[bottom], table.concat(line) }
  end
  if width * height > 1 then
    rows[#rows + 1] = ("a mark covers %d by %d points, and is a dot if any passes"):format(
      width,
      height
    )
  end
  local across = map.x .. " " .. format.range(map.xs[1], map.xs[#map.xs])
  return align({ map.y, across }, rows) .. "\n" .. align({ "mark", "failing" }, legend)
end
