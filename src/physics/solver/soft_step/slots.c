// Between the world's bodies and their slots in a group, and the joints' anchors on them.
#include "physics/solver/soft_step/group.h"

// Damping is dv/dt = -c v, so a time h leaves exp(-c h) of the velocity.
static float kept_by(float damping, float h) {
  return damping > 0 ? portable_expf(-damping * h) : 1;
}

// A contact's arms are fixed for the step, so a turntable would seem to move straight on beneath
// its rider, who would creep outwards. The contact's own copy of the table is steered round
// instead.
static void steer_anchor(const Group *group, int slot, const Body *anchor, Drive *drive) {
  const SolverData *data = group->data;
  const ConstraintEdge *edge =
      &data->graph->edges.items[group->anchor_edges.items[slot - group->job.body_count]];
  if (is_joint(edge)) return;
  vec3s normal = data->graph->contacts.items[edge->id].normal;
  vec3s drift = sub(data->bodies->items[dynamic_end(edge)].velocity, anchor->velocity);
  vec3s bend = scale(cross(anchor->angular_velocity, drift), group->h);
  drive->kick = add_scaled(bend, normal, -dot(bend, normal));
  motion_in(group, slot)->velocity = add_scaled(anchor->velocity, drive->kick, -0.5f);
}

void load_body(const Group *group, int slot, Drive *drive) {
  *drive = (Drive){.keep = 1, .spin_keep = 1, .axes = NO_ROTATION, .inverse_moments = vec(1, 1, 1)};
  if (slot >= group->body_in.count) return;

  if (slot + PREFETCH_DISTANCE < group->body_in.count)
    prefetch(&group->data->bodies->items[group->body_in.items[slot + PREFETCH_DISTANCE]],
             offsetof(Body, def) + 1);
  const Body *body = &group->data->bodies->items[group->body_in.items[slot]];
  *motion_in(group, slot) = (Motion){.velocity = body->velocity,
                                     .spin = body->angular_velocity,
                                     .unconstrained = body->unconstrained};
  *frame_in(group, slot) = (Frame){NO_ROTATION, body->inverse_mass, 0, body->inverse_inertia};
  if (slot >= group->job.body_count) {
    steer_anchor(group, slot, body, drive);
    return;
  }

  float stiffness_ramp = body->stiffness_ramp / (float)group->job.substeps;
  frame_in(group, slot)->stiffness_ramp = stiffness_ramp * stiffness_ramp;
  drive->keep = kept_by(body->def.damping, group->h);
  drive->spin_keep = kept_by(body->def.angular_damping, group->h);
  // What is gained during a sub-step is damped for half of it.
  drive->kick = scale(body->acceleration, group->h * (1 + drive->keep) / 2);
  drive->spin_kick = scale(body->angular_acceleration, group->h * (1 + drive->spin_keep) / 2);
  drive->free = body->joint_count == 0;
  if (is_isotropic(body) || body->def.lock & ROTATION_LOCKS) return;
  drive->axes = compose(body->pose.rotation, body->principal);
  drive->inverse_moments = glms_vec3_div(glms_vec3_one(), body->moments);
  drive->anisotropic = 1;
  drive->gyroscopic = group->data->context->settings.gyroscopic;
}

void store_body(const Group *group, int slot) {
  if (slot + PREFETCH_DISTANCE < group->body_in.count)
    prefetch(&group->data->bodies->items[group->body_in.items[slot + PREFETCH_DISTANCE]].velocity,
             offsetof(Body, previous) - offsetof(Body, velocity));
  Body *body = &group->data->bodies->items[group->body_in.items[slot]];
  const Motion *motion = motion_in(group, slot);
  body->velocity = motion->velocity;
  body->angular_velocity = motion->spin;
  body->delta_position = motion->travel;
  body->delta_rotation = frame_in(group, slot)->turned;
  body->unconstrained = motion->unconstrained != 0;
}

void prefetch_joint(const Group *group, Entry entry) {
  const SolverData *data = group->data;
  prefetch(&data->graph->joints.items[entry.id], offsetof(Joint, def.limits) + 32);
  for (int side = 0; side < 2; side++) {
    int slot = side ? entry.b : entry.a;
    if (slot >= group->body_in.count) continue;
    prefetch(&data->bodies->items[group->body_in.items[slot]], 1);
    prefetch(&data->bodies->items[group->body_in.items[slot]].local_center, 1);
  }
}

void load_ball(const Group *group, Entry entry, BallStart *start) {
  const Joint *joint = &group->data->graph->joints.items[entry.id];
  const Body *bodies = group->data->bodies->items, *a = &bodies[joint->ends[0].body];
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

static void follow(const Group *group, int slot, tp_pose *frame, vec3s *arm) {
  versors turned = frame_in(group, slot)->turned;
  vec3s before = *arm;
  *arm = rotate(turned, before);
  frame->position = add(frame->position, add(motion_in(group, slot)->travel, sub(*arm, before)));
  frame->rotation = compose(turned, frame->rotation);
}

JointFrames frames_now(const Group *group, Entry entry, const JointFrames *start) {
  JointFrames frames = *start;
  follow(group, entry.a, &frames.a, &frames.arm_a);
  follow(group, entry.b, &frames.b, &frames.arm_b);
  return frames;
}

void store_angle(const Group *group, Entry entry, const JointFrames *start) {
  Joint *joint = &group->data->graph->joints.items[entry.id];
  if (!joint_kind(&joint->def)->counts_turns) return;
  JointFrames frames = frames_now(group, entry, start);
  joint->angle = joint_position(&joint->def, &frames);
}
