// The bounds stage, and the bounding boxes of every body. bounds.c has a picture of them.
#ifndef BODIES_BOUNDS_H
#define BODIES_BOUNDS_H

#include "physics/bodies/body_set.h"
#include "physics/broadphase/broadphase.h"

typedef struct Bounds {
  _Alignas(64) tp_aabb swept; // contains the body and its margin throughout the step
  tp_aabb fat;                // contains `swept` for several steps; the broad phase sees this box
  float margin;               // m: two bodies get a speculative contact when their margins meet
  bool needs_narrow_phase;    // the body moves too much for its manifolds to be reused unchecked
  bool moved;                 // the latest step took it past the recycling limit from `tight`
  bool rotated;               // the latest step took it past that limit from `cached_rotation`
  bool left_fat_box;          // the latest step took it out of `fat`
  bool refiltered;            // the broad phase will report its pairs again, even the known ones
  tp_aabb tight;              // contains the body as it stood when `moved` was last set
  vec3s tight_center;         // its centre then
  versors tight_rotation;     // and its rotation
  versors cached_rotation;    // its rotation when `rotated` was last set
} Bounds;

_Static_assert(sizeof(Bounds) == 128, "it is two cache lines");

typedef struct BoundsSet {
  ARRAY(Bounds);               // by body slot
  ARRAY(bool) fat_box_changed; // scratch, in the order of BodySet.awake
} BoundsSet;

// These serve world/copy.c and tp_destroy_world().
bool bounds_set_reserve_copy(BoundsSet *to, const BoundsSet *from);
void bounds_set_copy(BoundsSet *to, const BoundsSet *from);
size_t bounds_set_bytes(const BoundsSet *bounds);
void bounds_set_free(BoundsSet *bounds);

// Fits every awake body's boxes to its predicted motion, and tells the broad phase of changes.
void update_bounds(const StepContext *context, const BodySet *bodies, BoundsSet *bounds,
                   BroadPhase *broad);

// The caller of any of these must tell the broad phase if the fat box changes.
void reset_bounds(const Body *body, Bounds *bounds); // for a body that is new or was edited
void refit_bounds(const Body *body, Bounds *bounds); // for a body that a step has moved
// Fits the swept box to the predicted motion, and returns whether the fat box changed.
bool sweep_bounds(const StepContext *context, const Body *body, Bounds *bounds);

// Returns whether bodies a and b have kept their relative pose since their manifold was found.
// `offset` is the vector from a's centre to b's at that time.
bool can_recycle_manifold(const BodySet *bodies, const BoundsSet *bounds, int a, int b,
                          const vec3s *offset);

// The companion of visit_awake(), for a loop that also reads each body's bounds.
static inline Bounds *visit_awake_bounds(const BodySet *bodies, const BoundsSet *bounds, int i) {
  if (i + PREFETCH_DISTANCE < bodies->awake.count)
    prefetch(&bounds->items[bodies->awake.items[i + PREFETCH_DISTANCE]], sizeof(Bounds));
  return &bounds->items[bodies->awake.items[i]];
}

#endif
