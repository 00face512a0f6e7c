--- Scenarios as busted tests.
local Compiled = require "gamecalc.scenario.compiled"
local busted = require "busted"
local check = require "gamecalc.check"
local find_scripts = require "gamecalc.busted.scripts"
local format = require "gamecalc.format"
local lfs = require "lfs"
local load_with = require "gamecalc.load"
local read_options = require("gamecalc.script").read_options
local run = require "gamecalc.scenario.run"
local scenario = require "gamecalc.scenario"
local text = require "gamecalc.text"

local adapter = {}

--- busted reports the frames that call `it` and `fail`, so both calls are compiled on the script's
--- own line, under its name.
local TEST = "local busted, name, failure = ... "
  .. "busted.it(name, function() local why = failure() if why then busted.fail(why, 0) end end)"

--- In TAP, `# TODO` and `# SKIP` excuse a failure, unless the `#` is escaped. A suite's name is
--- followed by a test's.
local function test_name(name)
  return (
    format.clean(name):gsub("(\\*)#()", function(backslashes, after)
      local rest = format.clean(name):sub(after):lower()
      if rest:find "^%s*todo" or rest:find "^%s*skip" or rest:find "^%s*$" then
        return backslashes:rep(2) .. "\\#"
      end
    end)
  )
end

---@param name string
---@param where gamecalc.Line
---@param failure fun(): string? why the test fails, if it does
local function add_test(name, where, failure)
  assert(load_with(("\n"):rep(where.line - 1) .. TEST, where.source, _G))(
    busted,
    test_name(name),
    failure
  )
end

local function add_failure(name, where, message)
  add_test(name, where, function()
    return message
  end)
end

local function add_broken_script(script, problem)
  local message = tostring(problem):gsub("\t", "  "):gsub("[^\n]+", format.clean)
  -- The message's line counts only if it is in this file, whose name Lua may have shortened.
  local file, line = message:match "^%.*(.-):(%d+):"
  local here = file and file ~= "" and script:sub(-#file) == file
  add_failure(
    script .. " loads",
    { source = "@" .. script, line = here and tonumber(line) or 1 },
    message
  )
end

local function add_case(compiled, values, case)
  add_test(case.name, case.where, function()
    return compiled:with_view(values, function(view)
      local result = run.one(compiled, view, case)
      if not result.passed then
        return format.located(case.where, text.failure(compiled, view, case, result))
      end
    end)
  end)
end

--- A game's table may hold numbers that no scenario needs, but a `suite:param` has no other use.
local function add_unused(compiled, values)
  local unused = compiled:with_view(values, function(view)
    return compiled:unused(view)
  end)
  for _, name in ipairs(unused) do
    local parameter = compiled:find(name)
    if parameter.alone then
      local problem = "parameter %s is unused: no scenario depends on it"
      local message = format.located(parameter.where, problem:format(format.describe(name)))
      add_failure("uses the parameter " .. name, parameter.where, message)
    end
  end
end

---@param compiled gamecalc.Compiled
---@param source string where to report that it is empty
local function verify_suite(compiled, source)
  busted.describe(test_name(compiled.name), function()
    local values = compiled:setting()
    if #compiled.written == 0 then
      local problem = "the suite is empty; add a suite:fight or suite:song"
      add_failure("has scenarios", { source = source, line = 1 }, problem)
    end
    for _, case in ipairs(run.cases(compiled)) do
      add_case(compiled, values, case)
    end
    add_unused(compiled, values)
  end)
end

--- Makes one test per scenario. Call it in a spec, outside `it`.
---@param target string|gamecalc.Suite a script, a folder of `*_scenario.lua`, or a suite
---@param options? gamecalc.LoadOptions for each script
function adapter.verify(target, options, ...)
  check.no_more("verify", ...)
  read_options(options)
  if not busted.describe then
    check.raise 'verify needs busted; run this file with lua5.4 "$(command -v busted)"'
  end
  if type(target) ~= "string" then
    verify_suite(Compiled.of(target, "verify takes a path or a suite"), check.caller().source)
    return
  end
  local scripts = lfs.attributes(target, "mode") == "directory" and find_scripts(target)
    or { target }
  if #scripts == 0 then
    local problem = "no *_scenario.lua file is in " .. format.clean(target)
    add_failure(target .. " has scripts", { source = "@" .. target, line = 1 }, problem)
  end
  for _, script in ipairs(scripts) do
    local loaded, suite = pcall(scenario.load, script, options)
    if loaded then
      verify_suite(Compiled.of(suite, "verify"), "@" .. script)
    else
      add_broken_script(script, suite)
    end
  end
end

return adapter
