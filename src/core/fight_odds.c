/* Chooses how to find a fight's odds: exactly, in coarse units, or from sampled runs. */
#include "fight_odds.h"

#include <math.h>

#include "draws.h"
#include "layer.h"
#include "sample.h"

/* Carrying is counted in cells visited. */
#define EXACT_HEALTH (INT64_C(1) << 18)
#define EXACT_WORK_MIN (INT64_C(1) << 33) /* a few seconds, which any fight may take */
#define EXACT_WORK_PER_HIT (INT64_C(1) << 21)
#define EXACT_WORK_MAX (INT64_C(1) << 35)
#define STORED_CELLS_MAX (INT64_C(1) << 26)
#define BAND_WORK (INT64_C(1) << 32) /* about a second, for any health */
#define BAND_CELLS_MAX (INT64_C(1) << 24)
#define COARSE_WORK (INT64_C(1) << 28)
#define COARSE_CELLS_MIN (INT64_C(1) << 10)
#define COARSE_CELLS_MAX (INT64_C(1) << 20)

/* Sampling is counted in hits played. It steps in where the bound is wider than GOOD_BOUND. */
#define GOOD_BOUND 0.001
#define SAMPLED_WORK (INT64_C(1) << 29)
#define RUNS_MIN (INT64_C(1) << 17)  /* for a bound under 0.01 */
#define RUNS_MAX (INT64_C(11) << 20) /* for GOOD_BOUND */
#define LOG_RISK 21.416413017506358  /* ln(2 / 1e-9), the same with every libm */

/* Lucky: only certain hits land, at their least. Unlucky: all that can, at their most. */
static bool survives(const gamecalc_fight_odds *odds, bool lucky) {
  gamecalc_fight fight = {.spec = odds->spec, .health = odds->health};
  for (int64_t i = 0; i < odds->timeline->count; i++) {
    gamecalc_hit hit = odds->timeline->hits[i];
    if (lucky ? hit.chance == 1 : hit.chance > 0)
      gamecalc_take_hit(&fight, hit.time, lucky ? hit.damage : hit.most);
  }
  return gamecalc_alive(&fight);
}

/* The most hits in a row that a layer can outlive by their all missing. */
static int64_t longest_miss(const gamecalc_timeline *timeline) {
  int64_t longest = 0, run = 0;
  double least_chance = 1;
  for (int64_t i = 0; i < timeline->count; i++) {
    run = timeline->hits[i].chance < 1 ? run + 1 : 0;
    longest = GAMECALC_MAX(longest, run);
    least_chance = GAMECALC_MIN(least_chance, timeline->hits[i].chance);
  }
  int64_t misses = 0;
  for (double weight = 1; misses < longest && weight >= GAMECALC_NEGLIGIBLE; misses++)
    weight *= 1 - least_chance;
  return misses;
}

/* 1, 2, 5, 10, 20 and so on: designers' round numbers then divide with no error. */
static int64_t round_unit(int64_t least) {
  int64_t power = 1;
  while (5 * power < least)
    power *= 10;
  return power >= least ? power : 2 * power >= least ? 2 * power : 5 * power;
}

/* About the widest that the window of a layer gets: ten deviations either way. */
static double band_of(const gamecalc_fight_odds *odds) {
  double variance = 0;
  int64_t previous = 0;
  for (int64_t i = 0; i < odds->timeline->count; i++) {
    gamecalc_hit hit = odds->timeline->hits[i];
    double spread = (double)(hit.most - hit.damage);
    double landing = (double)hit.damage + spread / 2 + (double)odds->spec.bonus +
                     (double)gamecalc_healing(&odds->spec, hit.time - previous);
    variance += hit.chance * (spread * spread / 12 + (1 - hit.chance) * landing * landing);
    previous = hit.time;
  }
  return fmin(20 * sqrt(variance) + 1, (double)odds->health);
}

/* The health in a cell, or 0 if too few cells are affordable to be of use. */
static int64_t choose_unit(const gamecalc_fight_odds *odds) {
  int64_t hits = odds->timeline->count, passes = hits * odds->layers;
  int64_t exact_work = GAMECALC_MAX(hits * EXACT_WORK_PER_HIT, EXACT_WORK_MIN);
  if (odds->health <= EXACT_HEALTH && odds->layers * odds->health <= STORED_CELLS_MAX &&
      gamecalc_multiply(passes, odds->health) <= GAMECALC_MIN(exact_work, EXACT_WORK_MAX))
    return 1;
  if (gamecalc_multiply(odds->layers, odds->health) <= BAND_CELLS_MAX &&
      (double)passes * band_of(odds) <= (double)BAND_WORK)
    return 1;
  int64_t cells = GAMECALC_MIN(COARSE_WORK / passes, COARSE_CELLS_MAX);
  if (cells < COARSE_CELLS_MIN) return 0;
  return round_unit(gamecalc_divide_up(odds->health, cells));
}

gamecalc_status gamecalc_plan_fight_odds(gamecalc_fight_odds *odds) {
  odds->least = survives(odds, false);
  odds->most = survives(odds, true);
  odds->certain = odds->least == odds->most;
  if (odds->certain) return GAMECALC_OK;
  if (odds->timeline->count > GAMECALC_RANDOM_HITS_MAX) return GAMECALC_TOO_SLOW;

  /* One more layer than misses or cast seconds waits, and a hit in progress takes two. */
  int64_t misses = longest_miss(odds->timeline);
  odds->layers = GAMECALC_MIN(misses, odds->spec.cast_time) + 3;
  odds->unit = choose_unit(odds);
  if (odds->unit == 0) return GAMECALC_OK;
  odds->cells = gamecalc_divide_up(odds->health, odds->unit);
  odds->bytes =
      (size_t)odds->layers * (sizeof(gamecalc_layer) + (size_t)odds->cells * sizeof(double));
  return GAMECALC_OK;
}

/* Narrows the bound by Hoeffding's inequality, and allows for the 31 bits of a draw. */
static void sample(gamecalc_fight_odds *odds) {
  int64_t hits = odds->timeline->count;
  int64_t runs = GAMECALC_MIN(GAMECALC_MAX(SAMPLED_WORK / hits, RUNS_MIN), RUNS_MAX);
  gamecalc_fight_sample played = gamecalc_sample_fight(odds, runs);
  double error = sqrt(LOG_RISK / (2 * (double)runs)) + 2 * (double)hits / GAMECALC_DRAW_VALUES;
  odds->least = fmin(fmax(odds->least, played.survived - error), odds->most);
  odds->most = fmax(fmin(odds->most, played.survived + error), odds->least);
}

void gamecalc_run_fight_odds(gamecalc_fight_odds *odds, void *scratch) {
  if (odds->certain) return;
  if (odds->unit > 0) {
    odds->least = gamecalc_carry_fight(odds, scratch, true);
    odds->most = odds->least;
  }
  if (odds->unit > 1) odds->most = fmax(gamecalc_carry_fight(odds, scratch, false), odds->least);
  if (odds->most - odds->least > 2 * GOOD_BOUND) sample(odds);
  odds->least = gamecalc_uncertain(odds->least);
  odds->most = gamecalc_uncertain(odds->most);
}
