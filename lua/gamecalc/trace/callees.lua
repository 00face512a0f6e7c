--- What rewritten code really calls, for each thing that it may call.
local check = require "gamecalc.check"
local foreign = require "gamecalc.trace.foreign"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"
local ways = require "gamecalc.trace.ways"

local callees = {}

--- For the standard functions that take symbols, or that write.
---@type table<function, function>
callees.replacements = setmetatable({}, { __mode = "k" })

--- The other standard functions, which look no deeper than their arguments.
---@type table<function, true>
callees.standard = setmetatable({}, { __mode = "k" })

local function find(f)
  if callees.replacements[f] then
    return callees.replacements[f]
  elseif callees.standard[f] then
    return foreign.wrap(f, 0)
  elseif symbols.bodies[f] or check.is_ours(debug.getinfo(f, "S").source) then
    return f
  end
  return foreign.wrap(f, foreign.DEPTH)
end

---@type table<any, any>
callees.of = setmetatable({}, {
  __mode = "kv",
  __index = function(of, value)
    if type(value) == "function" then
      local found = find(value)
      of[value] = found
      return found
    elseif symbols.is_deferred(value) then
      return function(...)
        return ways.call(function(...)
          return of[symbols.settle(value)](...)
        end, ...)
      end
    end
    local handler = tables.metafield(value, "__call")
    return handler and function(...)
      return of[handler](value, ...)
    end or value
  end,
})

return callees
