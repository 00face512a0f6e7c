--- Short labels for names that stand side by side.
local tables = require "gamecalc.tables"

local labels = {}

local function common_start(names)
  local start = names[1]
  for _, name in ipairs(names) do
    local length = 0
    while length < #start and name:byte(length + 1) == start:byte(length + 1) do
      length = length + 1
    end
    start = start:sub(1, math.min(length, #name - 1))
  end
  return start
end

local function reversed(names)
  return tables.map(names, string.reverse)
end

--- Up to the last mark that ends a clause or a key, or else a word.
local function without_start(names)
  local start = common_start(names)
  local cut = start:match "^.*: " or start:match "^.*[ .]" or ""
  return tables.map(names, function(name)
    return name:sub(#cut + 1)
  end)
end

--- Two or more names, without the whole words that they all start or end with.
---@param names string[]
---@return string[]
function labels.distinct(names)
  return reversed(without_start(reversed(without_start(names))))
end

return labels
