#include "players.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "notes.h"
#include "object.h"

/* Five figures, each rounded to a tenth of a percent, can be so far off. */
#define SUM_TOLERANCE 0.0025000001

enum { NAME_SIZE = 64 };

gamecalc_chart gamecalc_check_chart(lua_State *L, int index, const gamecalc_place *place,
                                    const gamecalc_rules *rules) {
  gamecalc_list list = gamecalc_check_list(L, index, place);
  gamecalc_chart chart = {gamecalc_new_buffer(L, 0, list.length, sizeof(int64_t)), list.length};
  for (int64_t note = 0; note < chart.notes; note++) {
    gamecalc_push_entry(L, &list);
    chart.levels[note] = gamecalc_check_level(L, -1, &list.place, NULL, rules);
    lua_pop(L, 1);
  }
  return chart;
}

static void refuse_formula(lua_State *L, const gamecalc_place *place, const char *key,
                           double value) {
  if (value < 0) gamecalc_refuse(L, place, key, "it cannot hold a parameter; write a number");
}

static void read_chances(lua_State *L, int index, const gamecalc_place *place,
                         double chances[GAMECALC_GRADES]) {
  int fields = gamecalc_push_fields(L, index, place, gamecalc_grade_names);
  double sum = 0;
  for (int grade = 0; grade < GAMECALC_GRADES; grade++) {
    const char *name = gamecalc_grade_names[grade];
    chances[grade] = lua_isnil(L, fields + grade)
                         ? 0
                         : gamecalc_check_probability(L, fields + grade, place, name);
    refuse_formula(L, place, name, chances[grade]);
    sum += chances[grade];
  }
  if (fabs(sum - 1) > SUM_TOLERANCE)
    gamecalc_refuse(L, place, NULL, "probabilities must sum to 1, got %.12g", sum);
}

/* Asks the function, unless it has been asked this before. Returns the possible grades, as bits. */
static int ask(lua_State *L, int index, gamecalc_place place, gamecalc_habit *habit, int previous) {
  int possible = 0;
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    possible |= (habit->chances[previous][grade] > 0) << grade;
  if (possible) return possible;

  const char *grade_name = gamecalc_grade_names[previous];
  char name[NAME_SIZE];
  (void)snprintf(name, sizeof name, grade_name ? "player(%.0f, \"%s\")" : "player(%.0f, %s)",
                 habit->level, grade_name ? grade_name : "nil");
  place.name = name;
  int top = lua_gettop(L);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  lua_pushvalue(L, index);
  gamecalc_push_integer(L, (int64_t)habit->level);
  lua_pushstring(L, grade_name);
  lua_call(L, 2, 1);
  double chances[GAMECALC_GRADES];
  read_chances(L, top + 1, &place, chances);
  lua_settop(L, top);
  gamecalc_set_habit(habit, previous, chances);
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    possible |= (chances[grade] > 0) << grade;
  return possible;
}

/* The levels that a note may have: a formula may have any that the rules allow. */
static gamecalc_range levels_of(lua_State *L, const gamecalc_place *place, int64_t level,
                                const gamecalc_rules *rules) {
  if (level >= 0) return (gamecalc_range){level, level, 1};
  if (rules->min_level < 0 || rules->max_level < 0)
    gamecalc_refuse(L, place, NULL,
                    "with a function, a level and its limits cannot both be formulas");
  return (gamecalc_range){rules->min_level, rules->max_level, 1};
}

/* Leaves the habits' memory on top of the stack, and moves it when it grows. */
static gamecalc_habit *habit_of(lua_State *L, const gamecalc_place *place, gamecalc_player *player,
                                int64_t level) {
  for (int i = 0; i < player->count; i++)
    if (player->habits[i].level == (double)level) return &player->habits[i];
  if (player->count == GAMECALC_HABITS_MAX)
    gamecalc_refuse(L, place, NULL, "a function meets more than the limit of %d levels",
                    GAMECALC_HABITS_MAX);
  if (player->count > 0 && (player->count & (player->count - 1)) == 0) {
    void *larger = gamecalc_new_buffer(L, 0, 2 * (int64_t)player->count, sizeof(gamecalc_habit));
    player->habits = memcpy(larger, player->habits, (size_t)player->count * sizeof(gamecalc_habit));
    lua_replace(L, -2);
  }
  player->habits[player->count] = (gamecalc_habit){.level = (double)level};
  return &player->habits[player->count++];
}

gamecalc_player gamecalc_check_player(lua_State *L, int index, const gamecalc_place *place,
                                      gamecalc_chart chart, const gamecalc_rules *rules) {
  gamecalc_player player = {gamecalc_new_buffer(L, 0, 1, sizeof(gamecalc_habit)), 0};
  if (!lua_isfunction(L, index)) {
    if (!lua_istable(L, index)) gamecalc_refuse_value(L, index, place, NULL, "table or function");
    gamecalc_habit *habit = habit_of(L, place, &player, -1);
    double chances[GAMECALC_GRADES];
    read_chances(L, index, place, chances);
    for (int previous = 0; previous <= GAMECALC_START; previous++)
      gamecalc_set_habit(habit, previous, chances);
    return player;
  }
  int possible = 1 << GAMECALC_START;
  for (int64_t note = 0; note < chart.notes; note++) {
    gamecalc_range levels = levels_of(L, place, chart.levels[note], rules);
    int next = 0;
    for (int64_t level = levels.min; level <= levels.max; level++) {
      gamecalc_habit *habit = habit_of(L, place, &player, level);
      for (int previous = 0; previous <= GAMECALC_START; previous++)
        if (possible >> previous & 1) next |= ask(L, index, *place, habit, previous);
    }
    possible = next;
  }
  if (player.count == 0) habit_of(L, place, &player, -1);
  return player;
}

void gamecalc_check_sampling(lua_State *L, int index, const gamecalc_place *place,
                             gamecalc_song_odds *odds) {
  odds->runs = gamecalc_optional_whole(L, index, place, "runs", 1, GAMECALC_DEFAULT_RUNS);
  odds->seed = gamecalc_optional_whole(L, index + 1, place, "seed", 0, GAMECALC_DEFAULT_SEED);
  refuse_formula(L, place, "runs", (double)odds->runs);
  refuse_formula(L, place, "seed", (double)odds->seed);
  if (odds->runs > GAMECALC_RUNS_MAX)
    gamecalc_refuse(L, place, "runs", "%" PRId64 " is more than the limit of %" PRId64, odds->runs,
                    GAMECALC_RUNS_MAX);
}

void gamecalc_refuse_song_work(lua_State *L, const gamecalc_place *place, int64_t notes) {
  gamecalc_refuse(L, place, NULL,
                  "%" PRId64 " notes are past a limit: notes times runs is at most %" PRId64
                  ", and notes times combo_cap at most %" PRId64,
                  notes, GAMECALC_DRAWS_MAX, GAMECALC_CAP_WORK_MAX);
}
