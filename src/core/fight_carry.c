/* Carries the distribution of missing health from hit to hit.
 *
 * A hit that misses does not interrupt, so healing depends on when a hit last landed. Each such
 * time has a layer of its own, until it is a whole number of casts behind a newer one. */
#include "fight_odds.h"
#include "layer.h"

enum { LAYER_WORK = 30 };

/* One pass through the fight, with every rounding going the same way. */
typedef struct {
  const gamecalc_fight_odds *odds;
  bool against;           /* damage rounds up and healing down */
  gamecalc_layer *layers; /* the first `waiting` are in use */
  int64_t waiting;
} pass;

static int64_t healing_units(const pass *p, int64_t quiet) {
  int64_t healing = gamecalc_healing(&p->odds->spec, quiet), unit = p->odds->unit;
  return p->against ? healing / unit : gamecalc_divide_up(healing, unit);
}

static gamecalc_roll roll_units(const pass *p, gamecalc_hit hit) {
  int64_t unit = p->odds->unit;
  int64_t shift = p->against ? unit - 1 : 0;
  int64_t least = hit.damage + shift, most = hit.most + shift;
  double values = (double)(most - least + 1);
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
    int64_t healing = healing_units(p, GAMECALC_QUIET(layer->since, hit.time));
    gamecalc_pour_layer(struck, layer, healing, hit.chance);
    layer->weight *= 1 - hit.chance;
    gamecalc_spend_on_odds(p->odds->meter, GAMECALC_MAX(layer->end - layer->low, 0) + LAYER_WORK);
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

double gamecalc_carry_fight(const gamecalc_fight_odds *odds, void *scratch, bool against) {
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
