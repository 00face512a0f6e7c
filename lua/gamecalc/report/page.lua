--- One self-contained page: the verdict first, then a card for each scenario and each parameter.
local Chart = require "gamecalc.report.chart"
local STYLE = require "gamecalc.report.style"
local fights = require "gamecalc.report.fights"
local format = require "gamecalc.text.format"
local markup = require "gamecalc.report.markup"
local songs = require "gamecalc.report.songs"
local tuning = require "gamecalc.report.tuning"

local element, leaf = markup.element, markup.leaf

local HIT, BREAK = { "hit", "hit" }, { "hit", "streak break" }
local DEATH, EXPECTED = { "death", "death" }, { "band", "expected" }
local PASSING = { { "passes", "passes" }, { "fails", "fails" }, { "today", "today" } }

--- In the page's order. Each entry of a key is a class of mark, then what it means.
local SECTIONS = {
  {
    name = "fight",
    heading = "Fights",
    key = { HIT, { "bonus", "bonus" }, { "lowest", "lowest point" }, DEATH, EXPECTED },
  },
  {
    name = "fight_odds",
    heading = "Fights with random attacks",
    key = { { "today", "chance" }, DEATH, EXPECTED },
  },
  { name = "song", heading = "Songs", key = { BREAK, EXPECTED } },
  {
    name = "song_odds",
    heading = "Players",
    key = {
      { "bar", "runs" },
      { "today", "mean" },
      { "target dashed", "target" },
      { "band", "expected mean" },
    },
  },
  { name = "parameter", heading = "Parameters, each moved on its own", key = PASSING },
  { name = "map", heading = "Two parameters together", key = PASSING, tag = "div" },
}

local function section(layout, cards)
  local key = {}
  for i, entry in ipairs(layout.key) do
    local class, meaning = entry[1], entry[2]
    local shape = Chart.SHAPES[class] or class:find "target" and "m0 -9v18" or "m-7 -7h14v14h-14z"
    local path = element(('path class="%s" d="M9 9%s"'):format(class, shape), "")
    key[i] = element("span", element('svg viewBox="0 0 18 18" aria-hidden="true"', path) .. meaning)
  end
  return leaf("h2", layout.heading)
    .. element('p class="key"', key)
    .. element(layout.tag or 'div class="cards"', cards)
end

local function badge(result)
  return result.passed and '<b class="pass">✓ pass</b> ' or '<b class="fail">✗ fail</b> '
end

local function reasons(result)
  local lines = {}
  for i, failure in ipairs(result.failures) do
    lines[i] = leaf('p class="why"', failure)
  end
  return table.concat(lines)
end

local function figures(case, outcome)
  local rows = { "<tr><th></th><th>expected</th><th>got</th></tr>" }
  for i, wanted in ipairs(case.expectations) do
    local got = format.cell(outcome[wanted.field])
    rows[i + 1] =
      element("tr", leaf("th", wanted.field) .. leaf("td", wanted.wanted) .. leaf("td", got))
  end
  return element("table", rows)
end

local function scenario_card(index, case, result, values)
  local picture, caption = nil, "Nothing to draw: the input is invalid."
  if next(result.outcome) then
    picture, caption = (fights[case.kind.name] or songs[case.kind.name])(
      case,
      values,
      result.outcome
    )
  end
  return element(('figure id="s%d"%s'):format(index, result.passed and "" or ' class="failed"'), {
    element("h3", badge(result) .. leaf("bdi", case.name)),
    reasons(result),
    picture or "",
    figures(case, result.outcome),
    leaf("figcaption", caption),
  }) .. "\n"
end

local function tuning_card(tag, title, picture, caption)
  return element(tag, { leaf("h3", title), picture or "", leaf("figcaption", caption) }) .. "\n"
end

local function overrides(suite, values)
  local changes = {}
  for _, parameter in ipairs(suite.parameters) do
    local value = values[parameter.name]
    if value ~= parameter.value then
      local change = "%s %s (the script has %s)"
      changes[#changes + 1] =
        change:format(parameter.name, format.number(value), format.number(parameter.value))
    end
  end
  return changes[1] and leaf("p", "With overrides: " .. table.concat(changes, ", ") .. ".")
end

--- Failures come first, both in the index and among each section's cards.
local function add_scenarios(body, cards, suite, run, values)
  local links = { [false] = {}, [true] = {} }
  for _, passed in ipairs { false, true } do
    for i, result in ipairs(run.results) do
      if result.passed == passed then
        local case = suite.cases[i]
        table.insert(
          links[passed],
          element(
            "li",
            badge(result) .. leaf(('a href="#s%d"'):format(i), case.name) .. reasons(result)
          )
        )
        table.insert(cards[case.kind.name], scenario_card(i, case, result, values))
      end
    end
  end
  local verdict = ("%d of %d scenarios pass"):format(#links[true], #run.results)
  body[#body + 1] = leaf(('p class="verdict %s"'):format(run.passed and "pass" or "fail"), verdict)
  body[#body + 1] = element('ul class="index"', links[false])
  -- A long list of passes would push the charts out of sight.
  local summary = leaf("summary", format.count(#links[true], "passing scenario"))
  body[#body + 1] = element(
    #links[true] <= 30 and "details open" or "details",
    summary .. element('ul class="index"', links[true])
  )
end

---@param suite gamecalc.Suite
---@param options { values: gamecalc.Values, seconds: number }
---@param x? gamecalc.Parameter
---@param y? gamecalc.Parameter
---@return string
return function(suite, options, x, y)
  local body, cards = { leaf("h1", suite.name), overrides(suite, options.values) }, {}
  for _, layout in ipairs(SECTIONS) do
    cards[layout.name] = {}
  end
  local run = suite:run(options.values)
  add_scenarios(body, cards, suite, run, options.values)
  for i, parameter in ipairs(suite.parameters) do
    cards.parameter[i] =
      tuning_card("figure", parameter.name, tuning.parameter(suite, run, parameter, options))
  end
  if x and y then
    cards.map[1] = tuning_card(
      'figure class="wide"',
      x.name .. " and " .. y.name,
      tuning.map(suite, run, x, y, options)
    )
  end
  for _, layout in ipairs(SECTIONS) do
    body[#body + 1] = cards[layout.name][1] and section(layout, cards[layout.name])
  end
  return table.concat({
    '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    leaf("title", suite.name),
    element("style", STYLE),
    "</head>",
    element("body", table.concat(body, "\n")),
    "</html>\n",
  }, "\n")
end
