/* A deletion filter: it drops each scenario that the rest conflict without. One that is needed
 * stays so in every smaller conflict, and keeps its place at the front. */
#include "fit.h"

enum { ROUNDS = 3 };

/* Keeps the first `needed`, and those of the rest that are blamed. */
static void keep_blamed(gamecalc_set *members, int32_t needed, gamecalc_set blamed) {
  int32_t count = needed;
  for (int32_t i = needed; i < members->count; i++)
    if (gamecalc_has(blamed, members->items[i])) members->items[count++] = members->items[i];
  members->count = count;
}

void gamecalc_name_conflict(gamecalc_conflict *conflict, gamecalc_goal *group,
                            gamecalc_set blamed) {
  gamecalc_set *members = &conflict->scenarios;
  gamecalc_copy_set(members, blamed);
  gamecalc_goal *rest = gamecalc_new_goal(group->search);
  bool minimal = true;
  for (int32_t needed = 0; members->count > 1 && needed < members->count;) {
    gamecalc_copy_all_but(&rest->scenarios, *members, members->items[needed]);
    gamecalc_move_to_today(group);
    gamecalc_aim_at_scenarios(rest, group);
    gamecalc_finding finding = gamecalc_decide(rest, ROUNDS);
    if (finding.state == GAMECALC_IMPOSSIBLE) {
      keep_blamed(members, needed, finding.blamed);
    } else {
      minimal &= finding.state != GAMECALC_UNDECIDED;
      needed++;
    }
  }
  conflict->minimal = minimal;
}
