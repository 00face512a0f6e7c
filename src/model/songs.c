/* Songs and players. Every score, sampled or not, rises with each level, each grade's points and
 * the cap, unless the player plays each level in its own way. */
#include <math.h>

#include "../core/draws.h"
#include "../core/sample.h"
#include "kinds.h"

#define KEPT_BYTES_MAX ((size_t)192 << 20)

/* Over this many caps or more, a box is worth a sample at each end. */
enum { SAMPLED_CAPS_MIN = 16, NOTE_WORK = 6 };

static const gamecalc_node *list_of(const gamecalc_view *view, int32_t node, int operand) {
  return &view->model.nodes[~view->model.nodes[node].operands[operand]];
}

static bool is_steady(const gamecalc_view *view, int32_t node) {
  if (view->model.nodes[node].kind == GAMECALC_SONG) return true;
  return gamecalc_is_steady(gamecalc_data(list_of(view, node, GAMECALC_PLAY)));
}

gamecalc_direction gamecalc_song_direction(const gamecalc_view *view, int32_t node,
                                           int32_t operand) {
  (void)view, (void)node;
  return operand >= GAMECALC_POINTS && operand <= GAMECALC_CAP ? GAMECALC_UP : GAMECALC_EITHER_WAY;
}

gamecalc_direction gamecalc_target_direction(const gamecalc_view *view, int32_t node,
                                             int32_t operand) {
  (void)view, (void)node;
  return operand == 0 ? GAMECALC_UP : GAMECALC_DOWN;
}

gamecalc_song_odds gamecalc_song_at(gamecalc_view *view, int32_t node, int side) {
  const gamecalc_node *self = &view->model.nodes[node],
                      *chart = list_of(view, node, GAMECALC_CHART);
  bool player = self->kind == GAMECALC_PLAYER;
  gamecalc_cue *cues =
      gamecalc_scratch_of(view, GAMECALC_INPUT_SCRATCH, (size_t)chart->count * sizeof *cues);
  const gamecalc_node *habits = list_of(view, node, GAMECALC_PLAY);
  int habit_count = (int)(habits->data_size / sizeof(gamecalc_habit));
  for (int32_t note = 0; note < chart->count; note++)
    cues[note] = gamecalc_cue_of(gamecalc_data(habits), habit_count,
                                 gamecalc_end(view, chart->operands[note], side));
  double cap = gamecalc_end(view, self->operands[GAMECALC_CAP], side);
  gamecalc_song_odds odds = {
      .cues = cues,
      .notes = chart->count,
      .steady = is_steady(view, node),
      .combo_cap = fmax(fmin(cap, chart->count), 1),
      .runs = player ? self->operands[GAMECALC_RUNS] : 0,
      .seed = player ? self->operands[GAMECALC_SEED] : 0,
      .meter = view->meter,
  };
  for (int grade = 0; grade < GAMECALC_GRADES; grade++)
    odds.points[grade] = gamecalc_end(view, self->operands[GAMECALC_POINTS + grade], side);
  gamecalc_spend_on_odds(view->meter, NOTE_WORK * (odds.notes + 1));
  return odds;
}

/* The fields at one corner of the box. */
typedef struct {
  double fields[GAMECALC_PLAYER_FIELDS];
  gamecalc_fault fault;
} figures;

static figures play_song(gamecalc_view *view, int32_t node, int side) {
  gamecalc_song_odds song = gamecalc_song_at(view, node, side);
  const gamecalc_term *grades = list_of(view, node, GAMECALC_PLAY)->operands;
  double score = 0, combo = 0, perfect_score = gamecalc_perfect_score(&song);
  for (int64_t note = 0; note < song.notes; note++) {
    combo = GAMECALC_COMBO(grades[note] == GAMECALC_PERFECT, combo);
    score += gamecalc_cue_points(&song, note, (int)grades[note], combo);
  }
  bool too_large = fmax(score, perfect_score) > GAMECALC_LIMIT;
  return (figures){{score, perfect_score}, too_large ? GAMECALC_PAST_WHOLE_MAX : GAMECALC_VALID};
}

