// The sphere: every point within r of the origin.
//
//   volume   4/3 pi r^3
//   inertia  2/5 m r^2 about any axis
#include "physics/shapes/kind.h"

tp_shape tp_sphere(float radius) { return (tp_shape){.type = TP_SPHERE, .radius = radius}; }

static tp_status check_sphere(const tp_shape *sphere) {
  return check_lengths(glms_vec3_broadcast(sphere->radius));
}

static tp_aabb sphere_bounds(const tp_shape *sphere, tp_pose pose) {
  return aabb_around(pose.position, glms_vec3_broadcast(sphere->radius));
}

static tp_mass sphere_mass(const tp_shape *sphere) {
  float r = sphere->radius;
  return centered_mass(4 * GLM_PIf / 3 * r * r * r, glms_vec3_broadcast(0.4f * r * r));
}

static ShapeExtent sphere_extent(const tp_shape *sphere, vec3s center) {
  return (ShapeExtent){sphere->radius, length(center) + sphere->radius};
}

static vec3s sphere_support(const tp_shape *sphere, vec3s direction) {
  return scale(direction_or(direction, vec(0, 1, 0)), sphere->radius);
}

static bool sphere_contains(const tp_shape *sphere, vec3s point) {
  return length_squared(point) <= sphere->radius * sphere->radius;
}

static bool sphere_ray(const tp_shape *sphere, tp_ray ray, tp_hit *hit) {
  RaySpan span = WHOLE_LINE;
  clip_to_sphere(&span, ray, ZERO, sphere->radius);
  return span_hit(span, ray, hit);
}

static tp_status scale_sphere(const tp_shape *sphere, vec3s factors, tp_shape *scaled) {
  *scaled = tp_sphere(sphere->radius * glms_vec3_max(factors));
  return TP_OK;
}

static void make_sphere_core(const tp_shape *sphere, Convex *convex) {
  convex->core = CORE_POINT;
  convex->half = ZERO;
  convex->radius = convex->min_extent = convex->max_extent = sphere->radius;
}

// A sphere is a solid of revolution about any axis, and the vertical one gives the simplest slices.
static Portion sphere_portion(const tp_shape *sphere, Cut cut) {
  float r = sphere->radius;
  if (cut.level >= r) return (Portion){sphere_mass(sphere).mass, ZERO, GLM_PIf * r * r};
  Band band = spherical_band(-r, r, 0, r);
  vec3s view = vec(length(cross(cut.up, cut.view)), dot(cut.up, cut.view), 0);
  Portion portion = revolution_portion(&band, 1, (Cut){vec(0, 1, 0), cut.level, view});
  portion.centroid = scale(cut.up, portion.centroid.y);
  return portion;
}

static const tp_shape_parameter parameters[] = {RADIUS_PARAMETER("Half the width.")};

const ShapeKind sphere_kind = {
    .info = {.name = "sphere",
             .help = "A solid ball.",
             .flags = TP_SHAPE_CONVEX | TP_SHAPE_CURVED | TP_SHAPE_HAS_VOLUME,
             PARAMETERS(parameters)},
    .check = check_sphere,
    .bounds = sphere_bounds,
    .unit_mass = sphere_mass,
    .extent = sphere_extent,
    .support = sphere_support,
    .contains = sphere_contains,
    .ray = sphere_ray,
    .scale = scale_sphere,
    .support_face = whole_core_face,
    .make_core = make_sphere_core,
    .portion = sphere_portion,
    .drag_coefficient = 0.47f,
};
