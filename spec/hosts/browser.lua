-- Opens pages in headless Chromium at desktop and phone widths. Each scenario's card has to show its
-- run's figures, and no label may be clipped or overlap another, and no chart be empty.
local helpers = require "spec.support.helpers"
local json = require "dkjson"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"

local CHROMIUM = "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
  .. "--disable-background-networking --disable-component-update "
  .. "$([ $(id -u) = 0 ] && echo --no-sandbox) --allow-file-access-from-files "
  .. "--user-data-dir='%s/profile' --dump-dom 'file://%s/harness.html'"

local function inspect(suite, options, width)
  local harness = '<!DOCTYPE html><meta charset="utf-8"><script>const run = %s;\n%s</script>'
    .. '<iframe src="page.html" width="%d" height="900" onload="inspect(this)"></iframe>'
  local run = json.encode(suite:run(options.values).results):gsub("<", "\\u003c")
  helpers.with_files({
    ["page.html"] = report.html(suite, options),
    ["harness.html"] = harness:format(run, helpers.read "spec/hosts/inspect.js", width),
  }, function(folder)
    local output = helpers.shell(CHROMIUM:format(folder, folder))
    local verdict = output:match ".*<output>(.-)</output>" or output
    assert(verdict:find "^%d+ charts are sound$", verdict)
    print(("%d px: %s"):format(width, verdict))
  end)
end

local game, edges = scenario.load "examples/game_scenario.lua", require "spec.support.edge_suite"
for _, width in ipairs { 1280, 360 } do
  inspect(game, { values = { boss_power = 106 }, x = "ranks.S", y = "scoring.combo_cap" }, width)
  inspect(edges, { x = "huge", y = edges.parameters[1].name }, width)
end
