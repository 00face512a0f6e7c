--- A pass/fail map as a picture in characters.
local align = require "gamecalc.text.align"
local format = require "gamecalc.text.format"

local COLUMNS, ROWS = 64, 32
local MARKS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

--- At most `most` of the values, evenly spaced, with both ends.
local function thin(values, most)
  local kept, count = {}, math.min(#values, most)
  for i = 1, count do
    kept[i] = values[1 + math.floor((i - 1) * (#values - 1) / math.max(count - 1, 1))]
  end
  return kept
end

---@param map gamecalc.Map
---@return string
return function(map)
  local xs, ys = thin(map.xs, COLUMNS), thin(map.ys, ROWS)
  local marks, legend, rows = { [""] = "." }, { { ".", "none" } }, {}
  local function mark(failing)
    local names = table.concat(failing, "; ")
    if not marks[names] and #legend <= #MARKS then
      marks[names] = MARKS:sub(#legend, #legend)
      legend[#legend + 1] = { marks[names], names }
    elseif not marks[names] then
      legend[#MARKS + 2] = { "#", "others" }
    end
    return marks[names] or "#"
  end
  for row = 1, #ys do
    local y, line = ys[#ys + 1 - row], {}
    for column, x in ipairs(xs) do
      line[column] = mark(map.failing[x][y])
    end
    rows[row] = { y, table.concat(line) }
  end
  local left_out = #map.xs * #map.ys - #xs * #ys
  rows[#rows + 1] = left_out > 0 and ("... %s left out"):format(format.count(left_out, "point"))
    or nil
  local across = map.x .. " " .. format.range(xs[1], xs[#xs])
  return align({ map.y, across }, rows) .. "\n" .. align({ "mark", "failing" }, legend)
end
