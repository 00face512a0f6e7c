--- Compiles a world's chunks as rewritten for its runtime.
local Chunk = require "gamecalc.trace.chunk"
local Files = require "gamecalc.world.files"
local Literals = require "gamecalc.world.literals"
local format = require "gamecalc.format"
local load_with = require "gamecalc.load"
local now = require "gamecalc.trace.now"

local rewriter = {}

--- What the runs of one load share.
---@class gamecalc.Sources
---@field literals gamecalc.Literals
---@field chunks table<string, gamecalc.Chunk> by text
---@field valid table<string, boolean> the texts that a plain run has compiled

---@param files gamecalc.Files
---@return gamecalc.Sources
function rewriter.sources(files)
  return { literals = Literals.new(files), chunks = {}, valid = {} }
end

--- Parses Lua text, once for all the runs.
---@param sources gamecalc.Sources
---@param text string
---@param name string
---@return gamecalc.Chunk? chunk
---@return string? problem
function rewriter.parse(sources, text, name)
  if not (sources.chunks[text] or sources.valid[text]) then
    local compiled, problem = load_with(text, name, {})
    if not compiled then
      return nil, problem
    end
  end
  sources.chunks[text] = sources.chunks[text] or Chunk.new(text)
  return sources.chunks[text]
end

local function keys_in_file(sources, chunk, path, wanted)
  local keys = {}
  for number, value in ipairs(chunk.values) do
    if wanted[value] then
      local first, last = chunk:span(number)
      keys[number] = sources.literals:at(path, first, last, value).key
    end
  end
  return keys
end

--- For Lua text that the game has read as data, or has built around some.
local function keys_by_telltale(chunk, telltales, found)
  local keys, next_run = {}, 1
  for number, value in ipairs(chunk.values) do
    local first, last = chunk:span(number)
    local head, tail
    while found[next_run] and found[next_run].at <= last do
      tail = found[next_run].at >= first and found[next_run] or nil
      head, next_run = head or tail, next_run + 1
    end
    local literal = tail and telltales:literal(chunk.source, first, last, head, tail, value)
    keys[number] = literal and literal.key
  end
  return keys
end

--- Refuses text past the limit, before any time goes on it.
---@param text string
---@param name string
function rewriter.check_size(text, name)
  if #text > Files.SIZE_MAX then
    local problem = "%s is larger than the limit of %s bytes; split it"
    now.stop(
      problem:format(format.place { source = name, line = 1 }, format.number(Files.SIZE_MAX))
    )
  end
end

---@param sources gamecalc.Sources
---@param runtime table
---@param wanted table<number, any> the values of the literals that may have stand-ins
---@param telltales? gamecalc.Telltales
---@return gamecalc.Compile
function rewriter.new(sources, runtime, wanted, telltales)
  return function(text, name, globals, mode, path)
    local found
    if type(text) ~= "string" or text:byte() == 27 or mode == "b" then
      return load_with(text, name, globals, mode)
    elseif telltales then
      text, found = telltales:restore(text)
    end
    local chunk, problem = rewriter.parse(sources, text, name)
    if not chunk then
      return nil, problem
    end
    if found or chunk.name ~= name or chunk.wanted ~= wanted then
      local keys = found and keys_by_telltale(chunk, telltales, found)
        or path and keys_in_file(sources, chunk, path, wanted)
      local compiled, why = load_with(chunk:rewritten(keys or {}), name, {})
      if not compiled then
        now.stop(why .. ", once rewritten to follow tuned numbers; nest or chain less there")
      end
      chunk.compiled, chunk.name, chunk.wanted = compiled, name, not found and wanted
    end
    local body = chunk.compiled(globals, runtime)
    if setfenv then
      setfenv(body, globals)
    end
    if jit then
      jit.off(body, true) -- its traces would take what a rewind changes for constants
    end
    return runtime.define(body)
  end
end

return rewriter
