-- The games whose fits are measured. Each has a name, `make(seed)` for its suite, a count of seeds,
-- and perhaps `fit`'s options. One that the peer can tune has its `module` and `shape` too.
local arcade = require "bench.games.arcade"
local brawl = require "bench.games.brawl"
local build = require "bench.games.build"
local wide = require "bench.games.wide"
local windows = require "bench.games.windows"
local zoo = require "bench.games.zoo"

local games = {}

local function add(name, seeds, make, options)
  games[#games + 1] = { name = name, seeds = seeds, make = make, options = options }
  return games[#games]
end

local function add_shape(name, seeds, module, shape, options)
  module = "bench.games." .. module
  local game = add(name, seeds, function(seed)
    return build(require(module)(load(("return { %s, seed = %d }"):format(shape, seed))()))
  end, options)
  if not options then
    game.module, game.shape = module, shape
  end
end

local SIX = "classes = 6, bosses = 12"

add_shape("campaign, 16 parameters", 5, "campaign", "classes = 2, bosses = 2")
add_shape("campaign, 30 parameters", 5, "campaign", "classes = 3, bosses = 5")
add_shape("campaign, 30 after a patch", 5, "campaign", SIX .. ", patch = true")
add_shape("campaign, 66 parameters", 5, "campaign", SIX)
add_shape("campaign, 150 parameters", 5, "campaign", "classes = 12, bosses = 30")
add_shape("campaign, contradiction", 5, "campaign", SIX .. ", contradiction = true", {})
add_shape("realm, 85 parameters", 5, "realm", SIX)
add_shape("realm, after a patch", 5, "realm", SIX .. ", patch = true")
add_shape("realm, with a 2% margin", 5, "realm", SIX, { margin_percent = 2 })
add_shape("realm, contradiction", 5, "realm", SIX .. ", contradiction = true", {})
add_shape("realm with branches", 5, "realm", SIX .. ", branches = true")
add_shape("realm with branches, a patch", 5, "realm", SIX .. ", branches = true, patch = true")
add_shape(
  "branches, contradiction",
  5,
  "realm",
  SIX .. ", branches = true, contradiction = true",
  { seconds = 2 }
)
for slips = 2, 6, 2 do
  local shape = SIX .. ", slips = " .. slips
  add_shape(("realm, the fewest for %d slips"):format(slips), 5, "realm", shape, { fewest = true })
end
add_shape("realm, 3 alternatives", 3, "realm", SIX, { alternatives = 3 })
add_shape("realm, an objective", 3, "realm", SIX, { maximize = "bosses.3.swing" })
add_shape("realm, 397 parameters", 2, "realm", "classes = 30, bosses = 60")
add_shape("dungeon, 77 parameters", 10, "dungeon", "heroes = 8, floors = 30")

add("zoo", 40, zoo)
add("zoo, tight", 30, function(seed)
  return zoo(seed, true)
end)
for _, count in ipairs { 400, 2000, 4000 } do
  add(("wide, %d parameters"):format(count), 1, function(seed)
    return wide(count, seed)
  end)
end

-- Seeds apart from those that the specs use.
for _, row in ipairs {
  { "5 parameters, 20 windows", "one_class", 20 },
  { "10 coupled, 120 windows", "five_bosses", 120 },
  { "5 parameters, one window far off", "one_class", 20, "far" },
} do
  add(row[1], 5, function(seed)
    return windows(row[2], row[3], 100 + seed, row[4])
  end)
end

for _, row in ipairs { { "exact", 1 }, { "sampled", 100 } } do
  add("varied timing, " .. row[1], 2, function(seed)
    return brawl(seed, row[2])
  end)
end

add("arcade, 160 sampled songs", 3, function(seed)
  return arcade(40, seed)
end)

return games
