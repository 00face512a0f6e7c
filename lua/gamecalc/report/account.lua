--- An account as HTML, with a link for each scenario.
local format = require "gamecalc.format"
local markup = require "gamecalc.report.markup"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

local element, leaf = markup.element, markup.leaf

local function remark_of(remark, link)
  if type(remark) == "string" then
    return markup.text(remark)
  end
  local names = remark.scenarios and table.concat(tables.map(remark.scenarios, link), "; ")
    or markup.text(table.concat(remark.names, ", "))
  return markup.text(remark[1]) .. " " .. names
end

local function cell_of(cell, link, exact)
  if type(cell) == "table" then
    return link(cell.scenario)
  elseif type(cell) == "number" then
    return exact and words.exact(cell) or words.number(cell, cell % 1 ~= 0 and 6 or nil)
  elseif type(cell) == "boolean" then
    return words.value("", cell)
  end
  return (markup.text(format.cell(cell)):gsub("%.%f[%a]", ".<wbr>"))
end

--- Only a table of scenarios is cut short, as the page lists those in full elsewhere.
local function table_of(part, link)
  local rows, most = {}, part.kind == "outcomes" and part.most or #part.rows
  for i = 1, math.min(#part.rows, most) do
    rows[i] = {}
    for column = 1, #part.columns do
      rows[i][column] = cell_of(part.rows[i][column], link, part.exact)
    end
  end
  local whole = markup.table(('table class="%s"'):format(part.kind), part.columns, rows)
  return element('div class="wide"', whole)
    .. (#part.rows > most and markup.rest(#part.rows - most) or "")
end

local function list_of(part, link)
  local items = tables.map(part.items, function(item)
    local lines = tables.map(item.lines, function(line)
      return element("p", remark_of(line, link))
    end)
    local margin = item.margin and " (" .. format.margin(item.margin) .. ")" or ""
    return element("li", link(item.scenario) .. margin .. table.concat(lines))
  end)
  return element(('ul class="%s"'):format(part.kind), items)
end

--- A remark on its own, as a paragraph.
local function paragraph(remark, link)
  return element("p", words.capital(remark_of(remark, link)) .. ".")
end

---@param account gamecalc.Account
---@param link fun(scenario: string): string
---@return string
return function(account, link)
  local blocks = { account.headline and paragraph(account.headline, link) }
  for _, part in ipairs(account.parts) do
    blocks[#blocks + 1] = part.heading and leaf("p", words.capital(part.heading) .. ":")
    blocks[#blocks + 1] = (part.rows and table_of or list_of)(part, link)
  end
  for _, caveat in ipairs(account.caveats) do
    blocks[#blocks + 1] = paragraph(caveat, link)
  end
  local advice = tables.map(account.advice, function(remark)
    return remark_of(remark, link)
  end)
  blocks[#blocks + 1] = advice[1]
    and element('p class="advice"', words.capital(table.concat(advice, "; ")) .. ".")
  return table.concat(blocks)
end
