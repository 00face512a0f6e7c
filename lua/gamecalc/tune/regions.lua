--- Where a suite passes along one parameter or over two: halve, until each scenario is decided.
local tables = require "gamecalc.tables"

local regions = {}

---@class gamecalc.Map
---@field x string a parameter's name
---@field y string
---@field xs integer[] its values, ascending
---@field ys integer[]
---@field failing table<integer, table<integer, string[]>> `failing[x][y]` names the scenarios

---@param constraints gamecalc.Constraint[]
---@param values gamecalc.Values
---@param parameter gamecalc.Parameter
---@return gamecalc.Range[]
function regions.ranges(constraints, values, parameter)
  local ranges, lows, highs = {}, tables.copy(values), tables.copy(values)
  local function visit(open, min, max)
    local undecided = {}
    lows[parameter.name], highs[parameter.name] = min, max
    for _, constraint in ipairs(open) do
      local verdict = constraint.judge(lows, highs)
      if verdict == false then
        return
      end
      undecided[#undecided + 1] = verdict == nil and constraint or nil
    end
    if undecided[1] then
      local middle = min + math.floor((max - min) / 2)
      visit(undecided, min, middle)
      visit(undecided, middle + 1, max)
    elseif ranges[1] and ranges[#ranges].max == min - 1 then
      ranges[#ranges].max = max
    else
      ranges[#ranges + 1] = { min = min, max = max }
    end
  end
  visit(constraints, parameter.min, parameter.max)
  return ranges
end

--- Fills in `map.failing`. Points with the same failures share one list.
---@param constraints gamecalc.Constraint[]
---@param values gamecalc.Values
---@param map gamecalc.Map
function regions.map(constraints, values, map)
  local lows, highs, xs, ys = tables.copy(values), tables.copy(values), map.xs, map.ys
  local none, longer = {}, {}
  for _, x in ipairs(xs) do
    map.failing[x] = {}
    for _, y in ipairs(ys) do
      map.failing[x][y] = none
    end
  end

  local function mark(name, left, right, bottom, top)
    for i = left, right do
      local column = map.failing[xs[i]]
      for j = bottom, top do
        local names = column[ys[j]]
        if not longer[names] then
          longer[names] = tables.copy(names)
          table.insert(longer[names], name)
        end
        column[ys[j]] = longer[names]
      end
    end
  end

  for _, constraint in ipairs(constraints) do
    local uses = {}
    for _, name in ipairs(constraint.uses) do
      uses[name] = true
    end
    local function visit(left, right, bottom, top)
      lows[map.x], highs[map.x], lows[map.y], highs[map.y] =
        xs[left], xs[right], ys[bottom], ys[top]
      local verdict = constraint.judge(lows, highs)
      if verdict == false then
        mark(constraint.case.name, left, right, bottom, top)
      elseif
        verdict == nil
        and uses[map.x]
        and (right - left > top - bottom or not uses[map.y])
      then
        local middle = math.floor((left + right) / 2)
        visit(left, middle, bottom, top)
        visit(middle + 1, right, bottom, top)
      elseif verdict == nil then
        local middle = math.floor((bottom + top) / 2)
        visit(left, right, bottom, middle)
        visit(left, right, middle + 1, top)
      end
    end
    longer = {}
    visit(1, #xs, 1, #ys)
  end
end

return regions
