-- The bosses hit 15% harder. What breaks, and what is the smallest change that mends it?
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local suite = scenario.load "examples/game_scenario.lua"
local patch = { boss_power = 115 }

print(tune.compare(suite, patch))

local fit = tune.fit(suite, { values = patch, progress = report.progress })
print("\n" .. report.text(fit))
print("\n" .. report.lua(fit))

assert(suite:run(fit.values).passed)
print "With these values every scenario passes again."
