-- Makes a suite of a game. A game is plain data, so that the peer can tune it too:
--
-- - `parameters`: a list of {name, value, min, max, step?}; `fixed`: other numbers by name; `tick?`.
-- - `wishes`: each has a `name`, and either `formula(numbers)` and its `min`, or a
--   `fight(numbers, math, call?, import?)` that returns a definition.
-- - A fight `dies`, perhaps after it `lasts` so long, or has a lowest health from `min` to any
--   `max`, which may be `shares` of its health. Its strain, required health over health, may have
--   to be at most `parity` times a `rival` wish's.
local scenario = require "gamecalc.scenario"

local function expectation(wish, health)
  if wish.dies then
    return wish.lasts and { died_at = { min = wish.lasts } } or { survived = false }
  end
  local scale = wish.shares and health or 1
  return { lowest_health = { min = wish.min * scale, max = wish.max and wish.max * scale } }
end

return function(game)
  local suite, numbers, strains = scenario.suite(game.name, { tick = game.tick }), {}, {}
  for _, parameter in ipairs(game.parameters) do
    local range = { min = parameter.min, max = parameter.max, step = parameter.step }
    numbers[parameter.name] = suite:param(parameter.name, parameter.value, range)
  end
  setmetatable(numbers, { __index = game.fixed })
  for _, wish in ipairs(game.wishes) do
    if wish.formula then
      suite:expect(wish.name, wish.formula(numbers), { min = wish.min })
    else
      local fight = wish.fight(numbers, scenario.math, scenario.call, scenario.import)
      fight.expect = expectation(wish, fight.health)
      strains[wish] = suite:fight(wish.name, fight).required_health / fight.health
      if wish.rival then
        local wanted = { max = wish.parity, row = fight.row, column = fight.column }
        suite:expect(wish.name .. ", on a par", strains[wish] / strains[wish.rival], wanted)
      end
    end
  end
  return suite
end
