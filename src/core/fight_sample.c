/* Sampled runs of a random fight. Amounts are doubles, which are exact while a character lives. */
#include "draws.h"
#include "fight_odds.h"

#define NEVER 0x1p60

/* Runs that are played side by side. */
typedef struct {
  const gamecalc_fight_odds *odds;
  int64_t first_run, steps;
  gamecalc_generators luck;
  double missing[GAMECALC_LANES], peak[GAMECALC_LANES], landed_at[GAMECALC_LANES];
} batch;

/* What comes next in each run. `lands` is 1 or 0: a branch would not vectorise. */
typedef struct {
  double time[GAMECALC_LANES], damage[GAMECALC_LANES], lands[GAMECALC_LANES];
} blows;

/* An attack that is under way, and when it next strikes in each run. */
typedef struct {
  const gamecalc_pattern *pattern;
  double due[GAMECALC_LANES];
} attack;

/* Rounds down by additions, which vectorise on any processor. Past 2^52 it may be off by 1, which
 * is far less than the gap between two draws. */
GAMECALC_INLINE double round_down(double number) {
  double nearest = number + 0x1p52;
  nearest -= 0x1p52;
  return nearest + (nearest > number ? -1.0 : 0.0);
}

/* Whole numbers from `least` to `most`. */
GAMECALC_INLINE void draw_range(batch *job, int64_t least, int64_t most, double *restrict drawn) {
  const double per_draw = (double)(most - least + 1) / GAMECALC_DRAW_VALUES;
  int32_t draws[GAMECALC_LANES] = {0};
  for (int i = 0; least < most && i < GAMECALC_LANES; i++)
    draws[i] = gamecalc_draw(&job->luck, i);
  for (int i = 0; i < GAMECALC_LANES; i++)
    drawn[i] = (double)least + round_down(draws[i] * per_draw);
}

/* The same from two draws each, as the odds need not be monotone in a time. */
GAMECALC_INLINE void draw_time(batch *job, int64_t least, int64_t most, double *restrict drawn) {
  const double per_draw = (double)(most - least + 1) / GAMECALC_DRAW_VALUES;
  int32_t coarse[GAMECALC_LANES] = {0}, fine[GAMECALC_LANES] = {0};
  for (int i = 0; least < most && i < GAMECALC_LANES; i++) {
    coarse[i] = gamecalc_draw(&job->luck, i);
    fine[i] = gamecalc_draw(&job->luck, i) >> 13;
  }
  for (int i = 0; i < GAMECALC_LANES; i++)
    drawn[i] = (double)least + round_down((coarse[i] + fine[i] * 0x1p-18) * per_draw);
}

GAMECALC_INLINE void draw_hit(batch *job, const gamecalc_hit *hit, blows *drawn) {
  const int32_t last_draw = gamecalc_last_draw(hit->chance);
  int32_t draws[GAMECALC_LANES] = {0};
  for (int i = 0; hit->chance < 1 && i < GAMECALC_LANES; i++)
    draws[i] = gamecalc_draw(&job->luck, i);
  for (int i = 0; i < GAMECALC_LANES; i++)
    drawn->lands[i] = draws[i] <= last_draw;
  draw_range(job, hit->damage, hit->most, drawn->damage);
}

GAMECALC_INLINE void take_blows(batch *restrict job, const blows *restrict next) {
  const gamecalc_spec spec = job->odds->spec;
  const double cast_time = (double)spec.cast_time;
  const double heal = (double)spec.heal_per_second, bonus = (double)spec.bonus;
  for (int i = 0; i < GAMECALC_LANES; i++) {
    double before = job->missing[i], since = job->landed_at[i], highest = job->peak[i];
    double time = next->time[i], damage = next->damage[i], lands = next->lands[i];
    double quiet = GAMECALC_QUIET(since, time);
    double healing = GAMECALC_HEALING(quiet, round_down(quiet / cast_time), heal, bonus);
    double after = GAMECALC_MISSING(before, healing, damage);
    job->missing[i] = lands * after + (1 - lands) * before;
    job->landed_at[i] = since + lands * (time - since);
    job->peak[i] = GAMECALC_MAX(highest, lands * after);
  }
  job->steps++;
}

GAMECALC_INLINE void play_hits(batch *job) {
  const gamecalc_timeline *timeline = job->odds->timeline;
  gamecalc_seed_lanes(&job->luck, 0, job->first_run, GAMECALC_LANES);
  for (const gamecalc_hit *hit = timeline->hits; hit < timeline->hits + timeline->count; hit++) {
    blows next;
    draw_hit(job, hit, &next);
    for (int i = 0; i < GAMECALC_LANES; i++)
      next.time[i] = (double)hit->time;
    take_blows(job, &next);
  }
}
GAMECALC_VECTORISE(run_hits, play_hits, batch *)

