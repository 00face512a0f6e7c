/* Lawler's method for the next best answers. An answer differs from an earlier one if it leaves
 * still a parameter that the earlier one moves. So a node whose answer does not gets a child for
 * each of those, with that parameter pinned too. The cheapest node is always taken next. */
#include "fit.h"
#include "objective.h"

/* For each answer that is wanted. After the first of these the search takes the answers that it
 * has, if they are enough. After the second it takes them in any case. */
#define EFFORT (200 * GAMECALC_MILLISECOND)
#define EFFORT_MAX (1000 * GAMECALC_MILLISECOND)

enum { NONE = -1 };

typedef struct gamecalc_choice {
  const struct gamecalc_choice *parent;
  struct gamecalc_choice *next;   /* among those that are open */
  struct gamecalc_choice *older;  /* among all */
  struct gamecalc_choice *dearer; /* among those that are solved */
  int32_t pin, pins;              /* its own, and how many it has with its parent's */
  gamecalc_cost cost;             /* its parent's, until it is solved */
  gamecalc_solution solution;
  bool solved;
} choice;

typedef struct {
  gamecalc_fit *fit;
  gamecalc_goal *part, *trial;
  choice *open, *solved; /* lists, the cheapest first */
  choice *newest;
  bool exact; /* every node so far was solved with a proof */
} tree;

static bool moves(const gamecalc_search *search, const gamecalc_solution *solution,
                  int32_t parameter) {
  return solution->settings[parameter] != search->movables[parameter].settings.today;
}

/* The first of the answers so far from which a solution does not differ, or NULL. */
static const gamecalc_solution *likeness_of(const gamecalc_fit *fit,
                                            const gamecalc_solution *solution) {
  for (int32_t i = 0; i < fit->answer_count; i++) {
    bool differs = false;
    GAMECALC_EACH(parameter, fit->whole->parameters)
      differs |= moves(&fit->search, fit->answers[i], parameter) &&
                 !moves(&fit->search, solution, parameter);
    if (!differs) return fit->answers[i];
  }
  return NULL;
}

static bool pins(const choice *node, int32_t parameter) {
  for (; node->parent; node = node->parent)
    if (node->pin == parameter) return true;
  return false;
}

/* Whether some node has a parent's pins, and one more. */
static bool is_made(const tree *self, const choice *parent, int32_t pin) {
  for (const choice *node = self->newest; node; node = node->older) {
    const choice *other = node;
    gamecalc_spend(&self->fit->search.host->meter, 10);
    if (other->pins != parent->pins + 1) continue;
    while (other->parent && (other->pin == pin || pins(parent, other->pin)))
      other = other->parent;
    if (!other->parent) return true;
  }
  return false;
}

/* It goes before those that cost the same. */
static void add_open(tree *self, choice *node) {
  choice **link = &self->open;
  while (*link && gamecalc_is_cheaper((*link)->cost, node->cost))
    link = &(*link)->next;
  node->next = *link;
  *link = node;
}

static double distance_in(const gamecalc_search *search, const choice *node, int32_t parameter) {
  const gamecalc_movable *movable = &search->movables[parameter];
  gamecalc_cost cost = {0};
  gamecalc_add_cost(&cost, search, movable,
                    gamecalc_value_at(movable, node->solution.settings[parameter]));
  return cost.distance;
}

/* The smallest change is the likeliest to be done without, so its child comes first. */
static void branch(tree *self, const choice *node, const gamecalc_solution *likeness) {
  gamecalc_search *search = &self->fit->search;
  choice *children = NULL;
  GAMECALC_EACH(parameter, self->fit->whole->parameters) {
    if (!moves(search, likeness, parameter) || is_made(self, node, parameter)) continue;
    choice *child = GAMECALC_NEW(search->host, choice, 1), **link = &children;
    while (*link && distance_in(search, node, (*link)->pin) > distance_in(search, node, parameter))
      link = &(*link)->next;
    *child = (choice){
        node, *link, self->newest, .pin = parameter, .pins = node->pins + 1, .cost = node->cost};
    *link = self->newest = child;
  }
  for (choice *next; children; children = next) {
    next = children->next;
    add_open(self, children);
  }
}

