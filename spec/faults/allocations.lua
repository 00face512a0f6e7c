-- Fails the n-th allocation of each call, for every small n and ever fewer of the rest. The call
-- gives the right answer or a memory error, and the state works afterwards.
local starved = ...

local EVERY_ONE_UP_TO = 150

local open =
  assert(package.loadlib(package.searchpath("gamecalc", package.cpath), "luaopen_gamecalc"))

local function check(use)
  local expected, failures = use.call(), 0
  -- Lua collects and tries once more, so it takes two failures in a row to raise.
  for _, length in ipairs { 1, 2, 1e9 } do
    local n = 1
    while true do
      local reached, ok, result = starved(use.call, n, n + length - 1)
      -- A source that fails to load looks the same to `rewrite` whatever the cause.
      local refused = not ok and (use.name == "rewrite" or result:find "not enough memory")
      assert(ok and result == expected or refused, result)
      assert(ok or use.call() == expected, "the state is spoilt")
      failures = failures + (ok and 0 or 1)
      if not reached then
        break
      end
      n = n + 1 + math.floor(n / EVERY_ONE_UP_TO)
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
