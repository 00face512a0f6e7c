--- Splits constraints into groups that share no parameter that can still move.
---@param constraints gamecalc.Constraint[]
---@param lows gamecalc.Values
---@param highs gamecalc.Values
---@return gamecalc.Constraint[][] groups in the order of their first members
return function(constraints, lows, highs)
  local parents = {}
  local function root(node)
    while parents[node] do
      node = parents[node]
    end
    return node
  end
  for _, constraint in ipairs(constraints) do
    for _, name in ipairs(constraint.uses) do
      if lows[name] < highs[name] and root(constraint) ~= root(name) then
        parents[root(constraint)] = root(name)
      end
    end
  end

  local groups, by_root = {}, {}
  for _, constraint in ipairs(constraints) do
    local key = root(constraint)
    if not by_root[key] then
      by_root[key] = {}
      groups[#groups + 1] = by_root[key]
    end
    table.insert(by_root[key], constraint)
  end
  return groups
end
