local helpers = require "spec.support.helpers"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local tune = require "gamecalc.tune"

local OLD = {
  ["game.lua"] = "local SCALE = 100\nKnight = { health = 300, armour = 20 }\n"
    .. "function Hit(raw) return math.floor(raw * SCALE / (SCALE + Knight.armour)) end\n",
  ["bosses.csv"] = "ogre;340\nrat;10\n",
  ["script.lua"] = [[
    local suite = require("gamecalc.scenario").suite "game"
    require "game"
    suite:params({ knight = Knight }, { ["knight.health"] = { min = 1, max = 900 } })
    for line in io.lines "bosses.csv" do
      local name, raw = line:match "(.*);([%d]*)"
      local attacks = { { 1, Hit(tonumber(raw)) } }
      suite:fight(name, { health = Knight.health, attacks = attacks, expect = { survived = true } })
    end
    return suite]],
}

-- Each edit is a file, a pattern and what replaces it.
local function revision(...)
  local files = setmetatable({}, { __index = OLD })
  for _, edit in ipairs { ... } do
    files[edit[1]] = files[edit[1]]:gsub(edit[2], edit[3])
  end
  return scenario.load("script.lua", {
    read = function(path)
      return files[path]
    end,
  })
end

describe("a comparison of two revisions", function()
  it("lists what differs, parameter or not, and what that breaks", function()
    local new = revision(
      { "game.lua", "SCALE = 100", "SCALE = 400" },
      { "game.lua", "300, armour = 20", "310, armour = 19" },
      { "bosses.csv", "rat;10", "@bat;500" }
    )
    local changes = tune.compare(revision(), new)
    assert.same(
      { name = "ogre", field = "passed", before = true, after = false, flipped = true },
      changes[1]
    )
    assert.equal(
      [[
0 of 2 scenarios pass; 1 broken and 0 mended by this change

numbers that differ

    number         before  after  where
    knight.armour      20     19  game.lua:2
    knight.health     300    310  game.lua:2
    SCALE             100    400  game.lua:1

files that differ

    file        change
    bosses.csv  more than numbers
    game.lua    numbers

scenarios that came or went

    scenario  change
    @bat      added; it FAILS
    rat       removed

1 of 1 scenario change, and 1 flip

    flip    scenario  margin before  after
    BREAKS  ogre      +5.3%          -4.8%]],
      tostring(changes)
    )
    helpers.contains(report.csv(changes), "rat,passed,true,,,false")
  end)

  it("finds a number in a data file, whatever has become of its line ends", function()
    local new = revision({ "bosses.csv", "340", "345" }, { "bosses.csv", "\n", "\r\n" })
    assert.matches("ogre; +340 +345 +bosses.csv:1", tostring(tune.compare(revision(), new)))
  end)

  -- stylua: ignore
  for _, row in ipairs {
    { "t = {\n\t{1,10},\n}", "t = {\n\t{1,100},\n}", "{1, +10 +100 +game.lua:2" },
    { "a = {\n hp = 5,\n}\nb = {\n hp = 5,\n}", "-- new\na = {\n hp = 5,\n}\nb = {\n hp = 7,\n}", "hp +5 +7 +game.lua:6" },
    { "x = #_VERSION-1", "x = #_VERSION-2", "_VERSION%- +1 +2 " },
    { "hp = 1\nhp = 2", "hp = 2", "change\n\nfiles that differ" },
    { "type(1, 100)\ntype(2, 250)", "type(2, 250)\ntype(1, 100)", "change\n\nfiles.*the order of lines" },
  } do
    it("matches the lines of " .. row[2]:gsub("%s+", " "), function()
      local old, new = revision { "game.lua", "^", row[1] .. "\n" }, revision { "game.lua", "^", row[2] .. "\n" }
      assert.matches(row[3], tostring(tune.compare(old, new)))
    end)
  end

  it("says so if nothing differs", function()
    helpers.contains(tostring(tune.compare(revision(), revision())), "nothing differs")
  end)
end)
