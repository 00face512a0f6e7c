-- Plants faults one at a time, each of which has to fail a spec: those of planted.lua, and every
-- one-step change to the two rules. It edits the source, so run it in a copy of the project. With
-- the arguments `i n` it takes every n-th fault from the i-th.
local SECONDS_MAX = 20

local RULES = {
  { path = "src/core/heal.h", specs = "spec/gamecalc/fight_spec.lua" },
  {
    path = "src/core/points.h",
    specs = "spec/gamecalc/song_spec.lua spec/gamecalc/values_spec.lua",
  },
}
local NEIGHBOURS = {
  [">="] = { ">" },
  ["=="] = { "!=" },
  ["+"] = { "-" },
  ["-"] = { "+" },
  ["*"] = { "+" },
  ["GAMECALC_MIN"] = { "GAMECALC_MAX" },
  ["GAMECALC_MAX"] = { "GAMECALC_MIN" },
}

local function read(path)
  return assert(io.open(path)):read "a"
end

local function write(path, text)
  local file = assert(io.open(path, "w"))
  file:write(text)
  file:close()
end

local function blank(text)
  return (" "):rep(#text)
end

local faults = {}

local function add(path, start, old, new, specs)
  local source = read(path)
  local line = select(2, source:sub(1, start):gsub("\n", "")) + 1
  local text = source:sub(1, start - 1) .. " " .. new .. source:sub(start + #old)
  local name = ("%s:%d: %s to %s"):format(path, line, old, new)
  faults[#faults + 1] = { path = path, text = text, name = name, specs = specs }
end

for _, rule in ipairs(RULES) do
  local code = read(rule.path):gsub("/%*.-%*/", blank)
  for _, pattern in ipairs { "%f[%w_]()(%d+)%f[^%w_]", " ()([-+*/=>]=?) ", "()(GAMECALC_M%u%u)%(" } do
    for start, token in code:gmatch(pattern) do
      local number = tonumber(token)
      for _, other in ipairs(number and { number - 1, number + 1 } or NEIGHBOURS[token] or {}) do
        add(rule.path, start, token, other, rule.specs)
      end
    end
  end
end

for _, row in ipairs(require "spec.faults.planted") do
  local path, specs = "src/" .. row[1], row[4]:gsub("%S+", "spec/%0_spec.lua")
  local start = assert(read(path):find(row[2], 1, true), path .. " has no " .. row[2])
  add(path, start, row[2], row[3], specs)
end

local function passes(specs)
  local command = "make -s specs NEEDED_CFLAGS='-std=c11 -fPIC' CFLAGS=-w LUA='timeout %d lua5.4' "
    .. "SPECS='--no-keep-going %s' 2>&1"
  local pipe = assert(io.popen(command:format(SECONDS_MAX, specs)))
  local output = pipe:read "a"
  -- It compiled, and then ran, crashed or hung.
  assert(output:find "%d+ passed" or output:find "Error 13%d" or output:find "Error 124", output)
  return pipe:close()
end

local sound, survivors, count = {}, {}, 0
for i = tonumber(arg[1] or 1), #faults, tonumber(arg[2] or 1) do
  local fault = faults[i]
  local source = read(fault.path)
  sound[fault.specs] = sound[fault.specs] or assert(passes(fault.specs), "unsound: " .. fault.specs)
  write(fault.path, fault.text)
  survivors[#survivors + 1], count = passes(fault.specs) and fault.name or nil, count + 1
  write(fault.path, source)
end
assert(not survivors[1], "no spec notices:\n" .. table.concat(survivors, "\n"))
print(count .. " planted faults each fail a spec")
