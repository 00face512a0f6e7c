/* Attacks, lists of them and timelines, read from Lua values. */
#ifndef GAMECALC_ATTACKS_H
#define GAMECALC_ATTACKS_H

#include "../core/timeline.h"
#include "numbers.h"
#include "tables.h"

#define GAMECALC_TIMELINE "gamecalc.timeline"

/* What a function accepts. Each level includes the one before. Past the first, every key of a
 * pair is checked as well, since a stray `chance` would change the answer. */
typedef enum {
  GAMECALC_FIXED,    /* fixed attacks, in time order */
  GAMECALC_RANDOM,   /* random attacks too */
  GAMECALC_PATTERNS, /* patterns too, and any order */
} gamecalc_accept;

/* Reads the entry on top of the stack, of any form, and pops it. Returns whether it is random. */
bool gamecalc_pop_attack(lua_State *L, const gamecalc_place *place, gamecalc_accept accept,
                         gamecalc_pattern *attack);

_Noreturn void gamecalc_refuse_order(lua_State *L, const gamecalc_place *place, int64_t time,
                                     int64_t previous_time);

/* Reads a list's next entry, which is no pattern and no earlier than `previous_time`, and sets
 * `*random` if it is random. This is the inner loop of `bandage`, so a good pair is read inline,
 * and its three values are left for the caller to pop. */
GAMECALC_INLINE gamecalc_hit gamecalc_read_hit(lua_State *L, gamecalc_list *list,
                                               gamecalc_accept accept, int64_t previous_time,
                                               bool *random) {
  gamecalc_hit hit = {.time = -1, .chance = 1};
  if (gamecalc_push_entry(L, list) == LUA_TTABLE && accept == GAMECALC_FIXED) {
    gamecalc_get_index(L, -1, 1);
    gamecalc_get_index(L, -2, 2);
    hit.time = gamecalc_to_integer(L, -2);
    hit.damage = gamecalc_to_integer(L, -1);
    if (!gamecalc_is_whole(hit.time | hit.damage)) lua_pop(L, 2);
  }
  if (!gamecalc_is_whole(hit.time | hit.damage)) {
    gamecalc_pattern attack;
    *random |= gamecalc_pop_attack(L, &list->place, accept, &attack);
    hit = attack.first;
  }
  if (hit.time < previous_time) gamecalc_refuse_order(L, &list->place, hit.time, previous_time);
  return hit;
}

/* Pushes a timeline with room for `count` hits. */
gamecalc_timeline *gamecalc_new_timeline(lua_State *L, int64_t count);

/* NULL if the value is not a timeline. */
const gamecalc_timeline *gamecalc_test_timeline(lua_State *L, int index,
                                                const gamecalc_place *place,
                                                gamecalc_accept accept);

/* Reads a list in time order or a timeline, and leaves it at `index` as a timeline. */
const gamecalc_timeline *gamecalc_check_attacks(lua_State *L, int index,
                                                const gamecalc_place *place,
                                                gamecalc_accept accept);

#endif