/* Adds an attack's hit to the runs in which it is due, and draws their next gap. */
GAMECALC_INLINE void strike(batch *job, attack *restrict self, blows *restrict next) {
  const double to = (double)self->pattern->to;
  blows drawn;
  draw_hit(job, &self->pattern->first, &drawn);
  draw_time(job, self->pattern->every, self->pattern->longest, drawn.time);
  for (int i = 0; i < GAMECALC_LANES; i++) {
    double due = self->due[i], lands = drawn.lands[i], landed = next->lands[i];
    double later = due + drawn.time[i];
    later = later > to ? NEVER : later;
    lands = due == next->time[i] ? lands : 0;
    self->due[i] = due == next->time[i] ? later : due;
    next->damage[i] += lands * drawn.damage[i];
    next->lands[i] = GAMECALC_MAX(landed, lands);
  }
  job->steps++;
}

/* Plays the next attacked second of each run that has one before `end`. Returns whether any has. */
GAMECALC_INLINE bool play_second(batch *job, attack *attacks, int count, double end) {
  blows next;
  for (int i = 0; i < GAMECALC_LANES; i++)
    next.time[i] = end;
  for (int k = 0; k < count; k++)
    for (int i = 0; i < GAMECALC_LANES; i++)
      next.time[i] = GAMECALC_MIN(next.time[i], attacks[k].due[i]);
  int64_t busy = 0;
  for (int i = 0; i < GAMECALC_LANES; i++) {
    busy += next.time[i] < end;
    next.time[i] = next.time[i] < end ? next.time[i] : -1;
    next.damage[i] = next.lands[i] = 0;
  }
  if (busy == 0) return false;
  for (int k = 0; k < count; k++)
    strike(job, &attacks[k], &next);
  take_blows(job, &next);
  return true;
}

/* A sweep: all the runs catch up with each attack's earliest time before it joins in. */
GAMECALC_INLINE void play_patterns(batch *job) {
  const gamecalc_pattern *pattern = gamecalc_patterns_of(job->odds->timeline);
  const gamecalc_pattern *const end = pattern + job->odds->timeline->patterns;
  attack attacks[GAMECALC_OVERLAP_MAX];
  gamecalc_seed_lanes(&job->luck, 0, job->first_run, GAMECALC_LANES);
  for (int count = 0; pattern < end; pattern++) {
    for (int k = count - 1; k >= 0; k--)
      if (attacks[k].pattern->to < pattern->first.time) attacks[k] = attacks[--count];
    attack *joining = &attacks[count++];
    joining->pattern = pattern;
    draw_time(job, pattern->first.time, pattern->latest, joining->due);
    for (int i = 0; i < GAMECALC_LANES; i++)
      joining->due[i] = joining->due[i] > (double)pattern->to ? NEVER : joining->due[i];
    const double until = pattern + 1 < end ? (double)pattern[1].first.time : NEVER;
    while (play_second(job, attacks, count, until)) {
    }
  }
}
GAMECALC_VECTORISE(run_patterns, play_patterns, batch *)

int gamecalc_overlap(const gamecalc_timeline *timeline) {
  const gamecalc_pattern *patterns = gamecalc_patterns_of(timeline);
  int64_t ends[GAMECALC_OVERLAP_MAX + 1];
  int count = 0, most = 0;
  for (int64_t i = 0; i < timeline->patterns && most <= GAMECALC_OVERLAP_MAX; i++) {
    for (int k = count - 1; k >= 0; k--)
      if (ends[k] < patterns[i].first.time) ends[k] = ends[--count];
    ends[count++] = patterns[i].to;
    most = GAMECALC_MAX(most, count);
  }
  return most;
}

gamecalc_fight_sample gamecalc_sample_fight(const gamecalc_fight_odds *odds, int64_t runs) {
  gamecalc_fight_sample sums = {0};
  int64_t played = 0;
  for (; played < runs; played += GAMECALC_LANES) {
    batch job = {odds, .first_run = played};
    (odds->timeline->patterns > 0 ? run_patterns : run_hits)(&job);
    for (int i = 0; i < GAMECALC_LANES; i++) {
      sums.survived += (double)odds->health >= GAMECALC_REQUIRED_HEALTH(job.peak[i]);
      sums.peak_mean += job.peak[i];
      sums.peak_square += job.peak[i] * job.peak[i];
    }
    gamecalc_spend_on_odds(odds->meter, GAMECALC_LANES * (job.steps + 1));
  }
  return (gamecalc_fight_sample){sums.survived / (double)played, sums.peak_mean / (double)played,
                                 sums.peak_square / (double)played};
}
