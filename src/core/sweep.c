/* Planning and filling a grid. */
#include "sweep.h"

#include <string.h>

#include "compiler.h"
#include "fight.h"
#include "lanes.h"

/* The specs fought side by side: few enough to stay in the first-level cache. */
enum { BLOCK = 512 };

static int64_t last_value(gamecalc_range range) {
  return gamecalc_range_at(range, gamecalc_range_count(range) - 1);
}

/* The outcome is monotone in the spec, so the weakest misses the most health and the strongest
 * heals the most. A lane that holds those two holds every number on the way. */
static size_t narrowest_lane(const gamecalc_grid *grid, const gamecalc_timeline *timeline) {
  gamecalc_range cast = grid->axes[GAMECALC_CAST_AXIS], heal = grid->axes[GAMECALC_HEAL_AXIS],
                 bonus = grid->axes[GAMECALC_BONUS_AXIS];
  gamecalc_fight weakest = {.spec = {last_value(cast), heal.min, bonus.min}};
  gamecalc_spec strongest = {cast.min, last_value(heal), last_value(bonus)};
  gamecalc_take_hits(&weakest, timeline);
  int64_t healing = gamecalc_healing(&strongest, grid->longest_quiet);
  int64_t largest = GAMECALC_MAX(weakest.peak, healing);
  return largest <= UINT16_MAX ? 2 : largest <= UINT32_MAX ? 4 : 8;
}

/* The quiet before the first hit counts as none, since it has nothing to heal. */
static int64_t quiet_before(const gamecalc_timeline *timeline, int64_t hit) {
  return hit == 0 ? 0 : GAMECALC_QUIET(timeline->hits[hit - 1].time, timeline->hits[hit].time);
}

gamecalc_status gamecalc_plan_grid(gamecalc_grid *grid, const gamecalc_timeline *timeline) {
  grid->points = 1;
  for (int axis = 0; axis < GAMECALC_AXES; axis++) {
    grid->specs = grid->points; /* every axis but the last */
    grid->points = gamecalc_multiply(grid->points, gamecalc_range_count(grid->axes[axis]));
  }
  if (grid->specs > GAMECALC_SPECS_MAX || grid->points > GAMECALC_WHOLE_MAX)
    return GAMECALC_TOO_LARGE;
  if (grid->specs * timeline->count > GAMECALC_SWEEP_WORK_MAX) return GAMECALC_TOO_SLOW;

  grid->longest_quiet = 0;
  for (int64_t hit = 0; hit < timeline->count; hit++)
    grid->longest_quiet = GAMECALC_MAX(grid->longest_quiet, quiet_before(timeline, hit));
  grid->lane_size = narrowest_lane(grid, timeline);
  return GAMECALC_OK;
}

/* `count` pairs of heal and bonus, one to a lane, fought under one cast time. */
typedef struct {
  const gamecalc_timeline *timeline;
  int64_t cast_time;
  int count;
  _Alignas(64) union {
    uint16_t narrow[BLOCK];
    uint32_t middle[BLOCK];
    double wide[BLOCK];
  } heal, bonus, missing, peak;
} block;

#define DEFINE_FIGHT(width, lane)                                                                 \
  GAMECALC_INLINE void fight_##width(block *b) {                                                  \
    const int count = b->count;                                                                   \
    for (int i = 0; i < count; i++)                                                               \
      b->missing.width[i] = b->peak.width[i] = 0;                                                 \
    for (int64_t hit = 0; hit < b->timeline->count; hit++) {                                      \
      int64_t seconds = quiet_before(b->timeline, hit);                                           \
      lane quiet = (lane)seconds, casts = (lane)gamecalc_casts(seconds, b->cast_time);            \
      lane damage = (lane)b->timeline->hits[hit].damage;                                          \
      for (int i = 0; i < count; i++) {                                                           \
        lane healing = (lane)GAMECALC_HEALING(quiet, casts, b->heal.width[i], b->bonus.width[i]); \
        lane missing = (lane)GAMECALC_MISSING(b->missing.width[i], healing, damage);              \
        b->missing.width[i] = missing;                                                            \
        b->peak.width[i] = GAMECALC_MAX(b->peak.width[i], missing);                               \
      }                                                                                           \
    }                                                                                             \
  }                                                                                               \
  GAMECALC_VECTORISE(run_##width, fight_##width, block *)

/* NOLINTBEGIN(bugprone-implicit-widening-of-multiplication-result): narrow is the point */
DEFINE_FIGHT(narrow, uint16_t)
DEFINE_FIGHT(middle, uint32_t)
/* NOLINTEND(bugprone-implicit-widening-of-multiplication-result) */
DEFINE_FIGHT(wide, double)

/* A heal or bonus too large for its lane is only ever multiplied by 0. */
static void load_block(block *b, const gamecalc_grid *grid, int64_t first_pair) {
  int64_t bonuses = gamecalc_range_count(grid->axes[GAMECALC_BONUS_AXIS]);
  int64_t heal_index = first_pair / bonuses, bonus_index = first_pair % bonuses;
  for (int i = 0; i < b->count; i++) {
    int64_t heal = gamecalc_range_at(grid->axes[GAMECALC_HEAL_AXIS], heal_index);
    int64_t bonus = gamecalc_range_at(grid->axes[GAMECALC_BONUS_AXIS], bonus_index);
    gamecalc_set_lane(&b->heal, grid->lane_size, i, heal);
    gamecalc_set_lane(&b->bonus, grid->lane_size, i, bonus);
    if (++bonus_index == bonuses) {
      bonus_index = 0;
      heal_index++;
    }
  }
}

void gamecalc_fill_grid(const gamecalc_grid *grid, const gamecalc_timeline *timeline) {
  gamecalc_range casts = grid->axes[GAMECALC_CAST_AXIS];
  int64_t cast_count = gamecalc_range_count(casts), pairs = grid->specs / cast_count;
  size_t size = grid->lane_size;
  void (*run)(block *) = size == 2 ? run_narrow : size == 4 ? run_middle : run_wide;
  char *missing = grid->lanes, *peak = missing + (size_t)grid->specs * size;

  block b = {.timeline = timeline};
  for (int64_t pair = 0; pair < pairs; pair += BLOCK) {
    b.count = (int)GAMECALC_MIN(BLOCK, pairs - pair);
    load_block(&b, grid, pair);
    for (int64_t cast = 0; cast < cast_count; cast++) {
      /* Once no cast fits in any gap, longer ones change nothing. */
      if (cast == 0 || b.cast_time <= grid->longest_quiet) {
        b.cast_time = gamecalc_range_at(casts, cast);
        run(&b);
      }
      size_t offset = (size_t)(cast * pairs + pair) * size;
      memcpy(missing + offset, &b.missing, (size_t)b.count * size);
      memcpy(peak + offset, &b.peak, (size_t)b.count * size);
    }
  }
}
