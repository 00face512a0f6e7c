-- Prints ratios to the peers: above 1, gamecalc is faster. An argument picks rows by name.
local gamecalc = require "gamecalc"
local timing = require "bench.timing"

local only = arg[1] or ""
local source = assert(io.open "bench/plain.lua"):read "a"
local plain = assert(load((source:gsub("floor%((%w+) / (%w+)%)", "%1 // %2"))))()

local function ratio(job, ours, peer)
  local agree = math.abs(ours.answer - peer.answer) <= job.tolerance * ours.answer
  assert(agree, ("%s: %s against %s"):format(job.name, ours.answer, peer.answer))
  local times = peer.seconds / ours.seconds
  return (times < 100 and "%.2fx" or "%.0fx"):format(times)
end

local ROW = "%-32s %9s %9s %9s"
print(ROW:format("job", "gamecalc", "Lua 5.4", "LuaJIT"))
for index, job in ipairs(require "bench.jobs") do
  if job.name:find(only, 1, true) then
    local ours, peer = timing.best(job.prepare(gamecalc, true), job.prepare(plain))
    local seconds, answer =
      assert(io.popen("LUA_PATH='./?.lua' luajit bench/luajit.lua " .. index)):read("n", "n")
    local compiled = { seconds = seconds, answer = answer }
    print(
      ROW:format(
        job.name,
        timing.show(ours.seconds / job.calls),
        ratio(job, ours, peer),
        ratio(job, ours, compiled)
      )
    )
  end
end

print()
for _, module in ipairs { "bench.fits", "bench.heuristics", "bench.scripts", "bench.solo" } do
  for _, job in ipairs(require(module)) do
    if job.name:find(only, 1, true) and (only ~= "" or not job.on_request) then
      print(("%-38s %s"):format(job.name, job.measure()))
    end
  end
end
