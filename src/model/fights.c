/* A fight with fixed attacks. It is played on doubles, which are exact within the limit.
 *
 * With cast time and hit times fixed, missing health is the greatest, over every stretch of hits,
 * of damage less healing. Any one stretch is linear in the amounts, which gives the slopes. */
#include <math.h>

#include "../core/heal.h"
#include "kinds.h"
#include "schedule.h"

enum { FIGHT_WORK = 30, HIT_WORK = 3 };

/* Of the missing health. Of a fight that is cut short, only the peak is ever used. */
gamecalc_direction gamecalc_fight_direction(const gamecalc_view *view, int32_t node,
                                            int32_t operand) {
  (void)view, (void)node;
  if (operand == GAMECALC_ATTACKS) return GAMECALC_EITHER_WAY;
  return operand == GAMECALC_HEAL || operand == GAMECALC_BONUS ? GAMECALC_DOWN : GAMECALC_UP;
}

gamecalc_direction gamecalc_death_direction(const gamecalc_view *view, int32_t node,
                                            int32_t operand) {
  (void)view, (void)node;
  return operand == 0 ? GAMECALC_DOWN : GAMECALC_UP;
}

/* A fight's inputs at the corner of the box where the most is missing (UP), or the least. */
typedef struct {
  const gamecalc_view *view;
  const gamecalc_term *damages;
  int side;
  int64_t cast_time;
  double heal, bonus;
  gamecalc_layout layout;
} corner;

static corner corner_of(gamecalc_view *view, int32_t node, int side) {
  const gamecalc_term *operands = view->model.nodes[node].operands;
  double spec[GAMECALC_BONUS + 1];
  for (int i = GAMECALC_CAST_TIME; i <= GAMECALC_BONUS; i++)
    spec[i] = gamecalc_end(view, operands[i], side * gamecalc_fight_direction(view, node, i));
  gamecalc_term until = operands[GAMECALC_UNTIL];
  bool harsh = side == GAMECALC_UP;
  corner at = {
      .view = view,
      .damages = operands + GAMECALC_DAMAGES,
      .side = side,
      .cast_time = GAMECALC_MAX((int64_t)spec[GAMECALC_CAST_TIME], 1),
      .heal = spec[GAMECALC_HEAL],
      .bonus = spec[GAMECALC_BONUS],
      .layout =
          gamecalc_lay_out(view, operands[GAMECALC_ATTACKS],
                           harsh ? gamecalc_high(view, until) : gamecalc_low(view, until), harsh),
  };
  gamecalc_spend(view->meter, FIGHT_WORK + HIT_WORK * at.layout.count);
  return at;
}

static inline double damage_at(const corner *at, int64_t hit) {
  gamecalc_term damage = at->damages[at->layout.hits[hit].entry];
  return damage >= 0 ? (double)damage : gamecalc_end(at->view, damage, at->side);
}

/* What is healed before a hit, at these amounts. */
static inline double healing_at(const corner *at, int64_t hit, double heal, double bonus) {
  int64_t previous = hit > 0 ? at->layout.hits[hit - 1].time : 0;
  int64_t quiet = GAMECALC_QUIET(previous, at->layout.hits[hit].time);
  return GAMECALC_HEALING((double)quiet, (double)gamecalc_casts(quiet, at->cast_time), heal, bonus);
}

static inline double take_hit(const corner *at, int64_t hit, double missing) {
  double healing = healing_at(at, hit, at->heal, at->bonus), damage = damage_at(at, hit);
  return GAMECALC_MISSING(missing, healing, damage);
}

typedef struct {
  double peak, missing;
} ending;

static ending play(gamecalc_view *view, int32_t node, int side) {
  const corner at = corner_of(view, node, side);
  if (!at.layout.hits) return (ending){INFINITY, INFINITY};
  ending end = {0, 0};
  for (int64_t hit = 0; hit < at.layout.count; hit++) {
    end.missing = take_hit(&at, hit, end.missing);
    end.peak = GAMECALC_MAX(end.peak, end.missing);
  }
  if (!at.layout.ends_last) end.missing = side == GAMECALC_UP ? end.peak : 0;
  return end;
}

void gamecalc_evaluate_fight(gamecalc_view *view, int32_t node) {
  gamecalc_cell *cell = &view->cells[node], *fields = cell + 1;
  ending best = play(view, node, GAMECALC_DOWN);
  ending worst = cell->scope == GAMECALC_BOX ? play(view, node, GAMECALC_UP) : best;
  double least = GAMECALC_REQUIRED_HEALTH(best.peak), most = GAMECALC_REQUIRED_HEALTH(worst.peak);
  if (most > GAMECALC_LIMIT)
    gamecalc_add_fault(cell,
                       least > GAMECALC_LIMIT ? GAMECALC_PAST_WHOLE_MAX : GAMECALC_MAYBE_INVALID);
  gamecalc_set_bounds(&fields[GAMECALC_REQUIRED], least, GAMECALC_MIN(most, GAMECALC_LIMIT));
  gamecalc_set_bounds(&fields[GAMECALC_LAST_MISSING], best.missing,
                      GAMECALC_MIN(worst.missing, GAMECALC_LIMIT));
}

