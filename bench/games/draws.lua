-- Returns `draw(min, max)`: seeded whole numbers from the MINSTD generator, the same on every Lua.
local MODULUS = 2 ^ 31 - 1

return function(seed)
  local state = (7919 * seed) % (MODULUS - 1) + 1
  return function(min, max)
    state = (48271 * state) % MODULUS
    return min + math.floor(state % (max - min + 1))
  end
end