/* Without proofs, a later node may be cheaper than an earlier one. So the answers are always picked
 * afresh. */
static void add_answer(tree *self, choice *node) {
  gamecalc_fit *fit = self->fit;
  gamecalc_move_to(fit->whole, node->solution.settings);
  gamecalc_cost cost = gamecalc_cost_of_setting(fit->whole);
  cost.objective = gamecalc_objective_at(&fit->search);
  bool is_rounding = node->parent && self->exact && gamecalc_is_cheaper(cost, node->cost);
  if (!is_rounding) node->cost = cost;
  node->solved = true;
  add_open(self, node);

  choice **link = &self->solved;
  while (*link && !gamecalc_is_cheaper(node->cost, (*link)->cost))
    link = &(*link)->dearer;
  node->dearer = *link;
  *link = node;
  fit->answer_count = 0;
  for (node = self->solved; node && fit->answer_count <= fit->request.alternatives;
       node = node->dearer)
    if (!likeness_of(fit, &node->solution)) fit->answers[fit->answer_count++] = &node->solution;
}

/* Only the group of the new pin is fitted again. */
static void solve(tree *self, choice *node) {
  gamecalc_fit *fit = self->fit;
  gamecalc_search *search = &fit->search;
  gamecalc_goal *part = self->part, *group = fit->groups;
  while (!gamecalc_moves(group, node->pin))
    group++;
  gamecalc_move_to(fit->whole, node->parent->solution.settings);
  gamecalc_move(search, node->pin, search->movables[node->pin].settings.today);
  gamecalc_copy_set(&part->scenarios, group->scenarios);
  part->parameters.count = 0;
  GAMECALC_EACH(parameter, group->parameters)
    if (!pins(node, parameter)) gamecalc_insert(&part->parameters, parameter);
  gamecalc_drop_bar(search);
  gamecalc_aim(part);
  bool prove = fit->request.prove;
  gamecalc_decide(part, gamecalc_rounds_for(part, prove));
  self->exact &= part->state != GAMECALC_UNDECIDED;
  if (!gamecalc_has_answer(part)) return;
  self->exact &= gamecalc_perfect(part, self->trial, prove);

  node->solution = gamecalc_new_solution(search);
  gamecalc_copy_solution(&node->solution, &node->parent->solution, search);
  gamecalc_take_best(&node->solution, part);
  node->solution.settings[node->pin] = search->movables[node->pin].settings.today;
  add_answer(self, node);
}

/* How many of the answers cost no more than any that is still to come. */
static int32_t count_settled(const tree *self) {
  const gamecalc_fit *fit = self->fit;
  int32_t count = 0;
  for (const choice *node = self->solved; node && count < fit->answer_count; node = node->dearer) {
    if (self->open && gamecalc_is_cheaper(self->open->cost, node->cost)) break;
    count += fit->answers[count] == &node->solution;
  }
  return count;
}

void gamecalc_find_alternatives(gamecalc_fit *fit, gamecalc_goal *trial) {
  gamecalc_search *search = &fit->search;
  const int32_t wanted = fit->request.alternatives;
  const int64_t start = gamecalc_effort(search);
  tree self = {fit, gamecalc_new_goal(search), trial, .exact = fit->proven_count > 0};
  choice *root = GAMECALC_NEW(search->host, choice, 1);
  *root = (choice){.pin = NONE, .solution = fit->whole->best};
  add_answer(&self, root);
  for (;;) {
    int32_t settled = count_settled(&self);
    if (self.exact) fit->proven_count = settled;
    int64_t effort = wanted * (fit->answer_count > wanted ? EFFORT : EFFORT_MAX);
    bool tired = !fit->request.prove && gamecalc_effort(search) - start > effort;
    if (!self.open || settled > wanted || tired) return;
    choice *node = self.open;
    self.open = node->next;
    if (node->solved)
      branch(&self, node, likeness_of(fit, &node->solution));
    else
      solve(&self, node);
  }
}
