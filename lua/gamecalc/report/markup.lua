--- HTML and SVG elements. Text goes in through `markup.text` alone.
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"
local words = require "gamecalc.report.words"

local markup = {}

local ENTITIES =
  { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

markup.TIMEOUT = "The search ran out of time; allow more seconds."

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

--- An entry and its other, the earlier first.
---@param entry gamecalc.Entry
---@return gamecalc.Entry[]
function markup.in_order(entry)
  local other = entry.other
  return other and other.session.is_past and { other, entry } or { entry, other }
end

local function margin_of(entry)
  local margin = entry.valid and " " .. format.margin(entry.result.margin_percent) or ""
  return markup.leaf(('b class="%s"'):format(entry.state), markup.SIGNS[entry.state] .. margin)
end

--- A scenario's sign and margin, before and after if they differ.
---@param entry gamecalc.Entry
---@return string
function markup.badge(entry)
  local margins = tables.map(markup.in_order(entry), margin_of)
  return margins[2] and margins[2] ~= margins[1] and margins[1] .. " → " .. margins[2]
    or margins[1]
end

--- What `caption_of` says of an entry, and of its other if that differs. It is text.
---@param entry gamecalc.Entry
---@param caption_of fun(entry: gamecalc.Entry): string
---@return string
function markup.captions(entry, caption_of)
  local stages = markup.in_order(entry)
  local captions = tables.map(stages, caption_of)
  if not captions[2] or captions[2] == captions[1] then
    return words.capital(captions[1]) .. "."
  end
  for i, stage in ipairs(stages) do
    captions[i] = ("%s: %s."):format(words.capital(stage.session.label), captions[i])
  end
  return table.concat(captions, " ")
end

--- The end of a list that is cut short.
---@param count integer of the scenarios that are left out
---@return string
function markup.rest(count)
  return markup.element(
    "p",
    markup.leaf('a href="#all"', ("and %d more, in the list of every scenario"):format(count))
  )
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
  local back = '<a class="back" href="#top">↑ top</a>'
  return markup.element(tag, markup.element("h3", title) .. table.concat(parts) .. back) .. "\n"
end

return markup
