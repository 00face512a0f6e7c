local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"

local spec, attacks = { 5, 1, 5 }, { { 2, 10 }, { 9, 15 }, { 10, 5 }, { 11, 5 } }

describe("accepted values", function()
  local named_spec = { cast_time = 5, heal_per_second = 1, bonus = 5, icon = "medic.png" }
  local mixed = { { time = 2, damage = 10, name = "bite" }, { "9", 15.0 }, { 10, "5" }, { 11, 5 } }

  it("include named forms, whole floats and numerals", function()
    assert.equal(5, gamecalc.bandage(named_spec, "30", mixed))
    helpers.is_integer(gamecalc.bandage({ 5.0, 1.0, 5.0 }, 30.0, mixed))
  end)

  it("include a game's other fields, and a nil past the last argument", function()
    assert.equal(5, gamecalc.bandage({ 5, 1, 5, icon = "medic.png" }, 30, attacks, nil))
    assert.equal(7000, gamecalc.song({ { 7, "perfect", lane = 2 } }).score)
  end)

  it("include a list whose keys were set in any order", function()
    local list = { [4] = attacks[4], [2] = attacks[2], [3] = attacks[3], [1] = attacks[1] }
    assert.equal(5, gamecalc.bandage(spec, 30, list))
  end)

  for _, opaque in ipairs { false, true } do
    it("include proxies by an __index " .. (opaque and "function" or "table"), function()
      local function proxy(value)
        return helpers.proxy(value, opaque)
      end
      assert.equal(5, gamecalc.bandage(proxy(named_spec), 30, proxy(mixed)))
      assert.equal(5, gamecalc.bandage(proxy(spec), 30, gamecalc.timeline(proxy(mixed))))
      assert.equal(42, gamecalc.song(proxy { { 6, "bad" } }, proxy { bad = 7 }).score)
    end)
  end

  it("include an instance of a class, with its methods", function()
    local Bite = { damage = 10, describe = tostring }
    Bite.__index = Bite
    assert.equal(20, gamecalc.bandage(spec, 30, { setmetatable({ time = 2 }, Bite) }))
  end)

  it("include a proxy that raises past its __len", function()
    local strict = setmetatable({}, {
      __index = function(_, i)
        return assert(attacks[i])
      end,
      __len = function()
        return #attacks
      end,
    })
    assert.equal(5, gamecalc.bandage(spec, 30, strict))
  end)
end)

