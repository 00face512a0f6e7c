--- What changed between two runs, of one suite or of two.
local sheet = require "gamecalc.text.sheet"
local tables = require "gamecalc.tables"

---@class gamecalc.Change
---@field name string the scenario's
---@field field string `passed`, or a field of the outcome
---@field before? number|boolean
---@field after? number|boolean
---@field difference? number where both are numbers
---@field flipped boolean the scenario's pass or survival changed

--- One scenario's part of a comparison.
---@class gamecalc.ScenarioChange
---@field before? gamecalc.Result none if it is new
---@field after? gamecalc.Result none if it has gone
---@field flipped boolean
---@field rows gamecalc.Change[]

---@alias gamecalc.Side { compiled: gamecalc.Compiled, values: gamecalc.Values, run: gamecalc.Run }

--- What a comparison's metatable holds, for its reports.
---@class gamecalc.ComparisonDetails
---@field before gamecalc.Side
---@field after gamecalc.Side
---@field scenarios gamecalc.ScenarioChange[] in the order of the rows
---@field numbers? gamecalc.Edit[] of two suites
---@field files? gamecalc.FileChange[] likewise

local ABSENT = { outcome = {} }

local function change_of(before, after)
  local change, old, new =
    { before = before, after = after, rows = {} }, before or ABSENT, after or ABSENT
  local lived, lives = old.outcome.survived, new.outcome.survived
  local turned = lived ~= nil and lives ~= nil and lived ~= lives
  change.flipped = before ~= nil and after ~= nil and (old.passed ~= new.passed or turned)
  local function add(field, from, to)
    if from ~= nil or to ~= nil then
      local row = {
        name = old.name or new.name,
        field = field,
        before = from,
        after = to,
        flipped = change.flipped,
      }
      row.difference = type(from) == "number" and type(to) == "number" and to - from or nil
      table.insert(change.rows, row)
    end
  end
  add("passed", old.passed, new.passed)
  for _, field in ipairs(sheet.OUTCOME_FIELDS) do
    add(field, sheet.field(old.outcome, field), sheet.field(new.outcome, field))
  end
  return change
end

--- In the new order, and then those that have gone.
local function match(before, after)
  local unmatched = {}
  for _, result in ipairs(before.results) do
    unmatched[result.name] = result
  end
  local changes = tables.map(after.results, function(result)
    local old = unmatched[result.name]
    unmatched[result.name] = nil
    return change_of(old, result)
  end)
  for _, result in ipairs(before.results) do
    changes[#changes + 1] = unmatched[result.name] and change_of(result, nil)
  end
  return changes
end

local function side_of(run)
  local details = getmetatable(run)
  return { compiled = details.compiled, values = details.values, run = run }
end

---@param before gamecalc.Run
---@param after gamecalc.Run
---@return gamecalc.Change[]
---@return gamecalc.ComparisonDetails
return function(before, after)
  local rows, scenarios, changes = {}, {}, match(before, after)
  for _, flipped in ipairs { true, false } do
    for _, change in ipairs(changes) do
      scenarios[#scenarios + 1] = change.flipped == flipped and change or nil
      for _, row in ipairs(change.flipped == flipped and change.rows or {}) do
        rows[#rows + 1] = row
      end
    end
  end
  return rows,
    { kind = "compare", scenarios = scenarios, before = side_of(before), after = side_of(after) }
end
