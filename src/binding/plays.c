/* Reads a scenario's fight, song or player into a model, with the readers of the plain calls. Each
 * method returns a table of the new nodes, and of the `checks` on the inputs. */
#include "../core/song.h"
#include "../model/kinds.h"
#include "attacks.h"
#include "native.h"
#include "notes.h"
#include "object.h"
#include "players.h"
#include "script.h"
#include "spec.h"

/* For a method with so many arguments. It pushes the result and the script's two tables. */
static int start(lua_State *L, int arguments, gamecalc_lua_host *builder, gamecalc_script *script) {
  lua_settop(L, arguments);
  luaL_checkstack(L, 3 * LUA_MINSTACK, NULL);
  gamecalc_enter_model(builder, L, 1);
  int result = lua_gettop(L) + 1;
  lua_newtable(L);
  lua_newtable(L);
  lua_newtable(L);
  lua_pushvalue(L, result + 1);
  lua_setfield(L, result, "checks");
  *script =
      (gamecalc_script){builder, &builder->owner->model, .checks = result + 1, .seen = result + 2};
  return result;
}

static gamecalc_place place_in(gamecalc_script *script, const char *name) {
  return (gamecalc_place){.name = name, .script = script};
}

static void set_term(gamecalc_lua_host *builder, int result, const char *field,
                     gamecalc_term term) {
  gamecalc_push_term(builder, term);
  lua_setfield(builder->L, result, field);
}

static gamecalc_term build(gamecalc_lua_host *builder, gamecalc_kind kind,
                           const gamecalc_term *operands, int64_t count) {
  return gamecalc_build(builder, (gamecalc_draft){kind, .operands = operands, .count = count});
}

/* What gamecalc_check_fraction returned. */
static gamecalc_term fraction_term(gamecalc_lua_host *builder, double fraction) {
  return fraction < 0 ? (gamecalc_term)fraction : gamecalc_build_number(builder, fraction);
}

typedef struct {
  gamecalc_pattern *patterns;
  int64_t count;
  bool random;
} attacks;

/* The result's `names` are by attack. */
static attacks read_attacks(lua_State *L, int index, gamecalc_script *script, int result) {
  gamecalc_place place = place_in(script, "attacks");
  gamecalc_attack_reader reader = {gamecalc_check_entries(L, index, &place),
                                   .accept = GAMECALC_PATTERNS};
  attacks all = {gamecalc_new_buffer(L, 0, reader.list.length, sizeof(gamecalc_pattern)),
                 .count = 0};
  lua_pushnil(L);
  reader.names = lua_gettop(L);
  lua_newtable(L);
  for (int64_t hits = 0; all.count < reader.list.length; all.count++) {
    gamecalc_pattern pattern = all.patterns[all.count] = gamecalc_read_pattern(L, &reader);
    bool fixed = (pattern.first.time | pattern.every | pattern.to) >= 0;
    hits += fixed ? gamecalc_pattern_hits(&pattern) : 1;
    gamecalc_check_hits(L, &reader.list.place, hits);
    if (pattern.first.entry == GAMECALC_UNNAMED) continue;
    lua_rawgeti(L, reader.names, pattern.first.entry + 1);
    lua_rawseti(L, reader.names + 1, (int)all.count + 1);
  }
  lua_setfield(L, result, "names");
  all.random = reader.random || reader.varied;
  return all;
}

/* With every time at its earliest, or at its latest. */
static gamecalc_term build_schedule(gamecalc_lua_host *builder, attacks all, bool latest,
                                    gamecalc_term *operands) {
  for (int64_t i = 0; i < all.count; i++) {
    gamecalc_term *times = operands + i * GAMECALC_TIMES;
    times[GAMECALC_FROM] = latest ? all.patterns[i].latest : all.patterns[i].first.time;
    times[GAMECALC_EVERY] = latest ? all.patterns[i].longest : all.patterns[i].every;
    times[GAMECALC_TO] = all.patterns[i].to;
  }
  return build(builder, GAMECALC_SCHEDULE, operands, all.count * GAMECALC_TIMES);
}