static figures play_player(gamecalc_view *view, int32_t node, int side) {
  gamecalc_song_odds odds = gamecalc_song_at(view, node, side);
  double perfect_score = gamecalc_perfect_score(&odds);
  gamecalc_status status = gamecalc_plan_song_odds(&odds);
  if (status != GAMECALC_OK)
    return (figures){{side > 0 ? INFINITY : 0, perfect_score, INFINITY},
                     status == GAMECALC_TOO_LARGE ? GAMECALC_PAST_WHOLE_MAX : GAMECALC_PAST_LIMIT};
  void *scratch = gamecalc_scratch_of(view, GAMECALC_WORK_SCRATCH, gamecalc_moments_bytes(&odds));
  gamecalc_moments moments = gamecalc_song_moments(&odds, scratch);
  return (figures){{moments.mean, perfect_score, moments.stddev}, GAMECALC_VALID};
}

/* The node's own cell gets the deviation at each corner, which bounds nothing. */
static void evaluate(gamecalc_view *view, int32_t node,
                     figures (*play)(gamecalc_view *, int32_t, int)) {
  gamecalc_cell *cell = &view->cells[node], *fields = cell + 1;
  bool box = cell->scope == GAMECALC_BOX;
  figures low = play(view, node, GAMECALC_DOWN), high = box ? play(view, node, GAMECALC_UP) : low;
  if (!box || low.fault == GAMECALC_PAST_WHOLE_MAX) gamecalc_add_fault(cell, low.fault);
  if (low.fault || high.fault) gamecalc_add_fault(cell, GAMECALC_MAYBE_INVALID);
  gamecalc_set_bounds(cell, low.fields[GAMECALC_STDDEV], high.fields[GAMECALC_STDDEV]);
  if (box) {
    low.fields[GAMECALC_STDDEV] = 0;
    high.fields[GAMECALC_STDDEV] = INFINITY;
  }
  for (int field = 0; field < gamecalc_kinds[view->model.nodes[node].kind].fields; field++)
    gamecalc_set_bounds(&fields[field], fmin(low.fields[field], GAMECALC_LIMIT),
                        fmin(high.fields[field], GAMECALC_LIMIT));
}

void gamecalc_evaluate_song(gamecalc_view *view, int32_t node) {
  evaluate(view, node, play_song);
}

static bool levels_move(const gamecalc_view *view, int32_t player) {
  return gamecalc_scope_of(view, view->model.nodes[player].operands[GAMECALC_CHART]) ==
         GAMECALC_BOX;
}

void gamecalc_evaluate_player(gamecalc_view *view, int32_t node) {
  evaluate(view, node, play_player);
  gamecalc_cell *cell = &view->cells[node];
  if (cell->scope != GAMECALC_BOX) return;
  if (levels_move(view, node) && !is_steady(view, node)) {
    gamecalc_set_unknown(cell, INFINITY, INFINITY);
    gamecalc_set_bounds(cell + 1 + GAMECALC_SCORE, 0, GAMECALC_LIMIT);
  }
  /* A cap between the corners may take more work than either. */
  double notes = list_of(view, node, GAMECALC_CHART)->count;
  double cap = gamecalc_high(view, view->model.nodes[node].operands[GAMECALC_CAP]);
  if (notes * fmin(cap, notes) > GAMECALC_CAP_WORK_MAX)
    gamecalc_add_fault(cell, GAMECALC_MAYBE_INVALID);
}

/* Tells one player's samples apart. The points are no part of it. */
static uint64_t key_of(int32_t player, const gamecalc_song_odds *odds) {
  uint64_t key = gamecalc_splitmix((uint64_t)player, (uint64_t)odds->combo_cap);
  for (int64_t note = 0; note < odds->notes; note++)
    key = gamecalc_splitmix(key, (uint64_t)odds->cues[note].level);
  return key | 1;
}

typedef struct {
  double low, value, high;
} chance;

