// The lasting forces' part in the forces stage: finding the bodies that they disturb, and
// estimating each body's acceleration so that collision detection can look ahead.
#include "physics/forces/laws.h"

enum { GRAIN = 64 }; // bodies: a smaller task costs more to hand to a worker than to do

// A body stays asleep until the forces on it have changed by this fraction of their size and its
// weight together. That is well above rounding, and well below what tips a fine balance.
#define WAKING_CHANGE 1e-4f

// Gravitation and a user's force can change while a body lies still, and give no notice of it.
static Acceleration unsteady_acceleration(const BodySet *bodies, const ForceSet *forces,
                                          int index) {
  const Body *body = &bodies->items[index];
  Acceleration sum = {ZERO, ZERO};
  FOR_EACH_FORCE(force, forces, index) {
    if (force->def.type == TP_GRAVITATION)
      sum.linear = add_scaled(sum.linear, forces->states.items[index].field, force->def.g);
    if (force->def.type != TP_USER_FORCE) continue;
    tp_force_input input = force_input(bodies, index, forces->time + forces->dt / 2);
    tp_wrench wrench = call_user_force(&force->def, &input);
    sum.linear = add_scaled(sum.linear, wrench.force, 1 / body->mass);
    sum.angular = add(sum.angular, symmetric_times(body->inverse_inertia, wrench.torque));
  }
  return sum;
}

// The greatest acceleration of a point of the body.
static float size_of(const Body *body, vec3s linear, vec3s angular) {
  return length(linear) + length(angular) * body->extent.max_extent;
}

static bool is_disturbed(const StepContext *context, const BodySet *bodies, ForceSet *forces,
                         int index) {
  const Body *body = &bodies->items[index];
  Acceleration *before = &forces->states.items[index].unsteady;
  Acceleration now = unsteady_acceleration(bodies, forces, index);
  float change = size_of(body, sub(now.linear, before->linear), sub(now.angular, before->angular));
  float size = size_of(body, before->linear, before->angular) + length(gravity_on(context, body));
  bool disturbed = change > WAKING_CHANGE * size;
  if (disturbed || is_awake(body)) *before = now;
  return disturbed;
}

void begin_forces(const StepContext *context, const BodySet *bodies, ForceSet *forces) {
  IntArray *disturbed = &forces->disturbed;
  disturbed->count = 0;
  forces->dt = context->dt;
  if (!check_alloc(context, make_body_states(forces, bodies->count))) return;
  if (forces->has_gravitation &&
      !check_alloc(context, integrate_gravitation(context, bodies, forces)))
    return;

  bool disturbs_all = false;
  for (const Force *force = forces->items; force < forces->items + forces->count; force++) {
    if (!force->generation || force->def.type != TP_PUSH ||
        !push_changes(&force->def, forces->time, context->dt))
      continue;
    int index = (int)force->def.body.index;
    if (!force->def.body.generation)
      disturbs_all = true;
    else if (feels_forces(&bodies->items[index]))
      check_alloc(context, PUSH(*disturbed, index));
  }
  if (!disturbs_all && !forces->has_gravitation && !forces->has_user_force) return;
  for (int i = 0; i < bodies->count; i++)
    if (feels_forces(&bodies->items[i]) &&
        (is_disturbed(context, bodies, forces, i) || disturbs_all))
      check_alloc(context, PUSH(*disturbed, i));
}

typedef struct PredictionTask {
  const StepContext *context;
  const ForceSet *forces;
  BodySet *bodies;
} PredictionTask;

static void predict_range(void *argument, int first, int end, int worker) {
  (void)worker;
  const PredictionTask *task = argument;
  for (int i = first; i < end; i++) {
    int index = task->bodies->awake.items[i];
    Body *body = &task->bodies->items[index];
    ForceQuery query = {.body = index,
                        .duration = task->context->dt,
                        .center = body->center,
                        .velocity = body->velocity,
                        .angular_velocity = body->angular_velocity,
                        .rotation = body->pose.rotation,
                        .lookahead = moves_freely(body, body->unconstrained) ? 0.5f : 0};
    ForceResult result = is_dynamic(body)
                             ? evaluate_forces(task->context, task->bodies, task->forces, &query)
                             : (ForceResult){0};
    task->bodies->lasting_accelerations.items[index] = result.acceleration.linear;
    body->force_frequency = result.frequency;
  }
}

void predict_forces(const StepContext *context, const ForceSet *forces, BodySet *bodies) {
  if (check_alloc(context, EXTEND_ZEROED(bodies->lasting_accelerations, bodies->count)))
    pool_for(context->pool, bodies->awake.count, GRAIN, predict_range,
             &(PredictionTask){context, forces, bodies});
}
