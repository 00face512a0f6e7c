-- The two mechanics as their problems state them, with no closed form: the specs' oracle.
local model = {}

-- A row for each second from 0 through the last attack or the death. `attacks` are pairs.
function model.seconds(spec, maximum, attacks)
  local damage, last = {}, 0
  for _, attack in ipairs(attacks) do
    damage[attack[1]] = (damage[attack[1]] or 0) + attack[2]
    last = math.max(last, attack[1])
  end
  local rows, health, streak = {}, maximum, 0
  for time = 0, last do
    local offered, bonuses = 0, 0
    if damage[time] then
      health, streak = health - damage[time], 0
    elseif time > 0 then
      offered, streak = spec[2], streak + 1
      if streak == spec[1] then
        offered, streak, bonuses = offered + spec[3], 0, 1
      end
    end
    local healed = math.min(offered, maximum - health)
    health = health + healed
    rows[#rows + 1] = {
      time = time,
      health = health,
      streak = streak,
      damage = damage[time],
      healed = healed,
      overheal = offered - healed,
      bonuses = bonuses,
    }
    if health <= 0 then
      break
    end
  end
  return rows
end

function model.bandage(spec, maximum, attacks)
  local rows = model.seconds(spec, maximum, attacks)
  return rows[#rows].health > 0 and rows[#rows].health or -1
end

function model.score(notes, rules)
  local points = { miss = 0, bad = 200, cool = 400, great = 600, perfect = 1000 }
  local score, streak = 0, 0
  rules = rules or {}
  for _, note in ipairs(notes) do
    streak = note[2] == "perfect" and streak + 1 or 0
    local multiplier = math.max(1, math.min(streak, rules.combo_cap or streak))
    score = score + note[1] * (rules[note[2]] or points[note[2]]) * multiplier
  end
  return score
end

return model
