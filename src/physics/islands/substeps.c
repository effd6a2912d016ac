// How many sub-steps does an island get?
//
// The soft step's constraints are springs whose frequency is tied to the sub-step. Twice the
// sub-steps make them four times as stiff, and so quarter the error: the overlap or stretch under
// load. An island doubles its sub-steps while its error is too large, and halves them once it has
// been able to for a while. The rule reads only the island itself, never a clock or its neighbours.
#include "physics/contacts/tolerances.h"
#include "physics/world/world.h"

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
static int needed_by_spin(const tp_world *world, const Body *body) {
  if (is_isotropic(body) && body->joint_count == 0) return 0;
  float squared = length_squared(body->angular_velocity), outer = body->extent.outer;
  if (body->colors) squared += length_squared(body->velocity) / (outer * outer);
  float turn = sqrtf(squared) * step_time(world);
  return turn < WHIRLING_TURN ? 0 : 1 + (int)glm_min(turn / MOST_SUBSTEP_TURN, MOST_SUBSTEPS);
}

Member describe_member(const tp_world *world, const Body *body, vec3s up) {
  return (Member){dot(up, body->center),    body->mass,
                  body->calm_time,          body->firmness,
                  (uint16_t)body->substeps, (uint8_t)needed_by_spin(world, body),
                  body->in_flight};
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
  while (substeps > FEWEST_SUBSTEPS && island->link_count > SUBSTEP_BUDGET / substeps)
    substeps /= 2;
  return substeps;
}

// Stiffening a taut chain jerks it, so a mechanism starts with what it is likely to need. A mass
// ratio r lowers its frequencies by sqrt(r). So does a long lever on a small body. A small
// mechanism swings fast, and costs little.
static int fewest_wanted(const Island *island) {
  if (!island->jointed) return FEWEST_SUBSTEPS;
  int substeps = FEWEST_SUBSTEPS;
  float ratio = glm_max(island->heaviest / island->lightest,
                        island->heaviest * island->response / LEVER_RATIO);
  for (; ratio >= 4 && substeps < MOST_SUBSTEPS; ratio /= 4) substeps *= 2;
  return substeps == FEWEST_SUBSTEPS && island->link_count <= SMALL_MECHANISM ? 2 * substeps
                                                                              : substeps;
}

// The error under the weight of so many blocks. A spring of angular frequency w sinks by g / w^2
// under its own body, and in proportion under more.
static float error_under(const tp_world *world, const Island *island, float load, int substeps) {
  float w = 2 * GLM_PIf * CONTACT_FREQUENCY * (float)substeps * world->settings.rate;
  return load * length(world->settings.gravity) / (w * w) / island->size;
}

static bool may_buckle(const tp_world *world, const Island *island) {
  float blocks = blocks_high(island);
  return error_under(world, island, blocks, island->substeps) * blocks * blocks > 1;
}

// A body that is about to land has caused no error yet, but it can be foreseen.
static int foreseen(const tp_world *world, const Island *island) {
  float load = blocks_high(island) * island->arriving / island->lightest;
  float excess = error_under(world, island, load, FEWEST_SUBSTEPS) / allowed_error(island);
  int substeps = FEWEST_SUBSTEPS;
  for (; excess > 1 && substeps < MOST_SUBSTEPS; excess /= 4) substeps *= 2;
  return substeps;
}

// A spring that stiffens all at once throws its load into the air. So new sub-steps at first only
// add damping, and their stiffness follows over many steps. A new island has no load yet.
static void firm_up(Island *island) {
  float full = (float)island->substeps;
  island->firmness = island->firmness > 0 ? glm_min(full, island->firmness * FIRMING) : full;
}

void choose_substeps(const tp_world *world, Island *island) {
  island->adapts = world->settings.substeps == TP_AUTO && most_affordable(island) > FEWEST_SUBSTEPS;
  island->whirling =
      island->needed > 0 && island->link_count > 0 && most_affordable(island) > 2 * FEWEST_SUBSTEPS;
  if (world->settings.substeps != TP_AUTO) {
    island->substeps = world->settings.substeps;
    firm_up(island);
    return;
  }
  int fewest = fewest_wanted(island), substeps = fewest;
  if (island->arriving > 0 && !island->jointed) substeps = fewest = foreseen(world, island);
  while (substeps < island->substeps && island->link_count > 0) substeps *= 2;

  float excess = island->error / allowed_error(island);
  const float calm = 0.6f / 4; // halving would leave the error well within bounds
  island->calm_time = excess < calm ? island->calm_time + step_time(world) : 0;
  if (excess > 1) substeps *= excess > 16 ? 4 : 2;
  // Softening when slack and stiffening when taut would pump energy into a swing.
  if (island->calm_time >= (island->jointed ? JOINTED_CALM_TIME : CALM_TIME)) {
    if (substeps > fewest) substeps /= 2;
    // A heap that is calm by a wide margin goes on halving.
    island->calm_time = excess < calm / 4 && !island->jointed ? CALM_TIME : 0;
  }
  while (substeps < island->needed) substeps *= 2;
  int most = most_affordable(island);
  island->substeps = substeps < most ? substeps : most;
  island->towering = island->substeps == most && most < MOST_SUBSTEPS && !island->jointed &&
                     may_buckle(world, island);
  firm_up(island);
  bool hard =
      island->heaviest * island->response > DIRECT_RATIO || island->substeps == MOST_SUBSTEPS;
  island->direct = hard && island->joint_count > 1 && island->joint_rows <= MOST_DIRECT_ROWS;
}
