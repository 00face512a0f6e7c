--- Loads a script. Its meaning is what plain Lua gives on the game's files, and the model only
--- predicts that for other numbers. So it runs plainly, then to find the literals, and then to
--- build the model.
local Compiled = require "gamecalc.scenario.compiled"
local Files = require "gamecalc.world.files"
local check = require "gamecalc.check"
local confirm = require "gamecalc.script.confirm"
local format = require "gamecalc.format"
local looks = require "gamecalc.trace.looks"
local pairs = require "gamecalc.pairs"
local plain = require "gamecalc.script.plain"
local probe = require "gamecalc.script.probe"
local rewriter = require "gamecalc.world.rewriter"
local snapshot = require "gamecalc.trace.snapshot"
local suite = require "gamecalc.suite"
local tables = require "gamecalc.tables"
local trace = require "gamecalc.script.traced"

local script = {}

--- How far from the globals that it is handed a later run's changes to the host are undone.
local HANDED_DEPTH = 6

--- Where a model came from.
---@class gamecalc.Origin
---@field script gamecalc.Script
---@field suite integer which of those that the script makes
---@field name string
---@field tick? number
---@field stop_at? string the moment at which the script itself used it
---@field events gamecalc.Event[] of the first run, until then
---@field wanted table<number, true> the parameters' values
---@field declared table<gamecalc.Parameter, gamecalc.Parameter> the model's, by the first run's
---@field faults gamecalc.Formula[] each is invalid where the game raises
---@field cases gamecalc.Case[] those that the script added
---@field loaded? boolean

local function compile(loading, state, stop_at)
  local origin = { script = loading, suite = state.number, name = state.name, tick = state.tick }
  origin.stop_at, origin.wanted = stop_at, {}
  origin.events = tables.copy(loading.record[state.number] or {})
  local found = probe.literals(origin)
  local followed, compiled = pcall(trace, origin, found, true)
  if not followed then
    compiled = compiled == looks.REROLL and trace(origin, found, false) or error(compiled, 0)
    confirm.rolls(compiled)
  end
  confirm.today(compiled)
  origin.loaded = true
  return compiled
end

---@param options any
---@return gamecalc.LoadOptions
function script.read_options(options)
  options = check.options(options, { "read", "globals" })
  if options.read ~= nil then
    check.callable(options.read, "options.read")
  end
  if options.globals ~= nil then
    options.globals = tables.flatten(check.table(options.globals, "options.globals"), {})
  end
  return options
end

---@param path string
---@param options gamecalc.LoadOptions
---@return gamecalc.Suite
function script.load(path, options)
  local files = Files.new(options.read)
  local loading =
    { path = path, files = files, globals = options.globals, record = {}, opened = {}, uses = {} }
  loading.sources = rewriter.sources(files)
  loading.handed = snapshot.take(snapshot.reach(tables.pack(options.globals), HANDED_DEPTH, true))
  function loading.compile_so_far(state, moment)
    return compile(loading, state, moment)
  end

  local result, state = plain.first(loading)
  if not state then -- it may be another script's
    Compiled.of(result, format.clean(path) .. " must end with `return suite`")
    return result
  end
  local loaded = suite.of(compile(loading, state))
  for key, value in pairs(result) do
    loaded[key] = value
  end
  return loaded
end

return script
