-- Games as texts by path, whose script is "script.lua".
local assert = require "luassert"
local judge = require "spec.support.judge"
local scenario = require "gamecalc.scenario"

local games = {}

-- The script's own text is on its first line, with `scenario` and `suite` at hand.
function games.of(script, files)
  local all = {}
  for path, text in pairs(files or {}) do
    all[path] = text
  end
  all["script.lua"] = 'local scenario = require "gamecalc.scenario" local suite = scenario.suite "game" '
    .. script
    .. "\nreturn suite\n"
  return all
end

function games.load(files, globals)
  local function read(path)
    return files[path]
  end
  return scenario.load("script.lua", { read = read, globals = globals })
end

-- The game with each `$name` spelled as that number.
function games.spell(files, values)
  local spelled = {}
  for path, text in pairs(files) do
    spelled[path] = text:gsub("%$(%w+)", function(name)
      return tostring(values[name])
    end)
  end
  return spelled
end

-- The game with a fit's files in it.
function games.saved(files, fit)
  return setmetatable({}, {
    __index = function(_, path)
      return fit.files[path] or files[path]
    end,
  })
end

function games.passes(files)
  for _, result in ipairs(judge(files)) do
    if not result.passed then
      return false
    end
  end
  return true
end

-- Holds a suite's run to the judge's on some files. Where the game raises, the run has to fail.
function games.agrees(run, files)
  local ran, results = pcall(judge, files)
  if not ran then
    return assert.is_false(run.passed, results)
  end
  assert.equal(#results, #run.results)
  for i, result in ipairs(results) do
    local outcome = run.results[i].outcome
    assert.same(
      { result.passed, result.value },
      { run.results[i].passed, outcome.value or outcome.health_left },
      run.results[i].failures[1]
    )
  end
end

return games
