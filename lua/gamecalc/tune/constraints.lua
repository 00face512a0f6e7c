--- A suite's scenarios as constraints that can be judged over a whole box of settings at once.
local fights = require "gamecalc.tune.fights"
local songs = require "gamecalc.tune.songs"

--- True if every setting in the box passes, false if none does, and nil if that is not known.
--- Then, where it can tell, how far apart the worst and the best outcome are.
---@alias gamecalc.Judge fun(lows: gamecalc.Values, highs: gamecalc.Values): boolean?, number?

---@class gamecalc.Constraint
---@field case gamecalc.Case
---@field uses string[] parameter names
---@field judge gamecalc.Judge never nil for a single setting

---@param case gamecalc.Case
---@param tick fun(light?: boolean)
---@return gamecalc.Constraint
local function constrain(case, tick)
  local uses, bound = {}, (fights[case.kind.name] or songs[case.kind.name])(case)
  for i, parameter in ipairs(case.parameters) do
    uses[i] = parameter.name
  end
  local well_formed, light = false, case.kind.name == "fight"

  local function judge(lows, highs)
    tick(light)
    local verdict, spread = bound(lows, highs)
    if verdict == nil then
      for i = 1, #uses do
        if lows[uses[i]] < highs[uses[i]] then
          return nil, spread
        end
      end
      return case:passes(lows)
    elseif verdict and not well_formed then
      -- The bounds read numbers alone. A misspelt key shows only when a setting is really played.
      well_formed = case:passes(lows)
      return well_formed, spread
    end
    return verdict, spread
  end
  return { case = case, uses = uses, judge = judge }
end

---@param suite gamecalc.Suite
---@param tick fun(light?: boolean) called before each judgement
---@return gamecalc.Constraint[]
return function(suite, tick)
  local constraints = {}
  for i, case in ipairs(suite.cases) do
    constraints[i] = constrain(case, tick)
  end
  return constraints
end
