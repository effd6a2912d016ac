// The first stage: gravity and applied forces become accelerations, a = g + F / m, and each body
// says how far it expects to travel. Collision detection looks that far ahead.
#include "physics/world/world.h"

enum { GRAIN = 256 };

static void steer_to_target(const tp_world *world, Body *body) {
  tp_pose target = orders_for(world, body)->target;
  float rate = world->settings.rate / (float)body->target_steps;
  vec3s travel = sub(to_world(target, body->local_center), body->center);
  vec3s turn = turn_of(compose(target.rotation, conjugate(body->pose.rotation)));
  body->velocity = scale(travel, rate);
  body->angular_velocity = scale(turn, rate);
}

static vec3s within_reach(vec3s travel) {
  float distance = length(travel);
  return distance > 2 * TP_MAX_COORDINATE ? scale(travel, 2 * TP_MAX_COORDINATE / distance)
                                          : travel;
}

void expect_motion(const tp_world *world, Body *body) {
  body->acceleration = body->angular_acceleration = ZERO;
  if (is_dynamic(body)) {
    vec3s gravity = gravity_on(world, body), free = body->inverse_mass;
    body->acceleration =
        vec(free.x ? gravity.x : 0, free.y ? gravity.y : 0, free.z ? gravity.z : 0);
  }

  // What held a body up in the last step will probably go on doing so.
  vec3s unopposed = body->in_flight ? body->acceleration : ZERO;
  if (body->loaded) {
    const Orders *orders = orders_for(world, body);
    vec3s pushed = glms_vec3_mul(body->inverse_mass, orders->force);
    body->acceleration = add(body->acceleration, pushed);
    body->angular_acceleration = symmetric_times(body->inverse_inertia, orders->torque);
    unopposed = add(unopposed, pushed);
  }
  float dt = step_time(world);
  body->expected_swing = body->swing * glm_min(2, length(body->angular_velocity) * dt);
  body->expected_travel = within_reach(scale(add_scaled(body->velocity, unopposed, dt / 2), dt));
}

static void expect_motions(void *context, int first, int end, int worker) {
  (void)worker;
  tp_world *world = context;
  for (int i = first; i < end; i++) {
    Body *body = visit_awake(world, i, offsetof(Body, previous), ITS_SHAPE);
    if (body->target_steps > 0) steer_to_target(world, body);
    expect_motion(world, body);
  }
}

void apply_forces(tp_world *world) {
  begin_events(world);
  order_by_place(world);
  pool_for(world->pool, world->awake.count, GRAIN, expect_motions, world);
}
