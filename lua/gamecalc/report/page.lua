--- One self-contained page, in the order that a reader asks: how are we doing, what should change,
--- and why.
local Chart = require "gamecalc.report.chart"
local STYLE = require "gamecalc.report.style"
local account_of = require "gamecalc.report.account"
local cards_of = require "gamecalc.report.cards"
local entries_of = require "gamecalc.report.entries"
local explain = require "gamecalc.explain"
local map_of = require "gamecalc.report.map"
local markup = require "gamecalc.report.markup"
local overview = require "gamecalc.report.overview"
local parameter_cards = require "gamecalc.report.parameters"
local tables = require "gamecalc.tables"

local element, leaf = markup.element, markup.leaf

local HIT, DEATH, EXPECTED = { "hit", "hit" }, { "death", "death" }, { "band", "expected" }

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
  {
    kind = "parameter",
    heading = "Each number, moved on its own",
    key = { { "passes", "passes" }, { "fails", "fails" }, { "today", "current value" } },
  },
  { kind = "map", heading = "Two numbers together", key = {} },
}

--- The key lists only the marks that the cards have.
local function key_of(layout, body, stage, other)
  local marks, key = tables.copy(layout.key), {}
  marks[#marks + 1] = other and layout.kind ~= "random fight" and { "line", stage.label } or nil
  for _, class in ipairs(other and { "line other", "other" } or {}) do
    marks[#marks + 1] = { class, other.label }
  end
  marks[#marks + 1] = other and { "band other", "expected " .. other.label }
  for _, mark in ipairs(marks) do
    if body:find(('<path class="%s"'):format(mark[1]), 1, true) then
      key[#key + 1] = element("span", Chart.sample(mark[1]) .. mark[2])
    end
  end
  return key[1] and element('p class="key"', key) or ""
end

local function verdict(entries, stage, other)
  local results, others, passed = {}, {}, true
  for i, entry in ipairs(entries) do
    results[i], others[#others + 1] = entry.result, entry.other and entry.other.result
    passed = passed and entry.result.passed
  end
  local tally = explain.tally(results)
  if other and not other.is_past then
    tally = ("%s %s; %s, %s"):format(tally, stage.label, other.label, explain.tally(others))
  end
  return leaf(('p class="verdict %s"'):format(passed and "pass" or "fail"), tally)
end

local function linker(entries)
  local by_name = {}
  for _, entry in ipairs(entries) do
    by_name[entry.case.name] = entry
  end
  return function(name)
    return markup.link(by_name[name])
  end
end

--- What a page shows.
---@class gamecalc.Subject
---@field stage gamecalc.Stage
---@field other? gamecalc.Stage
---@field account? gamecalc.Account
---@field heading? string of the account
---@field x? gamecalc.Parameter
---@field y? gamecalc.Parameter

--- Returns the sections, and links to them.
local function sections_of(subject, entries, link)
  local stage, links = subject.stage, {}
  local function section(id, heading, body, key)
    if not body then
      return ""
    end
    links[#links + 1] = leaf(('a href="#%s"'):format(id), heading)
    local header = element("header", leaf("h2", heading) .. (key or ""))
    return element(('section id="%s"'):format(id), header .. body)
  end
  local sections = { section("overview", "Overview", entries[1] and overview.glance(entries)) }
  local troubles = section("failing", "What fails", overview.failing(entries))
    .. section("closest", "Closest to failing", overview.closest(entries))
  local answer =
    section("change", subject.heading, subject.account and account_of(subject.account, link))
  sections[2] = element('div class="answers"', element("div", troubles) .. answer)
  local cards = cards_of(entries)
  cards.parameter = parameter_cards(stage, link)
  cards.map = { subject.x and subject.y and map_of(stage, subject.x, subject.y, link) }
  for _, layout in ipairs(SECTIONS) do
    local body = table.concat(cards[layout.kind] or {})
    local key, id = key_of(layout, body, stage, subject.other), layout.kind:gsub(" ", "-")
    sections[#sections + 1] =
      section(id, layout.heading, body ~= "" and element('div class="cards"', body), key)
  end
  sections[#sections + 1] = section("all", "Every scenario", overview.all(entries))
  return table.concat(sections, "\n"), element("nav", links)
end

---@param subject gamecalc.Subject
---@return string
return function(subject)
  local stage, entries = subject.stage, entries_of(subject.stage, subject.other)
  local link, preface = linker(entries), explain.account()
  local sections, contents = sections_of(subject, entries, link)
  preface.caveats[1] = explain.overrides(stage.compiled.parameters, stage.values)
  local body = {
    leaf('h1 id="top"', stage.compiled.name),
    verdict(entries, stage, subject.other),
    account_of(preface, link),
    contents,
    sections,
  }
  return table.concat({
    '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    leaf("title", stage.compiled.name),
    element("style", STYLE),
    "</head>",
    element("body", table.concat(body, "\n")),
    "</html>\n",
  }, "\n")
end
