/* Attacks, lists of them and timelines, read from Lua values. A hit with a name has an `entry` of 0
 * or more, and the name is under `entry + 1` in a table of names: a timeline's user value. */
#ifndef GAMECALC_ATTACKS_H
#define GAMECALC_ATTACKS_H

#include <string.h>

#include "../core/timeline.h"
#include "numbers.h"
#include "tables.h"

#define GAMECALC_TIMELINE "gamecalc.timeline"

enum { GAMECALC_UNNAMED = -1 };

/* What a function accepts. Each level includes the one before. */
typedef enum {
  GAMECALC_FIXED,    /* fixed attacks, in time order */
  GAMECALC_RANDOM,   /* random attacks too */
  GAMECALC_PATTERNS, /* patterns too, and any order */
} gamecalc_accept;

typedef struct {
  gamecalc_list list;
  gamecalc_accept accept;
  int names;   /* the stack index of the names, which is nil until there is one */
  bool random; /* some attack so far was given a range or a chance */
  bool varied; /* a range of times */
} gamecalc_attack_reader;

/* The next two are the inner loop of `bandage`. Each reads the plain table on top of the stack,
 * `table`, if all that it has is a whole time and damage. It leaves up to 8 values above it, as
 * pushing is quicker than popping. */

GAMECALC_INLINE bool gamecalc_read_plain_pair(lua_State *L, int table, gamecalc_hit *hit) {
  lua_pushnil(L);
  if (!lua_next(L, table) || gamecalc_to_integer(L, -2) != 1) return false;
  hit->time = gamecalc_to_integer(L, -1);
  gamecalc_push_integer(L, 1);
  if (!lua_next(L, table) || gamecalc_to_integer(L, -2) != 2) return false;
  hit->most = hit->damage = gamecalc_to_integer(L, -1);
  gamecalc_push_integer(L, 2);
  return !lua_next(L, table) && gamecalc_is_whole(hit->time | hit->damage);
}

/* It may have a name too, which is dropped. */
GAMECALC_INLINE bool gamecalc_read_plain_named(lua_State *L, int table, gamecalc_hit *hit) {
  hit->time = hit->damage = -1;
  for (lua_pushnil(L); lua_next(L, table); lua_pushvalue(L, -2)) {
    size_t length = 0;
    const char *key = lua_tolstring(L, -2, &length); /* that spoils a number, but ends the walk */
    if (length == 4 && memcmp(key, "time", 4) == 0)
      hit->time = gamecalc_to_integer(L, -1);
    else if (length == 6 && memcmp(key, "damage", 6) == 0)
      hit->damage = gamecalc_to_integer(L, -1);
    else if (length != 4 || memcmp(key, "name", 4) != 0 || lua_type(L, -1) != LUA_TSTRING)
      return false;
  }
  return gamecalc_is_whole(hit->time | hit->damage);
}

/* Pushes an empty timeline with room for `count` hits. */
gamecalc_timeline *gamecalc_new_timeline(lua_State *L, int64_t count);

/* The same, for so many patterns whose timing varies. */
gamecalc_timeline *gamecalc_new_varied_timeline(lua_State *L, int64_t patterns);

/* Pushes the timeline of the lists from `first` to the top of the stack, which it leaves beneath.
 */
const gamecalc_timeline *gamecalc_push_timeline(lua_State *L, const char *function, int first);

/* Whether a list of attacks has a range for any time. */
bool gamecalc_has_varied_time(lua_State *L, int index, const gamecalc_place *place);

/* Gives the timeline on top of the stack the names at an index, if there are any. */
void gamecalc_set_names(lua_State *L, int names);

/* Reads a list in time order or a timeline, and leaves it at `index` as a timeline. */
const gamecalc_timeline *gamecalc_check_attacks(lua_State *L, int index,
                                                const gamecalc_place *place,
                                                gamecalc_accept accept);

/* Starts on a list or a timeline, and then reads its next entry as a pattern. */
gamecalc_list gamecalc_check_entries(lua_State *L, int index, const gamecalc_place *place);
gamecalc_pattern gamecalc_read_pattern(lua_State *L, gamecalc_attack_reader *reader);

void gamecalc_check_hits(lua_State *L, const gamecalc_place *place, int64_t hits);

#endif
