--- A world's `io`. It reads the load's own files, and only a script's first run writes anything.
local Files = require "gamecalc.world.files"
local callees = require "gamecalc.trace.callees"
local heap = require "gamecalc.trace.heap"
local now = require "gamecalc.trace.now"
local symbols = require "gamecalc.trace.symbols"
local tables = require "gamecalc.tables"

local streams = {}

local WINDOWS = package.config:sub(1, 1) == "\\"

local function succeed()
  return true
end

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

--- What is written is as it is today. A plain run shows if that comes back to a scenario.
local function write(file, ...)
  return file:write(symbols.each(symbols.today, ...))
end

callees.replacements[io.stdin.write] = write
callees.replacements[io.stdin.read] = read
callees.replacements[io.stdin.lines] = lines

local function closing(file, first, ...)
  if first == nil then
    file:close()
  end
  return first, ...
end

local function file_of(text)
  local file = assert(io.tmpfile())
  assert(file:write(text))
  file:seek "set"
  return heap.new(file)
end

--- A later run writes to a scratch file in the place of each path.
local function open_scratch(files, scratch, path, mode)
  local name = files:name(path)
  if not scratch[name] then
    scratch[name] = os.tmpname()
    local file = assert(io.open(scratch[name], "wb"))
    assert(file:write(not mode:find "w" and files:text(path) or ""))
    file:close()
  end
  return io.open(scratch[name], mode)
end

local function opener(files, scratch, serve)
  return function(path, mode)
    mode = mode or "r"
    if scratch and (mode:find "[wa+]" or scratch[files:name(path)]) then
      return open_scratch(files, scratch, path, mode)
    elseif mode:find "[wa+]" then
      files:forget(path)
      return io.open(path, mode)
    end
    local text = files:text(path)
    if not files.read and (not text or #text > Files.SIZE_MAX) then
      return io.open(path, mode)
    elseif not text then
      return nil, path .. ": No such file or directory", 2
    end
    text = serve(files:name(path), text)
    return file_of(WINDOWS and not mode:find "b" and text:gsub("\r\n", "\n") or text)
  end
end

--- A command runs once, and each run reads what it said then.
local function commander(files, quiet)
  return function(command, mode)
    if mode == "w" then
      return quiet and io.tmpfile() or io.popen(command, mode)
    elseif not files.outputs[command] then
      local pipe = assert(io.popen(command))
      files.outputs[command] = pipe:read "*a"
      pipe:close()
    end
    return file_of(files.outputs[command])
  end
end

local sink

--- All quiet worlds share one, since a world may be entered again and so cannot close its own.
local function open_sink()
  if io.type(sink) ~= "file" then
    sink = assert(io.open(WINDOWS and "NUL" or "/dev/null", "w"))
  end
  return sink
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
---@param scratch? table<string, string> in a later run, gets the files to remove after it
---@param serve fun(path: string, text: string): string what the game gets for a file's text
function streams.install(globals, files, scratch, serve)
  local own, quiet = globals.io, scratch ~= nil
  local open = opener(files, scratch, serve)
  if quiet then
    own.stdout = open_sink()
    own.stderr, globals.os.execute = own.stdout, succeed
    function globals.print() end
  end
  own.open, own.popen = open, commander(files, quiet)
  local input = default_file(own, io.stdin, "r")
  local output = default_file(own, quiet and own.stdout or io.output(), "w")
  own.input, own.output = input, output

  function own.read(...)
    return read(input(), ...)
  end

  function own.write(...)
    return write(output(), ...)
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
