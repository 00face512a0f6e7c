--- Rows as an aligned table.
local format = require "gamecalc.format"
local width = require "gamecalc.text.width"

--- Columns of numbers go to the right. A row that is a string stands as a line of its own.
---@param columns string[]
---@param rows (any[]|string)[]
---@param show? fun(number: number): string in place of the short form
---@return string
return function(columns, rows, show)
  local lines, widths, numeric = {}, {}, {}
  for i = 0, #rows do
    local row = rows[i] or columns
    local cells = type(row) == "string" and row or {}
    for column = 1, cells == row and 0 or #columns do
      local value = row[column]
      cells[column] = show and type(value) == "number" and show(value) or format.cell(value)
      widths[column] = math.max(widths[column] or 0, width(cells[column]))
      numeric[column] = numeric[column] or type(value) == "number"
    end
    lines[i + 1] = cells
  end
  for i, cells in ipairs(lines) do
    if type(cells) == "table" then
      for column, cell in ipairs(cells) do
        local padding = (" "):rep(widths[column] - width(cell))
        local last = column == #columns
        cells[column] = numeric[column] and padding .. cell or last and cell or cell .. padding
      end
      lines[i] = table.concat(cells, "  ")
    end
  end
  return table.concat(lines, "\n")
end
