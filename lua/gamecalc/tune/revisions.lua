--- The numbers and the files that differ between two suites.
local format = require "gamecalc.format"
local native = require "gamecalc.native"
local pairs = require "gamecalc.pairs"
local tables = require "gamecalc.tables"

--- So much of a line names a number that has no path.
local CONTEXT = 40

---@alias gamecalc.FileChange { path: string, how: string }

--- Each line has a shape, all but its numbers. A comma is decimal only beside `;` or a tab.
local function lines_of(text)
  local lines, number = {}, 0
  for line in (text:gsub("^\239\187\191", "") .. "\n"):gmatch "([^\n]*)\n" do
    local entry = { text = line:gsub("\r$", ""), numbers = {}, starts = {} }
    local digits = line:find "[;\t]" and not line:find "=" and "[%w.,]*" or "[%w.]*"
    entry.shape = entry.text:gsub("()(%-?%.?%f[%w_]%d" .. digits .. ")", function(start, spelling)
      table.insert(entry.numbers, spelling)
      table.insert(entry.starts, start)
      return "\0"
    end)
    number = number + 1
    entry.line, lines[entry.shape] = number, lines[entry.shape] or {}
    table.insert(lines[entry.shape], entry)
  end
  return lines
end

local function value_of(spelling)
  return tonumber((spelling:gsub(",", "."))) or spelling
end

--- The key that a number is assigned to, or else the text before it.
local function label_of(entry, place)
  local before = entry.text:sub(1, entry.starts[place] - 1)
  local near = before:sub(-CONTEXT):gsub("^[%s\128-\191]+", ""):gsub("%s+$", "")
  return near:match "([%a_][%w_.]*)%s*=$" or (#before > CONTEXT and "..." or "") .. near
end

local function add_line(edits, path, old, new)
  for place, spelling in ipairs(new.numbers) do
    local before, after = value_of(old.numbers[place]), value_of(spelling)
    if before ~= after then
      local edit = { name = label_of(new, place), before = before, after = after }
      edit.file, edit.line, edit.column = path, new.line, place
      edits[#edits + 1] = edit
    end
  end
end

local function shapes_of(lines)
  local shapes = {}
  for shape, entries in pairs(lines) do
    for _, entry in ipairs(entries) do
      shapes[entry.line] = shape
    end
  end
  return table.concat(shapes, "\n")
end

--- Where more than numbers has changed, only a line whose shape is its own can be matched.
local function compare_texts(edits, path, old_text, new_text)
  local old, new, first = lines_of(old_text), lines_of(new_text), #edits
  local alike = shapes_of(old) == shapes_of(new)
  for shape, entries in pairs(new) do
    local unique = #entries == 1 and #(old[shape] or {}) == 1
    for i, entry in ipairs((alike or unique) and entries or {}) do
      add_line(edits, path, old[shape][i], entry)
    end
  end
  return not alike and "more than numbers"
    or #edits > first and "numbers"
    or "only how it is written"
end

local function texts_of(compiled)
  return compiled.origin and compiled.origin.script.files.texts or {}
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
  table.sort(edits, function(a, b)
    if a.file ~= b.file then
      return native.precedes(a.file, b.file)
    end
    return a.line < b.line or a.line == b.line and a.column < b.column
  end)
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
    return #candidates == 1 or edit.name:match "[^.]*$" == key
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
  local edits, files = compare_files(texts_of(old), texts_of(new))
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
