-- What a host's scripts may do to the module while it runs.
local calls = require "spec.support.calls"
local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"

local spec = { 5, 1, 5 }

local function sweep(attacks)
  return gamecalc.sweep {
    cast_time = 5,
    heal_per_second = 1,
    bonus = 5,
    health = 30,
    attacks = attacks,
  }
end

-- Each reads a list of attacks and returns the health left.
-- stylua: ignore
local readers = {
  bandage = function(attacks) return gamecalc.bandage(spec, 30, attacks) end,
  timeline = function(attacks) return gamecalc.bandage(spec, 30, gamecalc.timeline(attacks)) end,
  fight_log = function(attacks) return table.remove(gamecalc.fight_log(spec, 30, attacks)).health end,
  sweep = function(attacks) return sweep(attacks):get(5, 1, 5, 30) end,
}

-- The official example, whose second attack runs `meddle` whenever it is read.
local function meddled(meddle)
  local attacks, real = { { 2, 10 }, false, { 10, 5 }, { 11, 5 } }, { 9, 15 }
  attacks[2] = setmetatable({}, {
    __index = function(_, key)
      meddle(attacks)
      return real[key]
    end,
  })
  return attacks
end

for name, read in pairs(readers) do
  describe(name .. ", with a metamethod that", function()
    it("raises, passes the error on", function()
      local thrown = {}
      assert.equal(
        thrown,
        helpers.error_of(
          read,
          meddled(function()
            error(thrown)
          end)
        )
      )
    end)

    it("calls back in and collects, is right", function()
      assert.equal(
        5,
        read(meddled(function()
          assert.equal(29, read { { 1, 1 } })
          collectgarbage()
        end))
      )
    end)

    it("grows the list, reads the entries that it had", function()
      assert.equal(
        5,
        read(meddled(function(attacks)
          for i = 5, 500 do
            attacks[i] = { 99, 99 }
          end
        end))
      )
    end)

    it("empties the list, refuses the hole", function()
      helpers.contains(
        helpers.error_of(
          read,
          meddled(function(attacks)
            for i = 1, 4 do
              attacks[i] = nil
            end
            collectgarbage()
          end)
        ),
        "attacks[3]: entry expected, got a hole"
      )
    end)
  end)
end

describe("a guest", function()
  it("refuses foreign userdata, and its own in the wrong place", function()
    local timeline, grid, odds =
      gamecalc.timeline {}, sweep {}, gamecalc.song_odds({}, { miss = 1 })
    for _, foreign in ipairs { io.stdout, grid, odds } do
      for _, read in pairs(readers) do
        helpers.contains(helpers.error_of(read, foreign), "attacks: list expected, got ")
      end
    end
    for _, foreign in ipairs { io.stdout, timeline, {} } do
      for _, method in ipairs { grid.get, grid.count, grid.rows, odds.chance, odds.quantile } do
        helpers.contains(helpers.error_of(method, foreign, 1), "on bad self")
      end
    end
  end)

  it("ends on an inheritance loop", function()
    local loop = {}
    setmetatable(loop, { __index = loop })
    assert.is_false(pcall(gamecalc.score, 7, "bad", 1, loop))
  end)

  it("keeps an iterator's source alive", function()
    local attacks = { { 0, 7 } }
    local seconds, rows =
      gamecalc.fight_seconds(spec, 30, gamecalc.timeline(attacks)), sweep(attacks):rows()
    attacks[1] = nil
    collectgarbage()
    collectgarbage()
    assert.same({ 0, 23, 0, 7 }, { seconds() })
    assert.same({ 5, 1, 5, 30, 23 }, { rows() })
  end)

  it("gives the same answers with a collection at every step", function()
    local script = [[
      local calls = require "spec.support.calls"
      for _, use in ipairs(calls) do
        debug.sethook(function() collectgarbage() end, (use.name == "html" or use.name == "two suites") and "" or "c", 999)
        local text = use.call()
        debug.sethook()
        print(text)
      end
    ]]
    local expected = {}
    for i, use in ipairs(calls) do
      expected[i] = use.call() .. "\n"
    end
    assert.equal(
      table.concat(expected),
      (helpers.shell(("%s -e '%s'"):format(helpers.lua, script)))
    )
  end)
end)
