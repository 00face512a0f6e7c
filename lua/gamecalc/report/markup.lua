--- HTML and SVG elements. Text goes in through `markup.text` alone.
local format = require "gamecalc.text.format"
local tables = require "gamecalc.tables"

local markup = {}

local ENTITIES =
  { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

--- Each state has a sign of its own, so that none depends on colour.
markup.SIGNS = { fail = "✗", close = "!", pass = "✓" }

---@param text string
---@return string
function markup.text(text)
  return (format.clean(text):gsub("[&<>\"']", ENTITIES))
end

--- `tag` may carry attributes, and `inner` is markup.
---@param tag string
---@param inner string|string[]
---@return string
function markup.element(tag, inner)
  inner = type(inner) == "table" and table.concat(inner) or inner
  return "<" .. tag .. ">" .. inner .. "</" .. tag:match "^%w+" .. ">"
end

--- An element that holds only text.
---@param tag string
---@param text string
---@return string
function markup.leaf(tag, text)
  return markup.element(tag, markup.text(text))
end

--- An element for each text.
---@param tag string
---@param texts string[]
---@return string
function markup.leaves(tag, texts)
  return table.concat(tables.map(texts, function(text)
    return markup.leaf(tag, text)
  end))
end

--- Cells are markup. The first of each row is its heading.
---@param tag string
---@param headings string[] text
---@param rows string[][]
---@return string
function markup.table(tag, headings, rows)
  local lines = tables.map(rows, function(cells)
    return "<tr><th>"
      .. cells[1]
      .. "</th><td>"
      .. table.concat(cells, "</td><td>", 2)
      .. "</td></tr>"
  end)
  local head = markup.element("thead", markup.element("tr", markup.leaves("th", headings)))
  return markup.element(tag, head .. table.concat(lines))
end

--- A scenario's sign and margin.
---@param entry gamecalc.Entry
---@return string
function markup.margin(entry)
  local margin = entry.valid and " " .. format.margin(entry.result.margin_percent) or ""
  return markup.SIGNS[entry.state] .. margin
end

---@param entry gamecalc.Entry
---@return string
function markup.badge(entry)
  return markup.leaf(('b class="%s"'):format(entry.state), markup.margin(entry))
end

---@param entry gamecalc.Entry
---@return string
function markup.link(entry)
  return markup.leaf(('a href="#%s"'):format(entry.id), entry.case.name)
end

--- A card, with a way back to the top.
---@param tag string
---@param title string markup
---@param parts string[]
---@return string
function markup.card(tag, title, parts)
  local back = '<a class="back" href="#top">↑ overview</a>'
  return markup.element(tag, markup.element("h3", title) .. table.concat(parts) .. back) .. "\n"
end

return markup
