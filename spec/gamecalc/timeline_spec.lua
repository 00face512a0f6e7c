local gamecalc = require "gamecalc"
local model = require "spec.support.model"
local Random = require "spec.support.random"

describe("timeline", function()
  it("expands, merges and sorts lists, patterns and timelines", function()
    local random = Random(2)
    for _ = 1, 500 do
      local lists, hits = { {}, {}, {} }, {}
      for _ = 1, random:int(0, 12) do
        local from, every, damage = random:int(0, 40), random:int(1, 9), random:int(0, 9)
        local to = from + random:pick { 0, random:int(0, 30) }
        local pattern = { from = from, every = every, to = to, damage = damage }
        table.insert(random:pick(lists), to == from and { from, damage } or pattern)
        for time = from, to, every do
          hits[#hits + 1] = { time, damage }
        end
      end
      local timeline = gamecalc.timeline(lists[1], gamecalc.timeline(lists[2]), lists[3])
      assert.equal(#hits, #timeline)
      assert.equal(
        model.bandage({ 3, 1, 4 }, 300, hits),
        gamecalc.bandage({ 3, 1, 4 }, 300, timeline)
      )
    end
  end)

  it("is immutable, and a copy of its source", function()
    local attacks = { { 1, 10 } }
    local timeline = gamecalc.timeline(attacks)
    attacks[1][2] = 99
    assert.is_false(pcall(function()
      timeline[1] = { 1, 0 }
    end))
    assert.equal("gamecalc.timeline", getmetatable(timeline))
    assert.equal(20, gamecalc.bandage({ 5, 1, 5 }, 30, timeline))
  end)

  it("outlives a reload of the module", function()
    local timeline = gamecalc.timeline { { 1, 10 } }
    package.loaded.gamecalc = nil
    assert.equal(20, require("gamecalc").bandage({ 5, 1, 5 }, 30, timeline))
  end)
end)
