/* Charts and players, read from Lua values. Each reader leaves its memory on the stack. */
#ifndef GAMECALC_PLAYERS_H
#define GAMECALC_PLAYERS_H

#include "../core/song_odds.h"
#include "refuse.h"

enum { GAMECALC_DEFAULT_RUNS = 20000, GAMECALC_DEFAULT_SEED = 1 };

typedef struct {
  int64_t *levels, notes;
} gamecalc_chart;

gamecalc_chart gamecalc_check_chart(lua_State *L, int index, const gamecalc_place *place,
                                    const gamecalc_rules *rules);

/* A table is one steady habit. A function has one for each level that it can meet. */
typedef struct {
  gamecalc_habit *habits;
  int count;
} gamecalc_player;

gamecalc_player gamecalc_check_player(lua_State *L, int index, const gamecalc_place *place,
                                      gamecalc_chart chart, const gamecalc_rules *rules);

/* From the values at `index` and the next: runs and seed, which are never formulas. */
void gamecalc_check_sampling(lua_State *L, int index, const gamecalc_place *place,
                             gamecalc_song_odds *odds);

_Noreturn void gamecalc_refuse_song_work(lua_State *L, const gamecalc_place *place, int64_t notes);

#endif
