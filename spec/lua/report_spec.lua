local Random = require "spec.support.random"
local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local pl_data = require "pl.data"
local report = require "gamecalc.report"
local scenario = require "gamecalc.scenario"
local stringio = require "pl.stringio"
local tune = require "gamecalc.tune"

local function suite_of(names)
  local suite = scenario.suite "Act 1"
  local health = suite:param("health", 10, { min = 8, max = 13 })
  local damage = suite:param("damage", 11, { min = 10, max = 11 })
  for _, name in ipairs(names) do
    suite:fight(name, {
      bandage = { 5, 1, 5 },
      health = health,
      attacks = { { 1, damage } },
      expect = { survived = true },
    })
  end
  return suite
end

local function grid_of(healths)
  local health = { min = 1, max = healths }
  return gamecalc.sweep {
    cast_time = 5,
    heal_per_second = 1,
    bonus = 5,
    health = health,
    attacks = { { 1, 2 } },
  }
end

describe("text", function()
  it("aligns wide, combining and control characters", function()
    local run =
      suite_of({ "붕대 감기", "cafe\204\129", "\27[2J\155\255\n" }):run { health = 12 }
    assert.equal(
      table.concat({
        "Act 1: 3 of 3 scenarios pass",
        "result  scenario             outcome",
        "pass    붕대 감기            survived true",
        "pass    cafe\204\129                 survived true",
        "pass    \\027[2J\\155\\255\\010  survived true",
      }, "\n"),
      report.text(run)
    )
  end)

  it("is what print shows of each result", function()
    local suite = suite_of { "boss" }
    for value, part in pairs {
      [suite:run()] = "boss\nsurvived: expected true, got false (died at time 1; 12 health would survive)\ntime ",
      [tune.solve(suite, "health")] = "health is 10 today; the suite passes over\n"
        .. "min  max  fails below  fails above\n 12   13  boss         -",
      [tune.solve(suite, "damage")] = "the suite passes at no value in its range",
      [tune.fit(suite)] = "change 1 parameter\nparameter  today  value  change  needed by\nhealth        10     12       2  boss",
      [tune.fit(suite, { only = {} })] = "within the ranges and steps of what may move\n  boss",
      [tune.fit(suite, { seconds = 0 })] = "timeout: no passing values were found",
      [tune.map(suite, "health", "damage")] = "damage  health 8 to 13\n    11  AAAA..\n    10  AAA...\nmark  failing",
      [tune.compare(suite, { health = 12 })] = "FLIP  boss      passed",
      [tune.compare(suite, {})] = "nothing changes",
    } do
      helpers.contains(report.text(value), part)
      assert.equal(report.text(value), tostring(value))
      assert.is_string(report.csv(value))
    end
  end)

  it("shows a long fight's lowest point, and counts what it leaves out", function()
    local attacks =
      gamecalc.timeline { { from = 5, every = 5, to = 5000, damage = 1 }, { 2500, 90 } }
    local text = report.text(gamecalc.fight_log({ 5, 1, 5 }, 100, attacks))
    assert.matches(
      "\n%.%.%. 490 rows left out\n.*\n2500 +91 [^\n]* 9\n.*\n%.%.%. 496 rows left out\n",
      text
    )
  end)

  it("shows where a long song's best streak broke", function()
    local notes = Random(1):notes(900)
    for i = 400, 450 do
      notes[i] = { 6, i < 450 and "perfect" or "miss" }
    end
    local text = report.text(gamecalc.song_log(notes))
    assert.matches("\n 449 +6 +perfect[^\n]*\n 450 +6 +miss", text)
    assert.is_true(#text < 1200)
  end)

  it("keeps a narrow passing region in a thinned map, and names what is unused", function()
    local suite, range = scenario.suite "wide", { min = 1, max = 3000 }
    local health = suite:param("x", 1, range) + suite:param("y", 0, { min = 0, max = 0 })
    suite:param("unused", 1, range)
    suite:fight(
      "it",
      { bandage = { 1, 0, 0 }, health = health, attacks = {}, expect = { health_left = 1001 } }
    )
    assert.matches("A%.A.*covers 47 by 1", report.text(tune.map(suite, "x", "y")))
    helpers.contains(report.text(suite:run()), "unused: no scenario depends on unused")
  end)

  it("filters a grid", function()
    local expected = "cast_time  heal_per_second  bonus  health  health_left\n"
      .. "        5                1      5       3            1"
    assert.equal(expected, report.text(grid_of(1e9), { max = 1 }))
  end)
end)

describe("csv", function()
  it("reads back, with Penlight, to the same values", function()
    local log = gamecalc.fight_log({ 5, 1, 5 }, helpers.MAX, { { 2, 10 }, { 1e15, helpers.MAX } })
    local data =
      assert(pl_data.read(stringio.open((report.csv(log):gsub("\r\n", "\n"))), { csv = true }))
    assert.equal(#log, #data)
    for i, row in ipairs(log) do
      for column, field in ipairs(data.fieldnames) do
        assert.equal(row[field], data[i][column])
      end
    end
  end)

  it("keeps every name text", function()
    for name, cell in pairs {
      ["=1+1"] = "'=1+1",
      [" @SUM(A1)"] = "' @SUM(A1)",
      ["-x"] = "'-x",
      ["1-2"] = "'1-2",
      ["2027-01-02T10:00:00"] = "'2027-01-02T10:00:00",
      ["2 Jan"] = "'2 Jan",
      ["10:30 PM"] = "'10:30 PM",
      ["$5"] = "'$5",
      ["#N/A"] = "'#N/A",
      ["boss 2"] = "boss 2",
      ["TRUE"] = "'TRUE",
      ["\t+x"] = "\\009+x",
      ['say "a, b"'] = '"say ""a, b"""',
      ["a;=b"] = '"a;=b"',
    } do
      helpers.contains(report.csv(suite_of({ name }):run()), "\r\n" .. cell .. ",false,false,-1,")
    end
  end)

  it("has a map's axes and verdicts the right way round", function()
    local csv = report.csv(tune.map(suite_of { "boss" }, "health", "damage", { x_step = 3 }))
    local rows =
      "health,damage,passed,failing 10,10,false,boss 10,11,false,boss 13,10,true, 13,11,true, "
    assert.equal(rows, (csv:gsub("\r\n", " ")))
  end)

  it("has every field of a song, and a log's names", function()
    local suite = scenario.suite "suite"
    suite:song("it", { notes = { { 6, "bad" } }, expect = { score = 1200 } })
    helpers.contains(
      report.csv(suite:run()),
      "counts.bad,counts.cool,counts.great,counts.miss,counts.perfect,failures,margin_percent\r\n"
        .. "it,true,1200,6000,0,1,0,0,0,0,,0\r\n"
    )
    local attacks =
      gamecalc.timeline({ { 1, 1 } }, gamecalc.timeline { { time = 2, damage = 1, name = "bite" } })
    helpers.contains(
      report.csv(gamecalc.fight_log({ 1, 0, 0 }, 9, attacks)),
      "name\r\n1,1,0,0,0,8,\r\n2,1,0,0,0,7,bite\r\n"
    )
  end)

  it("marks UTF-8 only where it is needed", function()
    assert.matches("^name,passed,", report.csv(suite_of({ "boss" }):run()))
    assert.matches("^\239\187\191name,", report.csv(suite_of({ "보스" }):run()))
  end)
end)

describe("lua", function()
  it("loaded and applied to the game's table, makes the suite pass", function()
    local odd = 'end"]=error()--\n\\'
    local game = { waves = { { health = 5 } }, [odd] = { ["end"] = 0 }, spare = 1 }
    local function build()
      local suite, range = scenario.suite "game", { min = 0, max = 9 }
      local balance =
        suite:params(game, { ["waves.1.health"] = range, [odd .. ".end"] = range, spare = range })
      local health = balance.waves[1].health + balance[odd]["end"]
      suite:fight("it", {
        bandage = { 1, 0, 0 },
        health = health,
        attacks = { { 1, 17 } },
        expect = { survived = true },
      })
      return suite
    end
    local changes = assert(helpers.load(report.lua(tune.fit(build()))))()
    assert.same({ waves = { { health = 9 } }, [odd] = { ["end"] = 9 } }, changes)
    assert.is_true(build():run(changes).passed)
    game.waves, game[odd] = changes.waves, changes[odd]
    assert.is_true(build():run().passed)
    assert.equal("return {}\n", report.lua(tune.fit(build())))
  end)
end)

describe("progress", function()
  it("draws a bar on standard error", function()
    local call = "require('gamecalc.report').progress { elapsed = 10, seconds = 30, found = true }"
    local output = helpers.shell(('%s -e "%s" 2>&1 > /dev/null'):format(helpers.lua, call))
    helpers.contains(
      output,
      "\rfit [##########....................] 10.0 of 30 s, looking for nearer values"
    )
  end)
end)

describe("report refuses", function()
  local filter = "; pass a filter on health left, such as {min = 1}"
  -- stylua: ignore
  for _, row in ipairs {
    { "text: a run, a log, a grid or a tune result expected, got table", report.text, { { combo = 1 }, 3 } },
    { "text: 100001 rows are more than the limit of 100000" .. filter, report.text, grid_of(100001) },
    { "csv: 1000001 rows are more than the limit of 1000000" .. filter, report.csv, grid_of(1000001) },
    { "csv: range: min 2 is above max 1", report.csv, grid_of(1), { min = 2, max = 1 } },
    { "csv: only a grid takes a filter; the result is a string to write out", report.csv, {}, { min = 1 } },
    { "lua: the result of tune.fit expected, got table", report.lua, {} },
    { "lua: the fit has no values, as its status is impossible; print it to see why",
      report.lua, tune.fit(suite_of { "boss" }, { only = {} }) },
    { "options: the map needs both x and y", report.html, suite_of {}, { x = "health" } },
  } do
    it(row[1], function()
      helpers.refuses(helpers.unpack(row))
    end)
  end
end)
