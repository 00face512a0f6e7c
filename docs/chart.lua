-- Prints chart.svg: one chart of the example game's page, with the page's own style.
local suite = require("gamecalc.scenario").load "examples/game_scenario.lua"
local page = require("gamecalc.report").html(suite)

local chart = page:match 'the knight scrapes past the ogre</bdi></h3>.-<svg class="chart"(.-)</svg>'
local attributes, marks = chart:match "^(.-)>(.*)$"
local start = '<svg xmlns="http://www.w3.org/2000/svg" width="520" style="background: var(--card)"'
print(start .. attributes .. ">" .. page:match "<style>.-</style>" .. marks .. "</svg>")
