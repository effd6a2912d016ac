// The capsule: every point within r of a segment of length l along y.
//
// Its mass is that of a cylinder, mc, and of two hemispheres, mb together:
//
//   about y      mc r^2 / 2               + mb 2/5 r^2
//   about x, z   mc (r^2 / 4 + l^2 / 12)  + mb (2/5 r^2 + l^2 / 4 + 3/8 l r)
//
// The last two terms are the parallel-axis theorem, for hemispheres whose centroids lie 3/8 r
// beyond the segment's ends.
#include "physics/shapes/kind.h"

tp_shape tp_capsule(float radius, float length) {
  return (tp_shape){.type = TP_CAPSULE, .radius = radius, .length = length};
}

static tp_aabb capsule_bounds(const tp_shape *capsule, tp_pose pose) {
  vec3s end = scale(rotation_axes(pose.rotation).col[1], capsule->length / 2);
  return aabb_around(pose.position, glms_vec3_adds(absolute(end), capsule->radius));
}

static tp_mass capsule_mass(const tp_shape *capsule) {
  float r = capsule->radius, l = capsule->length;
  float tube = GLM_PIf * r * r * l, ends = 4 * GLM_PIf / 3 * r * r * r;
  float along = tube * r * r / 2 + ends * 0.4f * r * r;
  float across =
      tube * (r * r / 4 + l * l / 12) + ends * (0.4f * r * r + l * l / 4 + 3 * l * r / 8);
  return (tp_mass){tube + ends, ZERO, diagonal_matrix(vec(across, along, across))};
}

static ShapeExtent capsule_extent(const tp_shape *capsule, vec3s center) {
  vec3s to_far_end = vec(center.x, fabsf(center.y) + capsule->length / 2, center.z);
  return (ShapeExtent){capsule->radius, length(to_far_end) + capsule->radius};
}

static vec3s capsule_support(const tp_shape *capsule, vec3s direction) {
  vec3s end = vec(0, copysignf(capsule->length / 2, direction.y), 0);
  return add_scaled(end, direction_or(direction, vec(1, 0, 0)), capsule->radius);
}

static bool capsule_contains(const tp_shape *capsule, vec3s point) {
  point.y = fmaxf(fabsf(point.y) - capsule->length / 2, 0);
  return length_squared(point) <= capsule->radius * capsule->radius;
}

// The ray is tested against the infinite cylinder first. If it enters beyond an end of the segment,
// only the sphere at that end can be hit.
static bool capsule_ray(const tp_shape *capsule, tp_ray ray, tp_hit *hit) {
  RaySpan span = WHOLE_LINE;
  clip_to_cylinder(&span, ray, capsule->radius);
  if (span.enter > span.leave) return false;
  float y = ray_point(ray, fmaxf(span.enter, 0)).y, half = capsule->length / 2;
  if (fabsf(y) > half) {
    span = WHOLE_LINE;
    clip_to_sphere(&span, ray, vec(0, copysignf(half, y), 0), capsule->radius);
  }
  return span_hit(span, ray, hit);
}

static void make_capsule_core(const tp_shape *capsule, Convex *convex) {
  float radius = capsule->radius, half_length = capsule->length / 2;
  convex->core = CORE_SEGMENT;
  convex->half = vec(0, half_length, 0);
  convex->radius = convex->min_extent = radius;
  convex->max_extent = radius + half_length;
}

static Portion capsule_portion(const tp_shape *capsule, Cut cut) {
  double r = capsule->radius, half = capsule->length / 2;
  Band bands[] = {spherical_band(-half - r, -half, -half, r), conical_band(-half, half, r, r),
                  spherical_band(half, half + r, half, r)};
  return revolution_portion(bands, 3, cut);
}

static const tp_shape_parameter parameters[] = {
    RADIUS_PARAMETER("Half the width."),
    LENGTH_PARAMETER("Of the straight part, along y."),
};

const ShapeKind capsule_kind = {
    .info = {.name = "capsule",
             .help = "A cylinder along y with a hemisphere on each end.",
             .flags = TP_SHAPE_CONVEX | TP_SHAPE_CURVED | TP_SHAPE_HAS_VOLUME,
             PARAMETERS(parameters)},
    .check = check_radius_and_length,
    .bounds = capsule_bounds,
    .unit_mass = capsule_mass,
    .extent = capsule_extent,
    .support = capsule_support,
    .contains = capsule_contains,
    .ray = capsule_ray,
    .scale = scale_radius_and_length,
    .support_face = whole_core_face,
    .make_core = make_capsule_core,
    .portion = capsule_portion,
    .drag_coefficient = 0.6f,
};
