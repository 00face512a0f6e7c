/* A suite, compiled: one flat table of nodes, in which operands come before their users and equal
 * nodes are one node. It only ever grows, and what it has handed out never moves. */
#ifndef GAMECALC_MODEL_H
#define GAMECALC_MODEL_H

#include "host.h"
#include "operators.h"
#include "parameter.h"

#define GAMECALC_NODES_MAX (1 << 22)
#define GAMECALC_PARAMETERS_MAX 4096

/* An operand. From 0 up it is that whole number; below 0 it is the node `~term`. */
typedef int64_t gamecalc_term;

#define GAMECALC_NO_LOW (~(gamecalc_term)0)  /* the node for minus infinity */
#define GAMECALC_NO_HIGH (~(gamecalc_term)1) /* and for infinity */

/* Each kind's operands are listed in kinds.h. */
typedef enum {
  GAMECALC_NUMBER,
  GAMECALC_PARAMETER,
  GAMECALC_UNSEEDED,
  GAMECALC_OPERATION,
  GAMECALC_CHOICE,
  GAMECALC_CALL,
  GAMECALC_OUTCOME,
  GAMECALC_FIELD,
  GAMECALC_LIST,
  GAMECALC_SCHEDULE,
  GAMECALC_FIGHT,
  GAMECALC_DEATH,
  GAMECALC_SURVIVAL,
  GAMECALC_SONG,
  GAMECALC_PLAYER,
  GAMECALC_TARGET_CHANCE,
  GAMECALC_KINDS
} gamecalc_kind;

typedef struct {
  uint8_t kind;
  uint8_t detail;     /* an operation's opcode, a field's number, or a number's subtype */
  bool uses_outcome;  /* at some depth */
  bool uses_unseeded; /* likewise */
  bool assumed_grain; /* a call or a negative power may yet break its known grain */
  bool may_be_whole;  /* it has a fraction, perhaps only from parameters that may be whole */
  int32_t count, input_count;
  const gamecalc_term *operands;
  const int32_t *inputs; /* the operands that are nodes */
  size_t data_size;      /* of the bytes that follow the operands */
  gamecalc_span known;   /* what holds at every setting, as far as that is plain to see */
  uint32_t hash;
} gamecalc_node;

/* What a condition is for, which decides how its margin is measured. */
typedef enum {
  GAMECALC_INPUT,       /* an input is valid; no margin */
  GAMECALC_WHOLE_INPUT, /* the same, and it is whole */
  GAMECALC_GUARD,       /* a character dies; a margin in health, only if it fails */
  GAMECALC_IN_HEALTH,   /* a share of the maximum health */
  GAMECALC_IN_POINTS,   /* of chance */
  GAMECALC_RELATIVE,    /* to the end */
} gamecalc_role;

/* `subject` lies between `low` and `high`. */
typedef struct {
  gamecalc_term low, subject, high;
  gamecalc_term health; /* where the margin is in health */
  gamecalc_role role;
  int32_t expectation; /* the same for those of a scenario that state one thing together */
} gamecalc_condition;

/* A run of conditions, those on inputs first. */
typedef struct {
  int32_t first, end;
  gamecalc_term shown[3]; /* what its outcome is made of, for the host */
} gamecalc_scenario;

typedef struct {
  gamecalc_node *nodes;
  gamecalc_parameter *parameters;
  gamecalc_condition *conditions;
  gamecalc_scenario *scenarios;
  int32_t node_count, parameter_count, condition_count, scenario_count;
  bool has_integers; /* its Lua has, as 5.3 and later do */
  bool picks_second; /* its `min` and `max` give the second operand if either is NaN */

  int32_t *slots; /* a hash table of node numbers plus 1 */
  int32_t slot_count;
  char *spare; /* the unused end of the latest block of operands */
  size_t spare_size;
  int32_t *stack; /* of nodes, for gamecalc_make_whole */
  int64_t stack_capacity;
} gamecalc_model;

/* The model starts as all zeros. The caller keeps to the limits. */
void gamecalc_start_model(gamecalc_model *model, gamecalc_host *host);

/* A copy that can grow on its own. It shares what never changes, so the model has to outlive it. */
gamecalc_model gamecalc_fork_model(const gamecalc_model *model, gamecalc_host *host);

typedef struct {
  gamecalc_kind kind;
  int detail;
  const gamecalc_term *operands;
  int64_t count;
  const void *data;
  size_t data_size;
} gamecalc_draft;

/* A node with fields is followed by them. */
gamecalc_term gamecalc_add_node(gamecalc_model *model, gamecalc_host *host, gamecalc_draft draft);
gamecalc_term gamecalc_add_number(gamecalc_model *model, gamecalc_host *host, double number);
gamecalc_term gamecalc_add_float(gamecalc_model *model, gamecalc_host *host, double number);
gamecalc_term gamecalc_add_parameter(gamecalc_model *model, gamecalc_host *host,
                                     gamecalc_parameter parameter, double grain);
void gamecalc_add_condition(gamecalc_model *model, gamecalc_host *host,
                            gamecalc_condition condition);
void gamecalc_add_scenario(gamecalc_model *model, gamecalc_host *host, gamecalc_scenario scenario);

/* Gives a call one more argument, which is older than the call. Views made before are spoilt. */
void gamecalc_extend_call(gamecalc_model *model, gamecalc_host *host, int32_t call,
                          gamecalc_term argument);

/* For a term that goes where only a whole number may: each parameter that may be whole, and that
 * gives it a fraction, gets a step of 1. Returns whether there is any. */
bool gamecalc_make_whole(gamecalc_model *model, gamecalc_host *host, gamecalc_term term);

static inline gamecalc_term gamecalc_field(gamecalc_term play, int field) {
  return ~(~play + 1 + field);
}

static inline const void *gamecalc_data(const gamecalc_node *node) {
  return node->operands + node->count;
}

static inline gamecalc_span gamecalc_known(const gamecalc_model *model, gamecalc_term term) {
  if (term < 0) return model->nodes[~term].known;
  return (gamecalc_span){(double)term, (double)term, gamecalc_grain((double)term)};
}

/* Whether a term is whole at every setting. */
static inline bool gamecalc_always_whole(const gamecalc_model *model, gamecalc_term term) {
  return term >= 0 || (model->nodes[~term].known.grain >= 1 && !model->nodes[~term].assumed_grain);
}

#endif
