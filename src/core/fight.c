#include "fight.h"

void gamecalc_take_hits(gamecalc_fight *fight, const gamecalc_timeline *timeline) {
  gamecalc_fight local = *fight; /* a copy can live in registers */
  for (int64_t i = 0; i < timeline->count; i++)
    gamecalc_take_hit(&local, timeline->hits[i].time, timeline->hits[i].damage);
  *fight = local;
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
  int64_t quiet = gamecalc_quiet(fight->time, row->time);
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
