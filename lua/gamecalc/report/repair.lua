--- What should change? A fit's changes with their reasons, or its conflict and the closest values.
local format = require "gamecalc.text.format"
local markup = require "gamecalc.report.markup"
local obstacles = require "gamecalc.tune.obstacles"
local tables = require "gamecalc.tables"
local tuning = require "gamecalc.text.tuning"
local words = require "gamecalc.report.words"

local element, leaf = markup.element, markup.leaf

local RIVALS_SHOWN = 3

local function changes_table(rows, link)
  local headings = { "number", "before", "after", rows[1][5] and "needed by" }
  return markup.table(
    'table class="changes"',
    headings,
    tables.map(rows, function(row)
      return {
        markup.text(row[1]):gsub("%.", ".<wbr>"),
        words.exact(row[2]),
        words.exact(row[3]),
        row[5] and link(row[5]),
      }
    end)
  )
end

local function fitted(fit, details, link)
  local rows, margin = tuning.changes(fit, details), tuning.with_margin(details)
  if #rows == 0 then
    return leaf("p", "Nothing: every scenario passes" .. margin .. ".")
  end
  local nearness = fit.proven and "No smaller change does."
    or "It is the smallest change that was found."
  local sentence = ("Changing %s makes every scenario pass%s. %s"):format(
    format.count(#rows, "number"),
    margin,
    nearness
  )
  return leaf("p", sentence) .. changes_table(rows, link)
end

local function closest(fit, details, link)
  local rows = tuning.changes(fit, details)
  local items = tables.map(obstacles.failing(fit, details), function(obstacle)
    local rivals = obstacle.rivals[1]
      and "Pulled against by: " .. format.list(obstacle.rivals, RIVALS_SHOWN, "; ") .. "."
    local margin = " (" .. format.margin(obstacle.result.margin_percent) .. ")"
    return element("li", link(obstacle.case.name) .. margin .. (rivals and leaf("p", rivals) or ""))
  end)
  local sentence = "The closest that was found changes %s, and leaves %s failing:"
  return leaf(
    "p",
    sentence:format(format.count(#rows, "number"), format.count(#fit.failing, "scenario"))
  ) .. element('ul class="names"', items) .. (rows[1] and changes_table(rows, link) or "")
end

local function conflict(fit, details, link)
  local which = fit.conflict[2] and "all of these at once" or "this"
  local items = tables.map(fit.conflict, function(name)
    return element("li", link(name))
  end)
  local invalid = tuning.invalid(fit, details)
  return leaf(
    "p",
    ("No numbers in the allowed ranges can meet %s%s:"):format(which, tuning.with_margin(details))
  ) .. element('ul class="names"', items) .. (invalid and leaf("p", words.sentence(invalid)) or "")
end

---@param fit gamecalc.Fit
---@param entries gamecalc.Entry[]
---@return string
return function(fit, entries)
  local details, by_name = getmetatable(fit), {}
  for _, entry in ipairs(entries) do
    by_name[entry.case.name] = entry
  end
  local function link(name)
    return markup.link(by_name[name])
  end
  local parts = { leaf("h2", "What should change") }
  if fit.values then
    local exempt = tuning.exempt(fit)
    parts[2], parts[3] = fitted(fit, details, link), exempt and leaf("p", words.sentence(exempt))
  else
    parts[2] = fit.conflict and conflict(fit, details, link)
      or leaf("p", words.sentence(tuning.undecided(details)))
    parts[3] = details.answer.played and closest(fit, details, link) or ""
  end
  return table.concat(parts)
end
