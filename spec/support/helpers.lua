local assert = require "luassert"

local helpers = {
  MAX = 9007199254740991,
  unpack = table.unpack or unpack,
  load = loadstring or load,
}

-- The interpreter that runs the specs, with any option.
helpers.lua = (arg[-2] and arg[-2] .. " " or "") .. arg[-1]

-- The message that a call raises.
function helpers.error_of(call, ...)
  local ok, message = pcall(call, ...)
  assert.is_false(ok, "an error was expected")
  return message
end

-- Asserts the whole message, but for the file and line in front of it.
function helpers.refuses(expected, call, ...)
  assert.equal(expected, (helpers.error_of(call, ...):gsub("^[^\n]-:%d+: ", "", 1)))
end

function helpers.contains(text, part)
  assert.is_truthy(text:find(part, 1, true), ("%q is not in:\n%s"):format(part, text))
end

-- luassert holds 3 equal to 3.0.
function helpers.is_integer(value)
  assert.equal("integer", math.type and math.type(value) or value % 1 == 0 and "integer")
end

-- Read-only views, at every depth: by an __index table, and by an __index function.
function helpers.proxy(value, opaque)
  if type(value) ~= "table" then
    return value
  end
  local inner = {}
  for key, child in pairs(value) do
    inner[key] = helpers.proxy(child, opaque)
  end
  local function read(_, key)
    return inner[key]
  end
  return setmetatable({}, {
    __index = opaque and read or inner,
    __newindex = error,
    __metatable = false,
  })
end

function helpers.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read "*a"
  file:close()
  return text
end

function helpers.write(path, text)
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
end

-- Returns a shell command's output, and whether it succeeded.
function helpers.shell(command)
  local pipe = assert(io.popen("(" .. command .. ") 2>&1; echo $?"))
  local output, status = pipe:read("*a"):match "^(.-)(%d+)\n$"
  pipe:close()
  return output, status == "0"
end

-- Calls `use` with a new folder that holds `files`, and removes it.
function helpers.with_files(files, use)
  local folder = helpers.shell("mktemp -d"):gsub("\n", "")
  for name, text in pairs(files) do
    helpers.shell(("mkdir -p \"$(dirname '%s/%s')\""):format(folder, name))
    helpers.write(folder .. "/" .. name, text)
  end
  local ok, problem = pcall(use, folder)
  helpers.shell(("rm -r '%s'"):format(folder))
  if not ok then
    error(problem, 0)
  end
end

return helpers
