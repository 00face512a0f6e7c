local helpers = require "spec.support.helpers"

local SCRIPT = [[
local suite = require("gamecalc.scenario").suite "Act 1"
suite:song("sings", { notes = { { 6, "bad" } }, expect = { score = 1200 } })
suite:fight("lives\27[0m", {
  bandage = { 5, 1, 5 },
  health = %d,
  attacks = { { 2, 10 }, { 9, 15 }, { 10, 5 }, { 11, 5 } },
  expect = { survived = true },
})
return suite
]]

-- Runs a real busted over a folder of files.
local function verify(target, files, options)
  local output, passed
  files["game_spec.lua"] = ('require("gamecalc.busted").verify(%s)'):format(target)
  helpers.with_files(files, function(folder)
    local command = "cd '%s' && %s \"$(command -v busted)\" %s game_spec.lua"
    output, passed = helpers.shell(command:format(folder, helpers.lua, options or "-o TAP"))
  end)
  return output, passed
end

describe("verify", function()
  it("makes a test of each scenario, from a script or a suite", function()
    for _, target in ipairs { "'a.lua'", "dofile 'a.lua'" } do
      local expected = "ok 1 - Act 1 sings\nok 2 - Act 1 lives\\027[0m\n1..2\n"
      assert.same({ expected, true }, { verify(target, { ["a.lua"] = SCRIPT:format(30) }) })
    end
  end)

  it("fails at the designer's line, with what happened and the log", function()
    local files = { ["a.lua"] = SCRIPT:format(25) }
    local output, passed = verify("'a.lua'", files)
    assert.is_false(passed)
    helpers.contains(
      output,
      [[
not ok 2 - Act 1 lives\027[0m
# a.lua @ 3
# Failure message: a.lua:3: survived: expected true, got false (died at time 11; 26 health would survive)
# time  damage  healed  overheal  bonuses  health
#    2      10       0         1        0      15
]]
    )
    helpers.contains(verify("'a.lua'", files, "-o plainTerminal"), "Failure -> a.lua @ 3")
    local junit = verify("'a.lua'", files, "-o junit")
    helpers.contains(junit, "classname='a.lua:3'")
    helpers.contains(junit, "<failure>a.lua:3: survived")
  end)

  it("searches a folder, and goes on past broken scripts", function()
    local output, passed = verify("'game'", {
      ["game/a_scenario.lua"] = "\nreturn (",
      ["game/b_scenario.lua"] = SCRIPT:format(30):gsub("survived", "survives"),
      ["game/c_scenario.lua"] = "return require('gamecalc.scenario').suite 'Empty'",
      ["game/deep/d_scenario.lua"] = SCRIPT:format(30),
      ["game/helper.lua"] = "error 'not a scenario'",
    })
    assert.is_false(passed)
    helpers.contains(output, "not ok 1 - game/a_scenario.lua loads\n# game/a_scenario.lua @ 2")
    helpers.contains(output, "not ok 2 - game/b_scenario.lua loads\n# game/b_scenario.lua @ 3")
    helpers.contains(output, "not ok 3 - Empty has scenarios")
    helpers.contains(output, "\nok 4 - Act 1 sings\nok 5 - Act 1 lives\\027[0m\n1..5")
  end)

  it("finds the user's scripts alone, each once", function()
    local files = {
      ["game/a_scenario.lua"] = SCRIPT:format(30),
      ["game_spec.lua"] = 'require("gamecalc.busted").verify "."',
    }
    for _, path in ipairs {
      ".git/b",
      "game/._a",
      "game/.c",
      "lua_modules/lib/luarocks/d",
      "lua_modules/share/e",
    } do
      files[path .. "_scenario.lua"] = "error 'not ours'"
    end
    helpers.with_files(files, function(folder)
      local command =
        "cd '%s' && ln -s . self && ln -s game also && %s \"$(command -v busted)\" -o TAP game_spec.lua"
      assert.matches(
        "^ok 1 [^\n]*\nok 2 [^\n]*\n1%.%.2\n$",
        (helpers.shell(command:format(folder, helpers.lua)))
      )
    end)
  end)

  it("lets no name excuse a failure in TAP, and keeps tags", function()
    local files = { ["a.lua"] = SCRIPT:format(25):gsub("lives", "x # TODO y #boss ") }
    local output = verify("'a.lua'", files, "-o TAP --tags=boss")
    assert.matches("^not ok 1 %- Act 1 x \\# TODO y #boss", output)
    helpers.contains(output, "\n1..1")
  end)

  it("fails an unused parameter and an unchecked scenario, and names a helper's caller", function()
    local output = verify("'a.lua'", {
      ["a.lua"] = [[
      local suite = require("gamecalc.scenario").suite "S"
      suite:param("idle", 1)
      suite:params({ spare = 1 }, { spare = true })
      local function add(name, expect)
        suite:fight(name, { bandage = { 1, 0, 0 }, health = 1, attacks = {}, expect = expect })
      end
      add("dies", { survived = false })
      add("says nothing")
      return suite
    ]],
    })
    helpers.contains(output, "a.lua:5: survived: expected false, got true (called from a.lua:7)")
    helpers.contains(output, "not ok 2 - S says nothing\n# a.lua @ 5")
    helpers.contains(output, "not ok 3 - S uses the parameter idle\n# a.lua @ 2")
    helpers.contains(output, "\n1..3")
  end)

  it("says so when it is run without busted", function()
    local output = helpers.shell(helpers.lua .. " examples/game_spec.lua")
    helpers.contains(output, "game_spec.lua:1: verify needs busted")
  end)

  it("fails for a folder with no scripts, and for a path that is not there", function()
    for target, problem in pairs {
      ["'.'"] = "no *_scenario.lua file is in .",
      ["'lost'"] = "cannot open lost",
    } do
      local output, passed = verify(target, {})
      assert.is_false(passed)
      helpers.contains(output, problem)
    end
  end)
end)