describe("refusals", function()
  local function inherit(parent, own)
    return setmetatable(own or {}, { __index = parent })
  end
  local function with_pairs(real)
    return setmetatable({}, {
      __index = function(_, key)
        return real[key]
      end,
      __pairs = function()
        return next, real
      end,
    })
  end
  local function with_length(length, real)
    return setmetatable(real, {
      __len = function()
        return length
      end,
    })
  end
  local keys = "; the keys are time, damage, name, chance, from, every, to"
  local hole = "attacks: list expected, got a map or a hole: "
  local pair = " in a pair; use the named form {time = ..., damage = ...}"
  local random = "a random attack has no single outcome; use fight_odds"
  local grades = "miss, bad, cool, great or perfect expected, got "
  local levels = "; the rules min_level and max_level set that range"

  -- Each row: the function, the argument at fault, the message, then the arguments.
  -- stylua: ignore
  local rows = {
    { "bandage", 1, "spec: table expected, got nil" },
    { "bandage", 1, "spec.cast_time: 1 or more expected, got 0", { 0, 1, 5 }, 30, {} },
    { "bandage", 1, "spec.bonus: whole number expected, got nil", { 5, 1 }, 30, {} },
    { "bandage", 1, "spec.heal_per_second: whole number expected, got nil",
      { cast_time = 5, heal = 1, bonus = 5 }, 30, {} },
    { "bandage", 2, "health: whole number expected, got nil", spec },
    { "bandage", 2, "health: 1 or more expected, got 0", spec, 0, {} },
    { "bandage", 2, "health: 1 or more expected, got -1", spec, -1, {} },
    { "bandage", 2, "health: whole number expected, got 7.5", spec, 7.5, {} },
    { "bandage", 2, "health: whole number expected, got 114.99999999999999", spec, 100 * 1.15, {} },
    { "bandage", 2, "health: whole number expected, got nan", spec, 0 / 0, {} },
    { "bandage", 2, "health: whole number expected, got inf", spec, math.huge, {} },
    { "bandage", 2, "health: whole number expected, got true", spec, true, {} },
    { "bandage", 2, 'health: whole number expected, got "1,000"', spec, "1,000", {} },
    { "bandage", 2, 'health: whole number expected, got "\\027[2J"', spec, "\27[2J", {} },
    { "bandage", 2, 'health: whole number expected, got "' .. ("가"):rep(13) .. '..."',
      spec, ("가"):rep(99), {} },
    { "bandage", 2, "health: whole number expected, got 9007199254740992, which is past 2^53-1",
      spec, 2 ^ 53, {} },
    { "bandage", 3, "attacks: list expected, got nil", spec, 30 },
    { "bandage", 3, "attacks[1]: attack {time, damage} expected, got 2", spec, 30, { 2, 10 } },
    { "bandage", 3, "attacks[2].damage: whole number expected, got 2.5",
      spec, 30, { { 1, 99 }, { 2, 2.5 } } },
    { "bandage", 3, "attacks[1].time: 0 or more expected, got -1", spec, 30, { { -1, 1 } } },
    { "bandage", 3, "attacks[1].damage: whole number expected, got nil", spec, 30, { { 1 } } },
    { "bandage", 3, "attacks[1].time: whole number expected, got nil", spec, 30, { { damage = 1 } } },
    { "bandage", 3, "attacks[1].name: string expected, got 7",
      spec, 30, { { time = 1, damage = 1, name = 7 } } },
    { "bandage", 3, 'attacks[1]: unknown key "dmg"' .. keys, spec, 30, { { time = 1, dmg = 1 } } },
    { "bandage", 3, 'attacks[1]: unknown key "dmg"' .. keys, spec, 30, { inherit { dmg = 1 } } },
    { "bandage", 3, 'attacks[1]: unknown key "dmg"' .. keys, spec, 30, { with_pairs { dmg = 1 } } },
    { "bandage", 3, "attacks[2].time: 3 is earlier than the 4 before it; timeline sorts attacks",
      spec, 30, { { 4, 1 }, { 3, 1 } } },
    { "bandage", 3, hole .. "[2] is set, [1] is not", spec, 30, { [2] = 10 } },
    { "bandage", 3, hole .. "[3] is set, [2] is not", spec, 30, { { 1, 1 }, nil, { 3, 1 } } },
    { "bandage", 3, hole .. "[9] is set, [2] is not", spec, 30, { { 1, 1 }, [9] = { 3, 1 } } },
    { "bandage", 3, hole .. "[9] is set, [1] is not", spec, 30, inherit { [9] = { 3, 1 } } },
    { "bandage", 3, hole .. "[9] is set, [1] is not", spec, 30, with_pairs { [9] = { 3, 1 } } },
    { "bandage", 3, "attacks[2]: entry expected, got a hole", spec, 30, with_length(2, { { 1, 1 } }) },
    { "bandage", 3, 'attacks: list expected, got a map with the key "boss"',
      spec, 30, { { 1, 1 }, boss = "ogre" } },
    { "bandage", 3, "attacks: more than the limit of 16777216 entries",
      spec, 30, with_length(2 ^ 24 + 1, {}) },
    { "bandage", 3, "attacks[1]: a pattern must be expanded first; pass the list to timeline",
      spec, 30, { { from = 1, every = 1, to = 9, damage = 1 } } },
    { "bandage", 3, "attacks[1]: " .. random, spec, 30, { { time = 1, damage = 1, chance = 0.5 } } },
    { "fight", 3, "attacks[1]: " .. random, spec, 30, { { time = 1, damage = { min = 1, max = 2 } } } },
    { "fight_log", 3, "attacks: " .. random,
      spec, 30, gamecalc.timeline(gamecalc.timeline { { time = 1, damage = 1, chance = 0.5 } }) },
    { "fight_seconds", 3, "attacks[1].damage: whole number expected, got table; "
      .. "a range takes the named form and fight_odds", spec, 30, { { 1, { min = 1, max = 2 } } } },
    { "bandage", 3, 'attacks[1]: unknown key "chance"' .. pair, spec, 30, { { 2, 40, chance = 0 } } },
    { "fight", 3, 'attacks[1]: unknown key "every"' .. pair, spec, 30, { { 2, 10, every = 2 } } },
    { "fight_log", 3, "attacks[1]: unknown key 3" .. pair, spec, 30, { { 2, 10, 9, 25 } } },
    { "fight_seconds", 3, 'attacks[1]: unknown key "time"' .. pair, spec, 30, { { [1] = 2, [2] = 10, time = 4 } } },
    { "bandage", 3, 'attacks[1]: unknown key "name"' .. pair, spec, 30, { { 2, 10, name = "bite" } } },
    { "bandage", 3, 'attacks[1]: unknown key "chance"' .. pair, spec, 30, { helpers.proxy({ 2, 40, chance = 0 }, true) } },
    { "sweep", 1, 'attacks[1]: unknown key "chance"' .. pair,
      { cast_time = 1, heal_per_second = 1, bonus = 1, health = 1, attacks = { { 2, 40, chance = 0 } } } },
    { "bandage", 1, 'spec: the key "bonus" is set beside a list of 3; use names or the list', { 5, 1, 5, bonus = 0 }, 30, {} },
    { "bandage", 1, 'spec: the key "bonus" is set beside a list of 3; use names or the list',
      helpers.proxy({ 5, 1, 5, bonus = 0 }, true), 30, {} },
    { "bandage", 1, "spec: the key 4 is set beside a list of 3; use names or the list", { 5, 1, 5, 9 }, 30, {} },
    { "bandage", 1, "spec: the key 3 is set, but 1 is not; use names or a list",
      { cast_time = 5, heal_per_second = 1, bonus = 5, [3] = 0 }, 30, {} },
    { "song", 1, "notes[1]: the key 3 is set beside a list of 2; use names or the list", { { 7, "perfect", 3 } } },
    { "song", 1, 'notes[1]: the key "level" is set beside a list of 2; use names or the list', { { 7, "perfect", level = 9 } } },
    { "bandage", 4, "no more than 3 expected, got table", spec, 30, {}, {} },
    { "fight_odds", 4, "no more than 3 expected, got 1", spec, 30, {}, 1 },
    { "score", 5, "no more than 4 expected, got 1", 7, "miss", 1, {}, 1 },
    { "song", 3, "no more than 2 expected, got table", {}, {}, {} },
    { "song_odds", 4, "no more than 3 expected, got table", {}, { miss = 1 }, {}, {} },
    { "sweep", 2, "no more than 1 expected, got table", {}, {} },
    { "timeline", 1, "attacks: list expected, got nil" },
    { "timeline", 2, 'attacks[1]: unknown key "chance" in a pair; '
      .. "use the named form {time = ..., damage = ...}", {}, { { 1, 1, chance = 0.5 } } },
    { "timeline", 1, "attacks[1]: unknown key 3 in a pair; "
      .. "use the named form {time = ..., damage = ...}", { { 1, 1, 1 } } },
    { "timeline", 1, "attacks[1].every: 1 or more expected, got 0",
      { { from = 1, every = 0, to = 9, damage = 1 } } },
    { "timeline", 1, "attacks[1].to: whole number expected, got nil",
      { { from = 1, every = 1, damage = 1 } } },
    { "timeline", 1, "attacks[1]: from 9 is after to 8", { { from = 9, every = 1, to = 8, damage = 1 } } },
    { "timeline", 1, "attacks[1]: an attack has either time, or from, every and to",
      { { time = 1, every = 1, damage = 1 } } },
    { "timeline", 1, "attacks[1]: 16777217 hits are more than the limit of 16777216",
      { { from = 0, every = 1, to = 2 ^ 24, damage = 1 } } },
    { "timeline", 1, "attacks[1].chance: probability from 0 to 1 expected, got 50",
      { { time = 1, damage = 1, chance = 50 } } },
    { "timeline", 1, "attacks[1].damage: min 2 is above max 1",
      { { time = 1, damage = { min = 2, max = 1 } } } },
    { "timeline", 1, "attacks[1].damage.max: whole number expected, got nil",
      { { time = 1, damage = { min = 2 } } } },
    { "timeline", 1, "attacks[1].damage: unknown key 1; the keys are min, max",
      { { time = 1, damage = { 1, 2 } } } },
    { "score", 1, "lv: 6 to 11 expected, got 5" .. levels, 5, "miss" },
    { "score", 1, "lv: 6 to 11 expected, got 12" .. levels, 12, "miss" },
    { "score", 1, "lv: whole number expected, got 7.5", 7.5, "miss" },
    { "score", 2, "grade: " .. grades .. '"good"', 7, "good" },
    { "score", 2, "grade: " .. grades .. '"bad\\000"', 7, "bad\0" },
    { "score", 2, "grade: " .. grades .. "nil", 7 },
    { "score", 2, "grade: " .. grades .. '"4"', 7, 4 },
    { "score", 3, "combo: 0 or more expected, got -1", 7, "miss", -1 },
    { "score", 3, "combo: 1 or more expected for a perfect, got 0; the streak includes this note",
      7, "perfect", 0 },
    { "score", 4, "rules: table expected, got 5", 7, "miss", 1, 5 },
    { "score", 4, "rules.combo_cap: 1 or more expected, got 0", 7, "miss", 1, { combo_cap = 0 } },
    { "score", 4, "rules: min_level 12 is above max_level 11", 7, "miss", 1, { min_level = 12 } },
    { "song", 2, 'rules: unknown key "cap"; the keys are miss, bad, cool, great, perfect, '
      .. "min_level, max_level, combo_cap", {}, { cap = 5 } },
    { "song", 1, 'notes[1]: note {level, grade} expected, got "perfect"', { "perfect" } },
    { "song", 1, "notes[2].level: 6 to 11 expected, got 3" .. levels, { { 6, "bad" }, { 3, "bad" } } },
    { "song_log", 1, "notes[1].grade: " .. grades .. "nil", { { level = 6 } } },
  }
  for _, row in ipairs(rows) do
    it(row[1] .. ": " .. row[3], function()
      local expected = ("bad argument #%d to '%s' (%s)"):format(row[2], row[1], row[3])
      helpers.refuses(expected, gamecalc[row[1]], helpers.unpack(row, 4))
    end)
  end

  it("name the caller's line", function()
    local chunk = helpers.load("local bandage = ...\nbandage()", "=script")
    assert.matches("^script:2: bad argument #1", helpers.error_of(chunk, gamecalc.bandage))
  end)
end)
