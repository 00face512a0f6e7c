-- Runs a script on plain numbers, with no gamecalc: a suite that only plays and compares.
local load_with = require "gamecalc.load"
local model = require "spec.support.model"

local function hits_of(attacks)
  local hits = {}
  for _, attack in ipairs(attacks) do
    local time = attack.time or attack[1]
    for at = attack.from or time, attack.to or time, attack.every or 1 do
      hits[#hits + 1] = { at, attack.damage or attack[2] }
    end
  end
  table.sort(hits, function(a, b)
    return a[1] < b[1]
  end)
  return hits
end

local function meets(value, wanted)
  if type(wanted) ~= "table" then
    return value == wanted
  end
  return value >= (wanted.min or -math.huge) - 1e-9 and value <= (wanted.max or math.huge) + 1e-9
end

-- The lowest health, and the last.
local function play(fight)
  local spec, hits = fight.bandage or { 1, 0, 0 }, hits_of(fight.attacks)
  spec = { spec.cast_time or spec[1], spec.heal_per_second or spec[2], spec.bonus or spec[3] }
  local lowest, left, played = fight.health, fight.health, {}
  for i, hit in ipairs(hits) do
    played[i] = hit
    left = model.bandage(spec, fight.health, played)
    lowest = math.min(lowest, left)
  end
  return { survived = left > 0, health_left = left, lowest_health = math.max(lowest, 0) }
end

local function new_suite(results)
  local suite = {}
  function suite.param(_, _, value)
    return value
  end
  function suite.params(_, source)
    return source
  end
  function suite.constant() end
  function suite.expect(_, name, value, wanted)
    assert(math.abs(value) < 2 ^ 53, "invalid")
    results[#results + 1] = { name = name, passed = meets(value, wanted), value = value }
  end
  function suite.fight(_, name, fight)
    local outcome, passed = play(fight), true
    for field, wanted in pairs(fight.expect) do
      passed = passed
        and meets(outcome[field], wanted)
        and (outcome.survived or field == "survived")
    end
    results[#results + 1] = { name = name, passed = passed, value = outcome.health_left }
  end
  return suite
end

local function copy(library)
  return setmetatable({}, { __index = library })
end

-- `files` are texts by path, and the script is "script.lua". Returns each {name, passed, value}.
return function(files)
  local results, loaded = {}, {}
  local globals = setmetatable({ math = copy(math), io = {} }, { __index = _G })
  function globals.load(text)
    return load_with(text, "=text", globals)
  end
  function globals.dofile(path)
    return assert(load_with(files[path]:gsub("^\239\187\191", ""), "@" .. path, globals))()
  end
  function globals.require(name)
    loaded[name] = loaded[name] or globals.dofile(name:gsub("%.", "/") .. ".lua") or true
    return loaded[name]
  end
  function globals.io.open(path)
    local file = io.tmpfile()
    file:write(files[path])
    file:seek "set"
    return file
  end
  function globals.io.lines(path)
    return globals.io.open(path):lines()
  end
  loaded["gamecalc.scenario"] = {
    import = globals.require,
    math = globals.math,
    call = function(f, ...)
      return f(...)
    end,
    suite = function()
      return new_suite(results)
    end,
  }
  globals._G = globals
  globals.dofile "script.lua"
  return results
end
