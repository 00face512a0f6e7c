---@meta gamecalc
--- Definitions of the C module, for editors. Nothing loads this file.

local gamecalc = {}

---@type string
gamecalc._VERSION = nil

--- Any letter case is read. Results have lower case.
---@alias gamecalc.Grade "miss"|"bad"|"cool"|"great"|"perfect"|string

--- Both ends are included. In expectations and filters one may be left out.
---@class gamecalc.Range
---@field min? gamecalc.Amount
---@field max? gamecalc.Amount

---@class gamecalc.SweepRange: gamecalc.Range
---@field step? integer 1 by default

---@class gamecalc.NamedSpec
---@field cast_time gamecalc.Whole quiet seconds in a row that complete a cast; 1 or more
---@field heal_per_second gamecalc.Whole
---@field bonus gamecalc.Whole also healed when a cast completes

---@alias gamecalc.Spec gamecalc.NamedSpec|gamecalc.Whole[] or `{cast_time, heal_per_second, bonus}`

--- One attack at `time`, or a pattern with `from`, `every` and `to`.
---@class gamecalc.NamedAttack
---@field time? gamecalc.Amount|gamecalc.Range
---@field from? gamecalc.Amount|gamecalc.Range
---@field every? gamecalc.Amount|gamecalc.Range
---@field to? gamecalc.Amount
---@field damage gamecalc.Whole|gamecalc.Range a range is rolled, each value equally likely
---@field chance? gamecalc.Amount of landing, 0 to 1
---@field name? string for logs and reports

---@alias gamecalc.Attack gamecalc.NamedAttack|gamecalc.Amount[] or `{time, damage}`
---@alias gamecalc.Attacks gamecalc.Attack[]|gamecalc.Timeline

--- Checked, sorted and immutable attacks. `#` counts the hits.
---@class gamecalc.Timeline
---@operator len: integer

---@class gamecalc.NamedNote
---@field level gamecalc.Whole
---@field grade gamecalc.Grade

---@alias gamecalc.Note gamecalc.NamedNote|[gamecalc.Whole, gamecalc.Grade]

--- Points for each level of a note, and the limits. What is left out keeps its default.
---@class gamecalc.Rules
---@field miss? gamecalc.Whole 0
---@field bad? gamecalc.Whole 200
---@field cool? gamecalc.Whole 400
---@field great? gamecalc.Whole 600
---@field perfect? gamecalc.Whole 1000, times the streak
---@field min_level? gamecalc.Whole 6
---@field max_level? gamecalc.Whole 11
---@field combo_cap? gamecalc.Whole the largest multiplier; none by default

--- Each grade's probability. They sum to 1.
---@class gamecalc.Player
---@field miss? number
---@field bad? number
---@field cool? number
---@field great? number
---@field perfect? number

--- `previous` is nil for the first note.
---@alias gamecalc.PlayerFunction fun(level: integer, previous: gamecalc.Grade?): gamecalc.Player

---@class gamecalc.Fight: gamecalc.Outcome
---@field survived boolean
---@field health_left integer -1 on death
---@field died_at? integer
---@field lowest_health integer 0 on death
---@field required_health integer the least maximum health that survives every attack

---@class gamecalc.FightRow
---@field time integer
---@field damage integer
---@field healed integer gained since the previous row
---@field overheal integer lost to the cap since the previous row
---@field bonuses integer casts completed since the previous row
---@field health integer may be negative
---@field name? string of the hardest hit that has one

---@class gamecalc.FightOdds: gamecalc.Outcome
---@field survival_chance number
---@field error_bound number the true chance is no further away

---@class gamecalc.Song: gamecalc.Outcome
---@field score integer
---@field perfect_score integer what all perfects would earn
---@field best_streak integer
---@field counts table<gamecalc.Grade, integer>

---@class gamecalc.SongRow
---@field level integer
---@field grade gamecalc.Grade
---@field combo integer
---@field points integer
---@field total integer

