--- An account as lines of text.
local align = require "gamecalc.text.align"
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local account = {}

local NAMES_SHOWN = 10

---@param remark gamecalc.Remark
---@return string
function account.remark(remark)
  if type(remark) == "table" then
    local names =
      format.list(remark.scenarios or remark.names or {}, NAMES_SHOWN, remark.scenarios and "; ")
    remark = remark[1] .. " " .. names
  end
  return format.clean(remark)
end

local function table_of(part)
  local rows = {}
  for i = 1, math.min(#part.rows, part.most or #part.rows) do
    rows[i] = {}
    for column = 1, #part.columns do
      local cell = part.rows[i][column]
      rows[i][column] = type(cell) == "table" and cell.scenario or cell
    end
  end
  rows[#rows + 1] = #part.rows > #rows
      and ("... and %d more%s"):format(#part.rows - #rows, part.rest and "; " .. part.rest or "")
    or nil
  rows[#rows + 1] = part.footnote and "... " .. part.footnote
  return align(part.columns, rows, part.exact and format.number or nil)
end

local function list_of(part)
  local lines, shown = {}, math.min(#part.items, part.most)
  for i = 1, shown do
    local item = part.items[i]
    local margin = item.margin and (" (margin %s)"):format(format.margin(item.margin)) or ""
    lines[#lines + 1] = "  " .. format.clean(item.scenario) .. margin
    for _, line in ipairs(item.lines) do
      lines[#lines + 1] = "    " .. account.remark(line)
    end
  end
  lines[#lines + 1] = #part.items > shown and ("  and %d more"):format(#part.items - shown) or nil
  return lines[1] and table.concat(lines, "\n")
end

--- In Markdown an indented block keeps its columns, and the names in it stay text.
local function indented(block)
  return "    " .. block:gsub("\n", "\n    ")
end

---@param said gamecalc.Account
---@return string
function account.text(said)
  local status = said.status and said.status .. ": " or ""
  local blocks = { said.headline and status .. format.clean(said.headline) }
  for _, part in ipairs(said.parts) do
    local body = part.rows and table_of(part) or part.items and list_of(part) or nil
    blocks[#blocks + 1] = part.heading
    blocks[#blocks + 1] = body and said.for_pasting and indented(body) or body
  end
  for _, remarks in ipairs { said.caveats, said.advice } do
    blocks[#blocks + 1] = remarks[1] and table.concat(tables.map(remarks, account.remark), "\n")
  end
  return table.concat(blocks, said.for_pasting and "\n\n" or "\n")
end

return account
