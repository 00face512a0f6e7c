--- `pairs` with no metamethod, kept out of LuaJIT's traces. Builds from before April 2022, Debian
--- 12's among them, can compile it to code that crashes the host:
--- https://github.com/LuaJIT/LuaJIT/issues/829
local step = next
if jit then
  step = function(source, key)
    return next(source, key)
  end
  jit.off(step)
end

---@generic K, V
---@param source table<K, V>
---@return fun(source: table<K, V>, key?: K): K, V
---@return table<K, V>
return function(source)
  return step, source
end
