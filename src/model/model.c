#include "model.h"

#include <math.h>
#include <string.h>

#include "kinds.h"

enum { FIRST_CAPACITY = 16, BLOCK_MAX = 1 << 16 };

/* Returns an array with room for one more item. Its capacity is the next power of two. */
static void *with_room(gamecalc_host *host, void *items, int32_t count, size_t size) {
  bool full = count == 0 || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0);
  if (!full) return items;
  void *larger = host->allocate(host, (size_t)GAMECALC_MAX(2 * count, FIRST_CAPACITY) * size);
  if (count > 0) memcpy(larger, items, (size_t)count * size);
  return larger;
}

#define APPEND(host, items, count, item)                       \
  do {                                                         \
    (items) = with_room(host, items, count, sizeof(*(items))); \
    (items)[(count)++] = (item);                               \
  } while (0)

static void *take_bytes(gamecalc_model *model, gamecalc_host *host, size_t size) {
  size = (size + sizeof(gamecalc_term)) / sizeof(gamecalc_term) * sizeof(gamecalc_term);
  if (size > model->spare_size) {
    size_t block = GAMECALC_MIN(64 * (size_t)(model->node_count + FIRST_CAPACITY), BLOCK_MAX);
    if (size > block / 4) return host->allocate(host, size);
    model->spare = host->allocate(host, block);
    model->spare_size = block;
  }
  model->spare += size;
  model->spare_size -= size;
  return model->spare - size;
}

static uint32_t hash_of(gamecalc_draft draft) {
  const uint64_t mixer = UINT64_C(0x9E3779B97F4A7C15);
  uint64_t hash = (uint64_t)draft.kind << 8 | (uint64_t)draft.detail;
  for (int64_t i = 0; i < draft.count; i++)
    hash = (hash ^ hash >> 29) * mixer + (uint64_t)draft.operands[i];
  for (size_t i = 0; i < draft.data_size; i++)
    hash = (hash ^ hash >> 29) * mixer + ((const unsigned char *)draft.data)[i];
  return (uint32_t)((hash ^ hash >> 29) * mixer >> 32);
}

static bool same_bytes(const void *a, const void *b, size_t size) {
  return size == 0 || memcmp(a, b, size) == 0;
}

static bool matches(const gamecalc_node *node, gamecalc_draft draft) {
  return node->kind == draft.kind && node->detail == draft.detail && node->count == draft.count &&
         node->data_size == draft.data_size &&
         same_bytes(node->operands, draft.operands, (size_t)draft.count * sizeof(gamecalc_term)) &&
         same_bytes(gamecalc_data(node), draft.data, draft.data_size);
}

static void enter(int32_t *slots, int32_t slot_count, uint32_t hash, int32_t node) {
  uint32_t mask = (uint32_t)slot_count - 1, slot = hash & mask;
  while (slots[slot])
    slot = (slot + 1) & mask;
  slots[slot] = node + 1;
}

/* Keeps the hash table at most about half full. */
static void grow_slots(gamecalc_model *model, gamecalc_host *host) {
  if (2 * model->node_count < model->slot_count) return;
  int32_t count = GAMECALC_MAX(2 * model->slot_count, 4 * FIRST_CAPACITY);
  int32_t *slots = GAMECALC_NEW(host, int32_t, count);
  for (int32_t node = 0; node < model->node_count; node++)
    enter(slots, count, model->nodes[node].hash, node);
  model->slots = slots;
  model->slot_count = count;
}

static gamecalc_span known_of(const gamecalc_model *model, gamecalc_draft draft) {
  gamecalc_span known = {-INFINITY, INFINITY, 1};
  if (draft.kind == GAMECALC_NUMBER) {
    memcpy(&known.low, draft.data, sizeof known.low);
    return (gamecalc_span){known.low, known.low, gamecalc_grain(known.low)};
  }
  if (draft.kind == GAMECALC_OUTCOME) known.grain = gamecalc_known(model, draft.operands[0]).grain;
  if (draft.kind == GAMECALC_OPERATION) {
    const gamecalc_operator *operation = &gamecalc_operators[draft.detail];
    gamecalc_span a = gamecalc_known(model, draft.operands[0]);
    gamecalc_span b = gamecalc_known(model, draft.operands[1]);
    if (b.low < b.high) b.low = 0; /* a negative power is left to be found at its setting */
    known.grain = operation->grain ? operation->grain(a, b) : 0;
  }
  if (draft.kind == GAMECALC_CHOICE)
    for (int64_t i = GAMECALC_OTHERWISE; i < draft.count; i += GAMECALC_CASE)
      known.grain = fmin(known.grain, gamecalc_known(model, draft.operands[i]).grain);
  gamecalc_kind kind = draft.kind;
  if (kind == GAMECALC_FIELD) kind = model->nodes[~draft.operands[0]].kind;
  if (gamecalc_kinds[kind].fractional) known.grain = 0;
  return known;
}

