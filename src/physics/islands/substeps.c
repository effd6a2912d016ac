// How many sub-steps does an island get?
//
// The soft step's constraints are springs whose frequency is tied to the sub-step. Twice the
// sub-steps make them four times as stiff, and so quarter the error: the overlap or stretch under
// load. An island doubles its sub-steps while its error is too large, and halves them once it has
// been able to for a while. The rule reads only the island itself, never a clock or its neighbours.
#include "physics/islands/substeps.h"

#define MOST_SUBSTEPS 64
#define SUBSTEP_BUDGET 16384 // sub-steps x constraints that one island may have
#define ALLOWED_ERROR 0.004f // of a link's size
#define CALM_TIME 0.25f      // s for which fewer sub-steps must have been enough
#define JOINTED_CALM_TIME 4.0f
#define WHIRLING_TURN 0.3f     // rad in a step
#define MOST_SUBSTEP_TURN 0.1f // rad
#define FIRMING 1.12f          // the factor by which an island's frequencies may rise in a step
#define LEVER_RATIO                                                                                \
  75.0f // of its heaviest body to a joint's effective mass, that is like equal masses
#define DIRECT_RATIO                                                                               \
  300.0f                  // of its heaviest body to a joint's effective mass: it is solved outright
#define SMALL_MECHANISM 8 // constraints

// A joint's arms and a lopsided body's inertia are taken as fixed for a sub-step, so those bodies
// must turn little in one. A blow can make a spin of a body's speed at any moment.
static int needed_by_spin(const StepContext *context, const Body *body) {
  if (is_isotropic(body) && body->joint_count == 0) return 0;
  float squared = length_squared(body->angular_velocity), outer = body->extent.max_extent;
  if (body->colors) squared += length_squared(body->velocity) / (outer * outer);
  float turn = sqrtf(squared) * context->dt;
  return turn < WHIRLING_TURN ? 0 : 1 + (int)glm_min(turn / MOST_SUBSTEP_TURN, MOST_SUBSTEPS);
}

IslandBodyStats island_body_stats(const StepContext *context, const Body *body, vec3s up) {
  return (IslandBodyStats){dot(up, body->center),    body->mass,
                           body->hysteresis_time,    body->stiffness_ramp,
                           (uint16_t)body->substeps, (uint8_t)needed_by_spin(context, body),
                           body->unconstrained};
}

static float blocks_high(const Island *island) {
  return glm_min((island->top - island->bottom) / island->size, (float)island->body_count);
}

// A column of n blocks buckles under its own weight once the lowest joint is squashed by about
// 2 / n^2 of a block (Greenhill, 1881). A tall island is held to half of that.
static float allowed_error(const Island *island) {
  float blocks = blocks_high(island);
  return blocks * blocks * ALLOWED_ERROR > 1 ? 1 / (blocks * blocks) : ALLOWED_ERROR;
}

static int most_affordable(const Island *island) {
  int substeps = MOST_SUBSTEPS;
  while (substeps > MIN_SUBSTEPS && island->edge_count > SUBSTEP_BUDGET / substeps) substeps /= 2;
  return substeps;
}

// Stiffening a taut chain jerks it, so a mechanism starts with what it is likely to need. A mass
// ratio r lowers its frequencies by sqrt(r). So does a long lever on a small body. A small
// mechanism swings fast, and costs little.
static int fewest_wanted(const Island *island) {
  if (!island->jointed) return MIN_SUBSTEPS;
  int substeps = MIN_SUBSTEPS;
  float ratio = glm_max(island->heaviest / island->lightest,
                        island->heaviest * island->inverse_effective_mass / LEVER_RATIO);
  for (; ratio >= 4 && substeps < MOST_SUBSTEPS; ratio /= 4) substeps *= 2;
  return substeps == MIN_SUBSTEPS && island->edge_count <= SMALL_MECHANISM ? 2 * substeps
                                                                           : substeps;
}

// The error under the weight of so many blocks. A spring of angular frequency w sinks by g / w^2
// under its own body, and in proportion under more.
static float error_under(const StepContext *context, const Island *island, float load,
                         int substeps) {
  float w = 2 * GLM_PIf * CONTACT_FREQUENCY * (float)substeps * context->settings.rate;
  return load * length(context->settings.gravity) / (w * w) / island->size;
}

static bool would_buckle(const StepContext *context, const Island *island) {
  float blocks = blocks_high(island);
  return error_under(context, island, blocks, island->substeps) * blocks * blocks > 1;
}

// A body that is about to land has caused no error yet, but it can be foreseen.
static int foreseen(const StepContext *context, const Island *island) {
  float load = blocks_high(island) * island->impact_mass / island->lightest;
  float excess = error_under(context, island, load, MIN_SUBSTEPS) / allowed_error(island);
  int substeps = MIN_SUBSTEPS;
  for (; excess > 1 && substeps < MOST_SUBSTEPS; excess /= 4) substeps *= 2;
  return substeps;
}

// A spring that stiffens all at once throws its load into the air. So new sub-steps at first only
// add damping, and their stiffness follows over many steps. A new island has no load yet.
static void firm_up(Island *island) {
  float full = (float)island->substeps;
  island->stiffness_ramp =
      island->stiffness_ramp > 0 ? glm_min(full, island->stiffness_ramp * FIRMING) : full;
}

void choose_substeps(const StepContext *context, Island *island) {
  island->adapts = context->settings.substeps == TP_AUTO && most_affordable(island) > MIN_SUBSTEPS;
  island->fast_rotating =
      island->needed > 0 && island->edge_count > 0 && most_affordable(island) > 2 * MIN_SUBSTEPS;
  if (context->settings.substeps != TP_AUTO) {
    island->substeps = context->settings.substeps;
    firm_up(island);
    return;
  }
  int fewest = fewest_wanted(island), substeps = fewest;
  if (island->impact_mass > 0 && !island->jointed) substeps = fewest = foreseen(context, island);
  while (substeps < island->substeps && island->edge_count > 0) substeps *= 2;

  float excess = island->error / allowed_error(island);
  const float calm = 0.6f / 4; // halving would leave the error well within bounds
  island->hysteresis_time = excess < calm ? island->hysteresis_time + context->dt : 0;
  if (excess > 1) substeps *= excess > 16 ? 4 : 2;
  // Softening when slack and stiffening when taut would pump energy into a swing.
  if (island->hysteresis_time >= (island->jointed ? JOINTED_CALM_TIME : CALM_TIME)) {
    if (substeps > fewest) substeps /= 2;
    // A heap that is calm by a wide margin goes on halving.
    island->hysteresis_time = excess < calm / 4 && !island->jointed ? CALM_TIME : 0;
  }
  while (substeps < island->needed) substeps *= 2;
  int most = most_affordable(island);
  island->substeps = substeps < most ? substeps : most;
  island->may_buckle = island->substeps == most && most < MOST_SUBSTEPS && !island->jointed &&
                       would_buckle(context, island);
  firm_up(island);
  bool hard = island->heaviest * island->inverse_effective_mass > DIRECT_RATIO ||
              island->substeps == MOST_SUBSTEPS;
  island->direct = hard && island->joint_count > 1 && island->joint_rows <= MAX_DIRECT_ROWS;
}
