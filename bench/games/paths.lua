-- `paths(a, b).c` is "a.b.c", made once, so that playing a game joins no strings.
local made = {}

return function(group, member)
  made[group] = made[group] or {}
  made[group][member] = made[group][member]
    or setmetatable({}, {
      __index = function(names, key)
        names[key] = group .. "." .. member .. "." .. key
        return names[key]
      end,
    })
  return made[group][member]
end
