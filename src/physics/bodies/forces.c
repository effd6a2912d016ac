// The forces stage. Gravity and applied forces become accelerations, a = g + F / m, from which each
// body's motion in this step is predicted. Collision detection looks that far ahead.
#include "physics/bodies/forces.h"

enum { GRAIN = 256 }; // bodies: a smaller task costs more to hand to a worker than to do

// Gives a kinematic body the velocities that bring it to its target on time.
static void aim_at_target(const StepContext *context, const BodySet *bodies, Body *body) {
  tp_pose target = input_of(bodies, body)->target;
  float rate = context->settings.rate / (float)body->target_steps;
  vec3s displacement = sub(to_world(target, body->local_center), body->center);
  vec3s turn = turn_of(compose(target.rotation, conjugate(body->pose.rotation)));
  body->velocity = scale(displacement, rate);
  body->angular_velocity = scale(turn, rate);
}

// No body can go further than the width of the world, and a longer prediction could overflow.
static vec3s clamp_to_world(vec3s displacement) {
  const float width = 2 * TP_MAX_COORDINATE;
  float distance = length(displacement);
  return distance > width ? scale(displacement, width / distance) : displacement;
}

// Gravity does not act along a locked axis.
static vec3s free_fall(const StepContext *context, const Body *body) {
  if (!is_dynamic(body)) return ZERO;
  vec3s gravity = gravity_on(context, body), free = body->inverse_mass;
  return vec(free.x ? gravity.x : 0, free.y ? gravity.y : 0, free.z ? gravity.z : 0);
}

static Acceleration applied_acceleration(const BodySet *bodies, const Body *body) {
  const BodyInput *input = input_of(bodies, body);
  return (Acceleration){glms_vec3_mul(body->inverse_mass, input->force),
                        symmetric_times(body->inverse_inertia, input->torque)};
}

Acceleration steady_acceleration(const StepContext *context, const BodySet *bodies,
                                 const Body *body) {
  Acceleration sum = body->has_force ? applied_acceleration(bodies, body) : (Acceleration){0};
  sum.linear = add(sum.linear, free_fall(context, body));
  return sum;
}

// The speed that rotation gives the fastest point. A long body that spins about its length has no
// point as fast as its size suggests. That of a box is at the corner c with the least |w . c|.
static float fastest_turning_speed(const Body *body) {
  float most = body->sweep_radius * length(body->angular_velocity);
  if (is_isotropic(body)) return most;
  vec3s w = unrotate(body->pose.rotation, body->angular_velocity), h = body->half_box;
  vec3s along = absolute(glms_vec3_mul(w, h));
  float least = 2 * glms_vec3_max(along) - (along.x + along.y + along.z);
  float squared = length_squared(w) * length_squared(h) - least * least;
  return glm_min(sqrtf(glm_max(squared, 0)), most);
}

void predict_motion(const StepContext *context, const BodySet *bodies, Body *body) {
  body->acceleration = free_fall(context, body);
  body->angular_acceleration = ZERO;
  if (index_of(bodies, body) < bodies->lasting_accelerations.count)
    body->acceleration =
        add(body->acceleration, bodies->lasting_accelerations.items[index_of(bodies, body)]);

  // A body that was supported in the last step probably still is, so it is not predicted to fall.
  vec3s unopposed = body->unconstrained ? body->acceleration : ZERO;
  if (body->has_force) {
    Acceleration applied = applied_acceleration(bodies, body);
    body->acceleration = add(body->acceleration, applied.linear);
    body->angular_acceleration = applied.angular;
    unopposed = add(unopposed, applied.linear);
  }
  // However far a body rotates, a point moves by no more than the diameter, which is 2 radii.
  float dt = context->dt;
  body->predicted_arc = glm_min(fastest_turning_speed(body) * dt, 2 * body->sweep_radius);
  body->predicted_displacement =
      clamp_to_world(scale(add_scaled(body->velocity, unopposed, dt / 2), dt));
}

typedef struct ForcesTask {
  const StepContext *context;
  BodySet *bodies;
} ForcesTask;

static void predict_range(void *argument, int first, int end, int worker) {
  (void)worker;
  const ForcesTask task = *(ForcesTask *)argument;
  for (int i = first; i < end; i++) {
    Body *body = visit_awake(task.bodies, i, offsetof(Body, previous), true);
    if (body->target_steps > 0) aim_at_target(task.context, task.bodies, body);
    predict_motion(task.context, task.bodies, body);
  }
}

void apply_forces(const StepContext *context, BodySet *bodies) {
  pool_for(context->pool, bodies->awake.count, GRAIN, predict_range,
           &(ForcesTask){context, bodies});
}
