/* The stages of a fit. Every group gets some answer before any is improved, so that a fit that is
 * stopped early has as much as it can. */
#include "fit.h"

#include "objective.h"
#include "prover.h"

/* An undecided group looks for a setting that fails as little as it can after so many rounds: for
 * the last time once there can be no fit, and else in case time runs out. */
enum { HOPELESS_ROUNDS = 3, DOUBTFUL_ROUNDS = 4 };

/* It has the scenarios in the request's order, and any objective. */
static void open_model(gamecalc_fit *fit, const gamecalc_view *today) {
  gamecalc_search *search = &fit->search;
  const gamecalc_request *request = &fit->request;
  gamecalc_model model = gamecalc_fork_model(&today->model, today->host);
  for (int32_t i = 0; i < model.scenario_count; i++)
    model.scenarios[i] = today->model.scenarios[request->scenarios.items[i]];
  if (request->sign != 0)
    search->objective =
        gamecalc_add_objective(&model, today->host, request->objective, request->sign);
  gamecalc_open_view(&search->point, &model, today->host);
  for (int32_t i = 0; i < model.parameter_count; i++) {
    bool is_bar = i == today->model.parameter_count;
    double value = is_bar ? 0 : today->cells[model.parameters[i].node].value;
    gamecalc_set_value(&search->point, i, value, GAMECALC_EXACT);
  }
}

/* More than any distance. */
static double fee_for(const gamecalc_model *model, gamecalc_set movable) {
  double fee = 0;
  GAMECALC_EACH(parameter, movable)
    fee += 2 * model->parameters[parameter].weight;
  return fee;
}

void gamecalc_open_fit(gamecalc_fit *fit, const gamecalc_view *today) {
  gamecalc_host *host = today->host;
  gamecalc_search *search = &fit->search;
  const gamecalc_model *model = &search->point.model;
  open_model(fit, today);
  gamecalc_open_search(search, fit->request.movable);
  search->fee = fit->request.fewest ? fee_for(model, fit->request.movable) : 0;
  search->toolbox = &fit->toolbox;
  for (int i = 0; i < GAMECALC_HEURISTICS; i++)
    fit->toolbox.tools[i].off = fit->request.off[i];
  fit->toolbox.blamed = gamecalc_new_set(host, model->scenario_count);
  fit->conflict.scenarios = gamecalc_new_set(host, model->scenario_count);
  fit->whole = gamecalc_new_goal(search);
  fit->answers = GAMECALC_NEW(host, const gamecalc_solution *, fit->request.alternatives + 1);
  fit->answers[fit->answer_count++] = &fit->whole->best;
}

static bool is_hopeless(const gamecalc_fit *fit) {
  return fit->conflict.scenarios.count > 0 || fit->too_close;
}

/* Settles the demands. A scenario that nothing moves has only to pass. Returns whether all hold. */
static bool play_today(gamecalc_fit *fit) {
  gamecalc_search *search = &fit->search;
  gamecalc_solution *today = &fit->whole->best;
  bool all_hold = true;
  for (int32_t scenario = 0; scenario < fit->request.scenarios.count; scenario++) {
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

bool gamecalc_perfect(gamecalc_goal *goal, gamecalc_goal *trial, bool prove) {
  bool furthest = gamecalc_pursue(goal, trial, prove);
  gamecalc_improve(goal);
  if (prove) gamecalc_prove_optimal(goal, INT64_MAX / 2);
  return furthest && goal->state == GAMECALC_OPTIMAL;
}

/* Returns whether the answer is proven. No group waits for another's proof. */
static bool perfect_all(gamecalc_fit *fit, const gamecalc_demand *asked, gamecalc_goal *trial) {
  bool proven = true, *perfect = GAMECALC_NEW(fit->search.host, bool, fit->group_count);
  for (int32_t i = 0; i < fit->group_count; i++) {
    proven &= gamecalc_restore_demands(&fit->groups[i], asked, trial, fit->request.prove);
    perfect[i] = gamecalc_perfect(&fit->groups[i], trial, false);
  }
  for (int32_t i = 0; i < fit->group_count; i++)
    proven &= perfect[i] || (fit->request.prove && gamecalc_perfect(&fit->groups[i], trial, true));
  return proven;
}

void gamecalc_run_fit(gamecalc_fit *fit) {
  gamecalc_search *search = &fit->search;
  gamecalc_meter *meter = &search->host->meter;
  int64_t start = meter->work;
  bool done = play_today(fit) && fit->request.sign == 0;
  search->play_effort = meter->work - start;
  fit->played = true;
  fit->proven_count = done;
  if (done) return;
  meter->pause(meter);

  gamecalc_prepare_search(search);
  search->prover = gamecalc_new_prover(search, fit->request.parts);
  gamecalc_find_groups(fit);
  gamecalc_drop_bar(search);
  size_t size = (size_t)search->point.model.condition_count * sizeof(gamecalc_demand);
  const gamecalc_demand *asked =
      memcpy(search->host->allocate(search->host, size), search->demands, size);
  for (int32_t i = 0; i < fit->group_count; i++)
    gamecalc_waive_demands(&fit->groups[i], asked);
  if (!seek_all(fit)) return;

  gamecalc_goal *trial = gamecalc_new_goal(search);
  fit->proven_count = perfect_all(fit, asked, trial);
  if (fit->request.alternatives > 0) gamecalc_find_alternatives(fit, trial);
}
