/* Exact odds where timing varies, as a Markov chain. A *way* is all the runs in which each attack's
 * next hit has the same window, and the last hit landed at the same time. In each second of a
 * window the hit comes with its hazard: one in as many seconds as are left. */
#include <string.h>

#include "fight_odds.h"
#include "layer.h"

#define NEVER INT64_MAX

/* Past these, sampling is quicker. The last is for each hit. */
enum { SLOTS = 6, WAYS_MAX = 256, VISITS_MAX = 4000 };

enum { VISIT_WORK = 8, PASSES_TO_DAMAGE = 4 };

typedef struct {
  int64_t opens[SLOTS]; /* the first second of each window */
  int64_t least, most;  /* health that is missing among the living */
  gamecalc_layer layer;
} way;

typedef struct {
  const gamecalc_fight_odds *odds;
  const gamecalc_pattern *slots[SLOTS]; /* the attacks that are under way */
  way ways[WAYS_MAX];
  int count;
  double *spare; /* cells */
  int64_t time, visits;
  gamecalc_ways found;
} chain;

static bool is_over(const chain *self, int slot) {
  return !self->slots[slot] || self->slots[slot]->to < self->time;
}

/* The way that another becomes once a hit has come, and with the cast starting after `since`. It is
 * looked for from `first` on. There is room for one more. */
static way *way_after(chain *self, int first, const way *from, int slot, int64_t since) {
  way *added = &self->ways[self->count];
  for (int i = 0; i < SLOTS; i++)
    added->opens[i] = is_over(self, i) ? NEVER : from->opens[i];
  int64_t opens = self->time + self->slots[slot]->every;
  added->opens[slot] = opens > self->slots[slot]->to ? NEVER : opens;
  self->visits += self->count - first;
  for (way *other = self->ways + first; other < added; other++)
    if (other->layer.since == since && memcmp(other->opens, added->opens, sizeof added->opens) == 0)
      return other;
  added->least = INT64_MAX;
  added->most = 0;
  added->layer = (gamecalc_layer){added->layer.cells, .since = since, .weight = 1};
  self->count++;
  self->found.layers = GAMECALC_MAX(self->found.layers, self->count + 1);
  return added;
}

static void pour(chain *self, way *to, const way *from, int64_t quiet, double share) {
  int64_t healing = gamecalc_healing(&self->odds->spec, quiet);
  to->least = GAMECALC_MIN(to->least, GAMECALC_MISSING(from->least, healing, INT64_C(0)));
  to->most = GAMECALC_MAX(to->most, GAMECALC_MISSING(from->most, healing, INT64_C(0)));
  gamecalc_pour_layer(&to->layer, &from->layer, healing, share);
  gamecalc_spend_on_odds(self->odds->meter, GAMECALC_MAX(from->layer.end - from->layer.low, 0) / 2);
  self->found.passes++;
}

static void damage(chain *self, way *struck, gamecalc_hit hit) {
  const int64_t health = self->odds->health;
  struck->least = gamecalc_add(struck->least, hit.damage);
  struck->most = gamecalc_add(struck->most, hit.most);
  self->found.may_die |= health < GAMECALC_REQUIRED_HEALTH(struck->most);
  gamecalc_layer before = struck->layer;
  double each = 1 / (double)(hit.most - hit.damage + 1);
  struck->layer.cells = self->spare;
  gamecalc_damage_layer(&struck->layer, &before,
                        (gamecalc_roll){hit.damage, hit.most, each, each, each}, health);
  if (health < GAMECALC_REQUIRED_HEALTH(struck->least)) struck->layer.weight = 0;
  self->spare = before.cells;
  self->found.passes += hit.damage < hit.most ? PASSES_TO_DAMAGE : 1;
}

/* Drops the ways that have no runs left. */
static void prune(chain *self) {
  for (int i = self->count - 1; i >= 0; i--) {
    if (self->ways[i].layer.weight > 0) continue;
    way dropped = self->ways[i];
    self->ways[i] = self->ways[--self->count];
    self->ways[self->count] = dropped;
  }
}

