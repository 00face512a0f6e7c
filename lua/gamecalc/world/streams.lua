--- A world's `io`. It reads the load's own files, and only a script's first run writes anything.
local Files = require "gamecalc.world.files"
local callees = require "gamecalc.trace.callees"
local heap = require "gamecalc.trace.heap"
local now = require "gamecalc.trace.now"
local tables = require "gamecalc.tables"

local streams = {}

local WINDOWS = package.config:sub(1, 1) == "\\"

local function succeed()
  return true
end

local function pass(self)
  return self
end

--- Takes the place of every file that a later run writes.
local SINK = { write = pass, flush = pass, seek = pass, setvbuf = succeed, close = succeed }

local function read_one(file, form)
  local read_number = now.run and now.run.world.read_number
  if not (read_number and type(form) == "string" and form:find "^%*?n") then
    return file:read(form)
  end
  local start, number = file:seek(), file:read(form)
  if not number then
    return nil
  end
  local length = file:seek() - start
  file:seek("set", start)
  return read_number(file:read(length)) or number
end

local function read(file, ...)
  heap.effect(file)
  local values = ... == nil and tables.pack "*l" or tables.pack(...)
  for i = 1, values.n do
    values[i] = read_one(file, values[i])
    if values[i] == nil then
      return tables.unpack(values, 1, i)
    end
  end
  return tables.unpack(values, 1, values.n)
end

local function lines(file, ...)
  local forms = tables.pack(...)
  return function()
    return read(file, tables.unpack(forms, 1, forms.n))
  end
end

callees.replacements[io.stdin.read] = read
callees.replacements[io.stdin.lines] = lines

local function closing(file, first, ...)
  if first == nil then
    file:close()
  end
  return first, ...
end

local function opener(files, quiet, serve)
  return function(path, mode)
    if mode and mode:find "[wa+]" then
      if quiet then
        return SINK
      end
      files:forget(path)
      return io.open(path, mode)
    end
    local text = files:text(path)
    if not text then
      return nil, path .. ": No such file or directory", 2
    elseif #text > Files.SIZE_MAX and not files.read then
      return io.open(path, mode)
    end
    text = serve(Files.normal(path), text)
    local file = assert(io.tmpfile())
    assert(file:write(WINDOWS and not (mode or ""):find "b" and (text:gsub("\r\n", "\n")) or text))
    file:seek "set"
    return heap.new(file)
  end
end

--- `io.input` or `io.output`.
local function default_file(own, file, mode)
  return function(given)
    if type(given) == "string" then
      given = assert(own.open(given, mode))
    end
    file = given or file
    return file
  end
end

---@param globals table
---@param files gamecalc.Files
---@param quiet boolean
---@param serve fun(path: string, text: string): string what the game gets for a file's text
function streams.install(globals, files, quiet, serve)
  local own = globals.io
  local open = opener(files, quiet, serve)
  if quiet then
    own.stdout, own.stderr = SINK, SINK
    globals.print, globals.os.execute = function() end, succeed
  end
  own.open = open
  local input, output =
    default_file(own, io.stdin, "r"), default_file(own, quiet and SINK or io.output(), "w")
  own.input, own.output = input, output

  function own.read(...)
    return read(input(), ...)
  end

  function own.write(...)
    return output():write(...)
  end

  function own.close(file)
    return (file or output()):close()
  end

  function own.lines(path, ...)
    if path == nil then
      return lines(input(), ...)
    end
    local file, problem = open(path)
    local step = lines(file or error(problem, 2), ...)
    return function()
      return closing(file, step())
    end
  end

  for _, name in ipairs { "remove", "rename" } do
    globals.os[name] = quiet and succeed
      or function(path, new_path)
        files:forget(path)
        files:forget(new_path or path)
        return os[name](path, new_path)
      end
  end
end

return streams
