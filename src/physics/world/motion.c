// Reading a body's motion, and changing it from outside: teleports, velocities, forces, impulses.
#include "physics/islands/substeps.h"
#include "physics/topple_bodies.h"
#include "physics/world/world.h"

tp_status tp_get_state(const tp_world *world, tp_body body_id, tp_body_state *state) {
  tp_status status;
  const Body *body = body_to_read(world, body_id, state, &status);
  if (!body) return status;
  *state = (tp_body_state){.pose = body->pose,
                           .previous = body->previous,
                           .center = body->center,
                           .velocity = body->velocity,
                           .angular_velocity = body->angular_velocity,
                           .asleep = is_asleep(body),
                           .island = body->island,
                           .substeps = !is_dynamic(body) ? 0
                                       : body->substeps  ? reported_substeps(body->substeps)
                                                         : MIN_SUBSTEPS};
  return TP_OK;
}

tp_pose tp_get_pose(const tp_world *world, tp_body body_id) {
  const Body *body = body_of(world, body_id);
  return body ? body->pose : IDENTITY_POSE;
}

tp_pose tp_interpolated_pose(const tp_world *world, tp_body body_id, float alpha) {
  const Body *body = body_of(world, body_id);
  return body ? tp_blend_poses(body->previous, body->pose, alpha) : IDENTITY_POSE;
}

tp_vec3 tp_point_velocity(const tp_world *world, tp_body body_id, tp_vec3 point) {
  const Body *body = body_of(world, body_id);
  return body ? point_velocity(body, sub(point, body->center)) : ZERO;
}

bool poses_are_equal(tp_pose a, tp_pose b) {
  versors p = a.rotation, q = b.rotation;
  return glms_vec3_eqv(a.position, b.position) && p.x == q.x && p.y == q.y && p.z == q.z &&
         p.w == q.w;
}

// The velocities were only a means of reaching the target, so they end with it.
void cancel_target(Body *body) {
  if (body->target_steps != NONE) body->velocity = body->angular_velocity = ZERO;
  body->target_steps = NONE;
}

void set_pose(Body *body, tp_pose pose) {
  body->pose = body->previous = (tp_pose){pose.position, unit_rotation(pose.rotation)};
  body->center = to_world(body->pose, body->local_center);
  update_inverse_inertia(body);
}

tp_status tp_set_pose(tp_world *world, tp_body body_id, tp_pose pose) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (body) status = check_pose(pose);
  if (!body || status) return status;

  int index = (int)body_id.index;
  wake_for_edit(world, index);
  release_welds(world, index);
  cancel_target(body);
  set_pose(body, pose);
  check_alloc(&world->context, mark_displaced(world, index));
  body->unconstrained = is_dynamic(body);
  reset_bounds(&world->bodies.items[index], &world->bounds.items[index]);
  broadphase_move(world->broad, index, world->bounds.items[index].fat);
  return edit_status(world);
}

// A kinematic body is not woken by its neighbours, but must wake them as it starts to move.
static tp_status start_moving(tp_world *world, Body *body) {
  bool was_still = !is_awake(body);
  wake(world, index_of(&world->bodies, body));
  if (was_still && is_awake(body) && !is_dynamic(body))
    wake_neighbors(world, index_of(&world->bodies, body));
  return edit_status(world);
}

tp_status tp_set_velocity(tp_world *world, tp_body body_id, tp_vec3 linear, tp_vec3 angular) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (!body) return status;
  if (!is_usable(linear) || !is_usable(angular)) return TP_NOT_FINITE;
  BodyOverride *override = override_of(world, (int)body_id.index);
  if (override && override->disabled && override->type != TP_STATIC) {
    override->velocity = linear;
    override->angular_velocity = angular;
    return TP_OK;
  }
  if (body->def.type == TP_STATIC) return TP_NOT_DYNAMIC;
  body->velocity = linear;
  body->angular_velocity = angular;
  body->target_steps = NONE;
  apply_locks(body);
  return start_moving(world, body);
}

int steps_for(float seconds, float rate) { return (int)glm_clamp(roundf(seconds * rate), 1, 1e9f); }

tp_status tp_move_to(tp_world *world, tp_body body_id, tp_pose target, float seconds) {
  tp_status status;
  Body *body = body_to_edit(world, body_id, &status);
  if (body) status = isfinite(seconds) ? check_pose(target) : TP_NOT_FINITE;
  if (!body || status) return status;
  if (is_disabled(world, (int)body_id.index)) return TP_DISABLED;
  if (body->def.type != TP_KINEMATIC) return TP_NOT_KINEMATIC;
  if (seconds < 0) return TP_BAD_SETTING;
  input_of(&world->bodies, body)->target =
      (tp_pose){target.position, unit_rotation(target.rotation)};
  body->target_steps = steps_for(seconds, world->context.settings.rate);
  return start_moving(world, body);
}

// A heavy body may need a huge force, so the check is on the acceleration and not on the force.
static tp_status apply_force_or_impulse(tp_world *world, tp_body handle, vec3s linear,
                                        const vec3s *point, vec3s angular, bool is_impulse) {
  tp_status status;
  Body *body = body_to_edit(world, handle, &status);
  if (!body) return status;
  if (is_disabled(world, (int)handle.index)) return TP_DISABLED;
  if (!is_dynamic(body)) return TP_NOT_DYNAMIC;
  if (point) angular = cross(sub(*point, body->center), linear);
  vec3s linear_effect = glms_vec3_mul(body->inverse_mass, linear);
  vec3s angular_effect = symmetric_times(body->inverse_inertia, angular);
  if (!is_usable(linear_effect) || !is_usable(angular_effect)) return TP_NOT_FINITE;

  if (is_impulse) {
    body->velocity = add(body->velocity, linear_effect);
    body->angular_velocity = add(body->angular_velocity, angular_effect);
  } else {
    BodyInput *input = input_of(&world->bodies, body);
    input->force = add(body->has_force ? input->force : ZERO, linear);
    input->torque = add(body->has_force ? input->torque : ZERO, angular);
    body->has_force = true;
  }
  return start_moving(world, body);
}

tp_status tp_apply_force(tp_world *world, tp_body body, tp_vec3 force, tp_vec3 point) {
  return apply_force_or_impulse(world, body, force, &point, ZERO, false);
}

tp_status tp_apply_torque(tp_world *world, tp_body body, tp_vec3 torque) {
  return apply_force_or_impulse(world, body, ZERO, NULL, torque, false);
}

tp_status tp_apply_impulse(tp_world *world, tp_body body, tp_vec3 impulse, tp_vec3 point) {
  return apply_force_or_impulse(world, body, impulse, &point, ZERO, true);
}

tp_status tp_apply_angular_impulse(tp_world *world, tp_body body, tp_vec3 impulse) {
  return apply_force_or_impulse(world, body, ZERO, NULL, impulse, true);
}
