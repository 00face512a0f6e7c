--- Any result as columns and rows, for text and CSV alike.
local excerpt = require "gamecalc.text.excerpt"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

local sheet = {}

--- Every field that an outcome may have, in the order shown.
sheet.OUTCOME_FIELDS = {
  "survived",
  "health_left",
  "lowest_health",
  "died_at",
  "required_health",
  "survival_chance",
  "score",
  "mean_score",
  "stddev",
  "perfect_score",
  "best_streak",
  "target",
  "target_chance",
  "error_bound",
}

---@class gamecalc.Sheet
---@field columns string[]
---@field count integer
---@field cells fun(index: integer): any[] called with ascending indices
---@field list? table[] the records behind the rows
---@field choose? function picks the rows of a log that matter

local function records(list, columns, choose)
  local function cells(index)
    local row = {}
    for i, column in ipairs(columns) do
      row[i] = list[index][column]
    end
    return row
  end
  return { columns = columns, count = #list, cells = cells, list = list, choose = choose }
end

---@type table<string, fun(value: any, details: any, filter: any): gamecalc.Sheet>
local kinds = {}

function kinds.fight_log(log)
  local columns = { "time", "damage", "healed", "overheal", "bonuses", "health" }
  return records(log, columns, excerpt.fight)
end

function kinds.song_log(log)
  local result =
    records(log, { "note", "level", "grade", "combo", "points", "total" }, excerpt.song)
  local cells = result.cells
  function result.cells(index)
    local row = cells(index)
    row[1] = index
    return row
  end
  return result
end

function kinds.grid(grid, _, filter)
  local next_row = grid:rows(filter)
  return {
    columns = { "cast_time", "heal_per_second", "bonus", "health", "health_left" },
    count = grid:count(filter),
    cells = function()
      return { next_row() }
    end,
  }
end

function kinds.run(run)
  local rows, used, columns = {}, {}, { "name", "passed" }
  for i, result in ipairs(run.results) do
    rows[i] = tables.copy(result.outcome)
    for field in pairs(rows[i]) do
      used[field] = true
    end
    rows[i].name, rows[i].passed = result.name, result.passed
    rows[i].failures = table.concat(result.failures, "; ")
  end
  for _, field in ipairs(sheet.OUTCOME_FIELDS) do
    columns[#columns + 1] = used[field] and field or nil
  end
  columns[#columns + 1] = "failures"
  return records(rows, columns)
end

function kinds.solve(ranges)
  return records(ranges, { "min", "max" })
end

function kinds.fit(fit, details)
  local rows = {}
  for i, name in ipairs(fit.conflict or {}) do
    rows[i] = { status = fit.status, conflict = name }
  end
  for i, parameter in ipairs(fit.values and details.parameters or {}) do
    local name = parameter.name
    local today, fitted = details.today[name], fit.values[name]
    rows[i] = {
      status = fit.status,
      parameter = name,
      today = today,
      value = fitted,
      change = fitted - today,
    }
  end
  rows[1] = rows[1] or { status = fit.status }
  return records(
    rows,
    fit.conflict and { "status", "conflict" }
      or { "status", "parameter", "today", "value", "change" }
  )
end

function kinds.map(map)
  return {
    columns = { map.x, map.y, "passed", "failing" },
    count = #map.xs * #map.ys,
    cells = function(index)
      local x, y = map.xs[math.floor((index - 1) / #map.ys) + 1], map.ys[(index - 1) % #map.ys + 1]
      local failing = map.failing[x][y]
      return { x, y, #failing == 0, table.concat(failing, "; ") }
    end,
  }
end

function kinds.compare(changes)
  return records(changes, { "name", "field", "before", "after", "difference", "flipped" })
end

local function is_log(value, field)
  for key, row in pairs(value) do
    if type(key) ~= "number" or type(row) ~= "table" or type(row[field]) ~= "number" then
      return false
    end
  end
  return true
end

--- Our own results say what they are. The C module's are plain data, and are known by shape.
---@param value any
---@return string?
function sheet.kind(value)
  if tables.metafield(value, "__name") == "gamecalc.grid" then
    return "grid"
  elseif type(value) ~= "table" then
    return nil
  end
  local kind = tables.metafield(value, "kind")
  return kinds[kind] and kind
    or is_log(value, "health") and "fight_log"
    or is_log(value, "combo") and "song_log"
    or nil
end

---@param value any of a kind that `sheet.kind` knows
---@param filter? gamecalc.Range for a grid
---@return gamecalc.Sheet
function sheet.of(value, filter)
  return kinds[sheet.kind(value)](value, debug.getmetatable(value), filter)
end

return sheet
