-- A new wish that cannot hold beside an old one. The fit names the two.
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local formulas = scenario.import "examples.formulas"
local suite = scenario.suite("Three wishes", { tick = 0.5 })
local balance = suite:params(require "examples.balance", {
  ["classes.knight.base"] = { within_percent = 50 },
  ["classes.knight.armour"] = { min = 0, max = 120 },
})

local function wish(name, level, swing, survived)
  local knight = balance.classes.knight
  suite:fight(name, {
    bandage = formulas.bandage(knight, 1),
    health = formulas.health(knight, level),
    attacks = { { from = 3, every = 3, to = 60, damage = formulas.damage(swing, knight, 1) } },
    expect = { survived = survived },
  })
end

wish("a new knight beats a wolf", 1, 40, true)
wish("a level 2 knight beats a troll", 2, 70, true)
wish("a level 4 knight falls to a bandit", 4, 60, false)

local fit = tune.fit(suite)
print(fit)
assert(fit.status == "impossible")
