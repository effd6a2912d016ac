// How finely is a step divided for an island?
//
// It takes enough sub-steps to meet three needs. Its soft constraints must give way by only a small
// fraction of the bodies' size, and twice the sub-steps make them four times as stiff. No vibration
// or rotation may advance far in one sub-step. And it runs the narrow phase again, in a collision
// step, whenever its bodies have moved by a good part of their size.
//
// Each need is a ratio of lengths or an angle, so a scene gets the same accuracy at any scale. The
// rule reads only the island, and takes no account of cost unless the user has set a budget.
#include "physics/islands/substeps.h"

// The deflection under load that is allowed, as a fraction of the bodies' size. The bodies of a
// heap touch at points and wedge each other, so a small overlap changes little. Masonry rests face
// on face, where deflections add up to a lean, and it may stand only just inside its limit.
#define HEAP_DEFLECTION 0.015f
#define MASONRY_DEFLECTION 5e-4f
// A column of n blocks buckles at a deflection of about this over n^2 (Greenhill, 1881).
#define BUCKLING_DEFLECTION 1.2f

// A sub-step is so short that a body falls by less than this fraction of the smallest one's size.
#define MAX_FALL 1.7e-4f

// The angle, in radians, by which a sub-step may advance each of these.
#define MAX_ROTATION 0.05f // the average body whose joints or inertia turn with it
#define MAX_VIBRATION 0.5f // the fastest vibration; it would become unstable at 2

// In a collision step, the average body's surface may move by this fraction of its smallest extent
// through rotation, and its centre by this fraction of its largest extent.
#define MAX_MOVEMENT 0.5f
enum { MAX_COLLISION_STEPS = 64, MAX_SUBSTEPS = 1024 }; // in one step; enough for bodies of 1 mm

// A single body of a large island may go this many times as far as the average one.
#define WORST_OVER_MEAN 4.0f

// An island's need is remembered, and fades with this time constant, in seconds. Its sub-steps fall
// only once that is well below them. Otherwise each change would cause the next.
#define MEMORY_TIME 0.25f
#define HYSTERESIS 1.125f
// Without contacts nothing takes energy, so the error of every change stays. They must be rarer.
#define MECHANISM_HYSTERESIS 1.25f

void find_body_stats(const StepContext *context, const Body *body, vec3s up,
                     IslandBodyStats *stats) {
  float turn = length(body->angular_velocity) * context->dt;
  // A predicted arc stops growing at two radians, and leaves out the spin of a sphere.
  float arc = is_isotropic(body) || turn > 2 ? turn * body->extent.max_extent : body->predicted_arc;
  // However long a compound is, a turn moves the surface of each part over that part's thickness.
  *stats =
      (IslandBodyStats){.height = dot(up, body->center),
                        .turn = turn,
                        .arc = glm_max(arc / body->arc_scale, turn),
                        .travel = length(body->predicted_displacement) / body->extent.max_extent,
                        .frequency = body->force_frequency,
                        .remembered_need = body->remembered_need,
                        .substeps = (uint16_t)body->substeps,
                        .resolves_turn = body->joint_count > 0 || !is_isotropic(body)};
}

static float typical(Summary summary, int count) {
  return glm_max(mean_of(summary, count), summary.max / WORST_OVER_MEAN);
}

static float needed_for_size(const StepContext *context, const Island *island) {
  float gravity = length(context->settings.gravity) / island->size;
  return glm_max(context->dt * sqrtf(gravity / 2 / MAX_FALL), MIN_SUBSTEPS);
}

