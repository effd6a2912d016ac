// What the engine needs to know of any shape.
#ifndef SHAPES_SHAPE_H
#define SHAPES_SHAPE_H

#include "physics/base/vector.h"
#include "physics/topple_parts.h"
#include "physics/topple_shapes.h"

typedef struct ShapeExtent {
  // m from the centroid to the nearest surface. A compound has that of its thinnest part. It is
  // infinite for a plane or a mesh, so that the other shape of a pair sets the tolerances.
  float min_extent;
  float max_extent; // m from `center` to the shape's furthest point
} ShapeExtent;

ShapeExtent shape_extent(const tp_shape *shape, vec3s center);
float shape_min_extent(const tp_shape *shape); // which is quicker, for a shape with many corners

// Returns the radius with which a shape's whole surface is rounded: that of a sphere or a capsule,
// zero if it has only flat faces, or the radius that all a compound's parts share. Any other shape,
// such as a cylinder, gives MIXED_SURFACE.
float shape_rounding(const tp_shape *shape);
#define MIXED_SURFACE (-1.0f)

// The point of a convex shape that lies furthest along `direction`; both in the shape's frame.
vec3s shape_support(const tp_shape *shape, vec3s direction);

// The box around a box that is given in the frame `pose`.
tp_aabb aabb_to_world(tp_pose pose, tp_aabb local);

static inline tp_aabb aabb_around(vec3s center, vec3s half_size) {
  return (tp_aabb){sub(center, half_size), add(center, half_size)};
}

// Returns the distance from a point to the box's furthest corner.
static inline float aabb_max_extent(tp_aabb box, vec3s point) {
  return length(glms_vec3_maxv(sub(box.upper, point), sub(point, box.lower)));
}

static inline mat3s diagonal_matrix(vec3s d) {
  return (mat3s){.col = {vec(d.x, 0, 0), vec(0, d.y, 0), vec(0, 0, d.z)}};
}

// The columns are the rotated x, y and z axes. Unlike cglm's version, this takes no square root.
static inline mat3s rotation_axes(versors q) {
  float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
  float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
  float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
  return (mat3s){.col = {vec(1 - yy - zz, xy + wz, xz - wy), vec(xy - wz, 1 - xx - zz, yz + wx),
                         vec(xz + wy, yz - wx, 1 - xx - yy)}};
}

static inline vec3s absolute(vec3s a) { return vec(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }

// Is the position finite, and the rotation of unit length to within POSE_UNIT_ERROR?
bool pose_is_usable(tp_pose pose);
bool normalize_pose(tp_pose *pose); // Makes the same test, and then normalises the rotation.

// Does the shape's type have this TP_SHAPE_ flag? The type must be valid.
bool shape_has_flag(const tp_shape *shape, unsigned flag);

static inline bool shape_is_convex(const tp_shape *shape) {
  return shape_has_flag(shape, TP_SHAPE_CONVEX);
}
static inline bool shape_has_geometry(const tp_shape *shape) {
  return shape_has_flag(shape, TP_SHAPE_HAS_GEOMETRY);
}

// Is the shape valid for a query? Unlike a body's shape, it may be of any size down to zero.
bool shape_is_usable(const tp_shape *shape);

// These are the public calls without their argument checks. The point is in the shape's frame, and
// the ray's direction is of unit length.
bool shape_contains(const tp_shape *shape, vec3s point);
bool shape_ray(const tp_shape *shape, tp_pose pose, tp_ray ray, tp_hit *hit);

// ---- materials.c

static inline tp_material material_of_definition(const tp_body_def *def) {
  return (tp_material){def->friction, def->static_friction, def->rolling_friction,
                       def->restitution};
}

tp_status check_material(tp_material material);
// Gives a new, scaled shape the materials of the one that it was made from, or else releases it.
tp_status inherit_materials(const tp_shape *from, tp_shape *scaled);

#endif
