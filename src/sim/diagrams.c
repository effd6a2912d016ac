#include "sim/diagrams.h"

#include "base/lists.h"

#include <cglm/struct.h>
#include <string.h>

static int requested_bodies(const SceneInstance *instance, const DebugRequest *request,
                            tp_body bodies[MAX_DIAGRAMS]) {
  int count = 0;
  for (int i = 0; i < MAX_DIAGRAMS; i++) {
    tp_body body = instance_body(instance, request->diagrams[i]);
    if (tp_body_exists(instance->world, body) &&
        instance->snapshot.bodies[body.index].type == TP_DYNAMIC)
      bodies[count++] = body;
  }
  return count;
}

void log_requested_forces(const SceneInstance *instance, const DebugRequest *request) {
  tp_body bodies[MAX_DIAGRAMS];
  int count = requested_bodies(instance, request, bodies);
  tp_log_forces(instance->world, bodies, count);
}

static bool take_trial_step(DiagramCollector *collector, const tp_world *world,
                            const tp_body *bodies, int count) {
  if (!collector->trial) collector->trial = tp_create_world();
  if (tp_copy_world(collector->trial, world) != TP_OK) return false;
  for (int i = 0; i < count; i++) tp_wake(collector->trial, bodies[i]);
  return tp_log_forces(collector->trial, bodies, count) == TP_OK &&
         tp_step(collector->trial) == TP_OK;
}

static void add_motion(const tp_world *world, const tp_body_state *state, BodyDiagram *diagram) {
  tp_mass mass;
  tp_get_mass(world, diagram->forces.body, &mass);
  versors rotation = state->pose.rotation;
  vec3s spin = glms_quat_rotatev(glms_quat_conjugate(rotation), state->angular_velocity);
  diagram->local_center = mass.center;
  diagram->angular_velocity = state->angular_velocity;
  diagram->angular_momentum = glms_quat_rotatev(rotation, glms_mat3_mulv(mass.inertia, spin));
}

BodyDiagram *collect_diagrams(DiagramCollector *collector, const SceneInstance *instance,
                              const DebugRequest *request) {
  const tp_world *world = instance->world;
  tp_body bodies[MAX_DIAGRAMS];
  int count = requested_bodies(instance, request, bodies);
  BodyDiagram *diagrams = NULL;
  bool has_trial = false;
  for (int i = 0; i < count; i++) {
    tp_body_state state;
    tp_get_state(world, bodies[i], &state);
    BodyDiagram diagram = {.forces = collector->at_rest[i]};
    bool is_known =
        state.asleep ? memcmp(&diagram.forces.body, &bodies[i], sizeof *bodies) == 0
                     : !collector->is_edited && tp_get_free_body(world, bodies[i], &diagram.forces);
    if (!is_known) {
      has_trial = has_trial || take_trial_step(collector, world, bodies, count);
      if (!has_trial || !tp_get_free_body(collector->trial, bodies[i], &diagram.forces)) continue;
    }
    collector->at_rest[i] = state.asleep ? diagram.forces : (tp_free_body){0};
    add_motion(world, &state, &diagram);
    arrput(diagrams, diagram);
  }
  return diagrams;
}

void forget_diagrams(DiagramCollector *collector) {
  for (int i = 0; i < MAX_DIAGRAMS; i++) collector->at_rest[i].body = (tp_body){0};
}

void free_diagram_collector(DiagramCollector *collector) { tp_destroy_world(collector->trial); }
