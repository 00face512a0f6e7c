/* The kinds of node: the operands of each, and what it has to answer. */
#ifndef GAMECALC_KINDS_H
#define GAMECALC_KINDS_H

#include "../core/song_odds.h"
#include "sum.h"
#include "view.h"

/* NUMBER     no operands; its data is a double
 * PARAMETER  its number
 * UNSEEDED   a roll's number; its data is a gamecalc_roll
 * OPERATION  a, b
 * CALL       the function's number, then its arguments
 * OUTCOME    a term, then a tag: marks an outcome that a script has been handed
 * FIELD      the fight, song or player whose field it is
 * LIST       any terms and data */

typedef struct {
  double low, high;
  gamecalc_number drawn;
} gamecalc_roll;

/* CHOICE: a key, the value if no case matches it, and then each case's number and value. The
 * numbers ascend. A branch is a choice whose key is a comparison, and a lookup has a case an entry.
 */
enum { GAMECALC_KEY, GAMECALC_OTHERWISE, GAMECALC_CASES, GAMECALC_CASE = 2 };

/* SCHEDULE: when attacks strike. Each attack has these. */
enum { GAMECALC_FROM, GAMECALC_EVERY, GAMECALC_TO, GAMECALC_TIMES };

/* FIGHT and SURVIVAL start alike. A fight knows no health, so that all healths share it. */
enum { GAMECALC_ATTACKS, GAMECALC_CAST_TIME, GAMECALC_HEAL, GAMECALC_BONUS };
/* FIGHT: then the time of the last hit that counts, and each attack's damage. */
enum { GAMECALC_UNTIL = GAMECALC_BONUS + 1, GAMECALC_DAMAGES };
enum { GAMECALC_REQUIRED, GAMECALC_LAST_MISSING, GAMECALC_FIGHT_FIELDS };
/* SURVIVAL, a chance: then the health, the schedule at its latest, and these for each attack. The
 * two schedules differ only where timing varies. */
enum { GAMECALC_HEALTH = GAMECALC_BONUS + 1, GAMECALC_LATEST, GAMECALC_ROLLS };
enum { GAMECALC_LEAST, GAMECALC_MOST, GAMECALC_CHANCE, GAMECALC_ROLL };
/* DEATH, a time: a fight, then a health. For a survivor it is the time of the last hit. */

/* SONG and PLAYER start alike: a list of levels, each grade's points and the cap. Then a song has a
 * list of grades, and a player a list whose data is habits. */
enum { GAMECALC_CHART, GAMECALC_POINTS, GAMECALC_CAP = GAMECALC_POINTS + GAMECALC_GRADES };
enum { GAMECALC_PLAY = GAMECALC_CAP + 1, GAMECALC_RUNS, GAMECALC_SEED, GAMECALC_PLAYER_OPERANDS };
enum { GAMECALC_SCORE, GAMECALC_PERFECT_SCORE, GAMECALC_STDDEV, GAMECALC_PLAYER_FIELDS };
/* TARGET_CHANCE: a player, then a score. */

/* How a node's value moves as one operand grows. */
typedef enum {
  GAMECALC_DOWN = -1,
  GAMECALC_EITHER_WAY,
  GAMECALC_UP,
} gamecalc_direction;

typedef struct {
  /* Its value, or its bounds over a box. It fills the cells of its fields too. */
  void (*evaluate)(gamecalc_view *view, int32_t node);
  /* Its slopes: adds to a sum, in terms of its operands, at least `weight` times the node or its
   * field. Returns false, having added nothing, where it has none. */
  bool (*enclose)(gamecalc_sum *sum, int32_t node, int field, double weight);
  /* Which way it, or each of its fields that has bounds, goes with an operand. */
  gamecalc_direction (*direction)(const gamecalc_view *view, int32_t node, int32_t operand);
  /* Whether that operand has to stay on its settings, as nothing lies between two of them. */
  bool (*rigid)(int32_t operand);
  int fields;
  bool container;  /* it has no value of its own */
  bool fractional; /* it, or its fields, need not be whole */
  /* The fault that it takes from its operands. NULL stands for the worst of theirs. */
  gamecalc_fault (*inherit)(const gamecalc_view *view, int32_t node);
} gamecalc_kind_rules;

extern const gamecalc_kind_rules gamecalc_kinds[GAMECALC_KINDS];

/* The slopes of an operation over spans of its operands. Returns false if they are unknown. */
bool gamecalc_slopes_over(gamecalc_opcode opcode, gamecalc_span a, gamecalc_span b, double least[2],
                          double most[2]);

/* What the kinds share. */

static inline void gamecalc_set_bounds(gamecalc_cell *cell, double low, double high) {
  cell->low = cell->value = cell->worst_high = low;
  cell->high = cell->best_low = high;
}

