-- Changes each constant of the two rules by one, and each comparison and operator to its neighbour.
-- Every change has to fail a spec. It edits the source, so run it in a copy of the project.
local CHECK = "make -s -j2 test NEEDED_CFLAGS='-std=c11 -fPIC' LUA='timeout 240 lua5.4' "
  .. "SPECS='--no-keep-going --exclude-tags=slow spec/gamecalc'"

local NEIGHBOURS = {
  [">="] = { ">" },
  ["=="] = { "!=" },
  ["+"] = { "-" },
  ["-"] = { "+" },
  ["*"] = { "+" },
  ["GAMECALC_MIN"] = { "GAMECALC_MAX" },
  ["GAMECALC_MAX"] = { "GAMECALC_MIN" },
}

local function write(path, text)
  local file = assert(io.open(path, "w"))
  file:write(text)
  file:close()
end

local function blank(text)
  return (" "):rep(#text)
end

local function mutants(source)
  local code, found = source:gsub("/%*.-%*/", blank), {}
  for _, pattern in ipairs { "%f[%w_]()(%d+)%f[^%w_]", " ()([-+*/=>]=?) ", "()(GAMECALC_M%u%u)%(" } do
    for start, token in code:gmatch(pattern) do
      local number = tonumber(token)
      for _, other in ipairs(number and { number - 1, number + 1 } or NEIGHBOURS[token] or {}) do
        local line = select(2, source:sub(1, start):gsub("\n", "")) + 1
        local text = source:sub(1, start - 1) .. " " .. other .. source:sub(start + #token)
        found[#found + 1] = { text = text, name = ("%d: %s to %s"):format(line, token, other) }
      end
    end
  end
  return found
end

local function passes()
  local pipe = assert(io.popen(CHECK .. " 2>&1"))
  local output = pipe:read "a"
  -- It compiled, and then ran, crashed or hung.
  assert(output:find "%d+ passed" or output:find "Error 13%d" or output:find "Error 124", output)
  return pipe:close()
end

assert(passes(), "the specs fail with no change")
local killed = 0
for _, path in ipairs { "src/core/heal.h", "src/core/points.h" } do
  local source = assert(io.open(path)):read "a"
  for _, mutant in ipairs(mutants(source)) do
    write(path, mutant.text)
    assert(not passes(), "no spec notices " .. path .. ":" .. mutant.name)
    killed = killed + 1
  end
  write(path, source)
end
print(killed .. " changes to the rules each fail a spec")
