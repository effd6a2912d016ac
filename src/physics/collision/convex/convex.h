// Making a Convex (see shapes/core.h), and the support functions that the tests call on one.
#ifndef NARROWPHASE_CONVEX_H
#define NARROWPHASE_CONVEX_H

#include "physics/collision/tolerances.h"
#include "physics/shapes/core.h"
#include "physics/shapes/hull_search.h"

// Accepts any shape but a mesh or a compound. The shape must outlive the result.
void make_convex(Convex *convex, const tp_shape *shape, const tp_pose *pose);
void make_triangle(Convex *convex, const Mesh *mesh, int triangle, vec3s shift);
void move_convex(Convex *moved, const Convex *convex, const tp_pose *frame);

static inline bool is_polyhedron(const Convex *convex) {
  return convex->core == CORE_BOX || convex->core == CORE_HULL;
}

// A curved core has no numbered vertices, so a search on it cannot be cached.
static inline bool has_curved_core(const Convex *convex) {
  return convex->core == CORE_CYLINDER || convex->core == CORE_GENERAL;
}

// Returns the centroid, which is a point inside the shape.
static inline vec3s convex_center(const Convex *convex) {
  if (convex->core == CORE_HULL) return point_out(convex, convex->geometry->unit_mass.center);
  if (convex->core == CORE_GENERAL) return point_out(convex, convex->general.centroid);
  if (convex->core != CORE_TRIANGLE) return convex->origin;
  const vec3s *corners = convex->corners;
  return point_out(convex, scale(add(add(corners[0], corners[1]), corners[2]), 1.0f / 3));
}

// Returns the core's support point along a direction, both in its own frame. Not for a plane.
vec3s core_support(const Convex *convex, vec3s direction);
// Returns the greatest direction . (p - origin) over all points p of the shape. For a plane, the
// direction must be its normal.
static inline float support_distance(const Convex *convex, vec3s direction) {
  vec3s local = direction_in(convex, direction);
  switch (convex->core) {
  case CORE_HULL:
    return hull_support_distance(&convex->geometry->hull, local);
  case CORE_TRIANGLE:
    return glm_max(dot(convex->corners[0], local),
                   glm_max(dot(convex->corners[1], local), dot(convex->corners[2], local)));
  case CORE_CYLINDER:
    return convex->half.y * fabsf(local.y) +
           convex->half.x * sqrtf(local.x * local.x + local.z * local.z);
  case CORE_GENERAL:
    return dot(core_support(convex, local), local);
  case CORE_POINT:
  case CORE_SEGMENT:
  case CORE_BOX:
  case CORE_PLANE:
    break;
  }
  return dot(convex->half, absolute(local)) + convex->radius;
}

// Gives the core's support face along a unit direction. Not for a plane.
void convex_face(const Convex *convex, vec3s direction, Face *face);

// Returns the gap between the shapes' projections onto a unit axis that points from a to b.
static inline float separation_along(const Convex *a, const Convex *b, vec3s normal) {
  return dot(normal, sub(b->origin, a->origin)) - support_distance(a, normal) -
         support_distance(b, negate(normal));
}

// m: the scale of a pair's tolerances.
static inline float pair_size(const Convex *a, const Convex *b) {
  return glm_min(a->min_extent, b->min_extent);
}

// m: a difference in separation that is too small to matter to this pair, at any scale.
static inline float pair_slack(const Convex *a, const Convex *b) {
  vec3s offset = absolute(sub(b->origin, a->origin));
  return CONTACT_SLACK * pair_size(a, b) + CONTACT_ROUNDING * (offset.x + offset.y + offset.z);
}

#endif
