--- What changed between two runs of a suite.
local sheet = require "gamecalc.text.sheet"
local tables = require "gamecalc.tables"

---@class gamecalc.Change
---@field name string the scenario's
---@field field string `passed`, or a field of the outcome
---@field before? number|boolean
---@field after? number|boolean
---@field difference? number where both are numbers
---@field flipped boolean the scenario's pass or survival changed

local function add_rows(rows, before, after, flipped)
  local function add(field, old, new)
    if old ~= nil or new ~= nil then
      local difference = type(old) == "number" and type(new) == "number" and new - old or nil
      rows[#rows + 1] = {
        name = before.name,
        field = field,
        before = old,
        after = new,
        difference = difference,
        flipped = flipped,
      }
    end
  end
  add("passed", before.passed, after.passed)
  for _, field in ipairs(sheet.OUTCOME_FIELDS) do
    add(field, before.outcome[field], after.outcome[field])
  end
  local old, new = before.outcome.counts or {}, after.outcome.counts or {}
  for _, grade in ipairs(tables.sorted_keys(next(old) and old or new)) do
    add("counts." .. grade, old[grade], new[grade])
  end
end

---@param before gamecalc.Run
---@param after gamecalc.Run
---@return gamecalc.Change[]
return function(before, after)
  local rows = {}
  for _, flipped in ipairs { true, false } do
    for i, old in ipairs(before.results) do
      local new = after.results[i]
      if flipped == (old.passed ~= new.passed or old.outcome.survived ~= new.outcome.survived) then
        add_rows(rows, old, new, flipped)
      end
    end
  end
  return rows
end
