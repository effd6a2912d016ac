// The record of a joint in a world. The folder joints/ says what each type asks of its bodies.
#ifndef GRAPH_JOINT_H
#define GRAPH_JOINT_H

#include "physics/bodies/body_set.h"
#include "physics/graph/edge_node.h"
#include "physics/joints/kind.h"

typedef struct Joint {
  EdgeNode ends[2];             // the second body is NONE for a joint to the world
  float forces[MAX_JOINT_ROWS]; // N or N m along each row, in the latest step
  float angle;                  // joint_position() after the latest step
  uint32_t generation;          // odd while the slot holds a joint
  int edge; // in ConstraintGraph.edges, or NONE while asleep. Free: the next free slot
  int color;
  union {
    tp_joint_spec spec; // It holds a reference to its path.
    tp_joint_def def;   // short for spec.def
  };
  JointCache cache;
  float impulses[MAX_JOINT_ROWS]; // along each row so far in this step, if the joint can break
} Joint;

typedef struct JointSet {
  ARRAY(Joint); // by slot
  int first_free;
  int live_count;   // this leaves out the mouse joint
  int spring_count; // the joints that store energy. With none, the total energy need not visit the
                    // joints
  int upkeep_count; // those for which joint_needs_upkeep(). With none, a step skips that work
  int gear_count;
  int mouse; // the slot of the mouse joint, or NONE
} JointSet;

// Returns the entry that follows `entry` in a body's list of joints.
static inline int next_joint_entry(const JointSet *joints, int entry) {
  return joints->items[entry_index(entry)].ends[entry_side(entry)].next;
}

// Returns the body at the joint's other end, which is NONE for the world.
static inline int joined_body(const JointSet *joints, int entry) {
  return joints->items[entry_index(entry)].ends[!entry_side(entry)].body;
}

// Returns the joint's two frames in world axes, with positions relative to a's centre of mass.
JointFrames joint_frames(const BodySet *bodies, const Joint *joint);

// These add a joint to its bodies' lists, and remove it from them.
void attach_joint(BodySet *bodies, JointSet *joints, int index);
void detach_joint(BodySet *bodies, JointSet *joints, int index);

#endif
