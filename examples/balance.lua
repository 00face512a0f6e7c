-- The numbers that the game ships. Nothing here knows of gamecalc.

-- Rows by their first cell, and numbers by their column's title.
local function read_sheet(path)
  local rows, titles = {}, nil
  for line in io.lines(path) do
    local row, cells = {}, {}
    for cell in line:gmatch "[^,%s]+" do
      cells[#cells + 1] = cell
    end
    for column = 2, titles and #titles or 0 do
      row[titles[column]], rows[cells[1]] = tonumber(cells[column]), row
    end
    titles = titles or cells
  end
  return rows
end

return {
  -- Health is base + growth * (level - 1) ^ curve. Casts and regen go by the second.
  classes = read_sheet "examples/classes.csv",
  bosses = require "examples.bosses",

  -- The trickster rolls his damage, and may miss.
  trickster = { level = 12, least = 60, most = 365, accuracy = 0.75, every = 3.5, ends = 70 },

  -- These multiply all damage.
  modes = { story = 0.75, normal = 1, hard = 1.35 },
  power = 1.00,

  -- The bard's songs. A rank is a percent of the perfect score, and a chart repeats its bar.
  scoring = { great = 600, combo_cap = 12 },
  ranks = { gold = 70, silver = 38 },
  songs = {
    lullaby = { bar = { 6, 6, 7, 6 }, notes = 80 },
    march = { bar = { 7, 8, 7, 6, 8 }, notes = 160 },
  },
}
