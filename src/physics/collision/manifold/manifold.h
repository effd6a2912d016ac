// The second half of every collision test: from an axis to the few points that hold a body still.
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

static inline float least_separation(const tp_manifold *manifold) {
  float least = INFINITY;
  for (int i = 0; i < manifold->point_count; i++)
    least = glm_min(least, manifold->points[i].separation);
  return least;
}

// A patch before it is cut down to four points. Clipping adds at most one corner for each side.
enum { PATCH_POINTS = 2 * FACE_CORNERS + 1 };

typedef struct Patch {
  int count;
  tp_manifold_point points[PATCH_POINTS];
} Patch;

// Keeps the points, of any number above zero, that best span the patch. The normal must be set.
void choose_points(const tp_manifold_point *points, int count, tp_manifold *manifold);
// If the points are too far from one plane for that `outline` to speak for them, keeps instead
// those that are nearest to touching.
bool choose_bearing_points(const tp_manifold_point *points, int count, const tp_manifold *outline,
                           tp_manifold *manifold);
bool patch_manifold(const Patch *patch, vec3s normal, tp_manifold *manifold);
// The same for any of a shape's corners, which need not be those of one face.
bool corners_manifold(const Patch *patch, vec3s normal, const Convex *shape, float margin,
                      tp_manifold *manifold);

// The part of `incident`, with a radius around it, that lies over `reference` as seen along
// `normal`, which points away from the reference face.
void clip_faces(const Face *reference, const Face *incident, float radius, vec3s normal,
                float margin, Patch *patch);
// Where b touches a face of the other shape. The normal is the face's.
bool face_manifold(const Face *face, const Convex *b, float margin, tp_manifold *manifold);
// Where the shapes touch, given their best axis.
bool axis_manifold(const Convex *a, const Convex *b, Axis axis, float margin,
                   tp_manifold *manifold);

// Merges the patches in scratch->manifolds that have nearly the same normal. Returns false when
// memory runs out.
bool merge_patches(NarrowScratch *scratch, const tp_shape *a, const tp_shape *b, float margin);

#endif
