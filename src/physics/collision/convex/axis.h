// The first half of every collision test finds the best axis. That is the direction along which two
// convex shapes are furthest apart or, if they overlap, the direction of least penetration.
#ifndef NARROWPHASE_AXIS_H
#define NARROWPHASE_AXIS_H

#include "physics/collision/convex/convex.h"

typedef struct Axis {
  vec3s normal;     // unit, from a towards b
  float separation; // m between their projections onto it; negative where they overlap
  vec3s point;      // midway between the nearest, or deepest, points of the two surfaces
} Axis;

static inline Axis reversed(Axis axis) {
  axis.normal = negate(axis.normal);
  return axis;
}

// Uses the quickest exact method for the pair. Once the shapes are known to be more than `limit`
// apart, the search may end early with any axis that proves it. Only one of the two may be a plane.
Axis best_axis(const Convex *a, const Convex *b, float limit);

// Does best_axis() have a closed-form solution for this pair, so that it needs no search?
bool has_formula(const Convex *a, const Convex *b);

Axis convex_sphere_axis(const Convex *a, vec3s center,
                        float radius);                       // Not for a hull or a general core.
Axis capsule_capsule_axis(const Convex *a, const Convex *b); // cylinders are taken as capsules
Axis plane_axis(const Convex *plane, const Convex *b);

// Does the point project outside the triangle? If so, `gap` is the vector to it from the nearest
// point of the triangle's boundary.
bool is_beside_triangle(const vec3s corners[3], vec3s normal, vec3s point, vec3s *gap);
// Where a + s u comes nearest to b + t v, for s and t from -1 to 1.
void nearest_on_segments(vec3s a, vec3s u, vec3s b, vec3s v, float *s, float *t);

// GJK, then EPA if the cores overlap. `guess` is roughly the normal. `observer` may be NULL.
typedef struct SearchObserver SearchObserver;
Axis gjk_axis(const Convex *a, const Convex *b, vec3s guess, float limit,
              const SearchObserver *observer);

#endif
