--- Branch and bound for the passing setting nearest today's.
---
--- The search holds one box, and `at`, its setting nearest today's. If `at` passes, nothing in the
--- box is nearer. If a constraint fails over the whole box, nothing in it passes. Otherwise the
--- box is halved along a parameter of a constraint that fails at `at`, the nearer half first.
--- A `budget` is the distance beyond `at` that an answer must stay under to be of any use.
local find_clash = require "gamecalc.tune.clash"
local groups_of = require "gamecalc.tune.groups"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

local floor, min, max = math.floor, math.min, math.max

--- How many constraints are judged over each box: those that most recently ruled something out.
local ACTIVE = 12

--- How many halvings a constraint's slopes serve for before they are measured again.
local SLOPE_USES = 4

--- Today's setting, and the box that a fit may move in.
---@alias gamecalc.Space { today: gamecalc.Values, lows: gamecalc.Values, highs: gamecalc.Values }

---@class gamecalc.Search
---@field used table<gamecalc.Constraint, true> if nothing passes, enough constraints to prove it
---@field private whole gamecalc.Constraint[]
---@field private space gamecalc.Space
---@field private tick fun()
---@field private lows gamecalc.Values
---@field private highs gamecalc.Values
---@field private at gamecalc.Values
---@field private widths gamecalc.Values of each movable parameter's whole range
---@field private slopes table<gamecalc.Constraint, table>
---@field private patience number boxes until it is worth comparing every pair for a clash
---@field private clash? table<gamecalc.Constraint, true>
---@field private improved? fun(values: gamecalc.Values) without it, any passing setting will do
local Search = {}
Search.__index = Search

