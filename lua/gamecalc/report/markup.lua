--- HTML and SVG elements. Text goes in through `markup.text` alone.
local format = require "gamecalc.text.format"

local markup = {}

local ENTITIES =
  { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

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

return markup
