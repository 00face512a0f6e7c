function math.round(number)
  return math.floor(number + 0.5)
end

function Clamp(number, least, most)
  if number < least then
    return least
  end
  return number > most and most or number
end

function Class()
  local methods = {}
  local function construct(_, ...)
    local instance = setmetatable({}, { __index = methods })
    instance:init(...)
    return instance
  end
  return setmetatable(methods, { __call = construct })
end

Enemies = {}

function RegisterEnemy(name, stats)
  Enemies[name] = { wander = math.random(40, 60), enraged = stats.swing * TUNING.ENRAGE }
  for stat, value in pairs(stats) do
    Enemies[name][stat] = value
  end
end

-- Rows by their first cell, and cells by their column's title.
function ReadSheet(path)
  local next_line, titles, sheet = io.lines(path), {}, {}
  for title in next_line():gmatch "%w+" do
    titles[#titles + 1] = title
  end
  for line in next_line do
    local row, column = {}, 0
    for cell in line:gmatch "[%w.]+" do
      column = column + 1
      row[titles[column]] = tonumber(cell) or cell
    end
    sheet[row[titles[1]]] = row
  end
  return sheet
end
