--- One self-contained page, in the order that a reader asks: how are we doing, what should change,
--- and why.
local Chart = require "gamecalc.report.chart"
local STYLE = require "gamecalc.report.style"
local cards_of = require "gamecalc.report.cards"
local entries_of = require "gamecalc.report.entries"
local markup = require "gamecalc.report.markup"
local overview = require "gamecalc.report.overview"
local repair = require "gamecalc.report.repair"
local tables = require "gamecalc.tables"
local tuning = require "gamecalc.report.tuning"
local words = require "gamecalc.report.words"

local element, leaf = markup.element, markup.leaf

local HIT, DEATH, EXPECTED = { "hit", "hit" }, { "death", "death" }, { "band", "expected" }
local PASSING = { { "passes", "passes" }, { "fails", "fails" }, { "today", "current value" } }

--- In the page's order. Each entry of a key is a class of mark, then what it means.
local SECTIONS = {
  {
    kind = "fight",
    heading = "Fights",
    key = { HIT, { "bonus", "bonus" }, { "lowest", "lowest point" }, DEATH, EXPECTED },
  },
  {
    kind = "random fight",
    heading = "Fights with random attacks",
    key = {
      { "line dashed", "lowest rolls" },
      { "line", "highest rolls" },
      { "today", "chance" },
      DEATH,
      EXPECTED,
    },
  },
  { kind = "song", heading = "Songs", key = { { "hit", "streak break" }, EXPECTED } },
  {
    kind = "player",
    heading = "Players",
    key = {
      { "bar", "runs" },
      { "today", "mean" },
      { "target dashed", "target" },
      { "band", "expected mean" },
    },
  },
  { kind = "relation", heading = "Relations", key = {} },
  { kind = "parameter", heading = "Each number, moved on its own", key = PASSING },
  { kind = "map", heading = "Two numbers together", key = PASSING },
}

--- The key lists only the marks that the cards have.
local function section(layout, cards)
  local body, key = table.concat(cards), {}
  for _, entry in ipairs(layout.key) do
    if body:find(('<path class="%s"'):format(entry[1]), 1, true) then
      key[#key + 1] = element("span", Chart.sample(entry[1]) .. entry[2])
    end
  end
  local heading = leaf("h2", layout.heading) .. (key[1] and element('p class="key"', key) or "")
  return element("section", element("header", heading) .. element('div class="cards"', body))
end

local function overrides(session)
  local changes = {}
  for _, parameter in ipairs(session.compiled.parameters) do
    local value = session.values[parameter.name] or parameter.value
    if value ~= parameter.value then
      local change = "%s %s (the script has %s)"
      changes[#changes + 1] =
        change:format(parameter.name, words.exact(value), words.exact(parameter.value))
    end
  end
  return changes[1] and leaf("p", "With overrides: " .. table.concat(changes, ", ") .. ".") or ""
end

local function verdict(entries)
  local passing = #tables.filter(entries, function(entry)
    return entry.result.passed
  end)
  local tag = ('p class="verdict %s"'):format(passing == #entries and "pass" or "fail")
  return leaf(tag, ("%s of %s scenarios pass"):format(words.exact(passing), words.exact(#entries)))
end

--- Only a scenario in the model can be mended.
local function needs_repair(entries)
  return tables.filter(entries, function(entry)
    return entry.state == "fail" and entry.case.number
  end)[1]
end

---@param session gamecalc.Session
---@param repair_of fun(needed: boolean): gamecalc.Fit? the fit to show
---@param x? gamecalc.Parameter
---@param y? gamecalc.Parameter
---@return string
return function(session, repair_of, x, y)
  local compiled, entries = session.compiled, entries_of(session)
  local fit = repair_of(needs_repair(entries) ~= nil)
  local answers = tables.filter(
    { overview.troubles(entries), fit and repair(fit, entries) or "" },
    function(part)
      return part ~= ""
    end
  )
  local body = {
    leaf('h1 id="top"', compiled.name),
    verdict(entries),
    overrides(session),
    overview.glance(entries),
    element(
      'div class="answers"',
      tables.map(answers, function(part)
        return element("div", part)
      end)
    ),
  }
  local cards = cards_of(session, entries)
  cards.parameter = tuning.parameters(session, entries)
  cards.map = { x and y and tuning.map(session, x, y) }
  for _, layout in ipairs(SECTIONS) do
    if cards[layout.kind] and cards[layout.kind][1] then
      body[#body + 1] = section(layout, cards[layout.kind])
    end
  end
  return table.concat({
    '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    leaf("title", compiled.name),
    element("style", STYLE),
    "</head>",
    element("body", table.concat(body, "\n")),
    "</html>\n",
  }, "\n")
end