/* With `loose`, the time moves evenly with the health between two hits that set a new peak. */
static double time_of_death(gamecalc_view *view, int32_t fight, int side, double health,
                            bool loose) {
  const corner at = corner_of(view, fight, side);
  double missing = 0, peak = 0, peak_time = 0, time = 0;
  for (int64_t hit = 0; hit < at.layout.count; hit++) {
    missing = take_hit(&at, hit, missing);
    time = (double)at.layout.hits[hit].time;
    if (missing <= peak) continue;
    if (health < GAMECALC_REQUIRED_HEALTH(missing))
      return loose ? time - (time - peak_time) * (missing - health) / (missing - peak) : time;
    peak = missing;
    peak_time = time;
  }
  return time;
}

void gamecalc_evaluate_death(gamecalc_view *view, int32_t node) {
  const gamecalc_term *operands = view->model.nodes[node].operands;
  int32_t fight = (int32_t)~operands[0];
  gamecalc_cell *cell = &view->cells[node];
  if (gamecalc_scope_of(view, view->model.nodes[fight].operands[GAMECALC_ATTACKS]) ==
      GAMECALC_BOX) {
    gamecalc_set_bounds(cell, 0, GAMECALC_LIMIT);
    return;
  }
  bool loose = cell->scope == GAMECALC_LOOSE;
  double first = time_of_death(view, fight, GAMECALC_UP, gamecalc_low(view, operands[1]), loose);
  double last = first;
  if (cell->scope == GAMECALC_BOX)
    last = time_of_death(view, fight, GAMECALC_DOWN, gamecalc_high(view, operands[1]), false);
  gamecalc_set_bounds(cell, first, last);
}

typedef struct {
  int64_t first, last; /* hits */
} stretch;

/* The stretch that makes the peak, or the last missing health, in the middle of the box. */
static stretch stretch_of(const corner *best, const corner *worst, bool to_the_end) {
  stretch found = {0, 0};
  double missing = 0, peak = -1;
  for (int64_t hit = 0, first = 0; hit < best->layout.count; hit++) {
    double healing = (healing_at(best, hit, best->heal, best->bonus) +
                      healing_at(worst, hit, worst->heal, worst->bonus)) /
                     2;
    double damage = (damage_at(best, hit) + damage_at(worst, hit)) / 2;
    if (healing >= missing) first = hit;
    missing = GAMECALC_MISSING(missing, healing, damage);
    if (to_the_end || missing > peak) found = (stretch){first, hit};
    peak = GAMECALC_MAX(peak, missing);
  }
  return found;
}

/* The most that any stretch makes, if what lies within `own` is at its best, but for the cast time,
 * and all else at its worst. Less `own` at its best, it bounds how far any other can exceed it. */
static double strongest_rival(const corner *best, const corner *worst, stretch own,
                              bool to_the_end) {
  double missing = 0, peak = 0;
  for (int64_t hit = 0; hit < best->layout.count; hit++) {
    const corner *amounts = hit > own.first && hit <= own.last ? best : worst;
    double healing = healing_at(worst, hit, amounts->heal, amounts->bonus);
    double damage = damage_at(hit == own.first ? best : amounts, hit);
    missing = GAMECALC_MISSING(missing, healing, damage);
    peak = GAMECALC_MAX(peak, missing);
  }
  return to_the_end ? missing : peak;
}

bool gamecalc_enclose_fight(gamecalc_sum *sum, int32_t node, int field, double weight) {
  gamecalc_view *view = sum->view;
  const gamecalc_term *operands = view->model.nodes[node].operands;
  if (gamecalc_scope_of(view, operands[GAMECALC_ATTACKS]) == GAMECALC_BOX ||
      gamecalc_scope_of(view, operands[GAMECALC_UNTIL]) == GAMECALC_BOX)
    return false;
  const corner best = corner_of(view, node, GAMECALC_DOWN);
  const corner worst = corner_of(view, node, GAMECALC_UP);
  if (best.layout.count == 0) return false;
  bool to_the_end = field == GAMECALC_LAST_MISSING;
  stretch own = stretch_of(&best, &worst, to_the_end);

  double damage = 0, quiet = 0, casts = 0;
  for (int64_t hit = own.first; hit <= own.last; hit++) {
    gamecalc_add_to_sum(sum, best.damages[best.layout.hits[hit].entry], weight);
    damage += damage_at(&best, hit);
    if (hit == own.first) continue;
    quiet += healing_at(&best, hit, 1, 0);
    casts += healing_at(&best, hit, 0, 1);
  }
  gamecalc_add_to_sum(sum, operands[GAMECALC_HEAL], -weight * quiet);
  gamecalc_add_to_sum(sum, operands[GAMECALC_BONUS], -weight * casts);
  if (!to_the_end) sum->constant += weight * GAMECALC_REQUIRED_HEALTH(0);

  double healing = GAMECALC_HEALING(quiet, casts, best.heal, best.bonus);
  if (weight > 0)
    sum->constant += weight * (strongest_rival(&best, &worst, own, to_the_end) - damage + healing);
  sum->size += fabs(weight) * (damage + healing + view->cells[node + 1 + field].high);
  gamecalc_spend(view->meter, 2 * best.layout.count * HIT_WORK);
  return true;
}
