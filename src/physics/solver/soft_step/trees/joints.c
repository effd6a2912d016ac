// Copying a tree's joints in and out.
//
// A joint keeps a force for each of the rows that AngleLimits describes, and that of a limit is
// never negative. A tree has one row for both limits of an angle, whose torque has either sign.
#include "physics/joints/parts.h"
#include "physics/solver/log_constraints.h"
#include "physics/solver/soft_step/trees/trees.h"

// A joint's point constraint pushes body b, so this is the sign of its force on the link.
static float sign_of(TreeLink link) { return link.is_a ? -1 : 1; }

void load_tree_joint(const Workspace *work, TreeLink link, TreeJointStart *start) {
  const Joint *joint = &work->data->graph->joints.items[link.joint];
  AngleLimits limits = link.limits;
  JointFrames frames = joint_frames(work->data->bodies, joint);
  const float *force = joint->forces;
  *start = (TreeJointStart){.frame_a = frames.a.rotation,
                            .frame_b = frames.b.rotation,
                            .arm = link.is_a ? frames.arm_a : frames.arm_b,
                            .parent_arm = link.is_a ? frames.arm_b : frames.arm_a,
                            .gap = scale(sub(frames.b.position, frames.a.position), sign_of(link)),
                            .force = scale(vec(force[0], force[1], force[2]), sign_of(link)),
                            .swing = limits.swing,
                            .min_twist = limits.twist.low,
                            .max_twist = limits.twist.high};
  if (!link.counts_turns) return;
  start->twist = is_locked(limits.twist) ? limits.twist.low
                 : isnan(joint->angle)   ? joint_position(&joint->spec, &frames)
                                         : joint->angle;
  start->row_count = 1 + cone_row_count(limits.swing);
  force += POINT_ROWS;
  for (int k = 1; k < start->row_count; k++)
    start->torques[k] = limits.swing == 0 ? *force++ : -*force++;
  if (isfinite(limits.twist.low)) start->torques[0] = *force++;
  if (isfinite(limits.twist.high) && !is_locked(limits.twist)) start->torques[0] -= *force;
}

void store_tree_joint(const Workspace *work, TreeLink link, const TreeJointResult *result) {
  Joint *joint = &work->data->graph->joints.items[link.joint];
  AngleLimits limits = link.limits;
  float *force = joint->forces, twisting = result->torques[0];
  for (int i = 0; i < POINT_ROWS; i++) *force++ = sign_of(link) * result->force.raw[i] + 0.0f;
  for (int k = 1; k <= cone_row_count(limits.swing); k++)
    *force++ = (limits.swing == 0 ? result->torques[k] : -result->torques[k]) + 0.0f;
  if (is_locked(limits.twist)) {
    *force = twisting + 0.0f;
  } else {
    if (isfinite(limits.twist.low)) *force++ = glm_max(twisting, 0);
    if (isfinite(limits.twist.high)) *force = glm_max(-twisting, 0);
  }
  if (!work->is_last_substep) return;
  if (link.counts_turns) joint->angle = result->twist + 0.0f;
  work->data->graph->edges.items[joint->edge].frequency = result->frequency;
  work->data->graph->edges.items[joint->edge].load = 0;
}

void log_tree_joint(const Workspace *work, TreeLink link, vec3s impulse) {
  const ConstraintGraph *graph = work->data->graph;
  const ConstraintEdge *edge = &graph->edges.items[graph->joints.items[link.joint].edge];
  vec3s on_b = scale(impulse, sign_of(link));
  if (is_logged_edge(work->data, edge)) log_joint_impulse(work->data, edge, negate(on_b), on_b);
}
