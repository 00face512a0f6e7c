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

/* Short fights are sampled too where timing varies, so those take more risk and fewer runs. */
#define VARIED_RUNS (INT64_C(13) << 12)
#define VARIED_LOG_RISK 9.903487552536127 /* ln(2 / 1e-4) */
#define CELLS_PER_HIT (INT64_C(1) << 19)  /* that take as long to carry as those runs to play */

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

/* Whether the character would live through every hit at its most, with no healing at all. */
static bool outlasts_all(const gamecalc_fight_odds *odds) {
  const gamecalc_pattern *patterns = gamecalc_patterns_of(odds->timeline);
  int64_t total = 0;
  for (int64_t i = 0; i < odds->timeline->patterns; i++)
    total = gamecalc_add(
        total, gamecalc_multiply(gamecalc_pattern_hits(&patterns[i]), patterns[i].first.most));
  return odds->health >= GAMECALC_REQUIRED_HEALTH(total);
}

static gamecalc_status plan_varied(gamecalc_fight_odds *odds) {
  const int64_t hits = odds->timeline->count, overlap = gamecalc_overlap(odds->timeline);
  if (overlap > GAMECALC_OVERLAP_MAX || gamecalc_multiply(hits, overlap) > GAMECALC_RANDOM_HITS_MAX)
    return GAMECALC_TOO_SLOW;
  gamecalc_ways ways = gamecalc_follow_ways(odds, NULL);
  odds->least = ways.finished ? !ways.may_die : outlasts_all(odds);
  odds->most = !ways.finished || ways.may_live;
  odds->certain = odds->least == odds->most;
  int64_t cells = gamecalc_multiply(ways.layers, odds->health);
  if (odds->certain || !ways.finished || cells > BAND_CELLS_MAX ||
      gamecalc_multiply(ways.passes, odds->health) > hits * CELLS_PER_HIT)
    return GAMECALC_OK;
  odds->unit = 1;
  odds->layers = ways.layers;
  odds->bytes = (size_t)cells * sizeof(double);
  return GAMECALC_OK;
}

gamecalc_status gamecalc_plan_fight_odds(gamecalc_fight_odds *odds) {
  if (odds->timeline->patterns > 0) return plan_varied(odds);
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

/* How far the 31 bits of a draw, and the 49 of a time, can shift the chance. */
static double draw_error(const gamecalc_timeline *timeline) {
  const gamecalc_pattern *patterns = gamecalc_patterns_of(timeline);
  double times = 0;
  for (const gamecalc_pattern *one = patterns; one < patterns + timeline->patterns; one++)
    times += (double)(one->latest - one->first.time) +
             (double)gamecalc_pattern_hits(one) * (double)(one->longest - one->every);
  return 2 * (double)timeline->count / GAMECALC_DRAW_VALUES + times * 0x1p-49;
}

/* Bernstein's inequality. Each round bounds the variance by the error of the round before. */
static double sample_error(double share, int64_t runs, double log_risk) {
  double error = 1, risk = log_risk / (double)runs;
  for (int round = 0; round < 4; round++) {
    double chance = fmin(fmin(share, 1 - share) + error, 0.5);
    error = sqrt(2 * chance * (1 - chance) * risk) + 2 * risk / 3;
  }
  return error;
}

static void sample(gamecalc_fight_odds *odds, int64_t runs, double log_risk) {
  gamecalc_fight_sample played = gamecalc_sample_fight(odds, runs);
  double error = sample_error(played.survived, runs, log_risk) + draw_error(odds->timeline);
  odds->least = fmin(fmax(odds->least, played.survived - error), odds->most);
  odds->most = fmax(fmin(odds->most, played.survived + error), odds->least);
}

static void run_varied(gamecalc_fight_odds *odds, void *scratch) {
  if (odds->unit > 0)
    odds->least = odds->most = gamecalc_follow_ways(odds, scratch).chance;
  else
    sample(odds, VARIED_RUNS, VARIED_LOG_RISK);
}

static void run_fixed(gamecalc_fight_odds *odds, void *scratch) {
  if (odds->unit > 0) odds->least = odds->most = gamecalc_carry_fight(odds, scratch, true);
  if (odds->unit > 1) odds->most = fmax(gamecalc_carry_fight(odds, scratch, false), odds->least);
  int64_t runs =
      GAMECALC_MIN(GAMECALC_MAX(SAMPLED_WORK / odds->timeline->count, RUNS_MIN), RUNS_MAX);
  if (odds->most - odds->least > 2 * GOOD_BOUND) sample(odds, runs, LOG_RISK);
}

void gamecalc_run_fight_odds(gamecalc_fight_odds *odds, void *scratch) {
  if (odds->certain) return;
  (odds->timeline->patterns > 0 ? run_varied : run_fixed)(odds, scratch);
  odds->least = gamecalc_uncertain(odds->least);
  odds->most = gamecalc_uncertain(odds->most);
}
