// Copying bodies into their slots and back, and finding where a joint's frames are on them.
#include "physics/joints/kind.h"
#include "physics/solver/soft_step/workspace.h"

// Damping is dv/dt = -c v, so a time h leaves the fraction exp(-c h) of the velocity.
static float damping_factor(float damping, float h) {
  return damping > 0 ? portable_expf(-damping * h) : 1;
}

static Body *body_for(const Workspace *work, int slot) {
  return &work->data->bodies->items[work->body_of.items[slot]];
}

void load_body(const Workspace *work, int slot, ExternalTerms *terms) {
  *terms = (ExternalTerms){.damping_factor = 1,
                           .angular_damping_factor = 1,
                           .axes = NO_ROTATION,
                           .inverse_moments = vec(1, 1, 1)};
  if (slot >= work->body_of.count) return;

  if (slot + PREFETCH_DISTANCE < work->body_of.count)
    prefetch(body_for(work, slot + PREFETCH_DISTANCE), offsetof(Body, def) + 1);
  const Body *body = body_for(work, slot);
  *body_in(work, slot) = (SolverBody){.velocity = body->velocity,
                                      .angular_velocity = body->angular_velocity,
                                      .unconstrained = body->unconstrained};
  *mass_in(work, slot) = (SolverMass){NO_ROTATION, body->inverse_mass, body->inverse_inertia};
  if (slot >= work->job.body_count) return;

  float h = work->h;
  terms->damping_factor = damping_factor(body->def.damping, h);
  terms->angular_damping_factor = damping_factor(body->def.angular_damping, h);
  // On average, the velocity that is gained during a sub-step is damped for half of it.
  terms->linear_gain = scale(body->acceleration, h * (1 + terms->damping_factor) / 2);
  terms->angular_gain =
      scale(body->angular_acceleration, h * (1 + terms->angular_damping_factor) / 2);
  terms->unjointed = body->joint_count == 0;
  if (!has_changing_inertia(body)) return;
  terms->axes = compose(body->pose.rotation, body->principal);
  terms->inverse_moments = glms_vec3_div(glms_vec3_one(), body->moments);
  terms->anisotropic = 1;
  terms->gyroscopic = work->data->context->settings.gyroscopic;
}

void store_body(const Workspace *work, int slot) {
  if (slot + PREFETCH_DISTANCE < work->body_of.count)
    prefetch(&body_for(work, slot + PREFETCH_DISTANCE)->velocity,
             offsetof(Body, previous) - offsetof(Body, velocity));
  Body *body = body_for(work, slot);
  const SolverBody *result = body_in(work, slot);
  body->velocity = result->velocity;
  body->angular_velocity = result->angular_velocity;
  body->delta_position = result->displacement;
  body->delta_rotation = mass_in(work, slot)->delta_rotation;
  body->unconstrained = result->unconstrained != 0;
}

// A rim is a circle about the body's y axis. If that axis is at an angle x to the normal, then a
// rim of radius r curves away from the surface with the radius r / sin x (Meusnier's theorem).
Rim rim_at(const Workspace *work, int slot, vec3s arm, vec3s outward) {
  if (slot >= work->body_of.count) return (Rim){0};
  const Body *body = body_for(work, slot);
  vec3s axis = rotate(body->pose.rotation, vec(0, 1, 0)), across = cross(outward, axis);
  float radius = length(cross(add(arm, rotate(body->pose.rotation, body->local_center)), axis));
  float sine = length(across);
  return (Rim){scale(across, 1 / sine), radius / sine};
}

void prefetch_joint(const Workspace *work, SolverConstraint constraint) {
  prefetch(&work->data->graph->joints.items[constraint.id], offsetof(Joint, def.limits) + 32);
  for (int side = 0; side < 2; side++) {
    int slot = side ? constraint.b : constraint.a;
    if (slot >= work->body_of.count) continue;
    prefetch(body_for(work, slot), 1);
    prefetch(&body_for(work, slot)->local_center, 1);
  }
}

void load_ball(const Workspace *work, SolverConstraint constraint, BallStart *start) {
  const Joint *joint = &work->data->graph->joints.items[constraint.id];
  const Body *bodies = work->data->bodies->items, *a = &bodies[joint->ends[0].body];
  start->force = vec(joint->forces[0], joint->forces[1], joint->forces[2]);
  start->arm_a = rotate(a->pose.rotation, sub(joint->def.frame_a.position, a->local_center));
  start->arm_b = ZERO;
  vec3s center_b = joint->def.frame_b.position;
  if (joint->ends[1].body != NONE) {
    const Body *b = &bodies[joint->ends[1].body];
    start->arm_b = rotate(b->pose.rotation, sub(joint->def.frame_b.position, b->local_center));
    center_b = b->center;
  }
  start->gap = add(sub(center_b, a->center), sub(start->arm_b, start->arm_a));
}

void move_frame(tp_pose *frame, vec3s *arm, vec3s displacement, versors rotation) {
  vec3s before = *arm;
  *arm = rotate(rotation, before);
  frame->position = add(frame->position, add(displacement, sub(*arm, before)));
  frame->rotation = compose(rotation, frame->rotation);
}

JointFrames frames_now(const Workspace *work, SolverConstraint constraint,
                       const JointFrames *start) {
  JointFrames frames = *start;
  move_frame(&frames.a, &frames.arm_a, body_in(work, constraint.a)->displacement,
             mass_in(work, constraint.a)->delta_rotation);
  move_frame(&frames.b, &frames.arm_b, body_in(work, constraint.b)->displacement,
             mass_in(work, constraint.b)->delta_rotation);
  return frames;
}

void store_angle(const Workspace *work, SolverConstraint constraint, const JointFrames *start) {
  Joint *joint = &work->data->graph->joints.items[constraint.id];
  if (!joint_kind(&joint->def)->counts_turns) return;
  JointFrames frames = frames_now(work, constraint, start);
  joint->angle = joint_position(&joint->spec, &frames);
}