---@class gamecalc.SongOptions
---@field rules? gamecalc.Rules
---@field runs? integer 20,000
---@field seed? integer 1

---@class gamecalc.Axes
---@field cast_time integer|gamecalc.SweepRange
---@field heal_per_second integer|gamecalc.SweepRange
---@field bonus integer|gamecalc.SweepRange
---@field health integer|gamecalc.SweepRange
---@field attacks gamecalc.Attacks

--- A note's points.
---@param lv integer
---@param grade gamecalc.Grade in any letter case
---@param combo? integer the perfect streak including this note; 1 by default
---@param rules? gamecalc.Rules
---@return integer
function gamecalc.score(lv, grade, combo, rules) end

--- Health right after the last attack, or -1.
---@param spec gamecalc.Spec
---@param health integer the maximum
---@param attacks gamecalc.Attacks in time order
---@return integer
function gamecalc.bandage(spec, health, attacks) end

--- Expands, merges, sorts and checks attacks once.
---@param attacks gamecalc.Attacks
---@param ... gamecalc.Attacks
---@return gamecalc.Timeline
function gamecalc.timeline(attacks, ...) end

--- How a fight ends.
---@param spec gamecalc.Spec
---@param health integer
---@param attacks gamecalc.Attacks
---@return gamecalc.Fight
function gamecalc.fight(spec, health, attacks) end

--- A row for each attacked second, through the killing one.
---@param spec gamecalc.Spec
---@param health integer
---@param attacks gamecalc.Attacks
---@return gamecalc.FightRow[]
function gamecalc.fight_log(spec, health, attacks) end

--- Steps through a fight: `for time, health, streak, damage in ...`.
---@param spec gamecalc.Spec
---@param health integer
---@param attacks gamecalc.Attacks
---@return fun(): integer, integer, integer, integer?
function gamecalc.fight_seconds(spec, health, attacks) end

--- The chance of surviving random attacks.
---@param spec gamecalc.Spec
---@param health integer
---@param attacks gamecalc.Attacks
---@return gamecalc.FightOdds
function gamecalc.fight_odds(spec, health, attacks) end

--- A whole song's score.
---@param notes gamecalc.Note[]
---@param rules? gamecalc.Rules
---@return gamecalc.Song
function gamecalc.song(notes, rules) end

--- A row for each note.
---@param notes gamecalc.Note[]
---@param rules? gamecalc.Rules
---@return gamecalc.SongRow[]
function gamecalc.song_log(notes, rules) end

--- The spread of a player's score.
---@param chart integer[] note levels
---@param player gamecalc.Player|gamecalc.PlayerFunction
---@param options? gamecalc.SongOptions
---@return gamecalc.Odds
function gamecalc.song_odds(chart, player, options) end

--- One fight over every combination of specs and healths.
---@param axes gamecalc.Axes
---@return gamecalc.Grid
function gamecalc.sweep(axes) end

--- `#` counts the points.
---@class gamecalc.Grid
---@operator len: integer
local Grid = {}

--- Health left at one point. Raises off the grid.
---@param cast_time integer
---@param heal_per_second integer
---@param bonus integer
---@param health integer
---@return integer
function Grid:get(cast_time, heal_per_second, bonus, health) end

--- Counts every point, or the survivors with health left in a range.
---@param range? gamecalc.Range
---@return integer
function Grid:count(range) end

--- `for cast_time, heal_per_second, bonus, health, health_left in ...`
---@param range? gamecalc.Range
---@return fun(): integer, integer, integer, integer, integer
function Grid:rows(range) end

---@class gamecalc.Odds
---@field mean number exact
---@field stddev number exact
---@field perfect_score integer
---@field error_bound number of `quantile` and `chance`, in probability, with 95% confidence
local Odds = {}

--- The sampled score at a rank from 0 to 1.
---@param p number
---@return integer
function Odds:quantile(p) end

--- The sampled chance of at least this score.
---@param score number
---@return number
function Odds:chance(score) end

return gamecalc
