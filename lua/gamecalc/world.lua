--- A private world, in which a script and all that it loads run. It starts from the standard
--- library.
local callees = require "gamecalc.trace.callees"
local foreign = require "gamecalc.trace.foreign"
local library = require "gamecalc.world.library"
local load_with = require "gamecalc.load"
local loaders = require "gamecalc.world.loaders"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local random = require "gamecalc.world.random"
local rewriter = require "gamecalc.world.rewriter"
local runtime = require "gamecalc.trace.runtime"
local snapshot = require "gamecalc.trace.snapshot"
local streams = require "gamecalc.world.streams"

--- With this, a world's code is rewritten.
---@class gamecalc.Tracing
---@field sources gamecalc.Sources
---@field wanted table<number, any> the values of the literals that may have stand-ins
---@field stand_ins table<integer, any> by a literal's key
---@field telltales? gamecalc.Telltales

---@class gamecalc.WorldOptions
---@field files gamecalc.Files
---@field globals? table handed to it
---@field handed? table a snapshot of all that those lead to, from before the first run
---@field quiet boolean it prints and writes nothing
---@field stream gamecalc.Stream of its unseeded rolls
---@field roll fun(low: number, high: number, drawn: number): any
---@field modules table<string, any> what it gets for some of gamecalc's
---@field tracing? gamecalc.Tracing
---@field valid? table<string, boolean> gets the texts that compile
---@field opened? table<string, true> gets the paths that it reads as data

local function follow_telltales(world, tracing)
  local telltales = tracing.telltales
  function world.restore(value)
    return (telltales:restore(value))
  end
  function world.read_number(text)
    local value, literal = telltales:number(text)
    return literal and tracing.stand_ins[literal.key] or value
  end
end

--- Those that a game may hand a tuned text.
local TAKE_PLAIN_VALUES = { "require", "dofile", "loadfile", "load" }

---@param options gamecalc.WorldOptions
---@return gamecalc.World
---@return table globals
---@return table<string, string>? scratch files
local function open(options)
  local globals, libraries, strings = library.new()
  local world, tracing = now.new_world { strings = strings }, options.tracing
  local scratch = options.quiet and {} or nil
  local telltales, compile = tracing and tracing.telltales, load_with ---@type any, any
  if tracing then
    compile = rewriter.new(
      tracing.sources,
      runtime.new(world, tracing.stand_ins),
      tracing.wanted,
      telltales
    )
  end
  if telltales then
    follow_telltales(world, tracing)
  end

  loaders.install(globals, options.files, function(text, name, ...)
    rewriter.check_size(type(text) == "string" and text or "", name)
    local chunk, problem = compile(text, name, ...)
    if options.valid and chunk then
      options.valid[text] = true
    end
    return chunk, problem
  end, options.modules)
  streams.install(globals, options.files, scratch, function(path, text)
    if text:find("\0", 1, true) then
      return text
    elseif options.opened then
      options.opened[path] = true
    end
    return telltales and telltales:mark(path, text) or text
  end)
  random.install(globals, options.stream, options.roll)
  for _, name in ipairs(TAKE_PLAIN_VALUES) do
    callees.standard[globals[name]] = true
  end
  callees.replacements[globals.os.time] = foreign.wrap(globals.os.time, 1)
  callees.standard[globals.io.open], callees.standard[globals.io.lines] = true, true

  for name, own in pairs(libraries) do
    globals.package.loaded[name] = own
  end
  for name, value in pairs(options.globals or {}) do
    globals[name] = value
  end
  return world, globals, scratch
end

--- What a later run did to the host's tables is undone, but stays in the history for opaque calls.
local function hand_back(world, handed, displaced)
  local history = world.history
  for _, entry in ipairs(snapshot.restore(handed)) do
    if type(entry[1]) == "table" then
      history[history.n + 1], history[history.n + 2], history[history.n + 3] =
        entry[1], entry[2], entry[3]
      history.n = history.n + 3
    end
  end
  snapshot.put_all(displaced)
end

--- Calls `use` in a new world, with its globals and the run. Returns what `pcall` would.
---@param options gamecalc.WorldOptions
---@param use fun(globals: table, run: gamecalc.Trace): any
---@return boolean
---@return any
return function(options, use)
  local displaced = options.quiet and options.handed and snapshot.restore(options.handed)
  local world, globals, scratch = open(options)
  local run = now.new_run(world)
  local finished, result = pcall(now.enter, run, use, globals, run)
  for _, path in pairs(scratch or {}) do
    os.remove(path)
  end
  if displaced then
    hand_back(world, options.handed, displaced)
  end
  return finished, result
end
