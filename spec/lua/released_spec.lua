-- What users wrote or stored with the first release, kept as it was under spec/released.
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
