// A batch of trees that branch alike, one in each lane. trees/trees.h says which trees these are.
//
//   tree_rows.c     measures the joints, and how their rows will bend during a sub-step
//   tree_factor.c   finds the impulses that give the joints the speeds that are wanted
//   tree_passes.c   decides which limits act, and takes a sub-step as articulation/substep.c does
#ifndef SIMD_TREE_BATCH_H
#define SIMD_TREE_BATCH_H

#include "physics/solver/soft_step/simd/bodies.h"
#include "physics/solver/soft_step/trees/trees.h"

// An angle between a link and its parent, which must stay from `low` to `high`.
typedef struct AngleRow {
  Float low, high, angle;
  Vec direction;              // The angle's rate is direction . (w - the parent's w).
  Float min_speed, max_speed; // at which it just reaches a limit in this sub-step
  Float curvature;            // as in articulation/velocities.c
  Float impulse;
  Mask at_low, at_high; // The row is active if either is set. A locked one has both.
} AngleRow;

// The x axis of frame a, and the x and y axes of frame b.
typedef struct JointAxes {
  Vec u, n, across;
} JointAxes;

// A body, with the joint to its parent. The root has no joint, and its `arm` is zero.
typedef struct SimdLink {
  LaneAddresses slots;
  Spatial velocity;
  Spatial correction; // the velocity that removes errors, which it has only while it moves
  Float inverse_mass;
  SymMatrix inverse_inertia;
  Float geometric_stiffness; // as in a Link

  Vec arm, parent_arm, gap; // as in TreeJointStart, but up to date
  Vec impulse, curvature;   // of the point constraint
  JointAxes axes;
  Mask is_a, is_aligned;         // The second is set if it may not swing at all.
  _Alignas(Float) int row_count; // the most that any lane uses
  AngleRow rows[ANGLE_ROWS];

  Vec first_arm, first_parent_arm, first_gap; // as the step began
  FourFields first_frame_a, first_frame_b;
  Float first_twist;
} SimdLink;

typedef struct Matrix {
  Vec columns[3];
} Matrix;

// What one pass works out for a link and its descendants. tree_factor.c explains the letters.
typedef struct Subtree {
  SymMatrix inertia; // of the link alone, about its centre of mass
  SymMatrix a, c;
  Matrix b;
  struct {
    Vec direction;
    Float mass, coefficients[ANGLE_ROWS - 1];
  } independent[ANGLE_ROWS];

  Vec wanted;                     // the change in the speed of its anchor over its parent's
  Float wanted_rates[ANGLE_ROWS]; // and in the rates of its angles
  Spatial bias;
  Spatial change;            // of its anchor's velocity, and of its angular velocity
  Vec impulse;               // the point constraint's impulse that makes these changes
  Float moments[ANGLE_ROWS]; // and those of the rows
} Subtree;

// Loops over a link's rows. The fixed bound lets the compiler unroll it and keep them in registers.
#define FOR_EACH_ROW(k, link)                                                                      \
  _Pragma("GCC unroll 3") for (int k = 0; k < ANGLE_ROWS; k++) if (k < (link)->row_count)

// A view of one batch.
typedef struct TreeView {
  const Workspace *work;
  const TreeBatch *batch;
  int count, first_dynamic; // The second is 1 if the root is a support, and otherwise 0.
  const uint8_t *parents;
  SimdLink *links;
  Subtree *subtrees;
} TreeView;

SIMD_INLINE SimdLink *parent_of(const TreeView *tree, int link) {
  return &tree->links[tree->parents[link]];
}

// How fast a link's anchor moves away from its parent's.
SIMD_INLINE Vec gap_rate(const SimdLink *link, const SimdLink *parent) {
  return vsub(at_arm(link->velocity, link->arm), at_arm(parent->velocity, link->parent_arm));
}

SIMD_INLINE Vec relative_spin(const SimdLink *link, const SimdLink *parent) {
  return vsub(link->velocity.angular, parent->velocity.angular);
}

// How far an angle is beyond its limits.
SIMD_INLINE Float error_of(const AngleRow *row) {
  return row->angle - simd_clamp(row->angle, row->low, row->high);
}

// ---- tree_rows.c
void OWN(prepare_trees)(const TreeView *tree);
void OWN(measure_trees)(const TreeView *tree); // for the bodies' present poses
void OWN(measure_tree_curvature)(const TreeView *tree);

// ---- tree_factor.c
void OWN(factor_trees)(const TreeView *tree);     // from the inertias and the active rows
void OWN(substitute_trees)(const TreeView *tree); // from what is wanted

#endif
