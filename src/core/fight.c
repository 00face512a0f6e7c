#include "fight.h"

/* Takes hits up to the first that would kill, and returns how many. While the character lives
 * little is missing, so with healing that fits, unsigned arithmetic can skip the saturation. */
static int64_t take_survivable_hits(gamecalc_fight *fight, const gamecalc_timeline *timeline) {
  const gamecalc_spec spec = fight->spec;
  const gamecalc_hit *hit = timeline->hits, *end = hit + timeline->count;
  if (hit == end || gamecalc_healing(&spec, end[-1].time) == GAMECALC_SATURATED) return 0;

  int64_t time = 0, missing = 0, peak = 0;
  for (; hit < end; time = hit++->time) {
    int64_t quiet = GAMECALC_QUIET(time, hit->time), casts = gamecalc_casts(quiet, spec.cast_time);
    uint64_t healing = GAMECALC_HEALING((uint64_t)quiet, (uint64_t)casts,
                                        (uint64_t)spec.heal_per_second, (uint64_t)spec.bonus);
    int64_t next = (int64_t)GAMECALC_MISSING((uint64_t)missing, healing, (uint64_t)hit->damage);
    if (GAMECALC_REQUIRED_HEALTH(next) > fight->health) break;
    missing = next;
    peak = GAMECALC_MAX(peak, missing);
  }
  *fight = (gamecalc_fight){spec, fight->health, time, missing, peak, time};
  return hit - timeline->hits;
}

void gamecalc_take_hits(gamecalc_fight *fight, const gamecalc_timeline *timeline) {
  for (int64_t i = take_survivable_hits(fight, timeline); i < timeline->count; i++)
    gamecalc_take_hit(fight, timeline->hits[i].time, timeline->hits[i].damage);
}

static bool hits_remain(const gamecalc_replay *replay) {
  return replay->next_hit < replay->timeline->count;
}

static int64_t next_time(const gamecalc_replay *replay) {
  return replay->timeline->hits[replay->next_hit].time;
}

/* What is still missing after so much healing since the latest hit. */
static int64_t missing_after(const gamecalc_fight *fight, int64_t healing) {
  return GAMECALC_MISSING(fight->missing, healing, INT64_C(0));
}

bool gamecalc_next_row(gamecalc_replay *replay, gamecalc_row *row) {
  gamecalc_fight *fight = &replay->fight;
  if (!hits_remain(replay) || !gamecalc_alive(fight)) return false;

  *row = (gamecalc_row){.time = next_time(replay)};
  int64_t quiet = GAMECALC_QUIET(fight->time, row->time);
  int64_t healing = gamecalc_healing(&fight->spec, quiet);
  row->bonuses = gamecalc_casts(quiet, fight->spec.cast_time);
  row->healed = fight->missing - missing_after(fight, healing);
  row->overheal = healing - row->healed;

  while (hits_remain(replay) && next_time(replay) == row->time)
    row->damage = gamecalc_add(row->damage, replay->timeline->hits[replay->next_hit++].damage);
  gamecalc_take_hit(fight, row->time, row->damage);
  row->health = fight->health - fight->missing;
  return true;
}

bool gamecalc_next_second(gamecalc_replay *replay, gamecalc_second *second) {
  const gamecalc_fight *fight = &replay->fight;
  int64_t time = replay->next_second;
  if (time > 0 && !(hits_remain(replay) && gamecalc_alive(fight))) return false;
  replay->next_second++;

  gamecalc_row row = {0};
  second->attacked =
      hits_remain(replay) && next_time(replay) == time && gamecalc_next_row(replay, &row);
  int64_t quiet = time - fight->time;
  second->time = time;
  second->health = fight->health - missing_after(fight, gamecalc_healing(&fight->spec, quiet));
  second->streak = quiet % fight->spec.cast_time;
  second->damage = row.damage;
  return true;
}
