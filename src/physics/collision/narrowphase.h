// The narrow phase: from two posed shapes to the patches where they touch.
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

// What a pair remembers to start its next test near the answer. Plain data; zeroed when new.
typedef struct PairCache {
  uint32_t words[2];
} PairCache;

typedef ARRAY(tp_manifold) ManifoldArray;

// One worker's memory, kept between calls. Zeroed when new.
typedef struct NarrowScratch {
  ManifoldArray manifolds;         // the result of collide()
  ARRAY(tp_manifold_point) points; // of the patches that are being merged
  IntArray triangles;              // that the mid-phase found
  IntArray doubts; // for each patch on a mesh: its triangle if it may be a ghost, or -1
} NarrowScratch;

void narrow_scratch_free(NarrowScratch *scratch);

// Fills scratch->manifolds with every patch that has a point within `margin`, in a fixed order.
// Once a patch counts, so do its points within `margin`. False when memory runs out.
bool collide(Collider a, Collider b, float margin, tp_narrowphase method, PairCache *cache,
             NarrowScratch *scratch);

// A shape in steady motion over one step, which runs from fraction 0 to 1.
typedef struct Sweep {
  const tp_shape *shape;
  tp_pose pose; // at the start
  vec3s center; // of mass at the start, in the same space as the pose
  vec3s travel; // of the centre
  vec3s turn;   // about the centre: axis times radians
} Sweep;

tp_pose sweep_pose(const Sweep *sweep, float fraction);

// Do the sweeps come to overlap by more than `graze` metres? If so, `fraction` is when the features
// that do so first touch, to within `graze`. A shallower scrape, as in sliding over a seam, is no
// impact. Parts and triangles that overlap deeper than `graze` from the start are passed over: they
// have ordinary contacts already.
bool first_impact(const Sweep *a, const Sweep *b, float graze, NarrowScratch *scratch,
                  float *fraction);

// Do the shapes overlap or touch? Shapes of any size are allowed.
bool shapes_overlap(Collider a, Collider b);

#endif
