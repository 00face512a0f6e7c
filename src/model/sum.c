#include "sum.h"

#include <math.h>
#include <string.h>

#include "kinds.h"

/* Far more than the few roundings that any one step takes. */
#define ROUNDING 1e-14

enum { PART_WORK = 25 };

static double bound_of(const gamecalc_view *view, gamecalc_term term, double weight) {
  return weight * (weight > 0 ? gamecalc_high(view, term) : gamecalc_low(view, term));
}

static void add_constant(gamecalc_sum *sum, double constant) {
  sum->constant += constant;
  sum->size += fabs(constant);
}

void gamecalc_add_to_sum(gamecalc_sum *sum, gamecalc_term term, double weight) {
  const gamecalc_view *view = sum->view;
  if (weight == 0) return;
  if (gamecalc_low(view, term) == gamecalc_high(view, term)) {
    add_constant(sum, bound_of(view, term, weight));
    return;
  }
  int32_t node = (int32_t)~term, place = sum->count;
  int32_t rank = node + (view->model.nodes[node].kind == GAMECALC_PARAMETER ? 0 : 1 << 30);
  while (place > 0 && sum->parts[place - 1].rank > rank)
    place--;
  view->meter->work += PART_WORK + sum->count - place;
  if (place > 0 && sum->parts[place - 1].rank == rank) {
    sum->parts[place - 1].weight += weight;
  } else if (sum->count == sum->capacity) {
    add_constant(sum, bound_of(view, term, weight));
  } else {
    gamecalc_part *part = sum->parts + place;
    memmove(part + 1, part, (size_t)(sum->count++ - place) * sizeof *part);
    *part = (gamecalc_part){node, rank, weight};
  }
}

bool gamecalc_sum_has_formulas(const gamecalc_sum *sum) {
  return sum->count > 0 && sum->parts[sum->count - 1].rank != sum->parts[sum->count - 1].node;
}

void gamecalc_expand_part(gamecalc_sum *sum, int32_t place) {
  const gamecalc_view *view = sum->view;
  gamecalc_part part = sum->parts[place];
  memmove(sum->parts + place, sum->parts + place + 1, (size_t)(--sum->count - place) * sizeof part);
  if (part.weight == 0) return;
  const gamecalc_node *node = &view->model.nodes[part.node];
  int32_t owner = node->kind == GAMECALC_FIELD ? (int32_t)~node->operands[0] : part.node;
  const gamecalc_kind_rules *kind = &gamecalc_kinds[view->model.nodes[owner].kind];
  if (!kind->enclose || !kind->enclose(sum, owner, node->detail, part.weight))
    add_constant(sum, bound_of(view, ~(gamecalc_term)part.node, part.weight));
  gamecalc_spend(view->meter, PART_WORK);
}

double gamecalc_safe_constant(const gamecalc_sum *sum) {
  return sum->constant + ROUNDING * sum->size;
}

double gamecalc_sum_bound(const gamecalc_sum *sum) {
  gamecalc_sum total = *sum;
  for (const gamecalc_part *part = sum->parts; part < sum->parts + sum->count; part++)
    add_constant(&total, bound_of(sum->view, ~(gamecalc_term)part->node, part->weight));
  sum->view->meter->work += 3 * (int64_t)sum->count;
  return gamecalc_safe_constant(&total);
}
