--- `pairs`, kept out of LuaJIT's traces. Builds from before April 2022, Debian 12's among them, can
--- compile it to code that crashes the host: https://github.com/LuaJIT/LuaJIT/issues/829
if not jit then
  return pairs
end

local function step(source, key)
  return next(source, key)
end
jit.off(step)

---@generic K, V
---@param source table<K, V>
---@return fun(source: table<K, V>, key?: K): K, V
---@return table<K, V>
return function(source)
  return step, source
end
