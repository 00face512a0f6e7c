-- Fails the n-th allocation of each call, for every n. The call gives the right answer or a memory
-- error, and the state works afterwards.
local starved = ...

local open =
  assert(package.loadlib(package.searchpath("gamecalc", package.cpath), "luaopen_gamecalc"))

local function check(use)
  local expected, failures = use.call(), 0
  -- Lua collects and tries once more, so it takes two failures in a row to raise.
  for _, length in ipairs { 1, 2, 1e9 } do
    for n = 1, math.huge do
      local reached, ok, result = starved(use.call, n, n + length - 1)
      -- A source that fails to load looks the same to `rewrite` whatever the cause.
      local refused = not ok and (use.name == "rewrite" or result:find "not enough memory")
      assert(ok and result == expected or refused, result)
      assert(ok or use.call() == expected, "the state is spoilt")
      failures = failures + (ok and 0 or 1)
      if not reached then
        break
      end
    end
  end
  print(("%s: %d memory errors, each survived"):format(use.name, failures))
end

check {
  name = "luaopen",
  call = function()
    return open().score(7, "great")
  end,
}
for _, use in ipairs(require "spec.support.calls") do
  check(use)
end
