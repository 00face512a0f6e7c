--- Compiles Lua text or a dumped function with its own globals, on every Lua.
---@param text string
---@param name string
---@param globals any
---@param mode? string
---@return function? chunk
---@return string? problem
return function(text, name, globals, mode)
  if not setfenv then
    return load(text, name, mode or "bt", globals)
  end
  local chunk, problem = loadstring(text, name)
  return chunk and setfenv(chunk, globals), problem
end
