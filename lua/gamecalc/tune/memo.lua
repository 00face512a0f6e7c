--- Reuses what was worked out over a box, while the parameters that it depends on keep their ends.
local template = require "gamecalc.scenario.template"

--- About how much one memo holds before it starts afresh.
local BYTES_MAX = 2 ^ 20

---@generic T
---@param input any the template that the result depends on
---@param compute fun(lows: gamecalc.Values, highs: gamecalc.Values): T, number and its bytes
---@return fun(lows: gamecalc.Values, highs: gamecalc.Values): T
return function(input, compute)
  local names, root, held = {}, {}, 0
  for i, parameter in ipairs(template.parameters(input)) do
    names[i] = parameter.name
  end
  return function(lows, highs)
    local node = root
    for i = 1, #names do
      local low, high = lows[names[i]], highs[names[i]]
      local by_high = node[low] or {}
      node[low], node = by_high, by_high[high] or {}
      by_high[high] = node
    end
    if not node.result then
      local result, bytes = compute(lows, highs)
      node.result, held = result, held + bytes + 200 * #names
      if held > BYTES_MAX and names[1] then
        root, held = {}, 0
      end
    end
    return node.result
  end
end
