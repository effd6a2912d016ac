// The statistics of a whole world: counts, residuals, energy, momentum, and a hash of its state.
#include "physics/islands/substeps.h"
#include "physics/world/world.h"

#include "physics/topple_stages.h"

#include <string.h>

tp_stats tp_get_stats(const tp_world *world) {
  if (!world) return (tp_stats){0};
  tp_stats stats = {.steps = world->context.steps,
                    .time = world->times.simulated,
                    .bodies = world->bodies.live_count,
                    .awake = world->bodies.awake.count,
                    .joints = world->graph.joints.live_count,
                    .pairs = world->pairs.live_count,
                    .contacts = world->islands.contact_count,
                    .islands = world->islands.count,
                    .colors = world->islands.color_count,
                    .most_substeps = reported_substeps(world->islands.max_substeps),
                    .bounds_tests = world->pairs.bounds_tests,
                    .deepest_overlap = world->events.deepest_overlap,
                    .step_ms = world->times.step_ms};
  memcpy(stats.stage_ms, world->times.stage_ms, sizeof stats.stage_ms);
  return stats;
}

void tp_record_residuals(tp_world *world, bool on) {
  if (world) world->solver.records_residuals = on;
}

const float *tp_residuals(const tp_world *world, int *count) {
  int found = world ? world->solver.residuals.count : 0;
  if (count) *count = found;
  return found ? world->solver.residuals.items : NULL;
}

static double spring_energy(const tp_world *world) {
  double energy = 0;
  for (int i = 0; world->graph.joints.spring_count > 0 && i < world->graph.joints.count; i++) {
    const Joint *joint = &world->graph.joints.items[i];
    if (!(joint->generation & 1) || !joint_stores_energy(&joint->spec) ||
        is_suspended(world, joint))
      continue;
    JointFrames frames = joint_frames(&world->bodies, joint);
    energy += joint_potential_energy(&joint->spec, &frames);
  }
  return energy;
}

tp_totals tp_get_totals(const tp_world *world) {
  if (!world) return (tp_totals){0};
  tp_totals totals = {.potential = world->bodies.sleeping_potential + spring_energy(world) +
                                   potential_of_forces(world)};
  double linear[3] = {0}, angular[3] = {0};
  for (int i = 0; i < world->bodies.awake.count; i++) {
    const Body *body = &world->bodies.items[world->bodies.awake.items[i]];
    if (!is_dynamic(body)) continue;
    vec3s spin = angular_momentum(body), orbit = cross(body->center, body->velocity);
    double mass = body->mass;
    totals.kinetic +=
        (mass * length_squared(body->velocity) + dot(spin, body->angular_velocity)) / 2;
    totals.potential += potential_energy(&world->context, body);
    for (int axis = 0; axis < 3; axis++) {
      linear[axis] += mass * body->velocity.raw[axis];
      angular[axis] += mass * orbit.raw[axis] + spin.raw[axis];
    }
  }
  totals.momentum = vec((float)linear[0], (float)linear[1], (float)linear[2]);
  totals.angular_momentum = vec((float)angular[0], (float)angular[1], (float)angular[2]);
  add_soft_totals(world, &totals);
  return totals;
}

// This is Fowler, Noll and Vo's FNV-1a, applied to a float at a time. Adding zero turns -0 into +0.
static uint64_t mix(uint64_t hash, const float *values, int count) {
  for (int i = 0; i < count; i++) {
    float value = values[i] + 0.0f;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * 0x100000001b3;
    hash ^= hash >> 32; // Otherwise a change of sign would affect only the high bits.
  }
  return hash;
}

uint64_t tp_hash(const tp_world *world) {
  uint64_t hash = 0xcbf29ce484222325;
  for (int i = 0; world && i < world->bodies.count; i++) {
    const Body *body = &world->bodies.items[i];
    if (!is_live(body)) continue;
    hash = mix(hash, body->pose.position.raw, 3);
    hash = mix(hash, body->pose.rotation.raw, 4);
    hash = mix(hash, body->velocity.raw, 3);
    hash = mix(hash, body->angular_velocity.raw, 3);
  }
  for (int i = 0; world && i < world->softs.count; i++) {
    const SoftBody *soft = &world->softs.items[i];
    for (int node = 0; node < node_count(soft); node++)
      hash =
          mix(mix(hash, soft->positions.items[node].raw, 3), soft->velocities.items[node].raw, 3);
  }
  return hash;
}
