local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"

local definitions = helpers.read "lua/gamecalc/meta.lua"

local function keys_of(source)
  local keys = {}
  for key in pairs(source) do
    keys[key] = true
  end
  return keys
end

local function defined(pattern, text)
  local names = {}
  for name in (text or definitions):gmatch(pattern) do
    names[name] = true
  end
  return names
end

local function fields_of(class)
  return defined(
    "@field ([%w_]+)",
    definitions:match("@class gamecalc%." .. class .. "[:\n](.-)\n\n")
  )
end

describe("the editor definitions", function()
  it("name every export and no other", function()
    assert.same(keys_of(gamecalc), defined("\n[function ]*gamecalc%.([%w_]+)"))
  end)

  it("name every field of each result", function()
    local spec, attacks, notes =
      { 5, 1, 5 }, { { time = 1, damage = 9, name = "bite" } }, { { 6, "bad" } }
    assert.same(keys_of(gamecalc.fight(spec, 9, attacks)), fields_of "Fight")
    assert.same(keys_of(gamecalc.fight_log(spec, 9, attacks)[1]), fields_of "FightRow")
    assert.same(keys_of(gamecalc.fight_odds(spec, 9, attacks)), fields_of "FightOdds")
    assert.same(keys_of(gamecalc.song(notes)), fields_of "Song")
    assert.same(keys_of(gamecalc.song_log(notes)[1]), fields_of "SongRow")
  end)

  it("name the members of a grid and of odds", function()
    local grid =
      gamecalc.sweep { cast_time = 1, heal_per_second = 1, bonus = 1, health = 1, attacks = {} }
    assert.same(keys_of(debug.getmetatable(grid).__index), defined "function Grid:([%w_]+)")
    local odds = gamecalc.song_odds({}, { miss = 1 })
    for kind, names in pairs {
      number = fields_of "Odds",
      ["function"] = defined "function Odds:([%w_]+)",
    } do
      assert.is_truthy(next(names))
      for name in pairs(names) do
        assert.equal(kind, type(odds[name]))
      end
    end
  end)

  it("name every key of each input", function()
    local function accepted(call, ...)
      return defined("[%w_]+", helpers.error_of(call, ...):match "the keys are (.*)")
    end
    local stray = { stray = true }
    assert.same(accepted(gamecalc.song, {}, stray), fields_of "Rules")
    assert.same(accepted(gamecalc.timeline, { stray }), fields_of "NamedAttack")
    assert.same(accepted(gamecalc.sweep, stray), fields_of "Axes")
    assert.same(accepted(gamecalc.song_odds, {}, stray), fields_of "Player")
    assert.same(accepted(gamecalc.song_odds, {}, {}, stray), fields_of "SongOptions")
  end)
end)

describe("the module", function()
  it("sets no global, and leaves math.random alone", function()
    local script = [[
      setmetatable(_G, { __newindex = function(_, name) error(name) end })
      math.random, math.randomseed = nil, nil
      local suite = require("gamecalc.scenario").load "examples/game_scenario.lua"
      require("gamecalc.report").html(suite)
      print(require("gamecalc.tune").fit(suite).status)
    ]]
    assert.equal("fitted\n", (helpers.shell(("%s -e '%s'"):format(helpers.lua, script))))
  end)
end)

describe("the version", function()
  it("is the changelog's latest", function()
    assert.equal(helpers.read("CHANGELOG.md"):match "\n## (%S+)", gamecalc._VERSION)
  end)
end)
