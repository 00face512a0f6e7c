#include "regions.h"

#include "search.h"

gamecalc_axis gamecalc_axis_of(const gamecalc_view *view, int parameter, int64_t stride) {
  const gamecalc_parameter *declared = &view->model.parameters[parameter];
  gamecalc_settings settings = gamecalc_settings_of(declared, view->cells[declared->node].value);
  int64_t first = settings.today % stride;
  return (gamecalc_axis){parameter, settings, first, stride,
                         (settings.count - 1 - first) / stride + 1};
}

static void show(gamecalc_view *view, const gamecalc_axis *axis, int64_t first, int64_t last) {
  gamecalc_set_settings(view, axis->parameter, &axis->settings, axis->first + first * axis->stride,
                        axis->first + last * axis->stride);
}

/* `latest` is empty, with `last` before `first`, while nothing passes. */
static void note_failure(gamecalc_solver *solver, int32_t scenario, int64_t last) {
  solver->latest.above = scenario;
  if (solver->latest.first <= solver->latest.last) solver->found(solver, solver->latest);
  solver->latest = (gamecalc_passing){last + 1, last, scenario, -1};
}

/* NOLINTBEGIN(misc-no-recursion): each level halves a range */

static void solve(gamecalc_solver *solver, int32_t count, int64_t first, int64_t last) {
  int32_t *open = solver->scenarios;
  show(solver->view, &solver->axis, first, last);
  for (int32_t i = 0; i < count;) {
    int32_t scenario = open[i];
    gamecalc_verdict verdict = gamecalc_judge(solver->view, scenario, NULL);
    if (verdict == GAMECALC_OPEN && first == last) verdict = GAMECALC_TOO_CLOSE;
    if (verdict >= GAMECALC_TOO_CLOSE) {
      gamecalc_put_first(open, i);
      note_failure(solver, scenario, last);
      return;
    }
    if (verdict == GAMECALC_PASSES) {
      open[i] = open[--count];
      open[count] = scenario;
    } else {
      i++;
    }
  }
  if (count == 0) {
    solver->latest.last = last;
    return;
  }
  int64_t middle = first + (last - first) / 2;
  solve(solver, count, first, middle);
  solve(solver, count, middle + 1, last);
}

void gamecalc_solve(gamecalc_solver *solver) {
  solver->latest = (gamecalc_passing){0, -1, -1, -1};
  solve(solver, solver->count, 0, solver->axis.count - 1);
  note_failure(solver, -1, 0);
}

typedef struct {
  int64_t first[2], last[2];
} block;

static int32_t with_scenario(gamecalc_map *map, int32_t set, int32_t scenario) {
  int32_t larger = map->sets[set].larger;
  if (larger > 0 && map->sets[larger].scenario == scenario) return larger;
  if (map->set_count == map->set_capacity) {
    gamecalc_failures *sets = GAMECALC_NEW(map->host, gamecalc_failures, 2 * map->set_capacity);
    map->sets = memcpy(sets, map->sets, (size_t)map->set_count * sizeof *sets);
    map->set_capacity *= 2;
  }
  map->sets[map->set_count] = (gamecalc_failures){set, scenario, 0};
  map->sets[set].larger = map->set_count;
  return map->set_count++;
}

static void mark(gamecalc_map *map, int32_t scenario, block area) {
  int32_t before = -1, after = 0;
  for (int64_t x = area.first[0]; x <= area.last[0]; x++) {
    int32_t *column = map->points + x * map->axes[1].count;
    for (int64_t y = area.first[1]; y <= area.last[1]; y++) {
      if (column[y] != before) {
        before = column[y];
        after = with_scenario(map, before, scenario);
      }
      column[y] = after;
    }
    gamecalc_spend(map->view->meter, area.last[1] - area.first[1] + 1);
  }
}

static void visit(gamecalc_map *map, int32_t scenario, const bool uses[2], block area) {
  int64_t widths[2];
  for (int i = 0; i < 2; i++) {
    widths[i] = uses[i] ? area.last[i] - area.first[i] : 0;
    if (uses[i]) show(map->view, &map->axes[i], area.first[i], area.last[i]);
  }
  gamecalc_verdict verdict = gamecalc_judge(map->view, scenario, NULL);
  if (verdict == GAMECALC_OPEN && widths[0] + widths[1] == 0) verdict = GAMECALC_TOO_CLOSE;
  if (verdict >= GAMECALC_TOO_CLOSE) mark(map, scenario, area);
  if (verdict != GAMECALC_OPEN) return;
  /* The shorter side goes first, after which most of what is played stays the same. */
  int cut = widths[0] == 0 || (widths[1] > 0 && widths[1] < widths[0]);
  block lower = area, upper = area;
  lower.last[cut] = area.first[cut] + widths[cut] / 2;
  upper.first[cut] = lower.last[cut] + 1;
  visit(map, scenario, uses, lower);
  visit(map, scenario, uses, upper);
}

/* NOLINTEND(misc-no-recursion) */

void gamecalc_draw_map(gamecalc_map *map, bool all) {
  gamecalc_view *view = map->view;
  map->points = GAMECALC_NEW(map->host, int32_t, map->axes[0].count * map->axes[1].count);
  map->sets = GAMECALC_NEW(map->host, gamecalc_failures, 1);
  map->set_count = map->set_capacity = 1;
  bool(*uses)[2] =
      map->host->allocate(map->host, (size_t)view->model.scenario_count * sizeof *uses);
  for (int axis = 0; axis < 2; axis++)
    for (int32_t i = gamecalc_scenarios_using(view, map->axes[axis].parameter); i-- > 0;)
      uses[view->found[i]][axis] = true;
  block whole = {{0, 0}, {map->axes[0].count - 1, map->axes[1].count - 1}};
  for (int32_t scenario = 0; scenario < view->model.scenario_count; scenario++)
    if (all || uses[scenario][0] || uses[scenario][1]) visit(map, scenario, uses[scenario], whole);
}
