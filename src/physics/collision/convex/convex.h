// A convex shape as the narrow phase sees it: a core, a frame to place it, and a radius around it.
//
// A sphere is a point with a radius and a capsule is a segment with one. Tests work on the cores
// and take the radii off at the end, so round shapes are exactly round and rarely overlap deeply.
#ifndef NARROWPHASE_CONVEX_H
#define NARROWPHASE_CONVEX_H

#include "physics/collision/tolerances.h"
#include "physics/shapes/geometry.h"
#include "physics/shapes/shape.h"

typedef enum Core {
  CORE_POINT,
  CORE_SEGMENT,
  CORE_BOX,
  CORE_CYLINDER,
  CORE_HULL,
  CORE_PLANE,
  CORE_TRIANGLE
} Core;

typedef struct Convex {
  Core core;
  mat3s axes; // its own x, y and z. A segment, a cylinder and a plane's normal lie along y
  vec3s origin;
  float radius;       // m around the core
  float inner, outer; // m: balls about convex_center() that fit inside it and around it
  union {
    vec3s half;               // point, segment, box, cylinder: half the core's size on each axis
    const Geometry *geometry; // hull
    vec3s corners[3];         // triangle: in its own frame
  };
} Convex;

static inline vec3s direction_out(const Convex *convex, vec3s local) {
  const vec3s *axes = convex->axes.col;
  return add_scaled(add_scaled(scale(axes[0], local.x), axes[1], local.y), axes[2], local.z);
}
static inline vec3s direction_in(const Convex *convex, vec3s direction) {
  const vec3s *axes = convex->axes.col;
  return vec(dot(axes[0], direction), dot(axes[1], direction), dot(axes[2], direction));
}
static inline vec3s point_out(const Convex *convex, vec3s local) {
  return add(convex->origin, direction_out(convex, local));
}
static inline vec3s point_in(const Convex *convex, vec3s point) {
  return direction_in(convex, sub(point, convex->origin));
}

// From any shape but a mesh or a compound.
void make_convex(Convex *convex, const tp_shape *shape, const tp_pose *pose);
void make_triangle(Convex *convex, const Mesh *mesh, int triangle, vec3s shift);
void move_convex(Convex *moved, const Convex *convex, const tp_pose *frame);

static inline bool is_polyhedron(const Convex *convex) {
  return convex->core == CORE_BOX || convex->core == CORE_HULL;
}

// A point inside.
static inline vec3s convex_center(const Convex *convex) {
  if (convex->core == CORE_HULL) return point_out(convex, convex->geometry->unit_mass.center);
  if (convex->core != CORE_TRIANGLE) return convex->origin;
  const vec3s *corners = convex->corners;
  return point_out(convex, scale(add(add(corners[0], corners[1]), corners[2]), 1.0f / 3));
}

static inline vec3s triangle_normal(const Convex *triangle) {
  const vec3s *corners = triangle->corners;
  vec3s area = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
  return direction_out(triangle, direction_or(area, vec(0, 1, 0)));
}

// The core's furthest point along a direction, both in its own frame. Not for a plane.
vec3s core_support(const Convex *convex, vec3s direction);
// The greatest direction . (p - origin) over the shape. For a plane, only along its normal.
float convex_reach(const Convex *convex, vec3s direction);

// The gap between the shapes' shadows on a unit axis that points from a to b.
static inline float separation_along(const Convex *a, const Convex *b, vec3s normal) {
  return dot(normal, sub(b->origin, a->origin)) - convex_reach(a, normal) -
         convex_reach(b, negate(normal));
}

// m: the scale of a pair's tolerances.
static inline float pair_size(const Convex *a, const Convex *b) {
  return glm_min(a->inner, b->inner);
}

// m: a difference in separation that is too small to matter to this pair, at any scale.
static inline float pair_slack(const Convex *a, const Convex *b) {
  vec3s offset = absolute(sub(b->origin, a->origin));
  return CONTACT_SLACK * pair_size(a, b) + CONTACT_ROUNDING * (offset.x + offset.y + offset.z);
}

// The flat part of a core that faces some direction: a polygon, counter-clockwise from outside, or
// just a segment or a point. It includes the core's furthest point in that direction.
enum { FACE_CORNERS = 32 };

typedef struct Face {
  vec3s normal; // zero unless it is a polygon
  int count;
  vec3s corners[FACE_CORNERS];
} Face;

void convex_face(const Convex *convex, vec3s direction, Face *face);
void hull_face(const Convex *convex, int index, Face *face);

#endif
