/* What all parts of a fit share: the parameters that may move, who uses them, and the setting at
 * which the model stands. Settings are numbered as in parameter.h. */
#ifndef GAMECALC_SEARCH_H
#define GAMECALC_SEARCH_H

#include "../model/judge.h"

/* Budgets are in effort, and never in time, so that every machine gives the same answer. */
#define GAMECALC_MILLISECOND INT64_C(1000000)

/* Of scenarios or of parameters. */
typedef struct {
  int32_t *items, count;
} gamecalc_set;

#define GAMECALC_EACH(item, set)           \
  for (int32_t item##_place = 0, item = 0; \
       item##_place < (set).count && (item = (set).items[item##_place], true); item##_place++)

static inline gamecalc_set gamecalc_new_set(gamecalc_host *host, int32_t capacity) {
  return (gamecalc_set){GAMECALC_NEW(host, int32_t, capacity), 0};
}

static inline bool gamecalc_has(gamecalc_set set, int32_t wanted) {
  GAMECALC_EACH(item, set)
    if (item == wanted) return true;
  return false;
}

static inline void gamecalc_insert(gamecalc_set *set, int32_t item) {
  set->items[set->count++] = item;
}

static inline void gamecalc_copy_set(gamecalc_set *to, gamecalc_set from) {
  memmove(to->items, from.items, (size_t)from.count * sizeof *from.items);
  to->count = from.count;
}

/* It may copy a set onto itself. */
static inline void gamecalc_copy_all_but(gamecalc_set *to, gamecalc_set from, int32_t left_out) {
  to->count = 0;
  GAMECALC_EACH(item, from)
    if (item != left_out) gamecalc_insert(to, item);
}

/* Move-to-front: what has just failed is the likeliest to fail next time too. */
static inline void gamecalc_put_first(int32_t *items, int32_t place) {
  int32_t item = items[place];
  items[place] = items[0];
  items[0] = item;
}

typedef struct {
  gamecalc_settings settings;
  double rate;        /* the distance of a change by 1 */
  double bias;        /* multiplies that in a descent; usually 1 */
  bool rigid;         /* nothing lies between its settings, as for a cast time */
  gamecalc_set users; /* scenarios; none if it may not move */
  int64_t at;         /* its setting */
} gamecalc_movable;

/* See objective.h. */
typedef struct {
  gamecalc_term term;
  int sign; /* 1 to maximise, -1 to minimise, 0 if there is none */
  int32_t scenario, bar;
} gamecalc_objective;

typedef struct gamecalc_search {
  gamecalc_host *host;
  gamecalc_view point;        /* each parameter is at its setting, except during a descent */
  gamecalc_view box;          /* for exact methods, each of which sets it first */
  gamecalc_movable *movables; /* by parameter */
  gamecalc_set *uses;         /* by scenario: the parameters that may move it */
  gamecalc_demand *demands;   /* by condition */
  bool *needless;             /* by side: it holds at every setting */
  double fee;                 /* see cost.h */
  gamecalc_objective objective;
  int64_t play_effort; /* of playing every scenario once */
  uint64_t draws;
  int32_t stamps; /* given to goals so far */
  struct gamecalc_prover *prover;
  struct gamecalc_toolbox *toolbox;
} gamecalc_search;

/* Work, with odds at a discount: they are worth waiting for. */
static inline int64_t gamecalc_effort(const gamecalc_search *search) {
  const gamecalc_meter *meter = &search->host->meter;
  return meter->work - meter->odds_work + meter->odds_work / 3;
}

/* Whether playing every scenario takes so long that each play has to count. */
static inline bool gamecalc_is_slow(const gamecalc_search *search) {
  return search->play_effort > 25 * GAMECALC_MILLISECOND;
}

/* The fewest settings that a heuristic moves a parameter by. Slow plays are not spent on less than
 * a small share of its range. */
static inline int64_t gamecalc_least_move(const gamecalc_search *search,
                                          const gamecalc_movable *movable) {
  return gamecalc_is_slow(search) ? movable->settings.count / 256 + 1 : 1;
}

static inline double gamecalc_value_at(const gamecalc_movable *movable, int64_t setting) {
  return gamecalc_setting(&movable->settings, setting);
}

static inline int64_t gamecalc_last_setting(const gamecalc_movable *movable) {
  return movable->settings.count - 1;
}

static inline double gamecalc_step(const gamecalc_movable *movable) {
  return gamecalc_multiple(&movable->settings, 1);
}

static inline bool gamecalc_has_changed(const gamecalc_search *search, int32_t parameter) {
  return search->movables[parameter].at != search->movables[parameter].settings.today;
}

/* The search's point view is open, at today's setting. Where there is a tie, the earlier of the
 * parameters that may move comes first. */
void gamecalc_open_search(gamecalc_search *search, gamecalc_set movable);

/* Makes the box view, and finds the rigid parameters. */
void gamecalc_prepare_search(gamecalc_search *search);

/* From 0 up to 1, the same on every run. */
double gamecalc_random(gamecalc_search *search);

/* The set is not empty. */
int32_t gamecalc_pick(gamecalc_search *search, gamecalc_set set);

/* A setting past an end stands for that end. */
void gamecalc_move(gamecalc_search *search, int32_t parameter, int64_t setting);

/* Whether a scenario passes at the setting, and meets its demands. */
bool gamecalc_holds(gamecalc_search *search, int32_t scenario);

/* What a side has to spare there. NaN if it is invalid. */
static inline double gamecalc_slack_at(gamecalc_search *search, int32_t side) {
  return gamecalc_slack(&search->point, side, search->demands[side / 2]);
}

/* How far a scenario is from holding: 0 if it does. */
double gamecalc_miss(gamecalc_search *search, int32_t scenario);

#endif
