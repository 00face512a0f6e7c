--- A comparison as text that fits on a screen.
local align = require "gamecalc.text.align"
local format = require "gamecalc.text.format"
local tables = require "gamecalc.tables"

local ROWS_MAX = 20

--- A smaller change, relative to the figure, is float rounding.
local NOISE = 1e-9

local function has_changed(row)
  if row.difference and (row.before % 1 ~= 0 or row.after % 1 ~= 0) then
    return math.abs(row.difference) > NOISE * math.max(math.abs(row.before), 1)
  end
  return row.before ~= row.after
end

--- Flips first, and then the largest changes of margin.
local function changed_scenarios(scenarios)
  local changed = {}
  for order, scenario in ipairs(scenarios) do
    local rows = tables.filter(scenario.rows, has_changed)
    local shift = math.abs(scenario.after.margin_percent - scenario.before.margin_percent)
    if rows[1] or shift > NOISE then
      changed[#changed + 1] = { scenario = scenario, rows = rows, shift = shift, order = order }
    end
  end
  table.sort(changed, function(a, b)
    if a.scenario.flipped ~= b.scenario.flipped then
      return a.scenario.flipped
    end
    return a.shift > b.shift or a.shift == b.shift and a.order < b.order
  end)
  return changed
end

local function by_field(changed, fields)
  local rows = {}
  for _, change in ipairs(changed) do
    for i, row in ipairs(change.rows) do
      local flip, name = i == 1 and row.flipped and "FLIP" or "", i == 1 and row.name or ""
      rows[#rows + 1] = { flip, name, row.field, row.before, row.after, row.difference }
    end
  end
  if fields > #rows then
    rows[#rows + 1] = ("... %s left out"):format(format.count(fields - #rows, "unchanged field"))
  end
  return align({ "flip", "scenario", "field", "before", "after", "difference" }, rows)
end

local function by_margin(changed, total)
  local rows, flips = {}, 0
  for i, change in ipairs(changed) do
    local before, after = change.scenario.before, change.scenario.after
    flips = flips + (change.scenario.flipped and 1 or 0)
    if i <= ROWS_MAX then
      local flip = change.scenario.flipped and "FLIP" or ""
      rows[i] = {
        flip,
        before.name,
        format.margin(before.margin_percent),
        format.margin(after.margin_percent),
      }
    end
  end
  if #changed > #rows then
    rows[#rows + 1] = ("... and %d more; report.csv has every row"):format(#changed - #rows)
  end
  local heading = ("%d of %s change, and %d flip\n"):format(
    #changed,
    format.count(total, "scenario"),
    flips
  )
  return heading .. align({ "flip", "scenario", "margin before", "after" }, rows)
end

---@param changes gamecalc.Change[]
---@param details { scenarios: gamecalc.ScenarioChange[] }
---@return string
return function(changes, details)
  local changed, count, margins_only = changed_scenarios(details.scenarios), 0, false
  for _, change in ipairs(changed) do
    count, margins_only = count + #change.rows, margins_only or #change.rows == 0
  end
  if #changed == 0 then
    return ("nothing changes; %s left out"):format(format.count(#changes, "unchanged field"))
  elseif count > ROWS_MAX or margins_only then
    return by_margin(changed, #details.scenarios)
  end
  return by_field(changed, #changes)
end
