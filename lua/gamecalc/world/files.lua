--- The files that one load reads, each kept as it was first seen.
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local now = require "gamecalc.trace.now"

---@class gamecalc.Files
---@field texts table<string, string|false> by name
---@field names table<string, string> by where a path really leads
---@field outputs table<string, string> of the commands that the first run has read
---@field read? fun(path: string): string? in the place of the disk
local Files = {}
Files.__index = Files

Files.SIZE_MAX = 16 * 1024 * 1024

--- `./a//b/../c` is `a/c`.
local function tidy(path)
  local steps = {}
  for step in path:gmatch "[^/]+" do
    if step == ".." and steps[1] and steps[#steps] ~= ".." then
      steps[#steps] = nil
    elseif step ~= "." then
      steps[#steps + 1] = step
    end
  end
  return (path:match "^/" or "") .. table.concat(steps, "/")
end

--- Up to one byte more than the limit.
---@param path string
---@return string?
function Files.from_disk(path)
  local file = io.open(path, "rb")
  if not file then
    return nil
  end
  local size = file:seek "end"
  local regular = size and size > 0 and file:seek "set"
  local text, problem =
    file:read(regular and math.min(size, Files.SIZE_MAX) + 1 or Files.SIZE_MAX + 1)
  file:close()
  return text or not problem and "" or nil
end

---@param read? fun(path: string): string?
---@return gamecalc.Files
function Files.new(read)
  return setmetatable({ texts = {}, names = {}, outputs = {}, read = read }, Files)
end

--- One name for all the paths to a file: the first that was used.
---@param path string
---@return string
function Files:name(path)
  local real = not self.read and native.resolve(path)
  if not real then
    return tidy(path)
  end
  self.names[real] = self.names[real] or native.resolve(tidy(path)) == real and tidy(path) or path
  return self.names[real]
end

--- The same files, but for some new texts.
---@param texts table<string, string> by name
---@return gamecalc.Files
function Files:with(texts)
  local copy = Files.new(self.read)
  copy.names, copy.outputs = self.names, self.outputs
  setmetatable(copy.texts, {
    __index = function(_, path)
      return texts[path] or self.texts[path]
    end,
  })
  return copy
end

---@param path string
---@return string?
function Files:text(path)
  local normal = self:name(path)
  if self.texts[normal] == nil then
    local text = self.read and now.enter(nil, self.read, normal)
      or not self.read and Files.from_disk(path)
    if text and type(text) ~= "string" then
      local problem = "options.read: a text or nil expected for %s, got %s"
      now.stop(problem:format(format.describe(normal), format.describe(text)))
    end
    self.texts[normal] = text or false
  end
  return self.texts[normal] or nil
end

--- For a file that the script itself writes or removes.
---@param path string
function Files:forget(path)
  self.texts[self:name(path)] = nil
end

return Files
