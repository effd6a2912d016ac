// The plane: solid wherever y <= 0.
#include "physics/shapes/kind.h"

// m: the half size of a plane's bounds, which cover the whole world from any point in it. They are
// finite so that sums and areas of boxes stay finite.
#define PLANE_HALF_SIZE (4 * TP_MAX_COORDINATE)

tp_shape tp_plane(void) { return (tp_shape){.type = TP_PLANE}; }

static tp_status check_plane(const tp_shape *plane) {
  (void)plane;
  return TP_OK;
}

// The bounds enclose the solid part of a huge cube. Along the axis that the plane faces, they end
// at the plane's highest point in the cube, so a level plane's box leaves out all that is above it.
static tp_aabb plane_bounds(const tp_shape *plane, tp_pose pose) {
  (void)plane;
  vec3s normal = rotation_axes(pose.rotation).col[1], n = absolute(normal);
  tp_aabb box = aabb_around(pose.position, glms_vec3_broadcast(PLANE_HALF_SIZE));
  for (int axis = 0; axis < 3; axis++) {
    float tilt = n.raw[(axis + 1) % 3] + n.raw[(axis + 2) % 3];
    if (tilt >= n.raw[axis]) continue;
    float rise = PLANE_HALF_SIZE * tilt / n.raw[axis];
    if (normal.raw[axis] > 0)
      box.upper.raw[axis] = pose.position.raw[axis] + rise;
    else
      box.lower.raw[axis] = pose.position.raw[axis] - rise;
  }
  return box;
}

static ShapeExtent plane_extent(const tp_shape *plane, vec3s center) {
  (void)plane, (void)center;
  return (ShapeExtent){INFINITY, INFINITY};
}

static bool plane_contains(const tp_shape *plane, vec3s point) {
  (void)plane;
  return point.y <= 0;
}

static bool plane_ray(const tp_shape *plane, tp_ray ray, tp_hit *hit) {
  (void)plane;
  RaySpan span = WHOLE_LINE;
  clip_to_half_space(&span, ray, vec(0, 1, 0), 0);
  return span_hit(span, ray, hit);
}

static tp_status scale_plane(const tp_shape *plane, vec3s factors, tp_shape *scaled) {
  (void)factors;
  *scaled = *plane;
  return TP_OK;
}

static void make_plane_core(const tp_shape *plane, Convex *convex) {
  (void)plane;
  convex->core = CORE_PLANE;
  convex->half = ZERO;
  convex->min_extent = convex->max_extent = TP_MAX_COORDINATE;
}

const ShapeKind plane_kind = {
    .info = {.name = "plane",
             .help = "Endless flat ground that faces +y.",
             .flags = TP_SHAPE_MUST_BE_STATIC | TP_SHAPE_UNBOUNDED},
    .check = check_plane,
    .bounds = plane_bounds,
    .extent = plane_extent,
    .contains = plane_contains,
    .ray = plane_ray,
    .scale = scale_plane,
    .make_core = make_plane_core,
};
