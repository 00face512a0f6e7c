/* A fight's outcome is not monotone in a hit's time, but it is in the gaps between hits. So hits
 * that move are laid out afresh, from their least or their greatest gaps. */
#include "schedule.h"

#include "kinds.h"

#define KEPT_BYTES_MAX ((size_t)32 << 20)

enum { MOVING_HITS_MAX = 4096, HIT_WORK = 12 };

/* An attack's times: with UP all at their latest, and with DOWN at their earliest. */
static gamecalc_pattern pattern_of(const gamecalc_view *view, const gamecalc_node *schedule,
                                   int32_t entry, int direction, int to_direction) {
  const gamecalc_term *times = schedule->operands + (ptrdiff_t)entry * GAMECALC_TIMES;
  int64_t from = (int64_t)gamecalc_end(view, times[GAMECALC_FROM], direction);
  int64_t every = (int64_t)gamecalc_end(view, times[GAMECALC_EVERY], direction);
  double to = to_direction == GAMECALC_UP ? gamecalc_high(view, times[GAMECALC_TO])
                                          : gamecalc_low(view, times[GAMECALC_TO]);
  bool single = times[GAMECALC_FROM] == times[GAMECALC_TO];
  return (gamecalc_pattern){
      .first = {.time = from, .entry = entry},
      .every = GAMECALC_MAX(every, 1),
      .to = single ? from : (int64_t)to,
  };
}

/* With `harsh` every hit that may happen, at its earliest. Otherwise those that surely do, at their
 * latest. */
static gamecalc_pattern extreme_of(const gamecalc_view *view, const gamecalc_node *schedule,
                                   int32_t entry, bool harsh) {
  int direction = harsh ? GAMECALC_DOWN : GAMECALC_UP;
  return pattern_of(view, schedule, entry, direction, -direction);
}

gamecalc_pattern gamecalc_varied_pattern(const gamecalc_view *view, gamecalc_term earliest,
                                         gamecalc_term latest, int32_t entry) {
  gamecalc_pattern pattern = extreme_of(view, &view->model.nodes[~earliest], entry, true);
  gamecalc_pattern late = extreme_of(view, &view->model.nodes[~latest], entry, true);
  pattern.latest = GAMECALC_MAX(late.first.time, pattern.first.time);
  pattern.longest = GAMECALC_MAX(late.every, pattern.every);
  return pattern;
}

static int64_t count_hits(const gamecalc_view *view, const gamecalc_node *schedule, bool harsh) {
  int64_t hits = 0;
  for (int32_t entry = 0; entry < schedule->count / GAMECALC_TIMES; entry++) {
    gamecalc_pattern pattern = extreme_of(view, schedule, entry, harsh);
    hits = gamecalc_add(hits, gamecalc_pattern_hits(&pattern));
  }
  return hits;
}

/* Its cell holds the number of hits. */
void gamecalc_evaluate_schedule(gamecalc_view *view, int32_t node) {
  const gamecalc_node *schedule = &view->model.nodes[node];
  gamecalc_cell *cell = &view->cells[node];
  int64_t most = count_hits(view, schedule, true);
  int64_t least = cell->scope == GAMECALC_BOX ? count_hits(view, schedule, false) : most;
  gamecalc_set_bounds(cell, (double)least, (double)most);
  if (most > GAMECALC_HITS_MAX)
    gamecalc_add_fault(cell,
                       least > GAMECALC_HITS_MAX ? GAMECALC_PAST_LIMIT : GAMECALC_MAYBE_INVALID);
  if (cell->kept) cell->kept->key = 0;
  view->scratch[GAMECALC_HITS_SCRATCH].key = 0;
}

static size_t bytes_for(int64_t hits) {
  return sizeof(gamecalc_timeline) + (size_t)hits * sizeof(gamecalc_hit);
}

/* `timeline` has room for at most `per_entry` hits of each attack. */
static void fill(gamecalc_view *view, const gamecalc_node *schedule, bool harsh, int64_t per_entry,
                 gamecalc_timeline *timeline) {
  timeline->count = 0;
  for (int32_t entry = 0; entry < schedule->count / GAMECALC_TIMES; entry++) {
    gamecalc_pattern pattern = extreme_of(view, schedule, entry, harsh);
    if (gamecalc_pattern_hits(&pattern) > per_entry)
      pattern.to = pattern.first.time + (per_entry - 1) * pattern.every;
    gamecalc_append_hits(timeline, &pattern);
  }
  if (!gamecalc_in_time_order(timeline))
    gamecalc_sort_hits(
        timeline, gamecalc_scratch_of(view, GAMECALC_SORT_SCRATCH, bytes_for(timeline->count)));
  gamecalc_spend(view->meter, HIT_WORK * timeline->count);
}

