-- The realm's rules as most games would write them: with a soft cap, thresholds and a lookup.
local rules = {}

local HASTE = { [1] = 0.55, [1.5] = 0.7, [2] = 0.85, [2.5] = 0.95 }

function rules.base(base)
  return base > 550 and 550 + (base - 550) / 2 or base
end

function rules.damage(_, raw, mode, armour, gear)
  if armour == 0 then
    return math.floor(raw * mode * 1.25 + 0.5)
  end
  local absorbed = armour * gear / (100 + armour * gear)
  if absorbed < 0.1 then
    absorbed = 0.1
  elseif absorbed > 0.6 then
    absorbed = 0.6
  end
  local damage = math.floor(raw * mode * (1 - absorbed) + 0.5)
  return damage < 1 and 1 or damage
end

function rules.burst(burst, scale, cast)
  return (type(burst) == "number" and burst or burst.amount) * scale * (HASTE[cast] or 1)
end

return rules
