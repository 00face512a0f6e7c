-- What users wrote or stored with each release, kept as it was under spec/released.
local helpers = require "spec.support.helpers"

describe("the first release's", function()
  it("example game passes, and so does the repair that it stored", function()
    local script = [[
      local load = require("gamecalc.scenario").load
      local game = load "examples/game_scenario.lua"
      print(load("examples/tutorial_scenario.lua"):run().passed, game:run().passed, game:run(dofile "repair.lua").passed)
      local fit = require("gamecalc.tune").fit(game, { values = { boss_power = 115 }, seconds = 600 })
      io.write(tostring(fit.proven), "\n", require("gamecalc.report").lua(fit))
    ]]
    local output = helpers.shell(("cd spec/released && %s -e '%s'"):format(helpers.lua, script))
    assert.equal("true\ttrue\ttrue\ntrue\n" .. helpers.read "spec/released/repair.lua", output)
  end)
end)

describe("the second release's", function()
  it("example game passes, and is repaired in its file", function()
    local output, passed =
      helpers.shell(("cd spec/released/second && %s examples/repair.lua"):format(helpers.lua))
    assert.is_true(passed, output)
    helpers.contains(output, "11 scenarios break")
  end)
end)
