// The narrow phase: from two posed shapes to their contact manifolds. Start reading at
// dispatch/collide.c.
//
// Everything here is a pure function of its arguments, so workers may share the pairs in any way.
// The step passes poses relative to one of the two bodies, which keeps precision far from the
// origin.
#ifndef NARROWPHASE_NARROWPHASE_H
#define NARROWPHASE_NARROWPHASE_H

#include "physics/base/array.h"
#include "physics/base/vector.h"

typedef struct Collider {
  const tp_shape *shape;
  tp_pose pose;
} Collider;

// What a pair keeps from the last step, to start its next test near the answer. It is plain data,
// and starts zeroed.
typedef struct PairCache {
  uint32_t words[2];
} PairCache;

typedef ARRAY(tp_manifold) ManifoldArray;

typedef struct NearPart {
  int index;      // in its compound
  float movement; // m in the step, at most
} NearPart;

// One worker's memory, kept between calls. Zeroed when new.
typedef struct NarrowScratch {
  ManifoldArray manifolds;         // the result of collide()
  ARRAY(tp_manifold_point) points; // of the manifolds that are being merged
  IntArray triangles;              // that the mid-phase found
  IntArray nodes;                  // that it searched
  IntArray ghost_candidates;       // for each manifold on a mesh: its triangle if it may be a ghost
                                   // contact, or -1
  ARRAY(NearPart) near_parts;      // see collide_moving()
} NarrowScratch;

void narrow_scratch_free(NarrowScratch *scratch);

// Fills scratch->manifolds, in a fixed order, with the manifolds of all points that are within
// `margin`. Returns false when memory runs out.
bool collide(const Collider *a, const Collider *b, float margin, tp_narrowphase method,
             PairCache *cache, NarrowScratch *scratch);

// How b moves relative to a in a step, to first order: its point p goes to p + travel + turn x p.
typedef struct Twist {
  vec3s travel, turn;
  float margin; // m: the margin for a part that this does not move
} Twist;

// As collide(), but a part of a compound gets only as much of the margin as its own motion needs.
// The foot of a falling pole moves far less than its top does. It also lists in scratch->near_parts
// the parts that may touch the other shape. Those are a's if it is a compound, and otherwise b's.
bool collide_moving(const Collider *a, const Collider *b, float margin, const Twist *twist,
                    tp_narrowphase method, NarrowScratch *scratch);

// A shape that moves at constant linear and angular velocity over one step, from fraction 0 to 1.
typedef struct Sweep {
  const tp_shape *shape;
  tp_pose pose; // at the start
  vec3s center; // of mass at the start, in the same space as the pose
  vec3s travel; // of the centre
  vec3s turn;   // about the centre: axis times radians
} Sweep;

tp_pose sweep_pose(const Sweep *sweep, float fraction);

// Finds the time of impact. Returns true if the shapes come to overlap by more than `slop` metres,
// and sets `fraction` to when those features first touch, to within `slop`. A shallower overlap, as
// in sliding over a seam, is not an impact. Parts and triangles that overlap more than `slop` from
// the start are ignored, because they have ordinary contacts already.
bool time_of_impact(const Sweep *a, const Sweep *b, float slop, NarrowScratch *scratch,
                    float *fraction);

// A body at rest sinks a little into its support. This returns that depth in metres, which is zero
// if the two only touch. Pieces that overlap too deeply to be at rest are left out.
#define NOT_RESTING (-1.0f)
float resting_depth(Collider a, Collider b);

// As tp_shape_sweep(), without its checks. Unless `depth` is NOT_RESTING, a passes any piece of b
// into which it sinks no deeper than that.
bool sweep_collider(Collider a, vec3s travel, Collider b, float depth, tp_hit *hit);

// Do the shapes overlap or touch? Shapes of any size are allowed.
bool shapes_overlap(Collider a, Collider b);

#endif