static bool is_assumed(const gamecalc_model *model, gamecalc_term term) {
  return term < 0 && model->nodes[~term].assumed_grain;
}

static bool assumes_grain(const gamecalc_model *model, gamecalc_draft draft, double grain) {
  if (draft.kind == GAMECALC_CHOICE)
    for (int64_t i = GAMECALC_OTHERWISE; i < draft.count; i += GAMECALC_CASE)
      if (is_assumed(model, draft.operands[i])) return true;
  if (draft.kind != GAMECALC_OPERATION) return draft.kind == GAMECALC_CALL && draft.count > 1;
  const gamecalc_operator *operation = &gamecalc_operators[draft.detail];
  gamecalc_span sure[2];
  for (int i = 0; i < 2; i++) {
    sure[i] = gamecalc_known(model, draft.operands[i]);
    if (is_assumed(model, draft.operands[i])) sure[i].grain = 0;
  }
  return operation->grain && operation->grain(sure[0], sure[1]) < grain;
}

/* The first operand that may be whole, of those whose grain makes up a node's; or else 0. */
static gamecalc_term doubtful_operand(const gamecalc_model *model, gamecalc_draft draft) {
  bool choice = draft.kind == GAMECALC_CHOICE;
  if (!choice && !(draft.kind == GAMECALC_OPERATION && gamecalc_operators[draft.detail].grain))
    return 0;
  for (int64_t i = choice ? GAMECALC_OTHERWISE : 0; i < draft.count;
       i += choice ? GAMECALC_CASE : 1)
    if (draft.operands[i] < 0 && model->nodes[~draft.operands[i]].may_be_whole)
      return draft.operands[i];
  return 0;
}

bool gamecalc_make_whole(gamecalc_model *model, gamecalc_host *host, gamecalc_term term) {
  if (term >= 0 || !model->nodes[~term].may_be_whole) return false;
  int64_t depth = 0;
  do {
    GAMECALC_GROW(host, model->stack, model->stack_capacity, depth + 1);
    if (term < 0) model->stack[depth++] = (int32_t)~term;
    gamecalc_node *node = &model->nodes[model->stack[depth - 1]];
    gamecalc_draft draft = {node->kind,  node->detail,        node->operands,
                            node->count, gamecalc_data(node), node->data_size};
    term = doubtful_operand(model, draft);
    if (term < 0) continue;
    node->may_be_whole = false;
    node->known = known_of(model, draft);
    node->assumed_grain = assumes_grain(model, draft, node->known.grain);
    if (node->kind == GAMECALC_PARAMETER) {
      gamecalc_parameter *parameter = &model->parameters[node->operands[0]];
      parameter->units = parameter->scale = 1;
    }
    depth--;
  } while (depth > 0);
  return true;
}

static gamecalc_node make_node(gamecalc_model *model, gamecalc_host *host, gamecalc_draft draft,
                               uint32_t hash) {
  gamecalc_span known = known_of(model, draft);
  gamecalc_node node = {
      .kind = (uint8_t)draft.kind,
      .detail = (uint8_t)draft.detail,
      .uses_outcome = draft.kind == GAMECALC_OUTCOME,
      .uses_unseeded = draft.kind == GAMECALC_UNSEEDED,
      .assumed_grain = assumes_grain(model, draft, known.grain),
      .may_be_whole = known.grain < 1 && doubtful_operand(model, draft) < 0,
      .count = (int32_t)draft.count,
      .data_size = draft.data_size,
      .known = known,
      .hash = hash,
  };
  size_t formulas = 0;
  for (int32_t i = 0; i < node.count; i++)
    formulas += draft.operands[i] < 0;
  gamecalc_term *operands =
      take_bytes(model, host, (size_t)node.count * sizeof *operands + draft.data_size);
  int32_t *inputs = take_bytes(model, host, formulas * sizeof *inputs);
  for (int32_t i = 0; i < node.count; i++) {
    operands[i] = draft.operands[i];
    int32_t input = (int32_t)~operands[i];
    if (operands[i] >= 0 || (node.input_count > 0 && inputs[node.input_count - 1] == input))
      continue;
    inputs[node.input_count++] = input;
    node.uses_outcome |= model->nodes[input].uses_outcome;
    node.uses_unseeded |= model->nodes[input].uses_unseeded;
  }
  if (draft.data_size > 0) memcpy(operands + node.count, draft.data, draft.data_size);
  node.operands = operands;
  node.inputs = inputs;
  return node;
}

static gamecalc_term append_node(gamecalc_model *model, gamecalc_host *host, gamecalc_draft draft,
                                 uint32_t hash) {
  gamecalc_node node = make_node(model, host, draft, hash);
  APPEND(host, model->nodes, model->node_count, node);
  return ~(gamecalc_term)(model->node_count - 1);
}

