-- A patch makes all damage 12% higher. What breaks, and what is the smallest change that mends it?
-- The mended balance file is written to the path given, if any.
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local suite = scenario.load "examples/game_scenario.lua"
local patch = { power = 1.12 }

local broken = {}
for _, result in ipairs(suite:run(patch).results) do
  if not result.passed then
    broken[#broken + 1] = result
  end
end
print(("%d scenarios break, such as: %s"):format(#broken, broken[1].name))
print("  " .. broken[1].failures[1] .. "\n")

local fit = tune.fit(suite, { values = patch, keep = { "bosses.*.enraged" }, margin_percent = 1 })
print(fit)
assert(suite:run(fit.values).passed)

local original = assert(io.open("examples/balance.lua", "rb"))
local mended = report.lua(fit, original:read "*a")
original:close()
if arg and arg[1] then
  local copy = assert(io.open(arg[1], "wb"))
  assert(copy:write(mended))
  assert(copy:close())
end
