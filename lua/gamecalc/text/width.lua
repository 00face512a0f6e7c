--- The columns that clean text takes on a terminal.
local unicode = require "gamecalc.text.unicode"

local function holds(ranges, code)
  for first, last in ranges:gmatch "(%x+)%-?(%x*)" do
    if code <= tonumber(last == "" and first or last, 16) then
      return code >= tonumber(first, 16)
    end
  end
  return false
end

--- By character, worked out on first use.
---@type table<string, integer>
local widths = setmetatable({}, {
  __index = function(known, character)
    local code = character:byte() % 2 ^ (7 - #character)
    for i = 2, #character do
      code = code * 64 + character:byte(i) % 64
    end
    known[character] = holds(unicode.WIDE, code) and 2 or holds(unicode.ZERO, code) and 0 or 1
    return known[character]
  end,
})

---@param text string
---@return integer
return function(text)
  local width = #text
  for character in text:gmatch "[\194-\244][\128-\191]+" do
    width = width - #character + widths[character]
  end
  return width
end
