/* A hit that misses does not interrupt, so healing depends on when a hit last landed. Each such
 * time has a layer of its own, until it is a whole number of casts behind a newer one. */
#include "fight_odds.h"

#include "layer.h"

/* Work is counted in cells visited. */
#define EXACT_HEALTH (INT64_C(1) << 18) /* never coarsened */
#define WORK_BUDGET (INT64_C(1) << 28)  /* past this, a larger health is coarsened */
#define COARSE_CELLS_MIN (INT64_C(1) << 12)
#define COARSE_CELLS_MAX (INT64_C(1) << 20)
#define WORK_MAX (INT64_C(1) << 35)
#define STORED_CELLS_MAX (INT64_C(1) << 26)

static int64_t divide_up(int64_t value, int64_t unit) {
  return (value + unit - 1) / unit;
}

/* Lucky: only certain hits land, at their least. Unlucky: all that can, at their most. */
static bool survives(const gamecalc_fight_odds *odds, bool lucky) {
  gamecalc_fight fight = {.spec = odds->spec, .health = odds->health};
  for (int64_t i = 0; i < odds->timeline->count; i++) {
    gamecalc_hit hit = odds->timeline->hits[i];
    if (lucky ? hit.chance == 1 : hit.chance > 0)
      gamecalc_take_hit(&fight, hit.time, hit.damage + (lucky ? 0 : hit.spread));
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

gamecalc_status gamecalc_plan_fight_odds(gamecalc_fight_odds *odds) {
  odds->survival_chance = survives(odds, false);
  if (odds->survival_chance == 1 || !survives(odds, true)) return GAMECALC_OK;

  /* One more layer than misses or cast seconds waits, and a hit in progress takes two. */
  int64_t misses = longest_miss(odds->timeline);
  odds->layers = GAMECALC_MIN(misses, odds->spec.cast_time) + 3;
  int64_t passes = odds->timeline->count * odds->layers;
  int64_t affordable = GAMECALC_MAX(WORK_BUDGET / passes, COARSE_CELLS_MIN);
  affordable = GAMECALC_MIN(affordable, COARSE_CELLS_MAX);
  /* The unit changes only as health passes a power of two. In between, both ends of the bound are
   * monotone in health and in every amount, which tuning relies on. */
  int64_t ceiling = EXACT_HEALTH;
  while (ceiling < odds->health)
    ceiling *= 2;
  odds->unit = ceiling == EXACT_HEALTH ? 1 : round_unit(divide_up(ceiling, affordable));
  odds->cells = divide_up(odds->health, odds->unit);

  if (odds->layers * odds->cells > STORED_CELLS_MAX) return GAMECALC_TOO_LARGE;
  if (gamecalc_multiply(passes, odds->cells) > WORK_MAX) return GAMECALC_TOO_SLOW;
  odds->bytes =
      (size_t)odds->layers * (sizeof(gamecalc_layer) + (size_t)odds->cells * sizeof(double));
  return GAMECALC_OK;
}

/* One pass through the fight, with every rounding going the same way. */
typedef struct {
  const gamecalc_fight_odds *odds;
  bool against;           /* damage rounds up and healing down */
  gamecalc_layer *layers; /* the first `waiting` are in use */
  int64_t waiting;
} pass;

static int64_t healing_units(const pass *p, int64_t quiet) {
  int64_t healing = gamecalc_healing(&p->odds->spec, quiet), unit = p->odds->unit;
  return p->against ? healing / unit : divide_up(healing, unit);
}

static gamecalc_roll roll_units(const pass *p, gamecalc_hit hit) {
  int64_t unit = p->odds->unit;
  int64_t least = hit.damage + (p->against ? unit - 1 : 0), most = least + hit.spread;
  double values = (double)(hit.spread + 1);
  return (gamecalc_roll){
      .least = least / unit,
      .most = most / unit,
      .least_chance = (double)(unit - least % unit) / values,
      .each_chance = (double)unit / values,
      .most_chance = (double)(most % unit + 1) / values,
  };
}

static void swap(gamecalc_layer *a, gamecalc_layer *b) {
  gamecalc_layer held = *a;
  *a = *b;
  *b = held;
}

static void take_hit(pass *p, gamecalc_hit hit, bool ends_second) {
  gamecalc_layer *fresh = &p->layers[p->waiting], *struck = fresh + 1;
  *struck = (gamecalc_layer){.cells = struck->cells, .weight = 1};
  *fresh = (gamecalc_layer){.cells = fresh->cells, .since = hit.time, .weight = 1};
  for (gamecalc_layer *layer = p->layers; layer < fresh; layer++) {
    int64_t healing = healing_units(p, gamecalc_quiet(layer->since, hit.time));
    gamecalc_pour_layer(struck, layer, healing, hit.chance);
    layer->weight *= 1 - hit.chance;
  }
  gamecalc_damage_layer(fresh, struck, roll_units(p, hit), p->odds->cells);

  p->waiting = 0;
  for (gamecalc_layer *layer = p->layers; layer < fresh; layer++) {
    if (layer->weight < GAMECALC_NEGLIGIBLE) continue;
    int64_t quiet = hit.time - layer->since;
    if (quiet == 0 || (ends_second && quiet % p->odds->spec.cast_time == 0))
      gamecalc_pour_layer(fresh, layer, healing_units(p, quiet), 1);
    else
      swap(layer, &p->layers[p->waiting++]);
  }
  swap(fresh, &p->layers[p->waiting++]);
}

static double survival_chance(const gamecalc_fight_odds *odds, void *scratch, bool against) {
  pass p = {.odds = odds, .against = against, .layers = scratch, .waiting = 1};
  double *cells = (double *)(p.layers + odds->layers);
  for (int64_t i = 0; i < odds->layers; i++)
    p.layers[i] = (gamecalc_layer){.cells = cells + i * odds->cells, .end = 1, .weight = 1};
  cells[0] = 1; /* nothing is missing at time 0 */

  const gamecalc_hit *hits = odds->timeline->hits;
  for (int64_t i = 0, count = odds->timeline->count; i < count; i++)
    take_hit(&p, hits[i], i + 1 == count || hits[i + 1].time > hits[i].time);

  double total = 0;
  for (int64_t i = 0; i < p.waiting; i++)
    total += gamecalc_layer_total(&p.layers[i]);
  return GAMECALC_MIN(total, 1);
}

void gamecalc_run_fight_odds(gamecalc_fight_odds *odds, void *scratch) {
  if (odds->cells == 0) return;
  double least = survival_chance(odds, scratch, true);
  double most = odds->unit == 1 ? least : survival_chance(odds, scratch, false);
  odds->survival_chance = (least + most) / 2;
  odds->error_bound = GAMECALC_MAX(most - least, 0) / 2;
}
