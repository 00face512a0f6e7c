--- Scenarios as busted tests.
local Suite = require "gamecalc.scenario.suite"
local busted = require "busted"
local check = require "gamecalc.check"
local dir = require "pl.dir"
local format = require "gamecalc.text.format"
local path = require "pl.path"
local scenario = require "gamecalc.scenario"
local text = require "gamecalc.text"

local adapter = {}

local compile = loadstring or load

--- busted reports the frames that call `it` and `fail`, so both calls are compiled on the script's
--- own line, under its name.
local TEST = "local busted, name, failure = ... "
  .. "busted.it(name, function() local why = failure() if why then busted.fail(why, 0) end end)"

---@param name string
---@param source string
---@param line integer
---@param failure fun(): string? why the test fails, if it does
local function add_test(name, source, line, failure)
  assert(compile(("\n"):rep(line - 1) .. TEST, source))(busted, format.clean(name), failure)
end

---@param name string
---@param source string
---@param problem any
local function add_failure(name, source, problem)
  local message = tostring(problem):gsub("\t", "  "):gsub("[^\n]+", format.clean)
  -- The message's line counts only if it is in this file, whose name Lua may have shortened.
  local file, line = message:match "^%.*(.-):(%d+):"
  local here = file and file ~= "" and source:sub(-#file) == file
  add_test(name, source, here and tonumber(line) --[[@as integer]] or 1, function()
    return message
  end)
end

---@param suite gamecalc.Suite
---@param source string where to report that it is empty
local function verify_suite(suite, source)
  busted.describe(format.clean(suite.name), function()
    if #suite.cases == 0 then
      add_failure("has scenarios", source, "the suite is empty; add a suite:fight or suite:song")
    end
    local values = suite:setting()
    for _, case in ipairs(suite.cases) do
      add_test(case.name, case.source, case.line, function()
        local result = case:run(values)
        if not result.passed then
          local place = format.place(case.source, case.line)
          return place .. ": " .. text.failure(result, case:log(values))
        end
      end)
    end
  end)
end

---@param folder string
---@return string[]
local function find_scripts(folder)
  local scripts = {}
  for _, file in ipairs(dir.getallfiles(folder)) do
    scripts[#scripts + 1] = file:match "_scenario%.lua$" and file
  end
  table.sort(scripts)
  return scripts
end

--- Makes one test per scenario. Call it in a spec, outside `it`.
---@param target string|gamecalc.Suite a script, a folder of `*_scenario.lua`, or a suite
function adapter.verify(target)
  if not busted.describe then
    check.raise 'verify needs busted; run this file with lua5.4 "$(command -v busted)"'
  end
  if type(target) ~= "string" then
    verify_suite(Suite.check(target, "verify takes a path or a suite"), (check.caller()))
    return
  end
  local scripts = path.isdir(target) and find_scripts(target) or { target }
  if #scripts == 0 then
    add_failure(target .. " has scripts", "@" .. target, "no *_scenario.lua file is in " .. target)
  end
  for _, script in ipairs(scripts) do
    local loaded, suite = pcall(scenario.load, script)
    if loaded then
      verify_suite(suite, "@" .. script)
    else
      add_failure(script .. " loads", "@" .. script, suite)
    end
  end
end

return adapter
