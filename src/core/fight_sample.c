/* Sampled runs of a random fight. Amounts are doubles, which are exact while a character lives. */
#include "draws.h"
#include "fight_odds.h"

typedef struct {
  const gamecalc_fight_odds *odds;
  int64_t first_run;
  double peak[GAMECALC_LANES];
} batch;

/* Rounds down by additions, which vectorise on any processor. Past 2^52 it may be off by 1, which
 * is far less than the gap between two draws. */
GAMECALC_INLINE double round_down(double number) {
  double nearest = number + 0x1p52;
  nearest -= 0x1p52;
  return nearest + (nearest > number ? -1.0 : 0.0);
}

GAMECALC_INLINE void play_batch(batch *job) {
  const gamecalc_timeline *timeline = job->odds->timeline;
  const gamecalc_spec spec = job->odds->spec;
  const double cast_time = (double)spec.cast_time;
  const double heal = (double)spec.heal_per_second, bonus = (double)spec.bonus;
  double missing[GAMECALC_LANES] = {0}, peak[GAMECALC_LANES] = {0}, landed_at[GAMECALC_LANES] = {0};
  gamecalc_generators luck;
  gamecalc_seed_lanes(&luck, 0, job->first_run, GAMECALC_LANES);

  for (const gamecalc_hit *hit = timeline->hits; hit < timeline->hits + timeline->count; hit++) {
    const double time = (double)hit->time, least = (double)hit->damage;
    const double per_draw = (double)(hit->most - hit->damage + 1) / GAMECALC_DRAW_VALUES;
    const int32_t last_draw = gamecalc_last_draw(hit->chance);
    int32_t landings[GAMECALC_LANES], rolls[GAMECALC_LANES];
    for (int i = 0; i < GAMECALC_LANES; i++) {
      landings[i] = gamecalc_draw(&luck, i) <= last_draw;
      rolls[i] = gamecalc_draw(&luck, i);
    }
    for (int i = 0; i < GAMECALC_LANES; i++) {
      double before = missing[i], since = landed_at[i], highest = peak[i];
      double damage = least + round_down(rolls[i] * per_draw);
      double quiet = GAMECALC_QUIET(since, time);
      double healing = GAMECALC_HEALING(quiet, round_down(quiet / cast_time), heal, bonus);
      double after = GAMECALC_MISSING(before, healing, damage);
      /* Arithmetic in place of a branch, which would not vectorise. */
      double lands = landings[i];
      missing[i] = lands * after + (1 - lands) * before;
      landed_at[i] = since + lands * (time - since);
      peak[i] = GAMECALC_MAX(highest, lands * after);
    }
  }
  for (int i = 0; i < GAMECALC_LANES; i++)
    job->peak[i] = peak[i];
}
GAMECALC_VECTORISE(run_batch, play_batch, batch *)

gamecalc_fight_sample gamecalc_sample_fight(const gamecalc_fight_odds *odds, int64_t runs) {
  gamecalc_fight_sample sums = {0};
  batch job = {.odds = odds};
  for (; job.first_run < runs; job.first_run += GAMECALC_LANES) {
    run_batch(&job);
    for (int i = 0; i < GAMECALC_LANES; i++) {
      sums.survived += (double)odds->health >= GAMECALC_REQUIRED_HEALTH(job.peak[i]);
      sums.peak_mean += job.peak[i];
      sums.peak_square += job.peak[i] * job.peak[i];
    }
    gamecalc_spend_on_odds(odds->meter, GAMECALC_LANES * (odds->timeline->count + 1));
  }
  double played = (double)job.first_run;
  return (gamecalc_fight_sample){sums.survived / played, sums.peak_mean / played,
                                 sums.peak_square / played};
}
