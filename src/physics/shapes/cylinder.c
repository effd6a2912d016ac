// The cylinder, of radius r and length l along y. It is truly round, not a prism.
//
//   volume   pi r^2 l
//   inertia  m r^2 / 2 about y;  m (r^2 / 4 + l^2 / 12) about x and z
//   bounds   half size = l/2 |cos a| + r sin a       a: the angle from its axis to the world's
#include "physics/shapes/kind.h"

tp_shape tp_cylinder(float radius, float length) {
  return (tp_shape){.type = TP_CYLINDER, .radius = radius, .length = length};
}

tp_status check_radius_and_length(const tp_shape *shape) {
  return check_lengths(vec(shape->radius, shape->length, shape->radius));
}

tp_status scale_radius_and_length(const tp_shape *shape, vec3s factors, tp_shape *scaled) {
  *scaled = *shape;
  scaled->radius *= fmaxf(factors.x, factors.z);
  scaled->length *= factors.y;
  return TP_OK;
}

static tp_aabb cylinder_bounds(const tp_shape *cylinder, tp_pose pose) {
  vec3s axis = rotation_axes(pose.rotation).col[1], s = glms_vec3_mul(axis, axis);
  vec3s sines = vec(sqrtf(s.y + s.z), sqrtf(s.x + s.z), sqrtf(s.x + s.y));
  vec3s half = add_scaled(scale(absolute(axis), cylinder->length / 2), sines, cylinder->radius);
  return aabb_around(pose.position, half);
}

static tp_mass cylinder_mass(const tp_shape *cylinder) {
  float r = cylinder->radius, l = cylinder->length, across = r * r / 4 + l * l / 12;
  return centered_mass(GLM_PIf * r * r * l, vec(across, r * r / 2, across));
}

static ShapeExtent cylinder_extent(const tp_shape *cylinder, vec3s center) {
  float r = cylinder->radius, half = cylinder->length / 2;
  return (ShapeExtent){fminf(r, half), portable_hypotf(portable_hypotf(center.x, center.z) + r,
                                                       fabsf(center.y) + half)};
}

static vec3s cylinder_support(const tp_shape *cylinder, vec3s direction) {
  vec3s cap = vec(0, copysignf(cylinder->length / 2, direction.y), 0);
  return add_scaled(cap, direction_or(vec(direction.x, 0, direction.z), ZERO), cylinder->radius);
}

static bool cylinder_contains(const tp_shape *cylinder, vec3s point) {
  return fabsf(point.y) <= cylinder->length / 2 &&
         point.x * point.x + point.z * point.z <= cylinder->radius * cylinder->radius;
}

static bool cylinder_ray(const tp_shape *cylinder, tp_ray ray, tp_hit *hit) {
  RaySpan span = WHOLE_LINE;
  clip_to_slab(&span, ray, vec(0, 1, 0), cylinder->length / 2);
  clip_to_cylinder(&span, ray, cylinder->radius);
  return span_hit(span, ray, hit);
}

// The support face is a cap, or the line along the side that lies furthest in the direction.
static void cylinder_face(const Convex *cylinder, vec3s direction, Face *face) {
  vec3s local = direction_in(cylinder, direction);
  vec3s to_rim = scale(radial_direction(cylinder, direction), cylinder->half.x);
  if (sqrtf(glm_pow2(local.x) + glm_pow2(local.z)) > fabsf(local.y)) {
    segment_face(cylinder, add(cylinder->origin, to_rim), face);
    return;
  }
  vec3s normal = scale(cylinder->axes.col[1], copysignf(1, local.y));
  disc_face(add_scaled(cylinder->origin, normal, cylinder->half.y), normal, to_rim, face);
}

static void make_cylinder_core(const tp_shape *cylinder, Convex *convex) {
  float radius = cylinder->radius, half_length = cylinder->length / 2;
  convex->core = CORE_CYLINDER;
  convex->half = vec(radius, half_length, radius);
  convex->min_extent = glm_min(radius, half_length);
  convex->max_extent = sqrtf(radius * radius + half_length * half_length);
}

static Portion cylinder_portion(const tp_shape *cylinder, Cut cut) {
  float r = cylinder->radius, half = cylinder->length / 2;
  Band side = conical_band(-half, half, r, r);
  return revolution_portion(&side, 1, cut);
}

static const tp_shape_parameter parameters[] = {
    RADIUS_PARAMETER("Half the width."),
    LENGTH_PARAMETER("Of the straight part, along y."),
};

const ShapeKind cylinder_kind = {
    .info = {.name = "cylinder",
             .help = "A cylinder along y with flat ends.",
             .flags = TP_SHAPE_CONVEX | TP_SHAPE_CURVED | TP_SHAPE_HAS_VOLUME,
             PARAMETERS(parameters)},
    .check = check_radius_and_length,
    .bounds = cylinder_bounds,
    .unit_mass = cylinder_mass,
    .extent = cylinder_extent,
    .support = cylinder_support,
    .contains = cylinder_contains,
    .ray = cylinder_ray,
    .scale = scale_radius_and_length,
    .support_face = cylinder_face,
    .make_core = make_cylinder_core,
    .portion = cylinder_portion,
    .drag_coefficient = 0.82f,
};
