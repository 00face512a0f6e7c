-- Needs no busted. Checks the official answers, then prints others for hosts to be compared by.
local gamecalc = require "gamecalc"
local model = require "spec.support.model"
local oracle = require "spec.support.oracle"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

-- Baekjoon problem 30794 and Programmers problem 250137.
assert(gamecalc.score(6, "miss") == 0 and gamecalc.score(7, "perfect", 3) == 21000)
assert(gamecalc.bandage({ 5, 1, 5 }, 30, { { 2, 10 }, { 9, 15 }, { 10, 5 }, { 11, 5 } }) == 5)
assert(gamecalc.bandage({ 3, 2, 7 }, 20, { { 1, 15 }, { 5, 16 }, { 8, 6 } }) == -1)
assert(gamecalc.bandage({ 4, 2, 7 }, 20, { { 1, 15 }, { 5, 16 }, { 8, 6 } }) == -1)
assert(gamecalc.bandage({ 1, 1, 1 }, 5, { { 1, 2 }, { 3, 2 } }) == 3)

local random = require "spec.support.random"(1)
for _ = 1, 1000 do
  local spec, health, attacks = random:fight()
  assert(gamecalc.bandage(spec, health, attacks) == model.bandage(spec, health, attacks))
end

for seed = 1, 60 do
  print(oracle(seed, seed % 4 == 0))
end

for _, use in ipairs(require "spec.support.calls") do
  print(use.name, use.call())
end
local game = scenario.load "examples/game_scenario.lua"
print(report.csv(game:run()))
print(report.lua(tune.fit(game, { values = { power = 1.12 }, seconds = 600 })))
print(report.csv(require("spec.support.edge_suite")[1]:run()))
