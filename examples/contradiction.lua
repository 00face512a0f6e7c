-- A new wish that cannot hold beside an old one. The fit names the two.
local game = require "examples.game"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local suite = scenario.suite "Three wishes"
local balance = suite:params(require "examples.balance", {
  ["classes.tank.base"] = { min = 100, max = 900 },
  ["classes.tank.per_level"] = { min = 10, max = 50 },
  ["classes.tank.bandage.bonus"] = { min = 0, max = 50 },
})

local function wish(name, level, boss, survived)
  suite:fight(name, {
    bandage = balance.classes.tank.bandage,
    health = game.health(balance.classes.tank, level),
    attacks = game.attacks(balance.bosses[boss], 100),
    expect = { survived = survived },
  })
end

wish("a level 1 tank falls to the ogre", 1, "ogre", false)
wish("a level 4 tank beats the ogre", 4, "ogre", true)
wish("a level 5 tank beats the hydra", 5, "hydra", true)

local fit = tune.fit(suite)
print(fit)
assert(fit.status == "impossible")
