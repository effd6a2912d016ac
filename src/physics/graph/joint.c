// How a joint is attached to its bodies.
#include "physics/graph/joint.h"

JointFrames joint_frames(const BodySet *bodies, const Joint *joint) {
  const Body *a = &bodies->items[joint->ends[0].body];
  tp_pose local_a = joint->def.frame_a, local_b = joint->def.frame_b;
  JointFrames frames = {.last_angle = joint->angle, .origin = a->center, .cache = &joint->cache};
  frames.arm_a = rotate(a->pose.rotation, sub(local_a.position, a->local_center));
  frames.a = (tp_pose){frames.arm_a, compose(a->pose.rotation, local_a.rotation)};
  if (joint->ends[1].body == NONE) {
    frames.b = (tp_pose){sub(local_b.position, a->center), local_b.rotation};
    return frames;
  }
  const Body *b = &bodies->items[joint->ends[1].body];
  frames.arm_b = rotate(b->pose.rotation, sub(local_b.position, b->local_center));
  frames.b = (tp_pose){add(sub(b->center, a->center), frames.arm_b),
                       compose(b->pose.rotation, local_b.rotation)};
  return frames;
}

static EdgeNode *joint_node(void *joints, int entry) {
  return &((Joint *)joints)[entry_index(entry)].ends[entry_side(entry)];
}

void attach_joint(BodySet *bodies, JointSet *joints, int index) {
  for (int side = 0; side < 2; side++) {
    int body = joints->items[index].ends[side].body;
    if (body == NONE) continue;
    insert_node(joints->items, joint_node, 2 * index + side, &bodies->items[body].first_joint);
    bodies->items[body].joint_count++;
  }
}

void detach_joint(BodySet *bodies, JointSet *joints, int index) {
  for (int side = 0; side < 2; side++) {
    int body = joints->items[index].ends[side].body;
    if (body == NONE) continue;
    remove_node(joints->items, joint_node, 2 * index + side, &bodies->items[body].first_joint);
    bodies->items[body].joint_count--;
  }
}
