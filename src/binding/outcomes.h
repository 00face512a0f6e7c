/* The results that the plain calls and scenarios share. */
#ifndef GAMECALC_OUTCOMES_H
#define GAMECALC_OUTCOMES_H

#include "../core/fight.h"
#include "../core/song.h"
#include "../core/song_odds.h"
#include "compat.h"

/* All but `died_at`, for which it has room. */
void gamecalc_push_fight(lua_State *L, int64_t health, int64_t missing, int64_t peak);

/* `names` is the stack index of the names of the timeline's hits. With `all`, a second of several
 * hits lists each name. Returns NULL, or with a partial log the name of a figure that is too large.
 */
const char *gamecalc_push_fight_log(lua_State *L, gamecalc_replay replay, int names, bool all);

void gamecalc_push_fight_odds(lua_State *L, double least, double most);

void gamecalc_push_song(lua_State *L, const gamecalc_song *song);
void gamecalc_push_song_row(lua_State *L, const gamecalc_song *song, int64_t level,
                            gamecalc_grade grade, int64_t points);

/* Samples a song that is within the limits. */
void gamecalc_push_song_odds(lua_State *L, const gamecalc_song_odds *odds);

#endif