static gamecalc_layout lay_out_fixed(gamecalc_view *view, int32_t node, double until) {
  size_t size = bytes_for((int64_t)view->cells[node].high);
  gamecalc_buffer *buffer =
      gamecalc_kept_buffer(view, node, size, KEPT_BYTES_MAX, GAMECALC_HITS_SCRATCH);
  if (buffer->key != (uint64_t)node) {
    fill(view, &view->model.nodes[node], true, INT64_MAX, gamecalc_reserve(view, buffer, size));
    buffer->key = (uint64_t)node;
  }
  const gamecalc_timeline *timeline = buffer->bytes;
  int64_t count = timeline->count;
  while (count > 0 && (double)timeline->hits[count - 1].time > until)
    count--;
  return (gamecalc_layout){timeline->hits, count, true};
}

/* The time of a hit that was laid out at one extreme, at the other. */
static int64_t other_time(const gamecalc_view *view, const gamecalc_node *schedule,
                          gamecalc_hit hit, bool harsh) {
  gamecalc_pattern own = extreme_of(view, schedule, hit.entry, harsh);
  gamecalc_pattern other = extreme_of(view, schedule, hit.entry, !harsh);
  int64_t repeats = (hit.time - own.first.time) / own.every;
  int64_t time = gamecalc_add(other.first.time, gamecalc_multiply(repeats, other.every));
  bool single = own.to == own.first.time;
  return harsh && !single ? GAMECALC_MIN(time, own.to) : time;
}

/* Every hit comes as close as it can. Those whose times overlap share one second. */
static int64_t draw_together(const gamecalc_view *view, const gamecalc_node *schedule,
                             gamecalc_timeline *timeline, double until) {
  int64_t clock = 0, reach = 0, count = 0;
  for (; count < timeline->count && (double)timeline->hits[count].time <= until; count++) {
    gamecalc_hit *hit = &timeline->hits[count];
    clock += GAMECALC_MAX(hit->time - reach, 0);
    int64_t latest = other_time(view, schedule, *hit, true);
    reach = GAMECALC_MAX(reach, latest);
    hit->time = clock;
  }
  return count;
}

/* Keeps only hits that come in a sure order, as far apart as they can be. */
static int64_t draw_apart(const gamecalc_view *view, const gamecalc_node *schedule,
                          gamecalc_timeline *timeline, double until, bool *ends_last) {
  int64_t clock = 0, earliest = 0, latest = 0, left_out = 0, count = 0;
  for (int64_t i = 0; i < timeline->count && (double)timeline->hits[i].time <= until; i++) {
    gamecalc_hit hit = timeline->hits[i];
    int64_t first = other_time(view, schedule, hit, false);
    if (first < latest) {
      left_out = hit.time;
      continue;
    }
    clock = gamecalc_add(clock, hit.time - earliest);
    earliest = first;
    latest = hit.time;
    timeline->hits[count++] = (gamecalc_hit){.time = clock, .entry = hit.entry};
  }
  *ends_last &= left_out <= earliest;
  return count;
}

gamecalc_layout gamecalc_lay_out(gamecalc_view *view, gamecalc_term schedule, double until,
                                 bool harsh) {
  const gamecalc_node *node = &view->model.nodes[~schedule];
  const gamecalc_cell *cell = &view->cells[~schedule];
  if (cell->scope != GAMECALC_BOX) return lay_out_fixed(view, (int32_t)~schedule, until);

  int32_t entries = node->count / GAMECALC_TIMES;
  int64_t hits = (int64_t)(harsh ? cell->high : cell->low);
  bool complete = hits <= entries + MOVING_HITS_MAX;
  if (harsh && !complete) return (gamecalc_layout){0};
  int64_t per_entry = complete ? hits : MOVING_HITS_MAX / entries + 1;
  size_t size = bytes_for(complete ? hits : per_entry * entries);
  gamecalc_timeline *timeline = gamecalc_scratch_of(view, GAMECALC_MOVING_SCRATCH, size);
  fill(view, node, harsh, per_entry, timeline);
  gamecalc_spend(view->meter, 2 * timeline->count * HIT_WORK);

  gamecalc_layout layout = {timeline->hits, .ends_last = complete && cell->low == cell->high};
  layout.count = harsh ? draw_together(view, node, timeline, until)
                       : draw_apart(view, node, timeline, until, &layout.ends_last);
  return layout;
}
