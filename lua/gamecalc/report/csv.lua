--- A sheet as CSV (RFC 4180) that spreadsheets open correctly.
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local BYTE_ORDER_MARK = "\239\187\191"

--- The words that a date, a time or a number may hold.
local DATE_WORDS =
  tables.set { "t", "z", "e", "a", "p", "am", "pm", "utc", "gmt", "st", "nd", "rd", "th" }
local CALENDAR = "january february march april may june july august september october november "
  .. "december monday tuesday wednesday thursday friday saturday sunday"
for word in CALENDAR:gmatch "%a+" do
  for length = 3, #word do
    DATE_WORDS[word:sub(1, length)] = true
  end
end

local function is_date_or_number(text)
  for word in text:gsub("€", ""):gsub("£", ""):gsub("¥", ""):gmatch "[%a\128-\255]+" do
    if not DATE_WORDS[word] then
      return false
    end
  end
  return text:find "%d" ~= nil
end

--- What a spreadsheet would take for a formula, an error, a number, a date or a truth value.
local function needs_guard(text)
  local trimmed = text:match "^ *(.-) *$":lower()
  return trimmed:find "^[=+%-@]"
    or trimmed:find "^#[%w/]+[!?]$"
    or trimmed == "#n/a"
    or is_date_or_number(trimmed)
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
