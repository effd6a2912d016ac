// The interface of a shape type. Each type fills in one ShapeKind in its own file, and kinds.c
// lists them. cylinder.c is a good one to copy.
#ifndef SHAPES_KIND_H
#define SHAPES_KIND_H

#include "physics/shapes/core.h"
#include "physics/shapes/portion.h"
#include "physics/shapes/ray.h"

// Points and directions are in the shape's frame, unless a comment says otherwise.
typedef struct ShapeKind {
  tp_shape_info info;
  tp_status (*check)(const tp_shape *shape);
  tp_aabb (*bounds)(const tp_shape *shape, tp_pose pose);
  tp_mass (*unit_mass)(const tp_shape *shape); // at 1 kg/m^3; NULL without a finite volume
  ShapeExtent (*extent)(const tp_shape *shape, vec3s center);
  vec3s (*support)(const tp_shape *shape, vec3s direction); // NULL unless finite and convex
  bool (*contains)(const tp_shape *shape, vec3s point);     // NULL without an inside
  // The ray starts outside and has a unit direction. Sets the hit's distance and normal.
  bool (*ray)(const tp_shape *shape, tp_ray ray, tp_hit *hit);
  // Makes `scaled` from factors that are all above zero.
  tp_status (*scale)(const tp_shape *shape, vec3s factors, tp_shape *scaled);

  // Gives the support face, from which clipping makes a manifold. The direction, which is of unit
  // length, and the face are both in the frame in which `convex` is placed. A convex shape with no
  // flat or straight part leaves this NULL, and then touches at its support point alone.
  void (*support_face)(const Convex *convex, vec3s direction, Face *face);
  // Optional. Describes the shape as one of the cores for which the narrow phase has special cases.
  // Without it, GJK and EPA find the shape's contacts from `support`.
  void (*make_core)(const tp_shape *shape, Convex *convex);

  // Optional. Measures the part of a convex shape that is under water, with one of the functions of
  // portion.h. Without it, the shape is approximated from `support`.
  Portion (*portion)(const tp_shape *shape, Cut cut);
  float drag_coefficient; // a typical one; 0 stands for 1

  // These two are only for a type that has geometry. `triangles` may be NULL.
  tp_triangles (*triangles)(const Geometry *geometry);
  void (*free_geometry)(Geometry *geometry);
} ShapeKind;

extern const ShapeKind *const shape_kinds[TP_SHAPE_TYPES];
extern const ShapeKind hull_kind, mesh_kind;

static inline const ShapeKind *shape_kind(const tp_shape *shape) {
  return shape_kinds[shape->type];
}

// radians: a support direction that is tilted this little from the y axis finds the rim of a flat
// end, and the tip of a round one.
#define POLE_TILT 1e-12f

// Rows for a shape's list of parameters, one for each dimension that tp_shape can hold.
#define SIZE_PARAMETER(help)                                                                       \
  { "size", offsetof(tp_shape, size), 3, "m", 1, help }
#define RADIUS_PARAMETER(help)                                                                     \
  { "radius", offsetof(tp_shape, radius), 1, "m", 0.5f, help }
#define LENGTH_PARAMETER(help)                                                                     \
  { "length", offsetof(tp_shape, length), 1, "m", 1, help }
#define PARAMETERS(list) .parameters = (list), .parameter_count = sizeof(list) / sizeof *(list)

tp_status check_lengths(vec3s lengths);
tp_status check_points(const vec3s *points, int count);

// These two serve any shape that has a radius and a length along y.
tp_status check_radius_and_length(const tp_shape *shape);
tp_status scale_radius_and_length(const tp_shape *shape, vec3s factors, tp_shape *scaled);

// Shared by hulls, meshes and compounds. New geometry is zeroed and has one reference.
Geometry *create_geometry(tp_shape_type type);
// Hands newly built geometry to `shape` if `status` is TP_OK, and otherwise frees it.
tp_status finish_geometry(Geometry *geometry, tp_status status, tp_shape *shape);
tp_status check_geometry(const tp_shape *shape);
tp_mass geometry_mass(const tp_shape *shape);
vec3s *stretched_points(const vec3s *points, int count, mat3s stretch); // for the caller to free

// A mass centred on the origin, with these moments of inertia for each kilogram.
static inline tp_mass centered_mass(float mass, vec3s moments) {
  return (tp_mass){mass, ZERO, diagonal_matrix(scale(moments, mass))};
}

#endif
