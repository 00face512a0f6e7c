--- A fit's changes, written into the text of one of the game's files.
local Files = require "gamecalc.world.files"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local in_new_world = require "gamecalc.world"
local now = require "gamecalc.trace.now"
local pairs = require "gamecalc.pairs"
local paths = require "gamecalc.scenario.paths"
local random = require "gamecalc.world.random"
local rewriter = require "gamecalc.world.rewriter"
local save = require "gamecalc.tune.save"
local tables = require "gamecalc.tables"
local tags = require "gamecalc.world.tags"

local PATH = "source"

--- Runs the source in a world of its own. `use` gets the table that it returns, or else its
--- globals.
local function run(files, tracing, use)
  local options = { files = files, quiet = true, modules = {}, tracing = tracing }
  options.stream, options.roll = random.stream(1), random.as_drawn
  return in_new_world(options, function(globals, trace)
    tags.start(trace)
    local result = globals.dofile(PATH)
    return use(type(result) == "table" and result or globals)
  end)
end

local function load_table(files)
  return run(files, nil, function(root)
    return root
  end)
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
local function verified(files, literals, changes)
  local _, expected = load_table(files)
  local values = {}
  for _, change in ipairs(changes) do
    rawset(
      paths.follow(expected, change.path, #change.path - 1),
      change.path[#change.path],
      change.after
    )
    values[change.literal] = change.after
  end
  local texts = literals:rewrite(values)
  local loads, loaded = load_table(files:with(texts))
  return loads and same(expected, loaded, {}) and (texts[PATH] or files:text(PATH))
end

local function refuse(change, problem)
  check.raise(
    "lua: %s %s; change it by hand, or keep it still",
    format.describe(change.name),
    problem
  )
end

local function holds_any(loaded, parameters)
  for _, parameter in ipairs(parameters) do
    if parameter.path and tonumber(paths.follow(loaded, parameter.path)) then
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
      refuse(change, "comes from no table, and so is not in this source")
    elseif ours[siblings] then
      local found, changed = paths.follow(loaded, change.path), change.after ~= change.before
      if found ~= change.before and (changed or type(found) == "number") then
        local problem = "is %s in the script, but %s in this source"
        refuse(change, problem:format(format.number(change.before), format.describe(found)))
      end
      changes[#changes + 1] = changed and change or nil
    end
  end
  return changes
end

local function find_literals(files, changes)
  local sources, wanted, taken = rewriter.sources(files), {}, {}
  for _, change in ipairs(changes) do
    wanted[change.before] = true
  end
  local literals = sources.literals
  local finished, problem = run(
    files,
    { sources = sources, wanted = wanted, stand_ins = tags.for_all(literals) },
    function(root)
      for _, change in ipairs(changes) do
        change.literal = tags.origin(paths.follow(root, change.path))
      end
    end
  )
  if not finished then
    error(problem, 0)
  end
  for _, change in ipairs(changes) do
    if not change.literal or change.literal.path ~= PATH or taken[change.literal] then
      refuse(change, "is not a literal of its own in this source")
    end
    taken[change.literal] = true
  end
  return literals
end

--- For text that no script has loaded. The fit knew nothing of what else follows from its literals.
local function rewrite_alone(source, details, values)
  local files = Files.new()
  files.texts[PATH] = source
  local loads, loaded = load_table(files)
  if not loads then
    local problem = now.is_games(loaded) and tostring(loaded) or error(loaded, 0)
    check.raise("lua: the source does not load (%s); pass the file's text", format.clean(problem))
  end
  local changes = changes_for(loaded, details, values)
  local literals = find_literals(files, changes)
  local result = verified(files, literals, changes)
  for _, change in ipairs(result and {} or changes) do
    if not verified(files, literals, { change }) then
      refuse(change, "is not a literal of its own in this source, as other numbers follow from it")
    end
  end
  if not result then
    refuse(changes[1], "and the other changes do not load together")
  end
  return result --[[@as string]]
end

local function loaded_path(texts, source, fit)
  local found
  for _, path in ipairs(tables.sorted_keys(texts)) do
    if texts[path] == source and not fit.files[found or false] then
      found = path
    end
  end
  return found
end

---@param source string
---@param fit gamecalc.Fit
---@param details gamecalc.FitDetails
---@return string
return function(source, fit, details)
  local compiled = details.compiled
  local path = loaded_path(compiled:texts(), source, fit)
  if not path then
    return rewrite_alone(source, details, fit.values)
  end
  for _, change in ipairs(fit.changes) do
    local override = compiled:find(change.name).alone and change.after == details.today[change.name]
    if not change.file and not override then
      save.refuse_computed("lua", compiled, change.name)
    end
  end
  return fit.files[path] or source
end
