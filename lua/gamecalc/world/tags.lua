--- A *tag* stands in for a literal. It acts as its number does, and shows where that went.
local symbols = require "gamecalc.trace.symbols"

local tags = {}

--- The most literals that a computed number is traced back to.
local SOURCES_MAX = 8

local literals = setmetatable({}, { __mode = "k" })
local sources = setmetatable({}, { __mode = "k" })

--- `used` is called whenever the game does more with it than pass it on.
---@param literal gamecalc.Literal
---@param used? fun()
---@return table
function tags.new(literal, used)
  local tag = symbols.defer(function()
    if used then
      used()
    end
    return literal.value
  end, "number")
  literals[tag], sources[tag] = literal, { literal }
  return tag
end

--- The literal that a value is, and those that it was computed from.
---@param value any
---@return gamecalc.Literal?
---@return gamecalc.Literal[]
function tags.origin(value)
  return literals[value], sources[value] or {}
end

local function derive(result, ...)
  local behind, seen = {}, {}
  for i = 1, select("#", ...) do
    for _, literal in ipairs(sources[select(i, ...)] or {}) do
      behind[#behind + 1], seen[literal] =
        not seen[literal] and #behind < SOURCES_MAX and literal or nil, true
    end
  end
  if type(result) ~= "number" or not behind[1] then
    return result
  end
  local tag = symbols.defer(function()
    return result
  end, "number")
  sources[tag] = behind
  return tag
end

--- A tag for each literal that is asked for.
---@param known gamecalc.Literals
---@return table<integer, table>
function tags.for_all(known)
  return setmetatable({}, {
    __index = function(made, key)
      made[key] = tags.new(known[key])
      return made[key]
    end,
  })
end

--- Makes a run one on plain values and tags. With `derived`, arithmetic keeps track of them too.
---@param run gamecalc.Trace
---@param derived? boolean
function tags.start(run, derived)
  run.read, run.derive = symbols.value, derived and derive or nil
end

--- For `wanted`: every literal.
tags.ALL = setmetatable({}, {
  __index = function(_, value)
    return value == value
  end,
})

return tags
