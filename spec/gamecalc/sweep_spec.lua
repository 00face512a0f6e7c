local gamecalc = require "gamecalc"
local helpers = require "spec.support.helpers"
local Random = require "spec.support.random"

local function collect(rows)
  local all = {}
  for cast, heal, bonus, health, left in rows do
    all[#all + 1] = ("%.0f %.0f %.0f %.0f %.0f"):format(cast, heal, bonus, health, left)
  end
  return table.concat(all, "\n"), #all
end

-- Holds get, count and rows to a bandage call at every point.
local function check(axes, filter)
  local grid = gamecalc.sweep(axes)
  local function each(range)
    return range.min, range.max, range.step or 1
  end
  local function brute_force(keep)
    return coroutine.wrap(function()
      local c, c_max, c_step = each(axes.cast_time)
      local h, h_max, h_step = each(axes.heal_per_second)
      local b, b_max, b_step = each(axes.bonus)
      local m, m_max, m_step = each(axes.health)
      for cast = c, c_max, c_step do
        for heal = h, h_max, h_step do
          for bonus = b, b_max, b_step do
            for health = m, m_max, m_step do
              local left = gamecalc.bandage({ cast, heal, bonus }, health, axes.attacks)
              if left ~= grid:get(cast, heal, bonus, health) then
                error(("get differs at %s %s %s %s"):format(cast, heal, bonus, health))
              end
              if
                not keep or left > 0 and left >= (keep.min or 0) and left <= (keep.max or left)
              then
                coroutine.yield(cast, heal, bonus, health, left)
              end
            end
          end
        end
      end
    end)
  end
  local all, points = collect(brute_force())
  assert.same({ all, points, points }, { collect(grid:rows()), #grid, grid:count() })
  local kept, count = collect(brute_force(filter))
  assert.same({ kept, count }, { collect(grid:rows(filter)), grid:count(filter) })
end

describe("sweep", function()
  for _, scale in ipairs { 1, 1000, 30000, 2 ^ 26, 2 ^ 28, 2 ^ 46 } do
    it(("agrees with bandage on amounts times %.0f"):format(scale), function()
      local random = Random(scale % 997)
      local function axis(least, most, unit)
        local min, step = random:int(least, most) * unit, random:pick { 1, unit, 3 * unit }
        return { min = min, max = min + random:int(0, 4) * step + random:int(0, 1), step = step }
      end
      for _ = 1, 25 do
        local _, _, attacks = random:fight()
        for _, attack in ipairs(attacks) do
          attack[2] = attack[2] * scale
        end
        local edge = random:int(0, 30) * scale
        check({
          cast_time = axis(1, 6, 1),
          heal_per_second = axis(0, 2, scale),
          bonus = axis(0, 9, scale),
          health = axis(1, 60, scale),
          attacks = attacks,
        }, random:pick { { min = edge }, { max = edge }, { min = edge, max = 2 * edge } })
      end
    end)
  end

  for _, bits in ipairs { 15, 16, 31, 32 } do
    it("is exact with damage or healing on either side of 2^" .. bits, function()
      local one = { min = 1, max = 1 }
      for edge = 2 ^ bits - 1, 2 ^ bits + 1 do
        local health = { min = edge - 1, max = edge + 1 }
        local axes = { cast_time = one, heal_per_second = one, health = health }
        axes.bonus, axes.attacks = { min = 0, max = 70 }, { { 1, edge - 5 }, { 3, 6 } }
        check(axes, { min = 1 })
        axes.bonus, axes.attacks = { min = edge - 70, max = edge - 1 }, { { 1, 9 }, { 3, 1 } }
        check(axes, { min = 1 })
      end
    end)
  end

  it("is exact where healing and damage pass 2^53", function()
    local top, max = { min = helpers.MAX - 2, max = helpers.MAX }, helpers.MAX
    local axes = {
      cast_time = { min = 1, max = 3 },
      heal_per_second = { min = 0, max = 1 },
      bonus = top,
      health = top,
    }
    axes.attacks = { { 0, max - 2 }, { 3, 1 }, { 9, max - 1 }, { 9, 0 } }
    check(axes, { min = 1 })
    axes.attacks =
      gamecalc.timeline { { from = 1, every = 1, to = 5000, damage = max }, { max, 0 } }
    check(axes, { min = 1 })
  end)

  it("is exact over several blocks of specs, and for casts longer than any gap", function()
    check({
      cast_time = { min = 3, max = 9, step = 2 },
      heal_per_second = { min = 0, max = 28 },
      bonus = { min = 0, max = 36 },
      health = { min = 400, max = 400 },
      attacks = gamecalc.timeline { { from = 9, every = 6, to = 60, damage = 100 } },
    }, { max = 200 })
  end)

  it("takes plain numbers, and stores nothing for the health axis", function()
    local health = { min = 1, max = helpers.MAX }
    local attacks = { { 1, helpers.MAX - 3 } }
    local grid = gamecalc.sweep {
      cast_time = 5,
      heal_per_second = 1,
      bonus = 5,
      health = health,
      attacks = attacks,
    }
    assert.same({ helpers.MAX, 3, 1 }, { #grid, grid:count { min = 1 }, grid:count(2) })
  end)

  it("refuses", function()
    local function sweep(changes)
      local axes = { cast_time = 5, heal_per_second = 1, bonus = 5, health = 30, attacks = {} }
      for key, value in pairs(changes) do
        axes[key] = value
      end
      return gamecalc.sweep(axes)
    end
    local large = "axes: more than the limit of 67108864 specs or 2^53-1 points; "
      .. "narrow an axis or give it a step"
    local many = gamecalc.timeline { { from = 1, every = 1, to = 257, damage = 1 } }
    for _, row in ipairs {
      { "cast_time.min: 1 or more expected, got 0", { cast_time = { min = 0, max = 1 } } },
      { "health: 1 or more expected, got 0", { health = 0 } },
      { "bonus.step: 1 or more expected, got 0", { bonus = { min = 0, max = 1, step = 0 } } },
      { "bonus.max: whole number expected, got nil", { bonus = { min = 0 } } },
      {
        'axes: unknown key "heal"; the keys are cast_time, heal_per_second, bonus, health, attacks',
        { heal = 1 },
      },
      { large, { bonus = { min = 0, max = 2 ^ 26 } } },
      { large, { bonus = { min = 0, max = 1 }, health = { min = 1, max = 2 ^ 52 } } },
      {
        "axes: 67108864 specs times 257 hits is more than the limit of 17179869184",
        { bonus = { min = 1, max = 2 ^ 26 }, attacks = many },
      },
    } do
      helpers.refuses("bad argument #1 to 'sweep' (" .. row[1] .. ")", sweep, row[2])
    end

    local grid = sweep { bonus = { min = 2, max = 9, step = 2 } }
    local off = "bad argument #3 to 'get' (bonus: %d is off the grid, "
      .. "which runs from 2 to 9 in steps of 2)"
    for _, bonus in ipairs { 0, 3, 9, 10 } do
      helpers.refuses(off:format(bonus), grid.get, grid, 5, 1, bonus, 30)
    end
    local neither = "bad argument #1 to 'count' (range: min or max expected, got neither)"
    helpers.refuses(neither, grid.count, grid, {})
    local dot = "calling 'rows' on bad self (gamecalc.grid expected, got nil; call it with a colon)"
    helpers.refuses(dot, grid.rows)
  end)
end)
