--- What changed between two runs of a suite.
local sheet = require "gamecalc.text.sheet"

---@class gamecalc.Change
---@field name string the scenario's
---@field field string `passed`, or a field of the outcome
---@field before? number|boolean
---@field after? number|boolean
---@field difference? number where both are numbers
---@field flipped boolean the scenario's pass or survival changed

--- One scenario's part of a comparison.
---@class gamecalc.ScenarioChange
---@field before gamecalc.Result
---@field after gamecalc.Result
---@field flipped boolean
---@field rows gamecalc.Change[]

local function rows_of(before, after, flipped)
  local rows = {}
  local function add(field, old, new)
    if old ~= nil or new ~= nil then
      local row =
        { name = before.name, field = field, before = old, after = new, flipped = flipped }
      if type(old) == "number" and type(new) == "number" then
        row.difference = new - old
      end
      rows[#rows + 1] = row
    end
  end
  add("passed", before.passed, after.passed)
  for _, field in ipairs(sheet.OUTCOME_FIELDS) do
    add(field, sheet.field(before.outcome, field), sheet.field(after.outcome, field))
  end
  return rows
end

---@param before gamecalc.Run
---@param after gamecalc.Run
---@return gamecalc.Change[]
---@return gamecalc.ScenarioChange[] in the same order
return function(before, after)
  local rows, scenarios = {}, {}
  for _, flipped in ipairs { true, false } do
    for i, old in ipairs(before.results) do
      local new = after.results[i]
      if flipped == (old.passed ~= new.passed or old.outcome.survived ~= new.outcome.survived) then
        local change =
          { before = old, after = new, flipped = flipped, rows = rows_of(old, new, flipped) }
        scenarios[#scenarios + 1] = change
        for _, row in ipairs(change.rows) do
          rows[#rows + 1] = row
        end
      end
    end
  end
  return rows, scenarios
end
