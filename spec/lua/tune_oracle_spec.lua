local oracle = require "spec.support.oracle"

local ROUNDS = tonumber(os.getenv "ROUNDS") or 300

describe("run, fit, solve and map agree with brute force", function()
  for _, odds in ipairs { false, true } do
    it(odds and "on suites with odds" or "on plain suites", function()
      local seen = { moved = 0, stayed = 0, conflict = 0, alone = 0 }
      for seed = 1, ROUNDS do
        local kind = oracle(seed, odds)
        seen[kind] = seen[kind] + 1
      end
      for kind, count in pairs(seen) do
        assert(count > ROUNDS / 100, "too few suites are of the kind " .. kind)
      end
    end)
  end
end)
