// A convex shape as the narrow phase sees it: a core, a frame that places it, and a radius.
//
// A sphere is a point with a radius, and a capsule is a segment with one. The tests work on the
// cores and subtract the radii at the end, so these shapes are exactly round, and their cores
// rarely overlap.
#ifndef SHAPES_CORE_H
#define SHAPES_CORE_H

#include "physics/shapes/geometry.h"
#include "physics/shapes/shape.h"

// The cores for which the narrow phase has special cases. Any other shape is CORE_GENERAL, and is
// known only by the support points and support faces that its ShapeKind gives.
typedef enum Core {
  CORE_POINT,
  CORE_SEGMENT,
  CORE_BOX,
  CORE_CYLINDER,
  CORE_HULL,
  CORE_PLANE,
  CORE_TRIANGLE,
  CORE_GENERAL
} Core;

enum { CORE_COUNT = CORE_GENERAL + 1 };

typedef struct Convex {
  const struct ShapeKind *kind;
  Core core;
  mat3s axes; // Its own x, y and z. A segment, a cylinder and a plane's normal lie along y.
  vec3s origin;
  float radius; // m around the core
  // m: the radii of spheres about convex_center() that fit inside the shape and around it
  float min_extent, max_extent;
  union {
    vec3s half;               // point, segment, box, cylinder: half the core's size on each axis
    const Geometry *geometry; // hull
    vec3s corners[3];         // triangle: in its own frame
    struct {
      const tp_shape *shape;
      vec3s centroid; // in its own frame
    } general;
  };
} Convex;

// These four convert between the shape's own frame (in) and the frame in which it is placed (out).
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

static inline vec3s triangle_normal(const Convex *triangle) {
  const vec3s *corners = triangle->corners;
  vec3s area = cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]));
  return direction_out(triangle, direction_or(area, vec(0, 1, 0)));
}

// Clipping costs the product of two faces' corner counts, so larger faces are simplified.
enum { FACE_CORNERS = 32 };

// A support face: the flat part of a core that faces some direction. It is a polygon,
// counter-clockwise from outside, or just a segment or a point. It includes the support point.
typedef struct Face {
  vec3s normal; // zero unless it is a polygon
  int count;
  vec3s corners[FACE_CORNERS];
} Face;

// radians: the lowest point of a disc that tilts less than this is only rounding noise.
#define CAP_LEVEL_ANGLE 0.001f

// Returns the unit vector, at right angles to the shape's y axis, that points along `direction` as
// nearly as it can. If the direction is along y, it returns the shape's x axis.
vec3s radial_direction(const Convex *convex, vec3s direction);

// A disc is approximated by a polygon that has a corner at center + to_rim.
void disc_face(vec3s center, vec3s normal, vec3s to_rim, Face *face);
// The core's segment along y, moved to `middle`. It is a single point if it has no length.
void segment_face(const Convex *convex, vec3s middle, Face *face);
// The support face of a core that is a segment or a point, which is the whole core.
void whole_core_face(const Convex *convex, vec3s direction, Face *face);
void hull_face(const Convex *convex, int index, Face *face);

#endif
