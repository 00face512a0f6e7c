-- Needs no busted. A fit is the same in a locale with a decimal comma and a dictionary's order.
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local function printed_fit()
  local suite, total = scenario.suite "ties", 0
  for _, name in ipairs { "a", "B", "c" } do
    total = total + suite:param(name, 1.15, { within_percent = 30 })
  end
  suite:expect("total", total, { min = 3.655 })
  return tostring(tune.fit(suite))
end

local plain = printed_fit()
assert(os.setlocale "de_DE.UTF-8")
assert(printed_fit() == plain, printed_fit())
