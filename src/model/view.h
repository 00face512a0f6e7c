/* A model seen at one setting, or over a box of settings: a range for each parameter. A node is
 * worked out when it is asked for, and again only after a parameter beneath it has moved. */
#ifndef GAMECALC_VIEW_H
#define GAMECALC_VIEW_H

#include "model.h"

/* A node has the widest scope of its operands. */
typedef enum {
  GAMECALC_EXACT, /* one setting */
  GAMECALC_LOOSE, /* a point between settings: nothing is rounded, and odds are only estimated */
  GAMECALC_BOX,   /* many settings */
} gamecalc_scope;

typedef enum {
  GAMECALC_VALID,
  GAMECALC_MAYBE_INVALID, /* in part of the box; the bounds are for the rest */
  GAMECALC_DIVIDES_BY_ZERO,
  GAMECALC_PAST_WHOLE_MAX,
  GAMECALC_NOT_A_NUMBER,
  GAMECALC_CALL_FAILED,
  GAMECALC_PAST_LIMIT, /* of hits or of work */
} gamecalc_fault;

/* Memory that is used again and again. */
typedef struct {
  void *bytes;
  size_t size;
  uint64_t key; /* tells what it holds; 0 is nothing */
} gamecalc_buffer;

/* What is known of a node. At one setting `low` and `high` differ only by the error of odds. */
typedef struct {
  double low, high;
  double value;                /* outside a box */
  double best_low, worst_high; /* no setting has a higher `low`, or a lower `high` */
  double grain;
  gamecalc_buffer *kept; /* what its kind keeps between uses */
  uint8_t scope, fault, subtypes;
  /* Somewhere in view it is a float that is infinite, NaN or past the limit. That is no valid
   * input, but an operation may yet make one of it. At one setting, `value` is that float. */
  bool wild;
  bool fresh;
} gamecalc_cell;

/* A node can be reached from a parameter through `users`. The numbers from the model's node count
 * on stand for scenarios. */
typedef struct {
  int32_t *starts, *users;
} gamecalc_graph;

gamecalc_graph gamecalc_graph_of(const gamecalc_model *model, gamecalc_host *host);

enum { GAMECALC_SCRATCHES = 6 };

typedef struct gamecalc_view {
  gamecalc_model model; /* as it was when the view was made */
  gamecalc_graph graph;
  gamecalc_cell *cells;
  gamecalc_host *host;          /* set by whoever uses the view */
  gamecalc_meter *meter;        /* likewise */
  struct gamecalc_view *keeper; /* of samples, which two views can share */
  const bool *needless;         /* NULL, or by side: it holds wherever this view will go */
  bool any_roll;                /* an unseeded roll may be anything, and not just what was drawn */
  int32_t capacity;             /* of nodes, if it grows with its model */
  size_t kept_bytes;
  gamecalc_buffer scratch[GAMECALC_SCRATCHES];
  int32_t *found;
  int32_t *stack, *cursors, *stamps, stamp;
} gamecalc_view;

/* Each parameter then has to be set. */
void gamecalc_open_view(gamecalc_view *view, const gamecalc_model *model, gamecalc_host *host);

/* For a view that starts as all zeros, and in which no parameter ever moves. It takes in what the
 * model has gained. Each new parameter then has to be set. */
void gamecalc_grow_view(gamecalc_view *view, const gamecalc_model *model, gamecalc_host *host);

/* A second view of the same model and setting, which shares samples with the first. */
void gamecalc_copy_view(gamecalc_view *copy, gamecalc_view *view, gamecalc_host *host);

void gamecalc_set_value(gamecalc_view *view, int parameter, double value, gamecalc_scope scope);
void gamecalc_set_span(gamecalc_view *view, int parameter, gamecalc_span span);

/* From one setting of a parameter to another. */
static inline void gamecalc_set_settings(gamecalc_view *view, int parameter,
                                         const gamecalc_settings *settings, int64_t first,
                                         int64_t last) {
  gamecalc_span span = {gamecalc_setting(settings, first), gamecalc_setting(settings, last),
                        settings->grain};
  gamecalc_set_span(view, parameter, span);
}

/* Lists in `found` the scenarios that depend on a parameter, ascending. Returns how many. */
int32_t gamecalc_scenarios_using(gamecalc_view *view, int parameter);

/* Sets, for each node, whether any scenario depends on it. */
void gamecalc_find_used(const gamecalc_view *view, bool *used);

void gamecalc_work_out(gamecalc_view *view, int32_t node);

/* Brings a term up to date. The functions below read terms that are. */
static inline void gamecalc_refresh(gamecalc_view *view, gamecalc_term term) {
  if (term < 0 && !view->cells[~term].fresh) gamecalc_work_out(view, (int32_t)~term);
}

static inline double gamecalc_low(const gamecalc_view *view, gamecalc_term term) {
  return term >= 0 ? (double)term : view->cells[~term].low;
}

static inline double gamecalc_high(const gamecalc_view *view, gamecalc_term term) {
  return term >= 0 ? (double)term : view->cells[~term].high;
}

static inline double gamecalc_value(const gamecalc_view *view, gamecalc_term term) {
  return term >= 0 ? (double)term : view->cells[~term].value;
}

static inline gamecalc_scope gamecalc_scope_of(const gamecalc_view *view, gamecalc_term term) {
  return term >= 0 ? GAMECALC_EXACT : view->cells[~term].scope;
}

static inline gamecalc_fault gamecalc_fault_of(const gamecalc_view *view, gamecalc_term term) {
  return term >= 0 ? GAMECALC_VALID : view->cells[~term].fault;
}

static inline bool gamecalc_is_wild(const gamecalc_view *view, gamecalc_term term) {
  return term < 0 && view->cells[~term].wild;
}

static inline int gamecalc_subtypes_of(const gamecalc_view *view, gamecalc_term term) {
  if (!view->model.has_integers) return GAMECALC_FLOAT;
  return term >= 0 ? GAMECALC_INTEGER : view->cells[~term].subtypes;
}

static inline gamecalc_number gamecalc_number_of(const gamecalc_view *view, gamecalc_term term) {
  return (gamecalc_number){gamecalc_value(view, term),
                           gamecalc_subtypes_of(view, term) == GAMECALC_FLOAT};
}

static inline gamecalc_span gamecalc_span_of(const gamecalc_view *view, gamecalc_term term) {
  double low = gamecalc_low(view, term), high = gamecalc_high(view, term);
  return (gamecalc_span){low, high, low == high ? gamecalc_grain(low) : view->cells[~term].grain};
}

#endif
