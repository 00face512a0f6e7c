local helpers = require "spec.support.helpers"

-- A module's layer is its folder, or the file of that name beside it. `scenario.lua` and the
-- busted support stand above them all.
-- stylua: ignore
local LAYERS = { "trace", "world", "scenario", "explain", "text", "suite", "script", "tune", "report" }

local function rank_of(module)
  for rank, layer in ipairs(LAYERS) do
    if module:match "^[^.]*" == layer then
      return module == "scenario" and #LAYERS + 1 or rank
    end
  end
  return module:find "^busted" and #LAYERS + 1 or 0
end

describe("the Lua layer", function()
  it("has dependencies that point one way", function()
    local count = 0
    for path in helpers.shell("find lua/gamecalc -name '*.lua'"):gmatch "[^\n]+" do
      local module = path:match("^lua/gamecalc/(.*)%.lua$"):gsub("/", ".")
      for needed in helpers.read(path):gmatch 'require%(? ?"gamecalc%.([%w_.]+)"' do
        assert(rank_of(needed) <= rank_of(module), module .. " needs " .. needed)
        count = count + 1
      end
    end
    assert.is_true(count > 100)
  end)
end)
