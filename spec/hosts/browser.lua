-- Opens pages in headless Chromium at desktop and phone widths. Each scenario's card has to show its
-- verdict, no label may be clipped or overlap another, and in print no card may span two sheets.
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

-- Each card gets a word at either end, and every sheet has to hold as many of one as of the other.
local function print_out(page)
  local ends =
    '<style>figure::before { content: "OPENS" } figure::after { content: "CLOSES" }</style></head>'
  helpers.with_files({ ["page.html"] = page:gsub("</head>", ends) }, function(folder)
    helpers.shell(CHROMIUM:format(folder, '--print-to-pdf=page.pdf "file://$PWD/page.html"'))
    local sheets = helpers.shell(("pdftotext '%s/page.pdf' -"):format(folder))
    assert(count(sheets, "OPENS") == count(page, "<figure"), "a card is not printed")
    for sheet in sheets:gmatch "[^\f]+" do
      assert(count(sheet, "OPENS") == count(sheet, "CLOSES"), "a card spans two sheets")
    end
    print(count(sheets, "\f") .. " sheets hold whole cards")
  end)
end

local function check(page, run)
  inspect(page, run, 1280)
  inspect(page, run, 320)
  print_out(page)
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
