/* The stages of a fit. Every group gets some answer before any is improved, so that a fit that is
 * stopped early has as much as it can. */
#include "fit.h"

#include "prover.h"

/* An undecided group looks for a setting that fails as little as it can after so many rounds: for
 * the last time once there can be no fit, and else in case time runs out. */
enum { HOPELESS_ROUNDS = 3, DOUBTFUL_ROUNDS = 4 };

void gamecalc_open_fit(gamecalc_fit *fit, const gamecalc_view *today) {
  gamecalc_host *host = today->host;
  gamecalc_search *search = &fit->search;
  gamecalc_model model = gamecalc_fork_model(&today->model, host);
  for (int32_t i = 0; i < model.scenario_count; i++)
    model.scenarios[i] = today->model.scenarios[fit->request.scenarios.items[i]];
  gamecalc_open_view(&search->point, &model, host);
  for (int32_t i = 0; i < model.parameter_count; i++)
    gamecalc_set_value(&search->point, i, today->cells[model.parameters[i].node].value,
                       GAMECALC_EXACT);
  gamecalc_open_search(search, fit->request.movable);
  search->toolbox = &fit->toolbox;
  for (int i = 0; i < GAMECALC_HEURISTICS; i++)
    fit->toolbox.tools[i].off = fit->request.off[i];
  fit->toolbox.blamed = gamecalc_new_set(host, model.scenario_count);
  fit->conflict.scenarios = gamecalc_new_set(host, model.scenario_count);
  fit->whole = gamecalc_new_goal(search);
}

static bool is_hopeless(const gamecalc_fit *fit) {
  return fit->conflict.scenarios.count > 0 || fit->too_close;
}

/* Settles the demands. A scenario that nothing moves has only to pass. Returns whether all hold. */
static bool play_today(gamecalc_fit *fit) {
  gamecalc_search *search = &fit->search;
  gamecalc_solution *today = &fit->whole->best;
  bool all_hold = true;
  for (int32_t scenario = 0; scenario < search->point.model.scenario_count; scenario++) {
    bool fixed = search->uses[scenario].count == 0;
    if (!fixed && fit->request.margin > 0)
      gamecalc_settle_demands(&search->point, scenario, fit->request.margin, search->demands);
    gamecalc_verdict verdict = gamecalc_judge(&search->point, scenario, search->demands);
    today->margins[scenario] = gamecalc_appraise(&search->point, scenario, false).margin_percent;
    today->holds[scenario] = verdict == GAMECALC_PASSES;
    all_hold &= today->holds[scenario];
    fit->too_close |= fixed && verdict == GAMECALC_TOO_CLOSE;
    if (fixed && verdict == GAMECALC_FAILS && fit->conflict.scenarios.count == 0) {
      gamecalc_insert(&fit->conflict.scenarios, scenario);
      fit->conflict.minimal = true;
    }
  }
  return all_hold;
}

static void seek(gamecalc_fit *fit, gamecalc_goal *group) {
  gamecalc_finding finding = gamecalc_seek(group);
  if (finding.state == GAMECALC_IMPOSSIBLE && fit->conflict.scenarios.count == 0) {
    gamecalc_name_conflict(&fit->conflict, group, finding.blamed);
    finding.blamed = fit->conflict.scenarios;
  }
  fit->too_close |= finding.state == GAMECALC_UNDECIDABLE;
  bool last = group->round == (is_hopeless(fit) ? HOPELESS_ROUNDS : DOUBTFUL_ROUNDS);
  if (gamecalc_has_answer(group) || (finding.state == GAMECALC_UNDECIDED && !last)) return;
  fit->toolbox.blamed.count = 0;
  if (finding.blamed.count > 0) gamecalc_copy_set(&fit->toolbox.blamed, finding.blamed);
  gamecalc_apply(GAMECALC_GIVING_UP, group);
}

/* Returns whether every scenario holds. */
static bool seek_all(gamecalc_fit *fit) {
  for (int rounds = 1;; rounds++) {
    bool undecided = false;
    for (gamecalc_goal *group = fit->groups; group < fit->groups + fit->group_count; group++) {
      if (group->state == GAMECALC_UNDECIDED) seek(fit, group);
      undecided |= group->state == GAMECALC_UNDECIDED;
    }
    if (!undecided || (is_hopeless(fit) && rounds >= HOPELESS_ROUNDS)) return !is_hopeless(fit);
  }
}

void gamecalc_run_fit(gamecalc_fit *fit) {
  gamecalc_search *search = &fit->search;
  gamecalc_meter *meter = &search->host->meter;
  int64_t start = meter->work;
  fit->proven = play_today(fit);
  search->play_effort = meter->work - start;
  fit->played = true;
  if (fit->proven) return;
  meter->pause(meter);

  gamecalc_prepare_search(search);
  search->prover = gamecalc_new_prover(search, fit->request.parts);
  gamecalc_find_groups(fit);
  gamecalc_goal *const first = fit->groups, *const end = first + fit->group_count;
  size_t size = (size_t)search->point.model.condition_count * sizeof(gamecalc_demand);
  const gamecalc_demand *asked =
      memcpy(search->host->allocate(search->host, size), search->demands, size);
  for (gamecalc_goal *group = first; group < end; group++)
    gamecalc_waive_demands(group, asked);
  if (!seek_all(fit)) return;

  bool proven = true;
  gamecalc_goal *trial = gamecalc_new_goal(search);
  for (gamecalc_goal *group = first; group < end; group++) {
    proven &= gamecalc_restore_demands(group, asked, trial);
    gamecalc_improve(group);
  }
  for (gamecalc_goal *group = first; group < end; group++) {
    if (fit->request.prove && group->state != GAMECALC_OPTIMAL)
      group->state = gamecalc_prove(group, INT64_MAX / 2, GAMECALC_CHEAPEST).state;
    proven &= group->state == GAMECALC_OPTIMAL;
  }
  fit->proven = proven;
}
