--- What there is to say about a comparison.
local explain = require "gamecalc.explain"
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

--- What fits on a screen, and in a comment on a change.
local ROWS_MAX, REVIEW_ROWS_MAX = 20, 200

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
    local before, after = scenario.before, scenario.after
    local shift = before and after and math.abs(after.margin_percent - before.margin_percent)
    if shift and (rows[1] or shift > NOISE) then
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

local function by_field(changed, fields, style)
  local rows = {}
  for _, change in ipairs(changed) do
    for i, row in ipairs(change.rows) do
      local flip, name =
        i == 1 and row.flipped and "FLIP" or "", i == 1 and { scenario = row.name } or ""
      rows[#rows + 1] =
        { flip, name, style.field(row.field), row.before, row.after, row.difference }
    end
  end
  return {
    kind = "outcomes",
    columns = { "flip", "scenario", "field", "before", "after", "difference" },
    rows = rows,
    footnote = fields > #rows and format.count(fields - #rows, "unchanged field") .. " left out"
      or nil,
  }
end

local function flip_of(scenario)
  return scenario.flipped and "FLIP" or ""
end

local function verdict_of(scenario)
  if scenario.before.passed ~= scenario.after.passed then
    return scenario.after.passed and "MENDED" or "BREAKS"
  end
  return flip_of(scenario)
end

--- Every flip shows, up to `flips_max`.
local function by_margin(changed, total, flips_max, word_for)
  local flips = 0
  local rows = tables.map(changed, function(change)
    local before, after = change.scenario.before, change.scenario.after
    flips = flips + (change.scenario.flipped and 1 or 0)
    return {
      word_for(change.scenario),
      { scenario = before.name },
      format.margin(before.margin_percent),
      format.margin(after.margin_percent),
    }
  end)
  return {
    kind = "outcomes",
    heading = ("%d of %s change, and %d flip"):format(
      #changed,
      format.count(total, "scenario"),
      flips
    ),
    columns = { "flip", "scenario", "margin before", "after" },
    rows = rows,
    rest = "report.csv has every row",
    most = math.max(math.min(flips, flips_max), ROWS_MAX),
  }
end

local function of_values(changes, details, changed, style)
  local account, count, margins_only = explain.account(), 0, false
  for _, change in ipairs(changed) do
    count, margins_only = count + #change.rows, margins_only or #change.rows == 0
  end
  if #changed == 0 then
    account.headline = ("nothing changes; %s left out"):format(
      format.count(#changes, "unchanged field")
    )
  elseif count > ROWS_MAX or margins_only then
    account.parts[1] = by_margin(changed, #details.scenarios, ROWS_MAX, flip_of)
  else
    account.parts[1] = by_field(changed, #changes, style)
  end
  return account
end

local function add_table(account, kind, heading, columns, rows)
  local part = { kind = kind, heading = heading, columns = columns, rows = rows, exact = true }
  part.most = REVIEW_ROWS_MAX
  account.parts[#account.parts + 1] = rows[1] and part
end

local function add_sources(account, details)
  local numbers = tables.map(details.numbers, function(number)
    local where = number.file and number.file .. ":" .. number.line
    return { number.name, number.before, number.after, where }
  end)
  add_table(
    account,
    "numbers",
    "numbers that differ",
    { "number", "before", "after", "where" },
    numbers
  )
  local files = tables.map(details.files, function(file)
    return { file.path, file.how }
  end)
  add_table(account, "files", "files that differ", { "file", "change" }, files)
end

local function add_arrivals(account, scenarios)
  local rows = {}
  for _, scenario in ipairs(scenarios) do
    local after = scenario.after
    if not after then
      rows[#rows + 1] = { scenario.before.name, "removed" }
    elseif not scenario.before then
      rows[#rows + 1] =
        { { scenario = after.name }, after.passed and "added; it passes" or "added; it FAILS" }
    end
  end
  add_table(account, "arrivals", "scenarios that came or went", { "scenario", "change" }, rows)
  return #rows
end

local function of_revisions(details, changed)
  local counts = { BREAKS = 0, MENDED = 0, FLIP = 0, [""] = 0 }
  for _, change in ipairs(changed) do
    local verdict = verdict_of(change.scenario)
    counts[verdict] = counts[verdict] + 1
  end
  local account = explain.account(
    ("%s; %d broken and %d mended by this change"):format(
      explain.tally(details.after.run.results),
      counts.BREAKS,
      counts.MENDED
    )
  )
  account.for_pasting = true
  add_sources(account, details)
  local total = #details.scenarios - add_arrivals(account, details.scenarios)
  account.parts[#account.parts + 1] = changed[1]
    and by_margin(changed, total, REVIEW_ROWS_MAX, verdict_of)
  account.caveats[1] = not account.parts[1] and "nothing differs" or nil
  return account
end

---@param changes gamecalc.Change[]
---@param style gamecalc.Style
---@return gamecalc.Account
return function(changes, style)
  local details = getmetatable(changes) ---@type gamecalc.ComparisonDetails
  local changed = changed_scenarios(details.scenarios)
  return details.files and of_revisions(details, changed)
    or of_values(changes, details, changed, style)
end