// A deflection is a load times the square of the sub-step.
static float needed_for_stiffness(const StepContext *context, const Island *island) {
  if (island->edge_count == 0) return 0;
  // This is near 1 only if nearly all its constraints are contacts between faces.
  float masonry =
      glm_pow2(glm_pow2((float)island->face_count / glm_max((float)island->closed_count, 1)));
  float blocks = glm_min((island->top - island->bottom) / island->size + 1, island->body_count);
  float gravity = length(context->settings.gravity) / island->size;

  float load = typical(island->load, island->edge_count);
  // Before its loads are known, each block is taken to carry all those above it.
  float first_load = island->is_new ? masonry * LOAD_PER_WEIGHT * blocks * gravity : 0;
  // Masonry needs its stiffness for lasting loads, and not for a blow.
  float lasting = masonry * typical(island->lasting_load, island->edge_count);
  float for_masonry = glm_max(lasting, first_load) / MASONRY_DEFLECTION;
  float for_load = glm_max(load / HEAP_DEFLECTION, for_masonry);
  float for_height =
      masonry * mean_of(island->load, island->edge_count) * blocks * blocks / BUCKLING_DEFLECTION;
  return context->dt * sqrtf(glm_max(for_load, for_height));
}

static float needed_for_motion(const StepContext *context, const Island *island) {
  return glm_max(typical(island->turn, island->body_count) / MAX_ROTATION,
                 island->frequency * context->dt / MAX_VIBRATION);
}

// The result is a power of two. One fast bullet needs none, because its contacts are speculative.
static int needed_collision_steps(const Island *island) {
  if (island->edge_count == island->joint_count) return 1;
  float movement = glm_max(typical(island->arc, island->body_count),
                           mean_of(island->travel, island->body_count));
  int steps = 1;
  while (steps < MAX_COLLISION_STEPS && movement > MAX_MOVEMENT * (float)steps) steps *= 2;
  return steps;
}

// Rounds up to one of 4, 5, 6, 7, 8, 10, 12, 14, 16, 20 ..., so that more islands can share a job.
static int round_up(float need) {
  int substeps = MIN_SUBSTEPS;
  for (int spacing = 1; (float)substeps < need && substeps < MAX_SUBSTEPS; substeps += spacing)
    if (substeps == 8 * spacing) spacing *= 2;
  return substeps;
}

static void apply_budget(int budget, Island *island) {
  if (budget == 0 || (int64_t)island->substeps * island->edge_count <= budget) return;
  int affordable = budget / island->edge_count;
  island->substeps = affordable > MIN_SUBSTEPS ? affordable : MIN_SUBSTEPS;
  while (island->collision_steps > island->substeps) island->collision_steps /= 2;
  island->substeps -= island->substeps % island->collision_steps;
}

void choose_substeps(const StepContext *context, Island *island) {
  island->collision_steps = 1;
  if (context->settings.substeps != TP_AUTO) {
    island->substeps = island->needed_substeps = context->settings.substeps;
    return;
  }
  if (context->settings.solver == TP_SOFT_STEP)
    island->collision_steps = needed_collision_steps(island);

  float need = glm_max(needed_for_stiffness(context, island), needed_for_motion(context, island));
  need = glm_min(glm_max(need, (float)island->collision_steps), MAX_SUBSTEPS);
  float remembered = island->remembered_need * MEMORY_TIME / (MEMORY_TIME + context->dt);
  island->remembered_need = glm_max(need, remembered);

  float steady = needed_for_size(context, island), least = glm_max(island->remembered_need, steady);
  int substeps = island->substeps; // those of the last step
  // The size of the bodies does not waver, so that need has no hysteresis of its own.
  int most = round_up(island->edge_count == island->joint_count
                          ? MECHANISM_HYSTERESIS * least
                          : glm_max(HYSTERESIS * island->remembered_need, steady));
  substeps = (float)substeps < least ? round_up(least) : most < substeps ? most : substeps;
  // One collision step has no more sub-steps than a user could ask for.
  while (substeps > TP_MAX_SUBSTEPS * island->collision_steps &&
         context->settings.solver == TP_SOFT_STEP)
    island->collision_steps *= 2;
  int each = (substeps + island->collision_steps - 1) / island->collision_steps;
  island->substeps = island->needed_substeps = each * island->collision_steps;
  apply_budget(context->substep_budget, island);
}
