-- The smallest kind of script: plain numbers from the game's table, and no parameters.
local balance = require "examples.balance"
local scenario = require "gamecalc.scenario"

local suite = scenario.suite "The tutorial"

local rogue = balance.classes.rogue

suite:fight("a new rogue heals fully between the training dummy's swings", {
  bandage = rogue.bandage,
  health = rogue.base,
  attacks = { { from = 5, every = 5, to = 30, damage = 20 } },
  expect = { health_left = rogue.base - 20 },
})

suite:song("a streak is worth more than its notes", {
  notes = { { 6, "perfect" }, { 6, "perfect" }, { 7, "perfect" }, { 6, "great" } },
  rules = balance.scoring,
  expect = { score = 42600 },
})

return suite
