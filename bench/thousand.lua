-- A busted file of 1000 fights: as scenarios, or with TESTS=plain as tests of the plain-Lua peer.
local busted = require "busted"
local plain = require "bench.plain"

local suite = os.getenv "TESTS" ~= "plain" and require("gamecalc.scenario").suite "fights"
for i = 1, 1000 do
  local attacks = {}
  for hit = 1, 30 do
    attacks[hit] = { 3 * hit, i }
  end
  if suite then
    suite:fight(
      "fight " .. i,
      { bandage = { 5, 1, 5 }, health = 1e6, attacks = attacks, expect = { survived = true } }
    )
  else
    busted.it("fight " .. i, function()
      assert(plain.bandage({ 5, 1, 5 }, 1e6, attacks) > 0)
    end)
  end
end
if suite then
  require("gamecalc.busted").verify(suite)
end

busted.it("reports its time", function()
  print("# CPU " .. os.clock())
end)
