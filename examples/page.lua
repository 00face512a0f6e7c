-- Writes the balance page of the patched game to the path given, and prints that path.
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"

local path = arg[1] or "balance.html"
local page = report.html(scenario.load "examples/game_scenario.lua", {
  values = { power = 1.12 },
  x = "power",
  y = "modes.hard",
})

local file = assert(io.open(path, "wb"))
assert(file:write(page))
assert(file:close())
print(path)
