// The operations on any shape. Each checks its arguments and calls the shape's ShapeKind.
#include "physics/shapes/kind.h"

bool shape_has_flag(const tp_shape *shape, unsigned flag) {
  return shape_kind(shape)->info.flags & flag;
}

bool shape_is_usable(const tp_shape *shape) {
  if (!shape || (unsigned)shape->type >= TP_SHAPE_TYPES) return false;
  if (shape_has_geometry(shape)) return check_geometry(shape) == TP_OK;
  float least = fminf(glms_vec3_min(shape->size), fminf(shape->radius, shape->length));
  return is_finite(shape->size) && isfinite(shape->radius + shape->length) && least >= 0;
}

bool pose_is_usable(tp_pose pose) {
  float squared = quat_dot(pose.rotation, pose.rotation);
  return is_finite(pose.position) && fabsf(squared - 1) <= POSE_UNIT_ERROR;
}

bool normalize_pose(tp_pose *pose) {
  if (!pose_is_usable(*pose)) return false;
  // A rotation that is already of unit length to within rounding is left unchanged.
  if (fabsf(sqrtf(quat_dot(pose->rotation, pose->rotation)) - 1) > 2 * FLT_EPSILON)
    pose->rotation = quat_normalize(pose->rotation);
  return true;
}

// This check only makes a call safe. It is cheap enough to run for every body in every step.
static bool has_kind(const tp_shape *shape) {
  return shape && (unsigned)shape->type < TP_SHAPE_TYPES &&
         (!shape_has_geometry(shape) || check_geometry(shape) == TP_OK);
}

tp_status check_lengths(vec3s lengths) {
  if (!is_finite(lengths)) return TP_NOT_FINITE;
  bool fits = glms_vec3_min(lengths) >= TP_MIN_LENGTH && glms_vec3_max(lengths) <= TP_MAX_LENGTH;
  return fits ? TP_OK : TP_BAD_LENGTH;
}

tp_status check_points(const vec3s *points, int count) {
  if (!points || count <= 0) return TP_EMPTY_SHAPE;
  for (int i = 0; i < count; i++) {
    if (!is_finite(points[i])) return TP_NOT_FINITE;
    if (glms_vec3_max(absolute(points[i])) > TP_MAX_COORDINATE) return TP_BAD_POSITION;
  }
  return TP_OK;
}

tp_status tp_check_shape(const tp_shape *shape) {
  if (!shape) return TP_EMPTY_SHAPE;
  if ((unsigned)shape->type >= TP_SHAPE_TYPES) return TP_BAD_CHOICE;
  return shape_kind(shape)->check(shape);
}

tp_status tp_scale_shape(const tp_shape *shape, tp_vec3 factors, tp_shape *scaled) {
  tp_status status = scaled ? tp_check_shape(shape) : TP_EMPTY_SHAPE;
  if (status != TP_OK) return status;
  if (!is_finite(factors)) return TP_NOT_FINITE;
  if (glms_vec3_min(factors) <= 0) return TP_BAD_SCALE;
  tp_shape result = *shape;
  if (glms_vec3_eq(factors, 1))
    tp_retain_shape(shape);
  else
    status = shape_kind(shape)->scale(shape, factors, &result);
  if (status == TP_OK) status = tp_check_shape(&result);
  if (status == TP_OK) status = inherit_materials(shape, &result);
  if (status == TP_OK) *scaled = result;
  return status;
}

tp_mass tp_shape_mass(const tp_shape *shape, float density) {
  if (!has_kind(shape) || !shape_kind(shape)->unit_mass) return (tp_mass){0};
  tp_mass mass = shape_kind(shape)->unit_mass(shape);
  mass.mass *= density;
  mass.inertia = glms_mat3_scale(mass.inertia, density);
  return mass;
}

tp_aabb tp_shape_bounds(const tp_shape *shape, tp_pose pose) {
  if (!has_kind(shape)) return (tp_aabb){pose.position, pose.position};
  return shape_kind(shape)->bounds(shape, pose);
}

ShapeExtent shape_extent(const tp_shape *shape, vec3s center) {
  return shape_kind(shape)->extent(shape, center);
}

float shape_min_extent(const tp_shape *shape) {
  return shape_has_geometry(shape) ? shape->geometry->min_extent
                                   : shape_extent(shape, ZERO).min_extent;
}

vec3s shape_support(const tp_shape *shape, vec3s direction) {
  return shape_kind(shape)->support(shape, direction);
}

tp_vec3 tp_shape_support(const tp_shape *shape, tp_vec3 direction) {
  bool usable = shape_is_usable(shape) && shape_is_convex(shape) && is_finite(direction);
  return usable ? shape_support(shape, direction) : ZERO;
}

bool shape_contains(const tp_shape *shape, vec3s point) {
  return shape_kind(shape)->contains && shape_kind(shape)->contains(shape, point);
}

bool tp_shape_contains(const tp_shape *shape, tp_pose pose, tp_vec3 point) {
  return shape_is_usable(shape) && normalize_pose(&pose) && is_finite(point) &&
         shape_contains(shape, to_local(pose, point));
}

bool shape_ray(const tp_shape *shape, tp_pose pose, tp_ray ray, tp_hit *hit) {
  tp_ray local = {to_local(pose, ray.origin), unrotate(pose.rotation, ray.direction), ray.length};
  tp_hit found = {0};
  if (shape_contains(shape, local.origin) || !shape_kind(shape)->ray(shape, local, &found))
    return false;
  found.point = ray_point(ray, found.distance);
  found.normal = rotate(pose.rotation, found.normal);
  if (hit) *hit = found;
  return true;
}

bool tp_shape_ray(const tp_shape *shape, tp_pose pose, tp_ray ray, tp_hit *hit) {
  return shape_is_usable(shape) && normalize_pose(&pose) && normalize_ray(&ray) &&
         shape_ray(shape, pose, ray, hit);
}

float shape_rounding(const tp_shape *shape) {
  if (shape->type == TP_SPHERE || shape->type == TP_CAPSULE) return shape->radius;
  int count;
  const tp_part *parts = tp_shape_parts(shape, &count);
  if (count == 0) return shape_has_flag(shape, TP_SHAPE_CURVED) ? MIXED_SURFACE : 0;
  float common = shape_rounding(&parts[0].shape);
  for (int i = 1; i < count; i++)
    if (shape_rounding(&parts[i].shape) != common) return MIXED_SURFACE;
  return common;
}