--- A search over the parameters that these constraints use, and no others.
---@param constraints gamecalc.Constraint[]
---@param space gamecalc.Space
---@param tick fun()
---@return gamecalc.Search
function Search.new(constraints, space, tick)
  local self =
    { whole = tables.copy(constraints), space = space, tick = tick, used = {}, slopes = {} }
  self.lows, self.highs, self.at, self.widths = {}, {}, {}, {}
  for _, constraint in ipairs(constraints) do
    for _, name in ipairs(constraint.uses) do
      local low, high = space.lows[name], space.highs[name]
      self.lows[name], self.highs[name], self.at[name] = low, high, space.today[name]
      self.widths[name] = low < high and high - low or nil
    end
  end
  self.patience = math.ceil(#constraints * #constraints / 8)
  return setmetatable(self, Search)
end

local function to_front(list, index)
  table.insert(list, 1, table.remove(list, index))
end

--- How much a step in each parameter moves a constraint's outcome. It only guides the halving.
---@private
function Search:measure(constraint)
  local slopes, lows, highs = {}, tables.copy(self.at), tables.copy(self.at)
  for _, name in ipairs(constraint.uses) do
    local low, high = self.lows[name], self.highs[name]
    if low < high then
      lows[name], highs[name] = low, high
      local _, spread = constraint.judge(lows, highs)
      lows[name], highs[name] = self.at[name], self.at[name]
      slopes[name] = spread and (spread + 1) / (high - low)
    end
  end
  return slopes
end

--- The parameter that leaves most in doubt for a constraint, and that the most others share.
---@private
function Search:choose(constraint, users)
  local measured = self.slopes[constraint]
  if not measured or measured.uses == SLOPE_USES then
    measured = { by_name = self:measure(constraint), uses = 0 }
    self.slopes[constraint] = measured
  end
  measured.uses = measured.uses + 1
  local slopes = measured.by_name
  local chosen, most = nil, 0
  for _, name in ipairs(constraint.uses) do
    local width = self.highs[name] - self.lows[name]
    local doubt = width > 0 and width * (slopes[name] or 2 ^ 53 / self.widths[name]) * users[name]
      or 0
    if doubt > most then
      chosen, most = name, doubt
    end
  end
  return chosen
end

--- Returns false if the box is ruled out, or else a constraint that fails at `at`, if one does.
---@private
function Search:examine(group)
  local function rules_out(index)
    local constraint = group[index]
    if constraint.judge(self.lows, self.highs) == false then
      self.used[constraint] = true
      to_front(group, index)
      return true
    end
  end
  for i = 1, min(#group, ACTIVE) do
    if rules_out(i) then
      return false
    end
  end
  for i, constraint in ipairs(group) do
    if not constraint.judge(self.at, self.at) then
      if i > ACTIVE then
        to_front(group, i)
      end
      return not (i > ACTIVE and rules_out(1)) and constraint
    end
  end
end

--- Independent groups are searched in turn, so that their work adds and does not multiply.
---@private
function Search:search_apart(whole, groups, budget)
  local total, values = 0, tables.copy(self.at)
  for _, group in ipairs(groups) do
    local distance, found = self:visit(group, budget - total)
    if not (distance and found) then
      for i, constraint in ipairs(whole) do
        if constraint == group[1] then
          to_front(whole, i)
          break
        end
      end
      return
    end
    total = total + distance
    for name, value in pairs(found) do
      values[name] = value ~= self.at[name] and value or values[name]
    end
  end
  return total, values
end

---@private
function Search:halve(group, name, budget)
  local lows, highs, at, today = self.lows, self.highs, self.at, self.space.today[name]
  local low, high, start = lows[name], highs[name], at[name]
  local middle, distance, values = low + floor((high - low) / 2), nil, nil
  for half = 1, 2 do
    local lower = (half == 1) == (start <= middle)
    lows[name], highs[name] = lower and low or middle + 1, lower and middle or high
    at[name] = min(max(today, lows[name]), highs[name])
    local step = math.abs(at[name] - start) / self.widths[name]
    if step < budget then
      local rest, found = self:visit(group, budget - step, lows[name] == highs[name])
      if rest then
        distance, values, budget = step + rest, found, self.improved and step + rest or 0
      end
    end
  end
  lows[name], highs[name], at[name] = low, high, start
  return distance, values
end

--- Narrows the box to what the budget can reach, and returns the ends to put back.
---@private
function Search:narrow(budget)
  local lows, highs, at, saved = self.lows, self.highs, self.at, nil
  for name, width in pairs(self.widths) do
    local reach = budget * width + 0.01 -- a margin for float rounding
    if at[name] - lows[name] > reach or highs[name] - at[name] > reach then
      saved = { name, lows[name], highs[name], saved }
      lows[name] = max(lows[name], at[name] - floor(reach))
      highs[name] = min(highs[name], at[name] + floor(reach))
    end
  end
  return saved
end

local function count_users(group)
  local users = {}
  for _, constraint in ipairs(group) do
    for _, name in ipairs(constraint.uses) do
      users[name] = (users[name] or 0) + 1
    end
  end
  return users
end

---@private
---@param group gamecalc.Constraint[]|{ users: table }
---@param budget number
---@param regroup? boolean a parameter has just been fixed, so the group may have come apart
---@return number? distance beyond `at`
---@return gamecalc.Values? values
function Search:visit(group, budget, regroup)
  self.patience = self.patience - 1
  if self.patience == 0 then
    self.clash = find_clash(self.whole, self.space, self.tick)
  end
  if self.clash then
    self.used = self.clash
    return
  end
  local saved, distance, values = self:narrow(budget), nil, nil
  local failing = self:examine(group)
  if failing == nil then
    distance, values = 0, tables.copy(self.at)
  elseif failing then
    group.users = group.users or count_users(group)
    local groups = regroup and groups_of(group, self.lows, self.highs)
    if groups and groups[2] then
      distance, values = self:search_apart(group, groups, budget)
    else
      distance, values = self:halve(group, self:choose(failing, group.users), budget)
    end
  end
  if values and self.improved and group == self.whole then
    self.patience = math.huge
    self.improved(values)
  end
  while saved do
    self.lows[saved[1]], self.highs[saved[1]], saved = saved[2], saved[3], saved[4]
  end
  return distance, values
end

--- Finds some passing setting under `budget` from today's. Given `improved`, it goes on to the
--- nearest, and calls that with each one that it finds on the way.
---@param budget number
---@param improved? fun(values: gamecalc.Values)
---@return number? distance
---@return gamecalc.Values? values
function Search:run(budget, improved)
  self.improved = improved
  return self:visit(self.whole, budget, true)
end

return Search
