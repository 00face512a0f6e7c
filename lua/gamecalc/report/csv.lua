--- A sheet as CSV (RFC 4180) that spreadsheets open correctly.
local format = require "gamecalc.text.format"

local BYTE_ORDER_MARK = "\239\187\191"

--- What a spreadsheet would take for a formula, a number, a date or a truth value.
local function needs_guard(text)
  local trimmed = text:match "^ *(.*)":lower()
  return trimmed:find "^[=+%-@]"
    or trimmed:find "^[%d%p][%d%p e]*$"
    or trimmed == "true"
    or trimmed == "false"
end

local function cell(value)
  if type(value) == "number" then
    return format.number(value)
  elseif type(value) ~= "string" then
    return value == nil and "" or tostring(value)
  end
  local text = format.clean(value)
  text = needs_guard(text) and "'" .. text or text
  return text:find '[,;"]' and '"' .. text:gsub('"', '""') .. '"' or text
end

---@param sheet gamecalc.Sheet
---@return string
return function(sheet)
  local lines, cells = {}, {}
  for i = 0, sheet.count do
    local row = i == 0 and sheet.columns or sheet.cells(i)
    for column = 1, #sheet.columns do
      cells[column] = cell(row[column])
    end
    lines[i + 1] = table.concat(cells, ",")
  end
  local text = table.concat(lines, "\r\n") .. "\r\n"
  -- Without the mark, Excel reads anything past ASCII in the system's code page.
  return text:find "[\128-\255]" and BYTE_ORDER_MARK .. text or text
end
