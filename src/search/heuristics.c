/* The list of heuristics, and how effort is shared between them and the prover. */
#include "heuristics.h"

#include "prover.h"

#define PROOF_EFFORT (25 * GAMECALC_MILLISECOND)
#define SMALL_PROOF_EFFORT (300 * GAMECALC_MILLISECOND)

/* Where playing every scenario once takes longer, nothing improves an answer in a fair time. */
#define SLOWEST_PLAY (100 * GAMECALC_MILLISECOND)

/* The prover starts again each round, so where it is likely to finish it gets so much more. */
enum { SMALL_GOAL_FAVOUR = 64 };

const gamecalc_method *const gamecalc_heuristics[GAMECALC_HEURISTICS] = {
    [GAMECALC_DESCENT] = &gamecalc_descent,
    [GAMECALC_CLIMB] = &gamecalc_climb,
    [GAMECALC_RESTARTS] = &gamecalc_restarts,
    [GAMECALC_VICINITY] = &gamecalc_vicinity,
    [GAMECALC_CLASH] = &gamecalc_clash,
    [GAMECALC_GIVING_UP] = &gamecalc_giving_up,
    [GAMECALC_WALK_BACK] = &gamecalc_walk_back,
    [GAMECALC_SINGLES] = &gamecalc_singles,
    [GAMECALC_REWEIGHTING] = &gamecalc_reweighting,
    [GAMECALC_ELIMINATION] = &gamecalc_elimination,
    [GAMECALC_PERTURBATION] = &gamecalc_perturbation,
    [GAMECALC_NEIGHBOURHOODS] = &gamecalc_neighbourhoods,
};

bool gamecalc_apply(gamecalc_heuristic heuristic, gamecalc_goal *goal) {
  const gamecalc_method *method = gamecalc_heuristics[heuristic];
  gamecalc_tool *tool = &goal->search->toolbox->tools[heuristic];
  if (tool->off) return false;
  if (method->open && !tool->state) tool->state = method->open(goal->search);
  int64_t start = gamecalc_effort(goal->search);
  bool won = method->run(tool->state, goal);
  tool->runs++;
  tool->wins += won;
  tool->effort += gamecalc_effort(goal->search) - start;
  return won;
}

static gamecalc_finding seek_by_heuristics(gamecalc_goal *goal) {
  gamecalc_move_to_best(goal);
  if (goal->round == 0) {
    gamecalc_offer(goal);
    if (!gamecalc_has_answer(goal)) gamecalc_apply(GAMECALC_DESCENT, goal);
  } else {
    gamecalc_apply(GAMECALC_RESTARTS, goal);
  }
  if (!gamecalc_has_answer(goal) && goal->round % 2 == 0 && gamecalc_apply(GAMECALC_CLASH, goal))
    return (gamecalc_finding){GAMECALC_IMPOSSIBLE, goal->search->toolbox->blamed};
  return (gamecalc_finding){.state = goal->state};
}

gamecalc_finding gamecalc_seek(gamecalc_goal *goal) {
  const int64_t start = gamecalc_effort(goal->search);
  gamecalc_finding finding = seek_by_heuristics(goal);
  int64_t effort = gamecalc_share_of_round(goal, gamecalc_is_small(goal));
  bool is_quick = gamecalc_is_small(goal) && !gamecalc_is_slow(goal->search);
  if (is_quick && goal->round > 0) effort *= SMALL_GOAL_FAVOUR;
  if (finding.state == GAMECALC_UNDECIDED) finding = gamecalc_prove(goal, effort, GAMECALC_ANY);
  goal->state = finding.state;
  goal->round++;
  goal->effort += gamecalc_effort(goal->search) - start;
  return finding;
}

gamecalc_finding gamecalc_decide(gamecalc_goal *goal, int rounds) {
  gamecalc_finding finding = {.state = goal->state};
  while (finding.state == GAMECALC_UNDECIDED && goal->round < rounds)
    finding = gamecalc_seek(goal);
  return finding;
}

gamecalc_state gamecalc_attempt(gamecalc_goal *trial, gamecalc_goal *goal, int rounds) {
  gamecalc_aim_at_all(trial, goal);
  gamecalc_decide(trial, rounds);
  if (gamecalc_has_answer(trial)) {
    gamecalc_move_to_best(trial);
    gamecalc_offer_afresh(goal);
  }
  return trial->state;
}

void gamecalc_prove_optimal(gamecalc_goal *goal, int64_t effort) {
  if (goal->state != GAMECALC_OPTIMAL)
    goal->state = gamecalc_prove(goal, effort, GAMECALC_CHEAPEST).state;
}

/* Whether a proof would spend slow plays on telling apart the fine steps of several parameters. */
static bool has_fine_steps(const gamecalc_goal *goal) {
  enum { FINE_MOVE = 8, FINE_MAX = 2 };
  int count = 0;
  GAMECALC_EACH(parameter, goal->parameters)
    count += gamecalc_least_move(goal->search, &goal->search->movables[parameter]) > FINE_MOVE;
  return count > FINE_MAX;
}

static void apply_improvers(gamecalc_goal *goal) {
  if (gamecalc_is_small(goal) || goal->cost.changes == 1)
    gamecalc_prove_optimal(goal, PROOF_EFFORT);
  if (goal->state == GAMECALC_OPTIMAL) return;
  gamecalc_apply(goal->search->fee > 0 ? GAMECALC_REWEIGHTING : GAMECALC_PERTURBATION, goal);
  if (!gamecalc_is_small(goal)) gamecalc_apply(GAMECALC_NEIGHBOURHOODS, goal);
}

void gamecalc_improve(gamecalc_goal *goal) {
  const gamecalc_search *search = goal->search;
  if (goal->cost.changes > 1) gamecalc_apply(GAMECALC_SINGLES, goal);
  if (!gamecalc_is_slow(search) || search->fee > 0) apply_improvers(goal);
  if (search->play_effort > SLOWEST_PLAY || has_fine_steps(goal)) return;
  bool is_small = gamecalc_is_small(goal) || (search->fee > 0 && goal->cost.changes <= 2);
  gamecalc_prove_optimal(goal, is_small ? SMALL_PROOF_EFFORT : PROOF_EFFORT);
}
