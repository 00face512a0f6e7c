--- The numbers and the files that differ between two suites.
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

--- So much of a line names a number that has no path.
local CONTEXT = 40

---@alias gamecalc.FileChange { path: string, how: string }

--- Each line has a shape: all but its numbers. Only data with `;` or tabs has decimal commas.
local function lines_of(path, text)
  local commas = not path:find "%.lua$" and text:find "[;\t]"
  local number, lines = "()(%-?%.?%f[%w_]%d" .. (commas and "[%w.,]*)" or "[%w.]*)"), {}
  for content in (text:gsub("^\239\187\191", "") .. "\n"):gmatch "([^\n]*)\n" do
    local line = { text = content:gsub("\r$", ""), numbers = {}, starts = {} }
    line.shape = line.text:gsub(number, function(start, spelling)
      local subtracts = spelling:find "^%-" and line.text:sub(start - 1, start - 1):find "[%w_)%]]"
      table.insert(line.numbers, subtracts and spelling:sub(2) or spelling)
      table.insert(line.starts, subtracts and start + 1 or start)
      return subtracts and "-\0" or "\0"
    end)
    lines[#lines + 1] = line
  end
  return lines
end

local function joined(lines, key, sorted)
  local parts = tables.map(lines, function(line)
    return line[key]
  end)
  if sorted then
    table.sort(parts, native.precedes)
  end
  return table.concat(parts, "\n")
end

--- The place of each text or shape that only one line has.
local function unique_places(lines, key)
  local places = {}
  for place, line in ipairs(lines) do
    places[line[key]] = places[line[key]] == nil and place
  end
  return places
end

--- Heckel's diff: lines that are unique in both match, as do their neighbours of the same shape.
--- Returns the old place of each new line that has one.
local function align(old, new)
  local origins, taken = { [0] = 0, [#new + 1] = #old + 1 }, {}
  local function pair(from, to)
    if
      from
      and not (taken[from] or origins[to])
      and old[from]
      and old[from].shape == new[to].shape
    then
      origins[to], taken[from] = from, true
    end
  end
  for _, key in ipairs { "text", "shape" } do
    local before, after = unique_places(old, key), unique_places(new, key)
    for place, line in ipairs(new) do
      pair(after[line[key]] and before[line[key]], place)
    end
  end
  for place = 1, #new do
    pair(origins[place - 1] and origins[place - 1] + 1, place)
  end
  for place = #new, 1, -1 do
    pair(origins[place + 1] and origins[place + 1] - 1, place)
  end
  return origins
end

local function value_of(spelling)
  return tonumber((spelling:gsub(",", "."))) or spelling
end

--- A number goes by the key that it is assigned to, or else by the text before it.
local function edit_of(old, new, place)
  local before = new.text:sub(1, new.starts[place] - 1)
  local near = before:sub(-CONTEXT):gsub("^[%s\128-\191]+", ""):gsub("%s+$", "")
  local key = near:match "([%a_][%w_.]*)%s*=$"
  return {
    name = key or (#before > CONTEXT and "..." or "") .. near,
    key = key and key:match "[^.]*$",
    before = value_of(old.numbers[place]),
    after = value_of(new.numbers[place]),
  }
end

--- Adds the edits of one file, and says what has changed in it.
local function compare_texts(edits, path, old_text, new_text)
  local old, new = lines_of(path, old_text), lines_of(path, new_text)
  if joined(old, "text") == joined(new, "text") then
    return "line ends"
  elseif joined(old, "text", true) == joined(new, "text", true) then
    return "the order of lines"
  end
  local origins = joined(old, "shape") ~= joined(new, "shape") and align(old, new)
  for number, line in ipairs(new) do
    local origin = old[not origins and number or origins and origins[number] or 0]
    for place, spelling in ipairs(origin and line.numbers or {}) do
      if spelling ~= origin.numbers[place] then
        edits[#edits + 1] = edit_of(origin, line, place)
        edits[#edits].file, edits[#edits].line = path, number
      end
    end
  end
  return origins and "more than numbers" or "numbers"
end

local function compare_files(old, new)
  local edits, files, paths = {}, {}, tables.copy(old)
  for path in pairs(new) do
    paths[path] = true
  end
  for _, path in ipairs(tables.sorted_keys(paths)) do
    local before, after = old[path] or nil, new[path] or nil
    if before ~= after then
      local how = not before and "newly read" or not after and "no longer read"
      files[#files + 1] = { path = path, how = how or compare_texts(edits, path, before, after) }
    end
  end
  return edits, files
end

local function key_of(edit)
  return format.describe(edit.before) .. " " .. format.describe(edit.after)
end

--- Takes the place of a named number from the one edit that can be its own, which is then dropped.
local function locate(number, literal, candidates, literals)
  number.file, number.line = literal and literal.path, literal and literals:line(literal)
  local key = number.name:match "[^.]*$"
  local same = tables.filter(candidates, function(edit)
    if literal then
      return not edit.named and edit.file == number.file and edit.line == number.line
    end
    return edit.key == key or not edit.key and #candidates == 1 and not edit.file:find "%.lua$"
  end)
  if same[1] and (literal or not same[2]) then
    number.file, number.line, same[1].named = same[1].file, same[1].line, true
  end
end

--- Parameters and the other numbers of their tables come first, by name. Then come the rest, by
--- their lines.
---@param old gamecalc.Compiled
---@param new gamecalc.Compiled
---@return gamecalc.Edit[] numbers
---@return gamecalc.FileChange[] files
return function(old, new)
  local edits, files = compare_files(old:texts(), new:texts())
  local numbers, by_values, before, after = {}, {}, old:numbers(), new:numbers()
  for _, edit in ipairs(edits) do
    by_values[key_of(edit)] = by_values[key_of(edit)] or {}
    table.insert(by_values[key_of(edit)], edit)
  end
  for _, name in ipairs(tables.sorted_keys(after)) do
    local number = { name = name, before = before[name], after = after[name] }
    if number.before and format.number(number.before) ~= format.number(number.after) then
      local literal = (new.named_parameters[name] or {}).literal
      locate(
        number,
        literal,
        by_values[key_of(number)] or {},
        literal and new.origin.script.sources.literals
      )
      numbers[#numbers + 1] = number
    end
  end
  for _, edit in ipairs(edits) do
    numbers[#numbers + 1] = not edit.named and edit or nil
  end
  return numbers, files
end
