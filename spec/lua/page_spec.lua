-- Reads figures back out of the page's text and drawings, and holds them to the plain calls.
local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function card_of(page, title)
  for card in page:gmatch "<figure.-</figure>" do
    if card:find("<bdi>" .. title .. "</bdi>", 1, true) then
      return card
    end
  end
  error("no card is titled " .. title)
end

local function words_of(markup)
  return (
    markup:gsub("<title>.-</title>", ""):gsub("<wbr>", ""):gsub("<[^>]*>", " "):gsub("%s+", " ")
  )
end

-- Turns a chart's own units back into data, by the first and the last tick of an axis.
local function scale_of(chart, upright)
  local ticks = {}
  for x, y, class, text in chart:gmatch '<text x="(%d+)" y="(%d+)"([^>]*)>([%d.,]+)</text>' do
    if class == (upright and ' class="end"' or "") then
      ticks[#ticks + 1] = { upright and y - 4 or x + 0, tonumber((text:gsub(",", ""))) }
    end
  end
  local first, last = ticks[1], ticks[#ticks]
  return function(place)
    return first[2] + (place - first[1]) * (last[2] - first[2]) / (last[1] - first[1])
  end
end

local function line_end(chart, class)
  local x, y = 0, 0
  for dx, dy in
    chart:match('<path class="' .. class .. '" d="m([^"]*)"'):gmatch "(%-?%d+) ?(%-?%d+)"
  do
    x, y = x + dx, y + dy
  end
  return x, y
end

local function boss()
  local suite = scenario.suite "Act 1"
  local health, damage =
    suite:param("health", 3500, { min = 1000, max = 9000 }),
    suite:param("damage", 50, { min = 0, max = 99 })
  local attacks = {
    { from = 1, every = 1, to = 59, damage = damage, name = "swing" },
    { time = 60, damage = 909, name = "enrage" },
  }
  local function fight(name, maximum, row, expect)
    return suite:fight(name, {
      bandage = { 9, 0, 0 },
      health = maximum,
      attacks = attacks,
      row = row,
      column = "ogre",
      expect = expect,
    })
  end
  local mage = fight("mage", health, "mages", { survived = true })
  fight("tank", health + 500, "tanks", { lowest_health = { min = 1, max = 2000 } })
  suite:expect("needs", mage.required_health / damage, { min = 1 })
  return suite
end

describe("the page", function()
  it("says how we are doing, what should change and why, in that order", function()
    local page = report.html(boss())
    local text = words_of(page:match "<body>(.*)")
    local death = "died at 60 s to the enrage; 3,860 health would survive"
    local order = {
      "2 of 3 scenarios pass now; after the repair, 3 of 3 scenarios pass",
      "ogre mages ✗ %-10.3%% → ! %+0.0%% tanks ! %+3.5%% → ✓ %+11.5%%",
      "What fails ✗ %-10.3%% → ! %+0.0%% mage survives: expected yes, got no %(" .. death,
      "Closest to failing ! %+3.5%%",
      "What should change.* health 3,500 3,860 360 mage The least margin is then %+0.0%%, for mage",
    }
    assert.matches(table.concat(order, ".*"), text)
    assert.matches(
      death .. ". After the repair: lowest at 1 health",
      words_of(card_of(page, "mage"))
    )
    helpers.contains(
      words_of(card_of(page, "needs")),
      "health needed of &quot;mage&quot; 3,860 3,860"
    )
    helpers.contains(
      words_of(card_of(page, "health")),
      "pass at 3,860 to 5,359. Below 3,860 it breaks mage . Above 5,359 it breaks tank"
    )
    assert.equal(select(2, page:gsub("<figure", "")), select(2, page:gsub('href="#top"', "")))
  end)

  it("draws the killing hit, with its name, however crowded the hits are", function()
    local card = card_of(report.html(boss()), "mage")
    local x, y = card:match '<path class="hit" d="[^"]*M(%d+) (%d+)m[^M]*"'
    assert.near(60, scale_of(card)(x + 0), 0.3)
    assert.near(0, scale_of(card, true)(y + 0), 30)
    assert.matches('class="note end">enrage<', card)
  end)

  it("shows a fit with its overrides, also an impossible one", function()
    local text = words_of(report.html(tune.fit(boss(), { values = { damage = 99 }, only = {} })))
    helpers.contains(text, "With overrides: damage 99 (the script has 50).")
    helpers.contains(text, "what may move. mage survives: expected yes; now no The closest")
    helpers.contains(
      text,
      "Relax an expectation; or let one of these move: health, damage (an override)."
    )
  end)

  it("has no repair, and no key to marks that it lacks, for a suite that passes", function()
    local page = report.html(boss(), { values = { health = 4400 }, x = "health", y = "damage" })
    for _, absent in ipairs { "What", "→", ">death<", "<details" } do
      assert.is_nil(page:find(absent, 1, true), absent)
    end
    helpers.contains(words_of(page), "Closest to failing ✓ +12.3% mage")
    local map = words_of(card_of(page, "health across, damage up"))
    helpers.contains(map, "passes fails tank fails mage The current values, 4,400 and 50, pass.")
  end)

  it("draws the fight after the repair beside the fight before", function()
    local card = card_of(report.html(tune.fit(boss(), { margin_percent = 10 })), "tank")
    assert.near(4000 - 3859, scale_of(card, true)(select(2, line_end(card, "line"))), 40)
    local after = tune.fit(boss(), { margin_percent = 10 }).values
    local left = after.health + 500 - 59 * after.damage - 909
    assert.near(left, scale_of(card, true)(select(2, line_end(card, "line other"))), 40)
  end)

  it("sets alternatives side by side", function()
    local text = words_of(report.html(tune.fit(boss(), { fewest = true, alternatives = 2 })))
    helpers.contains(text, "the fit alternative 1 health 3,500 3,860 - damage 50 - 43 least margin")
    helpers.contains(text, "No further alternative was found.")
  end)

  it("lists a close call that the repair makes, and holds its names as text", function()
    local suite = scenario.suite "suite"
    local x = suite:param("<x>", 10, { min = 0, max = 20 })
    suite:expect("high", x, { min = 20 })
    for i = 1, 6 do
      suite:expect("near " .. i, 100 + i, { min = 100 })
    end
    suite:expect("low", x, { max = 20 })
    local page = report.html(suite)
    helpers.contains(words_of(page), "Closest to failing ✓ +50.0% → ! +0.0% low")
    helpers.contains(
      words_of(page),
      "At the top of its range: &lt;x&gt;. The least margin is then +0.0%, for high ; low"
    )
    assert.is_nil(page:find("<x>", 1, true))
  end)

  it("takes a comparison, and shows the new side as the game", function()
    local text = words_of(report.html(tune.compare(boss(), { health = 4400 })))
    helpers.contains(text, "3 of 3 scenarios pass With overrides: health 4400")
    helpers.contains(text, "mages ✗ -10.3% → ✓ +12.3%")
    helpers.contains(text, "Before: died at 60 s")
  end)

  it("never shows a figure that fails as its own end, and names both hits of a second", function()
    local suite = scenario.suite "suite"
    local hits =
      { { time = 1, damage = 5, name = "bite" }, { time = 1, damage = 9, name = "claw" } }
    suite:fight("both", { health = 9, attacks = hits, expect = { survived = true } })
    local gamble = { { time = 1, damage = 9, chance = 0.10004 } }
    suite:fight(
      "odds",
      { health = 9, attacks = gamble, expect = { survival_chance = { min = 0.9 } } }
    )
    local text = words_of(report.html(suite))
    helpers.contains(text, "chance to survive: expected at least 90%, got 89.996%")
    helpers.contains(text, "to the bite and claw;")
  end)

  it("labels the marks that share a cell, and links a list that is cut to the rest", function()
    local suite = scenario.suite "suite"
    for i = 1, 15 do
      suite:expect(
        ("knight, ogre: try %d at dawn"):format(i),
        i,
        { max = 0, row = "knight", column = "ogre" }
      )
    end
    local page = report.html(suite)
    assert.matches('<a class="chip fail" href="#s7">.-<bdi>try 7</bdi>', page)
    helpers.contains(page, '<a href="#all">and 3 more')
    assert.equal(15, select(2, page:match('<section id="all">.*'):gsub("<li>", "")))
  end)

  it("shows a random fight's chance, and its lowest rolls above its highest", function()
    local suite, attacks =
      scenario.suite "suite", { { from = 1, every = 1, to = 4, damage = { min = 5, max = 30 } } }
    suite:fight("it", {
      bandage = { 1, 0, 0 },
      health = 90,
      attacks = attacks,
      expect = { survival_chance = { min = 0.5 } },
    })
    local card, chance =
      card_of(report.html(suite), "it"),
      gamecalc.fight_odds({ 1, 0, 0 }, 90, gamecalc.timeline(attacks)).survival_chance
    local lines, strip = card:match "(<svg.-</svg>)(<svg.-</svg>)"
    assert.equal(2, select(2, words_of(card):gsub(("%.1f%%%%"):format(100 * chance), "")))
    assert.near(100 * chance, scale_of(strip)(strip:match '<path class="today" d="M(%d+)' + 0), 0.5)
    assert.near(70, scale_of(lines, true)(select(2, line_end(lines, "line dashed"))), 1)
    assert.near(0, scale_of(lines, true)(select(2, line_end(lines, "line"))), 1)
  end)

  it("shows one spread for a song and player, with all its targets", function()
    local suite, chart, player = scenario.suite "suite", {}, { perfect = 0.8, great = 0.2 }
    for note = 1, 60 do
      chart[note] = 7
    end
    for _, percent in ipairs { 15, 25 } do
      suite:song("rank " .. percent, {
        chart = chart,
        player = player,
        target_percent = percent,
        expect = { target_chance = { min = 0.01 } },
      })
    end
    local page, odds = report.html(suite), gamecalc.song_odds(chart, player)
    local card = card_of(page, "rank 15")
    assert.equal(card, card_of(page, "rank 25"))
    local first, third =
      card:match "Half of the runs score ([%d.]+)%% to ([%d.]+)%% of the perfect 12,810,000"
    assert.near(odds:quantile(0.25) / odds.perfect_score * 100, first + 0, 0.051)
    assert.near(odds:quantile(0.75) / odds.perfect_score * 100, third + 0, 0.051)
    assert.near(
      odds:chance(odds.perfect_score / 4) * 100,
      card:match "chance of 25%% or more is ([%d.]+)%% give or take 0.96%%" + 0,
      0.051
    )

    local across, up, total, mean = scale_of(card), scale_of(card, true), 0, 0
    for x, y, width in card:gmatch '<path class="bar" d="M(%d+) (%d+)h(%d+)' do
      total, mean = total + up(y + 0), mean + up(y + 0) / 100 * across(x + width / 2)
    end
    assert.near(100, total, 2)
    assert.near(odds.mean / odds.perfect_score * 100, mean, 1)
  end)

  it("is small, self-contained, and holds names as text", function()
    local edges, long_name = helpers.unpack((require "spec.support.edge_suite"))
    local page = report.html(edges, { x = "time", y = long_name })
    assert.is_true(#page < 80000)
    for _, banned in ipairs { "<script", "http", "src=", "url(", "nan", "inf", "<b>" } do
      assert.is_nil(page:find(banned, 1, true), banned)
    end
    helpers.contains(page, "&lt;script&gt;alert(1)")
    helpers.contains(page, "passes at 2; 7; 12.")
  end)

  it("survives invalid inputs and slow searches", function()
    local suite = boss()
    suite:song(
      "song",
      { notes = { { suite:param("level", 6), "bad" } }, expect = { score = 1200 } }
    )
    local text = words_of(report.html(suite, { values = { level = 3 }, seconds = 0 }))
    helpers.contains(text, "✗ song notes[1].level: 6 to 11 expected, got 3")
    helpers.contains(text, "ran out of time")
  end)
end)
