--- Writes a fit's files. Each is replaced in one step, by a whole new file with its permissions.
local Files = require "gamecalc.world.files"
local check = require "gamecalc.check"
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local probe = require "gamecalc.script.probe"
local tables = require "gamecalc.tables"

local save = {}

--- Refuses what is no fit, or has no values.
---@param call string
---@param fit any
---@return gamecalc.FitDetails
function save.details_of(call, fit)
  if tables.metafield(fit, "kind") ~= "fit" then
    check.refuse(call, "the result of tune.fit", fit)
  elseif not fit.values then
    check.raise(
      "%s: the fit has no values, as its status is %s; print it to see why",
      call,
      fit.status
    )
  end
  return getmetatable(fit)
end

--- Refuses a change to a parameter that has no literal, and says where its number comes from.
---@param call string
---@param compiled gamecalc.Compiled
---@param name string
function save.refuse_computed(call, compiled, name)
  local origin, problem = compiled.origin, "comes from no file"
  local behind = origin and probe.sources(origin, name) or {}
  if not origin then
    problem = "is in no script's files; run the script with scenario.load"
  elseif compiled:find(name).alone then
    problem = "has no literal of its own in the script; change it by hand, or keep it still"
  elseif behind[1] then
    local places = tables.map(behind, function(literal)
      return origin.script.sources.literals:describe(literal)
    end)
    problem = ("is computed from %s; tune one with suite:constant, or keep it still"):format(
      table.concat(places, ", ")
    )
  else
    problem = problem .. " that can be followed; change it by hand, or keep it still"
  end
  check.raise("%s: %s %s", call, format.describe(name), problem)
end

local function discard(staged)
  for _, file in ipairs(staged) do
    os.remove(file.new)
    os.remove(file.old or file.new)
  end
end

--- A copy of each old text is staged too, so that going back needs no more room on the disk.
local function stage(staged, path, text, old)
  local new, target = native.stage(path, text)
  if new then
    staged[#staged + 1] = { path = path, new = new, target = target }
    staged[#staged].old, target = native.stage(path, old)
  end
  if not (new and staged[#staged].old) then
    error(("%s: %s"):format(format.clean(path), target), 0)
  end
end

local function replace_all(staged, texts, olds)
  for _, path in ipairs(tables.sorted_keys(texts)) do
    stage(staged, path, texts[path], olds[path])
  end
  for _, file in ipairs(staged) do
    file.tried = true
    local replaced, problem = native.replace(file.new, file.target)
    if not replaced then
      error(("%s: %s"):format(format.clean(file.path), problem), 0)
    end
  end
end

---@param fit any
function save.files(fit)
  local compiled = save.details_of("save", fit).compiled
  for _, change in ipairs(fit.changes) do
    if not change.file then
      save.refuse_computed("save", compiled, change.name)
    end
  end
  local olds, staged = compiled:texts(), {}
  local from_disk = compiled.origin and not compiled.origin.script.files.read
  for _, path in ipairs(tables.sorted_keys(from_disk and olds or fit.files)) do
    if olds[path] and Files.from_disk(path) ~= olds[path] then
      check.raise(
        "save: %s has changed since the load; load the script and fit again",
        format.clean(path)
      )
    end
  end
  local saved, problem = pcall(replace_all, staged, fit.files, olds)
  for _, file in ipairs(saved and {} or staged) do
    if file.tried then
      native.replace(file.old, file.target)
    end
  end
  discard(staged)
  if not saved then
    check.raise("save: %s; no file has changed", tostring(problem))
  end
end

return save
