// The work that a few joints need around a step. Before it, gears follow their joints, and servos
// and friction look at the bodies that they act on. After it, overloaded joints break. A world
// without such joints skips both.
#include "physics/world/world.h"

static JointBodies bodies_of(const tp_world *world, const Joint *joint) {
  JointFrames frames = joint_frames(&world->bodies, joint);
  JointBodies bodies = {.arms = {frames.arm_a, frames.arm_b}, .rate = world->context.settings.rate};
  for (int side = 0; side < 2; side++) {
    if (joint->ends[side].body == NONE) continue;
    const Body *body = &world->bodies.items[joint->ends[side].body];
    bodies.relative_spin = add_scaled(bodies.relative_spin, body->angular_velocity, side ? -1 : 1);
    if (!is_dynamic(body)) continue;
    bodies.mass[side] = body->mass;
    bodies.moment[side] = body->moments.y;
  }
  return bodies;
}

// A sleeping joint is prepared too, because a touch may wake it later in the step.
void prepare_joints(tp_world *world) {
  JointSet *joints = &world->graph.joints;
  world->broken_joints.count = 0;
  for (int i = 0; joints->upkeep_count > 0 && i < joints->count; i++) {
    Joint *joint = &joints->items[i];
    if (!(joint->generation & 1) || !joint_needs_upkeep(&joint->spec)) continue;
    memset(joint->impulses, 0, sizeof joint->impulses);
    if (joint_kind(&joint->def)->info.is_gear) {
      tp_status status = refit_gear(world, i);
      if (status) warn(&world->context, joint->def.a, tp_status_text(status));
    } else {
      JointBodies bodies = bodies_of(world, joint);
      joint_begin_step(&joint->spec, &bodies, joint->forces, &joint->cache);
    }
  }
}

static void judge_joint(tp_world *world, int index) {
  const Joint *joint = &world->graph.joints.items[index];
  float forces[MAX_JOINT_ROWS];
  bool was_loaded = false;
  for (int row = 0; row < MAX_JOINT_ROWS; row++) {
    forces[row] = joint->impulses[row] * world->context.settings.rate;
    was_loaded |= forces[row] != 0;
  }
  if (!was_loaded) return;
  JointFrames frames = joint_frames(&world->bodies, joint);
  if (!joint_is_overloaded(&joint->spec, &frames, forces)) return;
  tp_joint_load load = joint_load(&joint->spec, &frames, forces, 0);
  tp_joint_break event = {.joint = tp_joint_at(world, index),
                          .a = joint->def.a,
                          .b = joint->def.b,
                          .point = load.point,
                          .force = length(load.force),
                          .torque = length(load.torque),
                          .user_data = joint->def.user_data};
  check_alloc(&world->context, PUSH(world->broken_joints, event));
}

// All the joints are judged before any is removed, because a joint takes its gears with it.
void break_overloaded_joints(tp_world *world) {
  const JointSet *joints = &world->graph.joints;
  for (int i = 0; joints->upkeep_count > 0 && i < joints->count; i++)
    if (joints->items[i].generation & 1 && joint_can_break(&joints->items[i].spec))
      judge_joint(world, i);
  for (int i = 0; i < world->broken_joints.count; i++) {
    tp_joint broken = world->broken_joints.items[i].joint;
    if (tp_joint_exists(world, broken)) remove_joint(world, (int)broken.index);
  }
}

const tp_joint_break *tp_broken_joints(const tp_world *world, int *count) {
  int found = world ? world->broken_joints.count : 0;
  if (count) *count = found;
  return found ? world->broken_joints.items : NULL;
}