void gamecalc_extend_call(gamecalc_model *model, gamecalc_host *host, int32_t call,
                          gamecalc_term argument) {
  const gamecalc_node old = model->nodes[call];
  gamecalc_term *operands = take_bytes(model, host, (size_t)(old.count + 1) * sizeof *operands);
  memcpy(operands, old.operands, (size_t)old.count * sizeof *operands);
  operands[old.count] = argument;
  gamecalc_draft draft = {GAMECALC_CALL, .operands = operands, .count = old.count + 1};
  model->nodes[call] = make_node(model, host, draft, old.hash);
}

gamecalc_term gamecalc_add_node(gamecalc_model *model, gamecalc_host *host, gamecalc_draft draft) {
  grow_slots(model, host);
  uint32_t hash = hash_of(draft), mask = (uint32_t)model->slot_count - 1;
  for (uint32_t slot = hash & mask; model->slots[slot]; slot = (slot + 1) & mask) {
    int32_t found = model->slots[slot] - 1;
    if (model->nodes[found].hash == hash && matches(&model->nodes[found], draft))
      return ~(gamecalc_term)found;
  }
  /* It is built on a copy, so that running out of memory leaves no node without its fields. */
  gamecalc_model grown = *model;
  gamecalc_term term = append_node(&grown, host, draft, hash);
  for (int field = 0; field < gamecalc_kinds[draft.kind].fields; field++) {
    gamecalc_draft part = {GAMECALC_FIELD, field, &term, .count = 1};
    append_node(&grown, host, part, hash_of(part));
  }
  *model = grown;
  enter(model->slots, model->slot_count, hash, (int32_t)~term);
  return term;
}

static gamecalc_term add_constant(gamecalc_model *model, gamecalc_host *host, double number,
                                  int subtype) {
  gamecalc_draft draft = {GAMECALC_NUMBER, subtype, .data = &number, .data_size = sizeof number};
  return gamecalc_add_node(model, host, draft);
}

gamecalc_term gamecalc_add_number(gamecalc_model *model, gamecalc_host *host, double number) {
  if (number >= 0 && number <= GAMECALC_LIMIT && number == floor(number))
    return (gamecalc_term)number;
  return add_constant(model, host, number, gamecalc_plain_subtype(number));
}

gamecalc_term gamecalc_add_float(gamecalc_model *model, gamecalc_host *host, double number) {
  return add_constant(model, host, number, GAMECALC_FLOAT);
}

void gamecalc_start_model(gamecalc_model *model, gamecalc_host *host) {
  gamecalc_add_number(model, host, -INFINITY);
  gamecalc_add_number(model, host, INFINITY);
}

/* With the capacity that `with_room` takes it to have. */
static void *copy_of(gamecalc_host *host, const void *items, int32_t count, size_t size) {
  size_t capacity = FIRST_CAPACITY;
  while (capacity < (size_t)count)
    capacity *= 2;
  void *copy = host->allocate(host, capacity * size);
  return count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

gamecalc_model gamecalc_fork_model(const gamecalc_model *model, gamecalc_host *host) {
  gamecalc_model fork = *model;
  fork.nodes = copy_of(host, fork.nodes, fork.node_count, sizeof *fork.nodes);
  fork.parameters = copy_of(host, fork.parameters, fork.parameter_count, sizeof *fork.parameters);
  fork.conditions = copy_of(host, fork.conditions, fork.condition_count, sizeof *fork.conditions);
  fork.scenarios = copy_of(host, fork.scenarios, fork.scenario_count, sizeof *fork.scenarios);
  fork.slots = copy_of(host, fork.slots, fork.slot_count, sizeof *fork.slots);
  fork.spare_size = 0;
  fork.stack = NULL;
  fork.stack_capacity = 0;
  return fork;
}

gamecalc_term gamecalc_add_parameter(gamecalc_model *model, gamecalc_host *host,
                                     gamecalc_parameter parameter, double grain) {
  gamecalc_term number = model->parameter_count;
  gamecalc_draft draft = {GAMECALC_PARAMETER, .operands = &number, .count = 1};
  gamecalc_term term = gamecalc_add_node(model, host, draft);
  parameter.node = (int32_t)~term;
  model->nodes[parameter.node].known.grain = grain;
  model->nodes[parameter.node].may_be_whole = parameter.may_be_whole;
  APPEND(host, model->parameters, model->parameter_count, parameter);
  return term;
}

void gamecalc_add_condition(gamecalc_model *model, gamecalc_host *host,
                            gamecalc_condition condition) {
  APPEND(host, model->conditions, model->condition_count, condition);
}

void gamecalc_add_scenario(gamecalc_model *model, gamecalc_host *host, gamecalc_scenario scenario) {
  APPEND(host, model->scenarios, model->scenario_count, scenario);
}
