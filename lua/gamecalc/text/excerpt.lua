--- The rows of a long log that matter.
local format = require "gamecalc.format"

local excerpt = {}

local SHORT, EDGE, LEAD_UP, BREAKS = 20, 3, 6, 4

--- The lowest point, or the death, with the hits that led to it.
---@param log gamecalc.FightRow[]
---@param keep fun(first: integer, last: integer)
function excerpt.fight(log, keep)
  local lowest = 1
  for i, row in ipairs(log) do
    lowest = row.health < log[lowest].health and i or lowest
  end
  keep(lowest - LEAD_UP, lowest + 1)
end

--- The notes that broke the longest streaks.
---@param log gamecalc.SongRow[]
---@param keep fun(first: integer, last: integer)
function excerpt.song(log, keep)
  local ends = {}
  for i = 1, #log - 1 do
    if log[i].combo > 0 and log[i + 1].combo == 0 then
      ends[#ends + 1] = i
    end
  end
  table.sort(ends, function(a, b)
    return log[a].combo > log[b].combo or log[a].combo == log[b].combo and a < b
  end)
  for i = 1, math.min(#ends, BREAKS) do
    keep(ends[i], ends[i] + 1)
  end
end

--- Both ends and what `choose` keeps, with a line that counts each stretch left out.
---@param log table[]
---@param choose fun(log: table[], keep: fun(first: integer, last: integer))
---@param cells fun(index: integer): any[]
---@return (any[]|string)[]
function excerpt.rows(log, choose, cells)
  local kept = {}
  local function keep(first, last)
    for i = first, last do
      kept[i] = true
    end
  end
  keep(1, #log <= SHORT and #log or EDGE)
  keep(#log - EDGE + 1, #log)
  choose(log, keep)

  local rows, previous = {}, 0
  for i = 1, #log do
    if kept[i] then
      if i > previous + 1 then
        rows[#rows + 1] = ("... %s left out"):format(format.count(i - previous - 1, "row"))
      end
      rows[#rows + 1], previous = cells(i), i
    end
  end
  return rows
end

return excerpt