int gamecalc_model_fight(lua_State *L) {
  enum { BANDAGE = 2, HEALTH, ATTACKS, TICK, ODDS };
  gamecalc_lua_host builder;
  gamecalc_script script;
  int result = start(L, ODDS, &builder, &script);
  script.tick = lua_tonumber(L, TICK);
  gamecalc_place bandage = place_in(&script, "bandage"), health_place = place_in(&script, "health");
  gamecalc_spec spec = {.cast_time = GAMECALC_WHOLE_MAX}; /* no healing, and no cast ends */
  if (!lua_isnil(L, BANDAGE)) spec = gamecalc_check_spec(L, BANDAGE, &bandage, script.tick > 0);
  gamecalc_term health = gamecalc_check_whole(L, HEALTH, &health_place, NULL, 1);
  attacks all = read_attacks(L, ATTACKS, &script, result);

  gamecalc_term *operands =
      gamecalc_new_buffer(L, 0, GAMECALC_ROLLS + all.count * GAMECALC_ROLL, sizeof *operands);
  gamecalc_term schedule = build_schedule(&builder, all, false, operands);
  gamecalc_term latest = all.random ? build_schedule(&builder, all, true, operands) : schedule;
  operands[GAMECALC_ATTACKS] = schedule;
  operands[GAMECALC_CAST_TIME] = spec.cast_time;
  operands[GAMECALC_HEAL] = spec.heal_per_second;
  operands[GAMECALC_BONUS] = spec.bonus;
  set_term(&builder, result, "health", health);
  set_term(&builder, result, "cast_time", spec.cast_time);
  set_term(&builder, result, "heal", spec.heal_per_second);
  set_term(&builder, result, "bonus", spec.bonus);

  if (all.random || lua_toboolean(L, ODDS)) {
    operands[GAMECALC_HEALTH] = health;
    operands[GAMECALC_LATEST] = latest;
    lua_pushboolean(L, latest != schedule);
    lua_setfield(L, result, "varied");
    for (int64_t i = 0; i < all.count; i++) {
      gamecalc_term *roll = operands + GAMECALC_ROLLS + i * GAMECALC_ROLL;
      roll[GAMECALC_LEAST] = all.patterns[i].first.damage;
      roll[GAMECALC_MOST] = all.patterns[i].first.most;
      roll[GAMECALC_CHANCE] = fraction_term(&builder, all.patterns[i].first.chance);
    }
    int64_t count = GAMECALC_ROLLS + all.count * GAMECALC_ROLL;
    set_term(&builder, result, "survival", build(&builder, GAMECALC_SURVIVAL, operands, count));
  } else {
    operands[GAMECALC_UNTIL] = GAMECALC_NO_HIGH;
    for (int64_t i = 0; i < all.count; i++)
      operands[GAMECALC_DAMAGES + i] = all.patterns[i].first.damage;
    gamecalc_term fight = build(&builder, GAMECALC_FIGHT, operands, GAMECALC_DAMAGES + all.count);
    set_term(&builder, result, "fight", fight);
    set_term(&builder, result, "required", gamecalc_field(fight, GAMECALC_REQUIRED));
    set_term(&builder, result, "missing", gamecalc_field(fight, GAMECALC_LAST_MISSING));
    set_term(&builder, result, "death",
             build(&builder, GAMECALC_DEATH, (gamecalc_term[]){fight, health}, 2));
  }
  lua_settop(L, result);
  return 1;
}

int gamecalc_model_cut(lua_State *L) {
  gamecalc_lua_host builder;
  gamecalc_enter_model(&builder, L, 1);
  gamecalc_term whole = gamecalc_check_term(&builder, 2, "cut"),
                until = gamecalc_check_term(&builder, 3, "cut");
  luaL_argcheck(L, whole < 0 && builder.owner->model.nodes[~whole].kind == GAMECALC_FIGHT, 2,
                "no fight");
  gamecalc_node fight = builder.owner->model.nodes[~whole];
  gamecalc_term *operands = gamecalc_new_buffer(L, 0, fight.count, sizeof *operands);
  memcpy(operands, fight.operands, (size_t)fight.count * sizeof *operands);
  operands[GAMECALC_UNTIL] = until;
  gamecalc_term cut = build(&builder, GAMECALC_FIGHT, operands, fight.count);
  gamecalc_push_term(&builder, gamecalc_field(cut, GAMECALC_REQUIRED));
  return 1;
}

static gamecalc_rules read_rules(lua_State *L, int index, gamecalc_script *script,
                                 gamecalc_term *operands) {
  gamecalc_place place = place_in(script, "rules");
  gamecalc_rules rules = gamecalc_check_rules(L, index, &place);
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    operands[GAMECALC_POINTS + grade] = rules.points[grade];
  operands[GAMECALC_CAP] = rules.combo_cap;
  return rules;
}

static void set_scores(gamecalc_lua_host *builder, int result, gamecalc_term song) {
  set_term(builder, result, "song", song);
  set_term(builder, result, "score", gamecalc_field(song, GAMECALC_SCORE));
  set_term(builder, result, "perfect_score", gamecalc_field(song, GAMECALC_PERFECT_SCORE));
}