/* The runs that an attack hits now, or else those that it misses, move to new ways. A miss leaves
 * whole casts behind, so that ways can merge. Returns false if there are too many. */
static bool branch(chain *self, int slot, int count, bool lands) {
  const gamecalc_pattern *attack = self->slots[slot];
  const gamecalc_spec spec = self->odds->spec;
  const int first = self->count;
  for (way *from = self->ways; from < self->ways + count; from++) {
    const int64_t opens = from->opens[slot], since = from->layer.since;
    if (opens > self->time) continue;
    int64_t closes =
        opens == attack->first.time ? attack->latest : opens + attack->longest - attack->every;
    double hazard = 1 / (double)(closes - self->time + 1);
    double share = hazard * (lands ? attack->first.chance : 1 - attack->first.chance);
    int64_t quiet = GAMECALC_QUIET(since, self->time);
    if (!lands && spec.bonus > 0) quiet -= quiet % spec.cast_time;
    if (self->count == WAYS_MAX) return false;
    if (share > 0)
      pour(self, way_after(self, first, from, slot, lands ? self->time : since + quiet), from,
           quiet, share);
    if (!lands) from->layer.weight *= 1 - hazard;
  }
  for (way *struck = self->ways + first; lands && struck < self->ways + self->count; struck++)
    damage(self, struck, attack->first);
  return true;
}

static bool take_second(chain *self) {
  for (int slot = 0; slot < SLOTS; slot++) {
    if (is_over(self, slot)) continue;
    const int count = self->count;
    if (!branch(self, slot, count, true) || !branch(self, slot, count, false)) return false;
    prune(self);
    self->visits += count;
  }
  return self->visits <= VISITS_MAX * self->odds->timeline->count;
}

/* Returns false if no slot is free. */
static bool start(chain *self, const gamecalc_pattern *attack) {
  for (int slot = 0; slot < SLOTS; slot++) {
    if (!is_over(self, slot)) continue;
    self->slots[slot] = attack;
    for (int i = 0; i < self->count; i++)
      self->ways[i].opens[slot] = attack->first.time;
    return true;
  }
  return false;
}

/* The next second in which a hit may come from an attack that is under way. */
static int64_t next_time(const chain *self) {
  int64_t next = NEVER;
  for (int slot = 0; slot < SLOTS; slot++) {
    for (int i = 0; !is_over(self, slot) && i < self->count; i++) {
      int64_t time = GAMECALC_MAX(self->ways[i].opens[slot], self->time + 1);
      if (time <= self->slots[slot]->to) next = GAMECALC_MIN(next, time);
    }
  }
  return next;
}

gamecalc_ways gamecalc_follow_ways(const gamecalc_fight_odds *odds, double *cells) {
  chain self = {odds, .count = 1, .time = -1, .found.layers = 2};
  self.ways[0].layer = (gamecalc_layer){cells, .end = cells != NULL, .weight = 1};
  if (cells) {
    cells[0] = 1; /* nothing is missing at time 0 */
    for (int64_t i = 1; i + 1 < odds->layers; i++)
      self.ways[i].layer.cells = cells + i * odds->health;
    self.spare = cells + (odds->layers - 1) * odds->health;
  }

  const gamecalc_pattern *next = gamecalc_patterns_of(odds->timeline);
  const gamecalc_pattern *const end = next + odds->timeline->patterns;
  for (;;) {
    const int64_t visits = self.visits;
    self.time = GAMECALC_MIN(next_time(&self), next < end ? next->first.time : NEVER);
    if (self.time == NEVER) break;
    for (; next < end && next->first.time == self.time; next++)
      if (!start(&self, next)) return self.found;
    if (!take_second(&self)) return self.found;
    gamecalc_spend_on_odds(odds->meter, VISIT_WORK * (self.visits - visits));
  }
  for (int i = 0; i < self.count; i++)
    self.found.chance += gamecalc_layer_total(&self.ways[i].layer);
  self.found.may_live = self.count > 0;
  self.found.finished = true;
  return self.found;
}
