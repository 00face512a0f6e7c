-- Seeded random inputs, the same on every Lua.
local Random = {}
Random.__index = Random

function Random:int(min, max)
  self.state = self.state * 48271 % 2147483647
  return min + math.floor(self.state / 2147483647 * (max - min + 1))
end

function Random:pick(list)
  return list[self:int(1, #list)]
end

-- Favours the edges: bonuses due at or just before a hit, several in a gap, back-to-back and
-- same-second hits, and damage close to the whole of the health.
function Random:fight()
  local cast, health = self:int(1, 6), self:int(1, 40)
  local attacks, time = {}, 0
  for i = 1, self:int(0, 8) do
    time = time + self:pick { 0, 1, cast, cast + 1, cast + 2, 3 * cast + 1, self:int(1, 15) }
    local small = self:int(0, math.ceil(health / 3))
    attacks[i] = { time, self:pick { 0, small, small, small, small, health - 1, health } }
  end
  return { cast, self:int(0, 3), self:int(0, 12) }, health, attacks
end

function Random:notes(count)
  local notes = {}
  for i = 1, count do
    local grade = self:pick { "miss", "bad", "cool", "great", "perfect", "perfect", "perfect" }
    notes[i] = { self:int(6, 11), grade }
  end
  return notes
end

return function(seed)
  return setmetatable({ state = seed * 7919 + 104729 }, Random)
end
