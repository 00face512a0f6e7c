-- Fits with some of the search switched off. The benchmark uses it too.
local Compiled = require "gamecalc.scenario.compiled"
local fit = require "gamecalc.tune.fit"

local search = {}

local ALL = setmetatable({}, {
  __index = function()
    return true
  end,
})

-- `without` is a set of the heuristics' names.
function search.without(suite, options, without, parts)
  local compiled, request = Compiled.of(suite, "fit"), { without = without, parts = parts }
  for key, value in pairs(options) do
    request[key] = value
  end
  return fit(compiled, request)
end

-- With no heuristic, and with linear bounds of at most so many parts, unless that is 0.
function search.by_prover(suite, options, parts)
  return search.without(suite, options, ALL, parts)
end

return search