int gamecalc_model_song(lua_State *L) {
  enum { NOTES = 2, RULES };
  gamecalc_lua_host builder;
  gamecalc_script script;
  int result = start(L, RULES, &builder, &script);
  gamecalc_term operands[GAMECALC_PLAY + 1];
  gamecalc_place place = place_in(&script, "notes");
  gamecalc_list notes = gamecalc_check_list(L, NOTES, &place);
  gamecalc_rules rules = read_rules(L, RULES, &script, operands);
  gamecalc_term *levels = gamecalc_new_buffer(L, 0, 2 * notes.length, sizeof *levels);
  gamecalc_term *grades = levels + notes.length;
  gamecalc_song streaks = {0};
  for (int64_t i = 0; i < notes.length; i++) {
    gamecalc_note note = gamecalc_read_note(L, &notes, &rules, lua_gettop(L));
    levels[i] = note.level;
    grades[i] = note.grade;
    gamecalc_play_note(&streaks, &gamecalc_default_rules, 0, note.grade);
  }
  operands[GAMECALC_CHART] = build(&builder, GAMECALC_LIST, levels, notes.length);
  operands[GAMECALC_PLAY] = build(&builder, GAMECALC_LIST, grades, notes.length);
  set_scores(&builder, result, build(&builder, GAMECALC_SONG, operands, GAMECALC_PLAY + 1));
  set_term(&builder, result, "best_streak", streaks.best_streak);
  lua_settop(L, result);
  return 1;
}

static gamecalc_term read_percent(lua_State *L, int index, gamecalc_script *script,
                                  gamecalc_term player) {
  gamecalc_place place = place_in(script, "target_percent");
  double percent = gamecalc_check_fraction(L, index, &place, NULL, 100, "0 to 100");
  if (percent > 0 && percent < 1)
    gamecalc_refuse(L, &place, NULL, "%s of 100 may be meant as a fraction; write 80 for 80%%",
                    gamecalc_describe(L, index));
  return gamecalc_build_operation(script->builder, GAMECALC_SHARE,
                                  gamecalc_field(player, GAMECALC_PERFECT_SCORE),
                                  fraction_term(script->builder, percent));
}

int gamecalc_model_player(lua_State *L) {
  enum { CHART = 2, PLAYER, RULES, RUNS, SEED, TARGET, PERCENT };
  gamecalc_lua_host builder;
  gamecalc_script script;
  int result = start(L, PERCENT, &builder, &script);
  gamecalc_term operands[GAMECALC_PLAYER_OPERANDS];
  gamecalc_place chart_place = place_in(&script, "chart"),
                 player_place = place_in(&script, "player");
  gamecalc_place top = place_in(&script, "");
  gamecalc_rules rules = read_rules(L, RULES, &script, operands);
  gamecalc_song_odds sampling;
  gamecalc_check_sampling(L, RUNS, &top, &sampling);
  gamecalc_chart chart = gamecalc_check_chart(L, CHART, &chart_place, &rules);
  gamecalc_player read = gamecalc_check_player(L, PLAYER, &player_place, chart, &rules);

  bool aimed = !lua_isnil(L, TARGET) || !lua_isnil(L, PERCENT);
  if (chart.notes * sampling.runs > GAMECALC_DRAWS_MAX) {
    if (aimed) gamecalc_refuse_song_work(L, &chart_place, chart.notes);
    sampling.runs = 1; /* the exact figures need none */
  }
  gamecalc_draft habits = {GAMECALC_LIST, .data = read.habits,
                           .data_size = (size_t)read.count * sizeof(gamecalc_habit)};
  operands[GAMECALC_CHART] = build(&builder, GAMECALC_LIST, chart.levels, chart.notes);
  operands[GAMECALC_PLAY] = gamecalc_build(&builder, habits);
  operands[GAMECALC_RUNS] = sampling.runs;
  operands[GAMECALC_SEED] = sampling.seed;
  gamecalc_term player = build(&builder, GAMECALC_PLAYER, operands, GAMECALC_PLAYER_OPERANDS);
  set_scores(&builder, result, player);
  set_term(&builder, result, "stddev", gamecalc_field(player, GAMECALC_STDDEV));
  set_term(&builder, result, "identity", ~player);
  set_term(&builder, result, "runs", sampling.runs);
  if (aimed) {
    gamecalc_term target = lua_isnil(L, TARGET)
                               ? read_percent(L, PERCENT, &script, player)
                               : gamecalc_check_whole(L, TARGET, &top, "target", 0);
    set_term(&builder, result, "target", target);
    set_term(&builder, result, "chance",
             build(&builder, GAMECALC_TARGET_CHANCE, (gamecalc_term[]){player, target}, 2));
  }
  lua_settop(L, result);
  return 1;
}