static inline void gamecalc_add_fault(gamecalc_cell *cell, gamecalc_fault fault) {
  if (fault > cell->fault) cell->fault = (uint8_t)fault;
}

/* For a node about which nothing can be said over this box. */
static inline void gamecalc_set_unknown(gamecalc_cell *cell, double low, double high) {
  gamecalc_set_bounds(cell, low, high);
  gamecalc_add_fault(cell, GAMECALC_MAYBE_INVALID);
}

/* The same, where it may also be a wild float. */
static inline void gamecalc_set_wild(gamecalc_cell *cell) {
  gamecalc_set_unknown(cell, -GAMECALC_LIMIT, GAMECALC_LIMIT);
  cell->subtypes = GAMECALC_INTEGER | GAMECALC_FLOAT;
  cell->wild = true;
}

/* Sets the number that a node has come to at one setting. `fault` says what is wrong with it as an
 * input, if anything. */
static inline void gamecalc_set_number(gamecalc_cell *cell, double value, gamecalc_fault fault) {
  gamecalc_add_fault(cell, fault);
  double bound = fault == GAMECALC_VALID ? value : 0;
  gamecalc_set_bounds(cell, bound, bound);
  cell->value = value;
  cell->wild = fault != GAMECALC_VALID && cell->subtypes == GAMECALC_FLOAT;
}

static inline gamecalc_fault gamecalc_fault_in(double value) {
  if (value >= -GAMECALC_LIMIT && value <= GAMECALC_LIMIT) return GAMECALC_VALID;
  return value == value ? GAMECALC_PAST_WHOLE_MAX : GAMECALC_NOT_A_NUMBER;
}

/* The end of an input's bounds that lies in a direction. Conditions see to it that inputs are
 * valid, so one that is not is only kept harmless. */
static inline double gamecalc_end(const gamecalc_view *view, gamecalc_term term, int direction) {
  double end = direction > 0 ? gamecalc_high(view, term) : gamecalc_low(view, term);
  return GAMECALC_MIN(GAMECALC_MAX(end, 0), GAMECALC_LIMIT);
}

/* Estimates the chance that a variable is at least 0. Its tails go on straight, past 0 and 1, so
 * that a search can follow them. */
double gamecalc_estimate_chance(double mean, double stddev);

typedef enum {
  GAMECALC_HITS_SCRATCH,
  GAMECALC_MOVING_SCRATCH,
  GAMECALC_SORT_SCRATCH,
  GAMECALC_INPUT_SCRATCH,
  GAMECALC_WORK_SCRATCH,
  GAMECALC_TALLY_SCRATCH,
} gamecalc_scratch;

/* Empties a buffer, and makes it at least so large. */
void *gamecalc_reserve(gamecalc_view *view, gamecalc_buffer *buffer, size_t size);

static inline void *gamecalc_scratch_of(gamecalc_view *view, gamecalc_scratch which, size_t size) {
  return gamecalc_reserve(view, &view->scratch[which], size);
}

/* A node's own buffer while the view keeps less than `budget` bytes, and after that a shared one.
 */
gamecalc_buffer *gamecalc_kept_buffer(gamecalc_view *view, int32_t node, size_t size, size_t budget,
                                      gamecalc_scratch shared);

/* The functions behind `gamecalc_kinds`, grouped by file. */
typedef void gamecalc_evaluator(gamecalc_view *view, int32_t node);
typedef bool gamecalc_encloser(gamecalc_sum *sum, int32_t node, int field, double weight);
typedef gamecalc_direction gamecalc_director(const gamecalc_view *view, int32_t node,
                                             int32_t operand);

gamecalc_evaluator gamecalc_evaluate_operation;
gamecalc_encloser gamecalc_enclose_operation;

gamecalc_evaluator gamecalc_evaluate_choice;
gamecalc_encloser gamecalc_enclose_choice;
gamecalc_director gamecalc_choice_direction;

/* Where a choice's key has one value. */
gamecalc_term gamecalc_way_taken(const gamecalc_view *view, const gamecalc_node *choice);

gamecalc_evaluator gamecalc_evaluate_schedule;

gamecalc_evaluator gamecalc_evaluate_fight, gamecalc_evaluate_death;
gamecalc_encloser gamecalc_enclose_fight;
gamecalc_director gamecalc_fight_direction, gamecalc_death_direction;

gamecalc_evaluator gamecalc_evaluate_survival;
gamecalc_director gamecalc_survival_direction;

gamecalc_evaluator gamecalc_evaluate_song, gamecalc_evaluate_player, gamecalc_evaluate_target;
gamecalc_director gamecalc_song_direction, gamecalc_target_direction;

/* A song's or a player's inputs at the corner of the box where scores are the highest (UP), or the
 * lowest. They are good until the view next works something out. */
gamecalc_song_odds gamecalc_song_at(gamecalc_view *view, int32_t node, int side);

#endif
