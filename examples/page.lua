-- Writes the game's balance page to the path given, and prints that path.
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"

local path = arg[1] or "balance.html"
local suite = scenario.load "examples/game_scenario.lua"
local page = report.html(suite, { x = "classes.tank.base", y = "classes.tank.per_level" })

local file = assert(io.open(path, "wb"))
assert(file:write(page))
assert(file:close())
print(path)