static chance sample(gamecalc_view *view, int32_t player, int side, double target) {
  gamecalc_song_odds odds = gamecalc_song_at(view, player, side);
  size_t batch = gamecalc_tally_bytes(&odds);
  size_t size = batch * (size_t)gamecalc_divide_up(odds.runs, GAMECALC_LANES);
  gamecalc_buffer *tallies =
      gamecalc_kept_buffer(view->keeper, player, size, KEPT_BYTES_MAX, GAMECALC_TALLY_SCRATCH);
  uint64_t key = key_of(player, &odds);
  if (tallies->key != key) {
    gamecalc_tally_runs(&odds, gamecalc_reserve(view->keeper, tallies, size), batch);
    tallies->key = key;
  }
  int64_t reaching = gamecalc_count_reaching(&odds, tallies->bytes, batch, target);
  if (reaching == 0 && gamecalc_extreme_score(&odds, true) < target) return (chance){0, 0, 0};
  if (reaching == odds.runs && gamecalc_extreme_score(&odds, false) >= target)
    return (chance){1, 1, 1};
  double value = (double)reaching / (double)odds.runs, error = gamecalc_sample_error(odds.runs);
  return (chance){gamecalc_uncertain(value - error), gamecalc_uncertain(value),
                  gamecalc_uncertain(value + error)};
}

/* What a sample surely shows of the chance of falling no further than `lead` from the mean, on one
 * side. It is Cantelli's inequality, less ample room for the sample's noise and error bound. */
static double surely(double lead, double stddev, int64_t runs) {
  if (lead <= 0) return 0;
  return fmax(lead * lead / (lead * lead + stddev * stddev) - 3 * gamecalc_sample_error(runs), 0);
}

/* Samples serve for all points and targets, so they are cheap while the cap and levels stay. */
static bool worth_sampling(const gamecalc_view *view, int32_t player, gamecalc_term target) {
  if (view->cells[player].fault != GAMECALC_VALID) return false;
  gamecalc_term cap = view->model.nodes[player].operands[GAMECALC_CAP];
  double notes = list_of(view, player, GAMECALC_CHART)->count;
  double caps = fmin(gamecalc_high(view, cap), notes) - fmin(gamecalc_low(view, cap), notes);
  if (caps == 0 && !levels_move(view, player)) return true;
  bool percent = target < 0 && view->model.nodes[~target].kind == GAMECALC_OPERATION &&
                 view->model.nodes[~target].detail == GAMECALC_SHARE;
  return !percent && (caps == 0 || caps >= SAMPLED_CAPS_MIN);
}

void gamecalc_evaluate_target(gamecalc_view *view, int32_t node) {
  int32_t player = (int32_t)~view->model.nodes[node].operands[0];
  gamecalc_term target = view->model.nodes[node].operands[1];
  int64_t runs = view->model.nodes[player].operands[GAMECALC_RUNS];
  const gamecalc_cell *stddev = &view->cells[player], *mean = stddev + 1 + GAMECALC_SCORE;
  double nearest = gamecalc_low(view, target), furthest = gamecalc_high(view, target);
  gamecalc_cell *cell = &view->cells[node];

  if (cell->scope == GAMECALC_LOOSE) {
    double value = gamecalc_estimate_chance(mean->value - nearest, stddev->value);
    gamecalc_set_bounds(cell, value - gamecalc_sample_error(runs),
                        value + gamecalc_sample_error(runs));
    cell->value = value;
  } else if (cell->scope == GAMECALC_EXACT || worth_sampling(view, player, target)) {
    chance worst = sample(view, player, GAMECALC_DOWN, furthest);
    chance best = cell->scope == GAMECALC_BOX ? sample(view, player, GAMECALC_UP, nearest) : worst;
    gamecalc_set_bounds(cell, worst.low, best.high);
    cell->value = worst.value;
    cell->best_low = best.low;
    cell->worst_high = worst.high;
  } else {
    gamecalc_set_bounds(cell, surely(mean->low - furthest, stddev->low, runs),
                        1 - surely(nearest - mean->high, stddev->high, runs));
  }
}
