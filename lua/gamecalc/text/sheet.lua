--- Any result as columns and rows, for text and CSV alike.
local excerpt = require "gamecalc.text.excerpt"
local moves = require "gamecalc.explain.moves"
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
  "value",
  "error_bound",
  "counts.bad",
  "counts.cool",
  "counts.great",
  "counts.miss",
  "counts.perfect",
}

---@param outcome gamecalc.Outcome
---@param field string one of the above
---@return any
function sheet.field(outcome, field)
  if outcome[field] == nil and outcome.counts then
    return outcome.counts[field:match "^counts%.(.*)"]
  end
  return outcome[field]
end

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
  for _, row in ipairs(log) do
    if row.name then
      columns[#columns + 1] = "name"
      break
    end
  end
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
    for grade, count in pairs(result.outcome.counts or {}) do
      rows[i]["counts." .. grade] = count
    end
    for field in pairs(rows[i]) do
      used[field] = true
    end
    rows[i].name, rows[i].passed = result.name, result.passed
    rows[i].margin_percent, rows[i].failures =
      result.margin_percent, table.concat(result.failures, "; ")
  end
  for _, field in ipairs(sheet.OUTCOME_FIELDS) do
    if used[field] then
      columns[#columns + 1] = field
    end
  end
  table.insert(columns, "failures")
  table.insert(columns, "margin_percent")
  return records(rows, columns)
end

function kinds.solve(ranges)
  return records(ranges, { "min", "max" })
end

function kinds.fit(fit)
  local rows, columns =
    {}, { "status", "conflict", "failing", "parameter", "today", "closest", "change" }
  if fit.values then
    columns = { "status", "parameter", "today", "value", "change", "reason", "proven" }
  end
  local function add(row)
    row.status, row.proven = fit.status, fit.proven
    rows[#rows + 1] = row
  end
  for _, column in ipairs { "conflict", "failing" } do
    for _, name in ipairs(fit[column] or {}) do
      add { [column] = name }
    end
  end
  local others = fit.alternatives or {}
  for _, move in ipairs(moves.of(fit)) do
    local row = tables.copy(move) --[[@as table]]
    row.parameter, row.today, row.value, row.closest =
      move.name, move.before, move.after, move.after
    for place, other in ipairs(others) do
      row["alternative " .. place] = other.values[move.name]
    end
    add(row)
  end
  if #rows == 0 then
    add {}
  end
  table.insert(columns, "override")
  table.insert(columns, "edge")
  for place in ipairs(others) do
    table.insert(columns, "alternative " .. place)
  end
  return records(rows, columns)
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
