--- `suite:song`, with notes as they were played, or with a chart and a player.
local check = require "gamecalc.check"
local expect = require "gamecalc.scenario.expect"

local SONG_KEYS = { "notes", "rules", "expect", "row", "column" }
-- stylua: ignore
local PLAYER_KEYS = {
  "chart", "player", "rules", "target", "target_percent", "runs", "seed", "expect", "row", "column",
}

local function add_song(compiled, name, definition, place)
  definition = check.fields(definition, place, SONG_KEYS)
  local model, case = compiled.model, expect.new_case(name, "song", definition, place)
  local play = check.reading(place, model.song, model, definition.notes, definition.rules)
  expect.set_play(case, play, "the song", play.song)
  local fields, values = expect.fields(definition.expect, { "score" }, place .. ": expect")
  if fields[1] then
    local wanted =
      expect.read(compiled, "score", expect.WHOLE, values.score, place .. ": expect.score")
    expect.add(case, wanted, expect.between(play.score, wanted))
  end
  return case,
    {
      { "score", play.score },
      { "perfect_score", play.perfect_score },
      { "best_streak", play.best_streak },
    }
end

local function read_player(model, definition, place)
  if definition.target ~= nil and definition.target_percent ~= nil then
    check.raise("%s: give target or target_percent, not both", place)
  end
  return check.reading(
    place,
    model.player,
    model,
    definition.chart,
    definition.player,
    definition.rules,
    definition.runs,
    definition.seed,
    definition.target,
    definition.target_percent
  )
end

local function add_player(compiled, name, definition, place)
  definition = check.fields(definition, place, PLAYER_KEYS)
  local case = expect.new_case(name, "player", definition, place)
  local play = read_player(compiled.model, definition, place)
  expect.set_play(case, play, "the song", play.song, play.target, play.chance)
  local fields, values =
    expect.fields(definition.expect, { "mean_score", "target_chance" }, place .. ": expect")
  for _, field in ipairs(fields) do
    local field_place = place .. ": expect." .. field
    if field == "mean_score" then
      local wanted = expect.read(compiled, field, expect.NUMBER, values[field], field_place)
      expect.add(case, wanted, expect.between(play.score, wanted))
    elseif play.chance then
      local wanted = expect.read(compiled, field, expect.CHANCE, values[field], field_place)
      expect.add(case, wanted, expect.chance(play.chance, wanted))
    else
      check.raise("%s: target_chance needs a target or a target_percent", place)
    end
  end
  return case,
    {
      { "mean_score", play.score },
      { "stddev", play.stddev },
      { "perfect_score", play.perfect_score },
      { "target", play.target },
      { "target_chance", play.chance },
    }
end

---@param compiled gamecalc.Compiled
---@param name any
---@param definition any
---@return table<string, gamecalc.Formula>
return function(compiled, name, definition)
  local place = compiled:place_for("song", name)
  check.table(definition, place)
  local add = (definition.chart ~= nil or definition.player ~= nil) and add_player or add_song
  local case, fields = add(compiled, name, definition, place)
  compiled:add(case)
  return expect.outcome(compiled, case, fields)
end
