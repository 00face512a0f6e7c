-- Opens pages in headless Chromium at desktop and phone widths. Each scenario's card has to show its
-- verdict, no label may be clipped or overlap another, and every section has a link. In
-- print, cards stand two across, and only a card that is taller than a sheet breaks, between lines.
local helpers = require "spec.support.helpers"
local json = require "dkjson"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local CHROMIUM = "cd '%s' && chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
  .. "--disable-background-networking --disable-component-update "
  .. "$([ $(id -u) = 0 ] && echo --no-sandbox) --allow-file-access-from-files --user-data-dir=profile %s"

local function inspect(page, run, width)
  local harness = '<!DOCTYPE html><meta charset="utf-8"><script>const run = %s;\n%s</script>'
    .. '<iframe src="page.html" width="%d" height="900" onload="inspect(this)"></iframe>'
  local results = json.encode(run.results):gsub("<", "\\u003c")
  helpers.with_files({
    ["page.html"] = page,
    ["harness.html"] = harness:format(results, helpers.read "spec/hosts/inspect.js", width),
  }, function(folder)
    local output = helpers.shell(CHROMIUM:format(folder, '--dump-dom "file://$PWD/harness.html"'))
    local verdict = output:match ".*<output>(.-)</output>" or output
    assert(verdict:find "^%d+ charts are sound$", verdict)
    print(("%d px: %s"):format(width, verdict))
  end)
end

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

-- Each card gets a word at either end. Returns each sheet's words, with their places.
local function print_out(page)
  local ends, sheets =
    '<style>figure::before { content: "OPENS" } figure::after { content: "CLOSES" }</style></head>',
    {}
  helpers.with_files({ ["page.html"] = page:gsub("</head>", ends) }, function(folder)
    helpers.shell(
      CHROMIUM:format(
        folder,
        '--no-pdf-header-footer --print-to-pdf=page.pdf "file://$PWD/page.html"'
      )
    )
    local text = helpers.shell(("pdftotext -bbox '%s/page.pdf' -"):format(folder))
    for sheet in text:gmatch "<page .-</page>" do
      sheets[#sheets + 1] = sheet
    end
  end)
  return sheets
end

local function check_print(page)
  local sheets, cards, right = print_out(page), 0, 0
  for _, sheet in ipairs(sheets) do
    assert(count(sheet, "OPENS") == count(sheet, "CLOSES"), "a card spans two sheets")
    for left in sheet:gmatch 'xMin="([%d.]+)"[^>]*>OPENS' do
      cards, right = cards + 1, right + (left + 0 > sheet:match 'width="([%d.]+)"' / 2 and 1 or 0)
    end
  end
  assert(cards == count(page, "<figure"), "a card is not printed")
  assert(right > cards / 3, "cards do not stand two across")
  print(("%d sheets hold %d whole cards, %d on the right"):format(#sheets, cards, right))
end

-- A line that a sheet's edge cuts is printed on both sheets.
local function check_tall_card()
  local suite, total = scenario.suite "tall", 0
  for i = 1, 150 do
    total = total + suite:fight("row" .. i, { health = 999, attacks = { { 1, i } } }).health_left
  end
  suite:expect("sum", total, { min = 1 })
  local sheets = print_out(report.html(suite))
  for i = 1, 150 do
    assert(count(table.concat(sheets), "row" .. i .. "%D") == 1, "a tall card breaks inside a line")
  end
  print(("a tall card breaks between lines, over %d sheets"):format(#sheets))
end

local function check(page, run)
  inspect(page, run, 1280)
  inspect(page, run, 320)
  check_print(page)
end

local game, patch = scenario.load "examples/game_scenario.lua", { power = 1.12 }
check(report.html(game), game:run())
check(
  report.html(game, { values = patch, x = "classes.knight.base", y = "classes.knight.armour" }),
  game:run(patch)
)
check(report.html(tune.fit(game, { values = patch, only = { "modes.hard" } })), game:run(patch))

local edges = require "spec.support.edge_suite"
check(report.html(edges[1], { x = "huge", y = edges[2] }), edges[1]:run())

local changes = tune.compare(game, patch)
inspect(report.html(changes), game:run(patch), 320)
local choice = tune.fit(game, { values = patch, alternatives = 2, seconds = 3 })
inspect(report.html(choice), game:run(patch), 320)
check_tall_card()
