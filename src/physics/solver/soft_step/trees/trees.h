// Small trees of jointed bodies, such as ragdolls. They are articulations, and get the same answer
// as articulation/ would give them, but one tree is solved in each SIMD lane.
//
//   find.c                 chooses the trees, and puts those that branch alike into batches
//   joints.c               copies their joints in and out
//   simd/tree_batch.h      a batch, and the files that solve it
//
// A tree's links are numbered so that each comes after its parent. Link 0, the root, is the body
// that supports the tree, or else its heaviest body. Every other link has a joint to its parent.
#ifndef SOFT_STEP_TREES_H
#define SOFT_STEP_TREES_H

#include "physics/solver/soft_step/workspace.h"

enum { MAX_TREE_LINKS = 32, MAX_LANES = 16 };
enum { ANGLE_ROWS = 3 }; // of a joint: its twist, and then its cone or its two aligned axes

typedef struct TreeLink {
  int slot;          // for a root that is not dynamic, this is known only once the job is laid out
  int joint;         // in the JointSet
  bool is_a;         // the link is its joint's body a, and its parent is body b
  bool counts_turns; // These two are the joint's.
  AngleLimits limits;
} TreeLink;

typedef struct Topology {
  uint8_t link_count;
  bool is_supported; // the root is the world, or a body that cannot be pushed
  uint8_t parents[MAX_TREE_LINKS];
} Topology;

typedef struct TreeBatch {
  Topology topology;
  int count;            // of the lanes in use
  int roots[MAX_LANES]; // in Trees.links
  size_t offset;        // of its data in Trees.memory
} TreeBatch;

typedef struct Trees {
  ARRAY(TreeLink) links;
  ARRAY(TreeBatch) batches;
  ARRAY(SolverBody) memory; // cache lines
} Trees;

// ---- find.c. The first two return false when memory runs out.

// Takes these slots as a tree if it can, and says so in `taken`. Their joints must have no loops.
bool take_as_tree(Workspace *work, const int *slots, int count, bool *taken);
bool attach_trees(Workspace *work); // after the job is laid out
void free_trees(Trees *trees);

// ---- joints.c

// A link's joint as the step begins. It is loaded four floats at a time.
typedef struct TreeJointStart {
  versors frame_a, frame_b; // in the world's axes
  vec3s arm;                // from the link's centre of mass to its anchor
  float swing;              // as in AngleLimits
  vec3s parent_arm;
  float twist; // rad: the whole turn that is nearest to this is meant
  vec3s gap;   // from the parent's anchor to the link's
  float min_twist;
  vec3s force; // on the link
  float max_twist;
  float torques[ANGLE_ROWS]; // on body a
  int row_count;             // of the angle rows that it uses
} TreeJointStart;

// The same joint after a sub-step. The last two fields are known only after the last one.
typedef struct TreeJointResult {
  vec3s force;
  float torques[ANGLE_ROWS];
  float twist, frequency;
} TreeJointResult;

void load_tree_joint(const Workspace *work, TreeLink link, TreeJointStart *start);
void store_tree_joint(const Workspace *work, TreeLink link, const TreeJointResult *result);
void log_tree_joint(const Workspace *work, TreeLink link, vec3s impulse); // given to the link

#endif
