// The second half of every collision test turns the best axis into a manifold of up to four points.
// Each function that returns a bool says whether it found any point within the margin.
#ifndef NARROWPHASE_MANIFOLD_H
#define NARROWPHASE_MANIFOLD_H

#include "physics/collision/convex/axis.h"
#include "physics/collision/narrowphase.h"

static inline bool point_manifold(Axis axis, float margin, tp_manifold *manifold) {
  manifold->normal = axis.normal;
  manifold->point_count = 1;
  manifold->points[0] = (tp_manifold_point){axis.point, axis.separation};
  return axis.separation <= margin;
}

static inline float min_separation(const tp_manifold *manifold) {
  float least = INFINITY;
  for (int i = 0; i < manifold->point_count; i++)
    least = glm_min(least, manifold->points[i].separation);
  return least;
}

// A contact patch: all the contact points, before they are reduced to a manifold's four. Clipping
// adds at most one corner for each side.
enum { PATCH_POINTS = 2 * FACE_CORNERS + 1 };

typedef struct Patch {
  int count;
  tp_manifold_point points[PATCH_POINTS];
} Patch;

// Manifold reduction: keeps the four points that span the most area. There must be at least one
// point, and the manifold's normal must be set.
void reduce_by_area(const tp_manifold_point *points, int count, tp_manifold *manifold);
// `widest` is the result of reduce_by_area(). If some point lies well below the plane of its
// points, this reduces again with a preference for deep points, and returns true.
bool reduce_by_depth(const tp_manifold_point *points, int count, const tp_manifold *outline,
                     tp_manifold *manifold);
bool patch_manifold(const Patch *patch, vec3s normal, tp_manifold *manifold);
// As patch_manifold(), for vertices of a shape that need not belong to one face.
bool corners_manifold(const Patch *patch, vec3s normal, const Convex *shape, tp_manifold *manifold);

// Finds the part of `incident`, inflated by `radius`, that lies over `reference` as seen along
// `normal`. The normal points away from the reference face.
void clip_faces(const Face *reference, const Face *incident, float radius, vec3s normal,
                float margin, Patch *patch);
// Makes the manifold between b and one face of the other shape. The normal is the face's.
bool face_manifold(const Face *face, const Convex *b, float margin, tp_manifold *manifold);
// Makes the manifold of two shapes from their best axis.
bool axis_manifold(const Convex *a, const Convex *b, Axis axis, float margin,
                   tp_manifold *manifold);

// Merges the patches in scratch->manifolds that have nearly the same normal. Returns false when
// memory runs out.
bool merge_manifolds(NarrowScratch *scratch, const tp_shape *a, const tp_shape *b, float margin);

#endif
