--- A fit's changes, written into the text of the game's own file.
---
--- Which literal gives which number is found by experiment: the file is loaded with each likely
--- literal changed by a telltale amount of its own.
local check = require "gamecalc.check"
local format = require "gamecalc.text.format"
local literals_of = require "gamecalc.report.literals"
local load_with = require "gamecalc.load"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

local TELLTALE = 2 ^ -32

--- After any byte order mark and any line that starts with `#`, as Lua's own `loadfile` has it.
local function start_of(source)
  local start = source:find "^\239\187\191" and 4 or 1
  return source:match("^#[^\n]*()", start) or start
end

--- The table that the source returns, or else the globals that it sets.
local function load_table(source)
  local globals = setmetatable({}, { __index = _G })
  local chunk, problem = load_with(source:sub(start_of(source)), "=source", globals)
  if not chunk then
    return nil, problem
  end
  local ok, result = pcall(chunk)
  if not ok then
    return nil, tostring(result)
  elseif type(result) == "table" then
    return result
  end
  return setmetatable(globals, nil)
end

local function follow(root, path, depth)
  for i = 1, depth or #path do
    root = type(root) == "table" and root[path[i]] or nil
  end
  return root
end

--- `edits` are `{literal, text, negative}`.
local function edited(source, edits)
  edits = tables.copy(edits)
  table.sort(edits, function(a, b)
    return a.literal.first < b.literal.first
  end)
  local parts, done = {}, 0
  for _, edit in ipairs(edits) do
    local literal = edit.literal
    if literal.minus and not edit.negative then
      parts[#parts + 1], done = source:sub(done + 1, literal.minus - 1), literal.minus
    end
    local sign = edit.negative and not literal.minus and "-" or ""
    parts[#parts + 1], done =
      source:sub(done + 1, literal.first - 1) .. sign .. edit.text, literal.last
  end
  return table.concat(parts) .. source:sub(done + 1)
end

--- Sets `literal` in each change that one of these literals gives. Some may be counts or keys that
--- spoil the experiment, so it is repeated on each half while that leaves a change in doubt.
local function locate(source, literals, changes)
  local edits, by_value, doubtful = {}, {}, {}
  for i, literal in ipairs(literals) do
    local size = literal.size + i * math.max(literal.size, 1) * TELLTALE
    edits[i] = { literal = literal, text = format.number(size), negative = literal.minus }
    by_value[literal.minus and -size or size] = literal
  end
  local loaded = load_table(edited(source, edits))
  for _, change in ipairs(changes) do
    local value = follow(loaded, change.path)
    change.literal = change.literal or by_value[value]
    if not change.literal and value ~= change.before then
      doubtful[#doubtful + 1] = change
    end
  end
  if doubtful[1] and literals[2] then
    local halves = { {}, {} }
    for i, literal in ipairs(literals) do
      table.insert(halves[2 * i <= #literals and 1 or 2], literal)
    end
    locate(source, halves[1], doubtful)
    locate(source, halves[2], doubtful)
  end
end

--- Hex stays hex, and a decimal keeps its places, so a float stays a float.
local function text_like(old, size)
  local text = format.number(size)
  local places = old:match "^%d*%.(%d*)$"
  if old:find "^0[xX]%x+$" and size % 1 == 0 then
    return old:sub(1, 2) .. (old:find "[a-f]" and "%x" or "%X"):format(size)
  elseif text:find "e" or not old:find "[.eEpP]" then
    return text
  end
  local whole, decimals = text:match "^(%d+)%.?(%d*)$"
  return whole .. "." .. decimals .. ("0"):rep(math.max(places and #places or 0, 1) - #decimals)
end

--- Functions cannot be compared, and count as equal.
local function same(a, b, seen)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
      or type(a) == type(b) and (a ~= a or type(a) == "function" or type(a) == "userdata")
  elseif seen[a] == b then
    return true
  end
  seen[a] = b
  for _, side in ipairs { a, b } do
    for key in pairs(tables.flatten(side, {})) do
      if (type(key) == "string" or type(key) == "number") and not same(a[key], b[key], seen) then
        return false
      end
    end
  end
  return true
end

--- The rewritten source, if it loads to the old table with just these changes.
local function verified(source, changes)
  local expected = load_table(source)
  local result = edited(
    source,
    tables.map(changes, function(change)
      rawset(
        assert(follow(expected, change.path, #change.path - 1)),
        change.path[#change.path],
        change.after
      )
      return {
        literal = change.literal,
        text = text_like(change.literal.text, math.abs(change.after)),
        negative = change.after < 0,
      }
    end)
  )
  return same(expected, load_table(result), {}) and result or nil
end

local function refuse(change, problem)
  local advice = "change it by hand, or keep it still"
  check.raise("lua: %s %s; %s", format.describe(change.name), problem, advice)
end

local function holds_any(loaded, parameters)
  for _, parameter in ipairs(parameters) do
    if parameter.path and tonumber(follow(loaded, parameter.path)) then
      return true
    end
  end
  return false
end

--- The changes that this file has to hold. It need not hold another `suite:params` table's, nor an
--- override of a `suite:param`.
local function changes_for(loaded, details, values)
  local changes, ours, several = {}, {}, holds_any(loaded, details.parameters)
  for _, parameter in ipairs(details.parameters) do
    local name, siblings = parameter.name, parameter.siblings
    local change =
      { name = name, path = parameter.path, before = parameter.value, after = values[name] }
    if siblings and ours[siblings] == nil then
      ours[siblings] = not several or holds_any(loaded, siblings)
    end
    if not siblings and change.after ~= details.today[name] then
      refuse(change, "comes from suite:param, and so is not in this source")
    elseif ours[siblings] then
      local found, changed = follow(loaded, change.path), change.after ~= change.before
      if found ~= change.before and (changed or type(found) == "number") then
        refuse(
          change,
          ("is %s in the script, but %s in this source"):format(
            format.number(change.before),
            format.describe(found)
          )
        )
      end
      changes[#changes + 1] = changed and change or nil
    end
  end
  return changes
end

---@param source string
---@param details gamecalc.FitDetails
---@param values gamecalc.Values
---@return string
return function(source, details, values)
  local loaded, problem = load_table(source)
  if not loaded then
    check.raise(
      "lua: the source does not load (%s); pass the file's text",
      format.clean(tostring(problem))
    )
  end
  local changes, sizes, taken = changes_for(loaded, details, values), {}, {}
  for _, change in ipairs(changes) do
    sizes[math.abs(change.before)] = true
  end
  locate(
    source,
    tables.filter(literals_of(source, start_of(source)), function(literal)
      return sizes[literal.size]
    end),
    changes
  )
  for _, change in ipairs(changes) do
    if not change.literal or taken[change.literal] then
      refuse(change, "is not a literal of its own in this source")
    end
    taken[change.literal] = true
  end
  local result = verified(source, changes)
  for _, change in ipairs(result and {} or changes) do
    if not verified(source, { change }) then
      refuse(change, "is not a literal of its own in this source, as other numbers follow from it")
    end
  end
  if not result then
    refuse(changes[1], "and the other changes do not load together")
  end
  return result --[[@as string]]
end
