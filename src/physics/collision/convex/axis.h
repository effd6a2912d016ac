// The first half of every collision test: the direction along which two convex shapes are furthest
// apart or, if they overlap, the one along which they are most easily parted.
#ifndef NARROWPHASE_AXIS_H
#define NARROWPHASE_AXIS_H

#include "physics/collision/convex/convex.h"

typedef struct Axis {
  vec3s normal;     // unit, from a towards b
  float separation; // m between their shadows on it; negative where they overlap
  vec3s point;      // midway between the nearest, or deepest, points of the two surfaces
} Axis;

static inline Axis reversed(Axis axis) {
  axis.normal = negate(axis.normal);
  return axis;
}

// By the quickest exact method for the pair. Once it is clear that they are more than `limit` apart
// the search may end, with an axis that shows so. Only one of the two may be a plane.
Axis best_axis(const Convex *a, const Convex *b, float limit);

// Does best_axis() have a closed-form solution for this pair, so that it needs no search?
bool has_formula(const Convex *a, const Convex *b);

Axis convex_ball_axis(const Convex *a, vec3s center,
                      float radius);                 // Not for a hull or a general core.
Axis rod_rod_axis(const Convex *a, const Convex *b); // cylinders are taken as capsules
Axis plane_axis(const Convex *plane, const Convex *b);

// Is the point over none of the triangle? Then `gap` leads to it from the nearest point of the rim.
bool is_beside_triangle(const vec3s corners[3], vec3s normal, vec3s point, vec3s *gap);
// Where a + s u comes nearest to b + t v, for s and t from -1 to 1.
void nearest_on_segments(vec3s a, vec3s u, vec3s b, vec3s v, float *s, float *t);

// GJK, then EPA if the cores overlap. `guess` is roughly the normal. `observer` may be NULL.
typedef struct SearchObserver SearchObserver;
Axis gjk_axis(const Convex *a, const Convex *b, vec3s guess, float limit,
              const SearchObserver *observer);

#endif
