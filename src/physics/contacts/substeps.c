// How many sub-steps does an island get?
//
// The soft step's constraints are springs whose frequency is tied to the sub-step. Twice the
// sub-steps make them four times as stiff, and so quarter the error: the overlap or stretch under
// load. An island doubles its sub-steps while its error is too large, and halves them once it has
// been able to for a while. The rule reads only the island itself, never a clock or its neighbours.
#include "physics/tolerances.h"
#include "physics/world.h"

// A column of n blocks buckles under its own weight once the lowest joint is squashed by about
// 2 / n^2 of a block (Greenhill, 1881). A tall island is held to half of that.
static float allowed_error(const Island *island) {
  float blocks = glm_min((island->top - island->bottom) / island->size, (float)island->body_count);
  return blocks * blocks * ALLOWED_ERROR > 1 ? 1 / (blocks * blocks) : ALLOWED_ERROR;
}

static int most_affordable(const Island *island) {
  int substeps = MOST_SUBSTEPS;
  while (substeps > FEWEST_SUBSTEPS && island->link_count > SUBSTEP_BUDGET / substeps)
    substeps /= 2;
  return substeps;
}

void choose_substeps(const tp_world *world, Island *island) {
  if (world->settings.substeps != TP_AUTO) {
    island->substeps = world->settings.substeps;
    return;
  }
  int substeps = FEWEST_SUBSTEPS;
  while (substeps < island->substeps && island->link_count > 0) substeps *= 2;

  float excess = island->error / allowed_error(island);
  const float calm = 0.6f / 4; // halving would leave the error well within bounds
  island->calm_time = excess < calm ? island->calm_time + step_time(world) : 0;
  if (excess > 1) substeps *= excess > 8 ? 4 : 2;
  if (island->calm_time >= CALM_TIME) {
    if (substeps > FEWEST_SUBSTEPS) substeps /= 2;
    // One that is calm by a wide margin goes on halving.
    island->calm_time = excess < calm / 4 ? CALM_TIME : 0;
  }
  int most = most_affordable(island);
  island->substeps = substeps < most ? substeps : most;
}
