/* The stages of a fit. Every group gets some answer before any is improved, so that a fit that is
 * stopped early has as much as it can. */
#include "fit.h"

/* Once there can be no fit, the other groups get so many rounds to fail as little as they can. */
enum { LAST_ROUND = 2 };

void gamecalc_open_fit(gamecalc_fit *fit, gamecalc_host *host, gamecalc_view *view, double margin) {
  const gamecalc_model *model = &view->model;
  gamecalc_search *search = &fit->search;
  *search = (gamecalc_search){.host = host, .point = view, .margin = margin};
  search->dials = GAMECALC_NEW(host, gamecalc_dial, model->parameter_count);
  search->wishes = GAMECALC_NEW(host, gamecalc_wish, model->scenario_count);
  fit->best = GAMECALC_NEW(host, int64_t, model->parameter_count);
  fit->reasons = GAMECALC_NEW(host, int32_t, model->parameter_count);
  fit->conflict.items = GAMECALC_NEW(host, int32_t, model->scenario_count);
  search->spare = GAMECALC_NEW(host, int32_t, model->parameter_count);
  fit->failing = GAMECALC_NEW(host, bool, model->scenario_count);
  for (int32_t scenario = 0; scenario < model->scenario_count; scenario++)
    fit->failing[scenario] = true;
  for (int32_t parameter = 0; parameter < model->parameter_count; parameter++)
    search->dials[parameter].column = -1;
}

void gamecalc_free_parameter(gamecalc_fit *fit, int32_t number) {
  gamecalc_search *search = &fit->search;
  const gamecalc_parameter *parameter = &search->point->model.parameters[number];
  gamecalc_dial *dial = &search->dials[number];
  dial->settings = gamecalc_settings_of(parameter, search->point->cells[parameter->node].value);
  dial->at = fit->best[number] = dial->settings.today;
  if (dial->settings.count == 1) return;
  dial->cost = parameter->weight / (parameter->max - parameter->min);
  int32_t count = gamecalc_scenarios_using(search->point, number);
  dial->scenarios = (gamecalc_set){GAMECALC_NEW(search->host, int32_t, count), count};
  for (int32_t i = 0; i < count; i++) {
    dial->scenarios.items[i] = search->point->found[i];
    search->wishes[dial->scenarios.items[i]].movable = true;
  }
}

/* A scenario that no moving parameter touches has only to pass. Returns whether all do. */
static bool play_today(gamecalc_fit *fit) {
  gamecalc_search *search = &fit->search;
  bool passes = true;
  for (int32_t scenario = 0; scenario < search->point->model.scenario_count; scenario++) {
    bool movable = search->wishes[scenario].movable;
    gamecalc_verdict verdict =
        gamecalc_judge(search->point, scenario, movable ? search->margin : 0);
    fit->failing[scenario] = verdict != GAMECALC_PASSES;
    passes &= verdict == GAMECALC_PASSES;
    fit->too_close |= !movable && verdict == GAMECALC_TOO_CLOSE;
    if (!movable && verdict == GAMECALC_FAILS && fit->conflict.count == 0) {
      fit->conflict.items[fit->conflict.count++] = scenario;
      fit->minimal = true;
    }
  }
  return passes;
}

static void seek(gamecalc_fit *fit, gamecalc_goal *group, int round) {
  gamecalc_pursue(&fit->search, group);
  gamecalc_seek(&fit->search, round);
  if (group->state == GAMECALC_IMPOSSIBLE) gamecalc_name_conflict(fit, group);
  fit->too_close |= group->state == GAMECALC_UNDECIDABLE;
  if (group->state == GAMECALC_UNDECIDED) gamecalc_seek_conflict(fit, group, round);
  bool give_up = group->state != GAMECALC_UNDECIDED || round == LAST_ROUND;
  if (give_up && !gamecalc_has_answer(group)) gamecalc_give_up_some(fit, group);
}

/* Returns whether every scenario passes. */
static bool seek_all(gamecalc_fit *fit) {
  for (int round = 0;; round++) {
    bool undecided = false;
    for (gamecalc_goal *group = fit->groups; group < fit->groups + fit->group_count; group++) {
      if (group->state == GAMECALC_UNDECIDED) seek(fit, group, round);
      undecided |= group->state == GAMECALC_UNDECIDED;
    }
    bool hopeless = fit->conflict.count > 0 || fit->too_close;
    if (!undecided || (hopeless && round >= LAST_ROUND)) return !hopeless;
  }
}

static bool improve_all(gamecalc_fit *fit, bool to_the_end) {
  bool proven = true;
  for (gamecalc_goal *group = fit->groups; group < fit->groups + fit->group_count; group++) {
    gamecalc_pursue(&fit->search, group);
    if (group->state != GAMECALC_NEAREST && to_the_end)
      group->state = gamecalc_prove(&fit->search, INT64_MAX / 2, false);
    else if (group->state != GAMECALC_NEAREST)
      gamecalc_improve(&fit->search);
    proven &= group->state == GAMECALC_NEAREST;
  }
  return proven;
}

void gamecalc_run_fit(gamecalc_fit *fit) {
  gamecalc_meter *meter = &fit->search.host->meter;
  int64_t start = meter->work;
  fit->proven = play_today(fit);
  fit->search.play_work = meter->work - start;
  fit->played = true;
  if (fit->proven) return;
  meter->pause(meter);
  gamecalc_prepare_groups(fit);
  if (!seek_all(fit)) return;
  fit->proven = improve_all(fit, false);
  if (fit->prove) fit->proven = improve_all(fit, true);
}
