/* What the parts of a fit share. Settings are numbered as in parameter.h. */
#ifndef GAMECALC_SEARCH_H
#define GAMECALC_SEARCH_H

#include "../model/judge.h"
#include "simplex.h"

/* Effort is work that counts odds at a discount: they are worth waiting for. */
#define GAMECALC_MILLISECOND INT64_C(1000000)

typedef struct {
  int32_t *items, count;
} gamecalc_set;

/* A parameter, as the search sees it. */
typedef struct {
  gamecalc_settings settings;
  double cost;            /* of moving it by 1 */
  bool rigid;             /* nothing lies between its settings, as for a cast time */
  gamecalc_set scenarios; /* that use it; none if it may not move */
  int64_t at;             /* its setting in the point view */
  int32_t column;         /* its place among the current goal's parameters */
} gamecalc_dial;

typedef enum {
  GAMECALC_UNDECIDED,
  GAMECALC_FOUND,       /* a setting passes */
  GAMECALC_NEAREST,     /* and none that passes is nearer */
  GAMECALC_IMPOSSIBLE,  /* none passes */
  GAMECALC_UNDECIDABLE, /* none passes, but some are too close to call */
} gamecalc_state;

/* Scenarios to satisfy, the parameters that they use, and the best setting so far: the nearest that
 * passes, or else the one with the fewest failures. */
typedef struct {
  gamecalc_set scenarios, parameters;
  gamecalc_state state;
  int64_t *best;    /* by parameter */
  int32_t *reasons; /* by parameter: a scenario that fails if its change is undone */
  bool *failing;    /* by scenario */
  int32_t failures; /* those that fail, and those that only lack their margin */
  int32_t outright; /* those that fail */
  double distance;
} gamecalc_goal;

/* A scenario, as the search sees it. */
typedef struct {
  gamecalc_set parameters; /* those that may move */
  bool movable;            /* there are any */
  bool wanted;             /* by the current goal */
  bool fails;              /* at the setting last offered */
  bool blamed;             /* it was needed to rule something out */
  double strain;           /* at the end of a descent, the share of its price that it pulls with */
  double shortfall;        /* and the price that it pays there */
  int64_t useful_at;       /* in a proof, the box for which its rows last mattered */
  double weight, miss;     /* in a climb */
} gamecalc_wish;

typedef struct {
  gamecalc_host *host;
  gamecalc_view *point; /* each parameter is at its dial's setting, except during a descent */
  gamecalc_view box;
  double margin;
  gamecalc_dial *dials;
  gamecalc_wish *wishes;
  gamecalc_goal *goal;
  bool *needless; /* by side: it holds at every setting */
  gamecalc_programme lp;
  int64_t play_work; /* of playing every scenario once */
  int32_t *spare;    /* room for any set of parameters */
  uint64_t draws;
  struct gamecalc_descent *descent;
  struct gamecalc_proof *proof;
} gamecalc_search;

#define GAMECALC_EACH(item, set)           \
  for (int32_t item##_place = 0, item = 0; \
       item##_place < (set).count && (item = (set).items[item##_place], true); item##_place++)

static inline int64_t gamecalc_effort(const gamecalc_search *search) {
  const gamecalc_meter *meter = &search->host->meter;
  return meter->work - meter->odds_work + meter->odds_work / 3;
}

static inline bool gamecalc_has_answer(const gamecalc_goal *goal) {
  return goal->state == GAMECALC_FOUND || goal->state == GAMECALC_NEAREST;
}

/* goal.c */

/* From 0 up to 1, the same on every run. */
double gamecalc_random(gamecalc_search *search);

void gamecalc_move(gamecalc_search *search, int32_t parameter, int64_t setting);
void gamecalc_move_to_best(gamecalc_search *search);

/* Makes a goal the current one. */
void gamecalc_pursue(gamecalc_search *search, gamecalc_goal *goal);

/* Starts a goal afresh from its scenarios, and pursues it. */
void gamecalc_aim(gamecalc_search *search, gamecalc_goal *goal);

/* Whether a scenario passes at the dials' setting, with its margin. */
bool gamecalc_holds(gamecalc_search *search, int32_t scenario);

/* How far it is from that: 0 if it holds. */
double gamecalc_miss(gamecalc_search *search, int32_t scenario);

double gamecalc_distance(const gamecalc_search *search);

/* Plays the dials' setting, and keeps it if it is the goal's best. One that passes is first walked
 * back towards today's. Returns whether it passes. */
bool gamecalc_offer(gamecalc_search *search);

/* The rows that a descent may add to one for each side. */
static inline int32_t gamecalc_facet_room(int32_t columns) {
  return 16 + columns;
}

/* descent.c: from the dials' setting to a near one that should pass, which is left on the dials. */
void gamecalc_open_descent(gamecalc_search *search, int32_t columns, int32_t rows);
void gamecalc_descend(gamecalc_search *search, double first_price);

/* rounding.c: turns the point where the last descent ended into a setting. With `jitter` from 0 to
 * 1, it does so differently each time. */
void gamecalc_round(gamecalc_search *search, double jitter);

/* climb.c: mends the dials' setting by single moves, and offers the best that it meets. */
void gamecalc_climb(gamecalc_search *search, int64_t effort);

/* The settings that an exact search covers: the `free` parameters move, and the rest stay. */
typedef struct {
  gamecalc_set free;
  double reach; /* from its dial, as a share of its range; 1 is all of it */
  bool any;     /* stop at the first setting that passes */
} gamecalc_region;

/* proof.c: offers each passing setting in a region that is nearer than the goal's best. Returns
 * NEAREST, IMPOSSIBLE or UNDECIDABLE if it got through them all, and marks the scenarios that it
 * blames. */
void gamecalc_open_proof(gamecalc_search *search, int32_t columns);
gamecalc_state gamecalc_search_region(gamecalc_search *search, gamecalc_region region,
                                      int64_t effort);

/* The same over every setting of the current goal. */
static inline gamecalc_state gamecalc_prove(gamecalc_search *search, int64_t effort, bool any) {
  return gamecalc_search_region(search, (gamecalc_region){search->goal->parameters, 1, any},
                                effort);
}

/* clash.c: looks for two scenarios that can never both pass, one of which fails at the goal's best
 * setting, and blames them alone. */
bool gamecalc_find_clash(gamecalc_search *search);

/* Opens the box view to every setting of the goal's parameters. */
void gamecalc_open_box(gamecalc_search *search);

#endif
