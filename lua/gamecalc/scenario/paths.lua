--- The numbers of a nested table that dotted paths name.
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local tables = require "gamecalc.tables"

local paths = {}

--- Where a nested name is given up on, since a table may hold itself.
paths.NAME_MAX = 1000

--- Where a path leads.
---@class gamecalc.Slot
---@field name string the path, with no `*` left
---@field path any[] its keys
---@field holder table the one that has the last key
---@field value any
---@field pattern string
---@field range? table
---@field stars integer in the pattern
---@field rank integer the lower, the more closely it is named
---@field order integer

--- Digits in a path also stand for a list's index.
local function keys_for(holder, step)
  if step == "*" then
    return tables.sorted_keys(tables.flatten(holder, {}))
  end
  return { holder[step] == nil and step:match "^%d+$" and tonumber(step) or step }
end

local function follow(slot, key)
  local value = slot.value[key]
  local path = tables.copy(slot.path)
  path[#path + 1] = key
  local name = slot.name and slot.name .. "." .. tostring(key) or tostring(key)
  return value ~= nil and { name = name, path = path, holder = slot.value, value = value } or nil
end

--- `*` matches every key at its level.
local function match(root, pattern)
  local slots = { { path = {}, value = root } }
  for step in (pattern .. "."):gmatch "(.-)%." do
    local deeper = {}
    for _, slot in ipairs(slots) do
      for _, key in ipairs(type(slot.value) == "table" and keys_for(slot.value, step) or {}) do
        deeper[#deeper + 1] = follow(slot, key)
      end
    end
    if #deeper == 0 then
      local missing = step == "*" and "that can be listed" or format.describe(step)
      check.raise("parameter %s: the table has no key %s there", format.describe(pattern), missing)
    end
    slots = deeper
  end
  return slots
end

local function count_stars(pattern)
  return select(2, ("." .. pattern:gsub("%.", "..") .. "."):gsub("%.%*%.", ""))
end

local function is_inherited(slot)
  return rawget(slot.holder, slot.path[#slot.path]) == nil
end

--- Of two patterns that match one path, the closer counts.
local function without_repeats(slots)
  local named = {}
  return tables.filter(slots, function(slot)
    local first = named[slot.name]
    if first and first.stars == slot.stars then
      local problem = "parameter %s: both %s and %s match it; give it a path of its own"
      local describe = format.describe
      check.raise(problem, describe(slot.name), describe(first.pattern), describe(slot.pattern))
    end
    named[slot.name] = first or slot
    return not first
  end)
end

--- Every number that a path leads to. Exact paths come first, then patterns with the fewest `*`. A
--- number that a table only inherits comes after the one that it is inherited from.
---@param root any
---@param ranges any by path
---@return gamecalc.Slot[]
function paths.find(root, ranges)
  local slots = {}
  check.table(root, "balance")
  ranges = tables.flatten(check.table(ranges, "ranges"), {})
  for _, pattern in ipairs(tables.sorted_keys(ranges)) do
    local stars, before = count_stars(check.name(pattern, "ranges")), #slots
    for _, slot in ipairs(match(root, pattern)) do
      if stars == 0 or type(slot.value) == "number" then
        slot.pattern, slot.stars, slot.order = pattern, stars, #slots
        slot.name = stars == 0 and pattern or slot.name
        slot.rank = 2 * stars + (stars > 0 and is_inherited(slot) and 1 or 0)
        if ranges[pattern] ~= true then
          slot.range = ranges[pattern]
        end
        slots[#slots + 1] = slot
      end
    end
    if #slots == before then
      check.raise("parameter %s: the path matches no number", format.describe(pattern))
    end
  end
  table.sort(slots, function(a, b)
    return a.rank < b.rank or a.rank == b.rank and a.order < b.order
  end)
  return without_repeats(slots)
end

--- What lies at the end of some keys, or of the first so many.
---@param root any
---@param path any[]
---@param count? integer
---@return any
function paths.follow(root, path, count)
  for i = 1, count or #path do
    if type(root) ~= "table" then
      return nil
    end
    root = root[path[i]]
  end
  return root
end

--- Adds each number in a nested table, under its shortest dotted path.
---@param numbers table<string, number>
---@param root table
function paths.add_numbers(numbers, root)
  local queue, prefixes = { root }, { [root] = "" }
  for _, holder in ipairs(queue) do
    for _, key in ipairs(tables.sorted_keys(holder)) do
      local named = type(key) == "string" or type(key) == "number"
      local value = named and rawget(holder, key)
      if type(value) == "number" then
        numbers[prefixes[holder] .. key] = value
      elseif
        type(value) == "table"
        and not prefixes[value]
        and #prefixes[holder] < paths.NAME_MAX
      then
        queue[#queue + 1], prefixes[value] = value, prefixes[holder] .. key .. "."
      end
    end
  end
end

return paths
