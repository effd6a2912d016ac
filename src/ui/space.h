// The tools use these helpers for points, rays and poses.
#ifndef UI_SPACE_H
#define UI_SPACE_H

#include "physics/topple.h"

#include <cglm/struct.h>

#define UP ((vec3s){{0, 1, 0}})

static inline vec3s unit_axis(int axis) { return (vec3s){{axis == 0, axis == 1, axis == 2}}; }

static inline vec3s moved_along(vec3s point, vec3s direction, float distance) {
  return glms_vec3_add(point, glms_vec3_scale(direction, distance));
}

static inline vec3s ray_point(tp_ray ray, float distance) {
  return moved_along(ray.origin, ray.direction, distance);
}

// Returns the distance along a ray to a plane. It is negative if the plane is behind, and not
// finite if they are parallel.
static inline float ray_to_plane(tp_ray ray, vec3s point, vec3s normal) {
  return glms_vec3_dot(glms_vec3_sub(point, ray.origin), normal) /
         glms_vec3_dot(ray.direction, normal);
}

static inline vec3s world_point(tp_pose pose, vec3s local) {
  return glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, local));
}

static inline vec3s local_point(tp_pose pose, vec3s world) {
  return glms_quat_rotatev(glms_quat_conjugate(pose.rotation), glms_vec3_sub(world, pose.position));
}

static inline versors turned(versors rotation, versors by) {
  return glms_quat_normalize(glms_quat_mul(by, rotation));
}

static inline tp_pose pose_of(const tp_body_def *def) {
  return (tp_pose){def->position, def->rotation};
}

static inline vec3s box_middle(tp_aabb box) { return glms_vec3_center(box.lower, box.upper); }
static inline vec3s box_size(tp_aabb box) { return glms_vec3_sub(box.upper, box.lower); }

// Returns the nearest multiple of `step`, or the value itself for a step of 0.
static inline float snapped(float value, float step) {
  if (!(step > 0)) return value;
  // A step such as 0.1 has no exact float, but its inverse does. So 3 / 10 gives the float nearest
  // 0.3, while 3 x 0.1f may not.
  double inverse = (float)(1 / (double)step);
  if (fabs(inverse - round(inverse)) < 1e-6 * inverse) inverse = round(inverse);
  return (float)(round(value * inverse) / inverse) + 0.0f; // Adding 0 turns -0 into 0.
}

#endif
