#include "render/static_bodies.h"

#include "render/extents.h"

#include <cglm/struct.h>

#define SLAB_RATIO 4.0f        // a slab's other edges are at least this many times its thickness
#define MAX_WALL_NORMAL_Y 0.3f // a wall may lean by 17 degrees, as the side of a bin does
#define MIN_GROUND_NORMAL_Y 0.9999f // a slab that tilts by more than 0.8 degrees is a ramp

vec3s axis_of(tp_pose pose, int axis) {
  return glms_quat_rotatev(pose.rotation, (vec3s){{axis == 0, axis == 1, axis == 2}});
}

bool is_slab(const tp_shape *shape) {
  return shape->type == TP_BOX &&
         middle_extent(shape->size) >= SLAB_RATIO * glms_vec3_min(shape->size);
}

bool is_wall(const tp_shape *shape, tp_pose pose) {
  return is_slab(shape) && fabsf(axis_of(pose, thinnest_axis(shape->size)).y) < MAX_WALL_NORMAL_Y;
}

bool is_ground(const SnapshotBody *body, tp_pose pose) {
  if (body->type != TP_STATIC || body->is_sensor) return false;
  if (body->shape.type == TP_PLANE) return true;
  if (body->is_conveyor) return false;
  if (body->shape.type == TP_MESH) {
    vec3s half = half_extents(&body->shape);
    return 2 * half.y < fminf(half.x, half.z);
  }
  return is_slab(&body->shape) && thinnest_axis(body->shape.size) == 1 &&
         axis_of(pose, 1).y > MIN_GROUND_NORMAL_Y;
}

float ground_height(const SnapshotBody *body, tp_pose pose) {
  return pose.position.y + (body->shape.type == TP_BOX ? body->shape.size.y / 2 : 0);
}
