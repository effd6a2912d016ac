#include "render/extents.h"

#include <cglm/struct.h>

static const tp_pose identity = {.rotation = {{0, 0, 0, 1}}};

vec3s half_extents(const tp_shape *shape) {
  if (shape->type == TP_BOX) return glms_vec3_scale(shape->size, 0.5f);
  if (shape->type == TP_SPHERE) return glms_vec3_broadcast(shape->radius);
  tp_aabb box = tp_shape_bounds(shape, identity);
  return glms_vec3_scale(glms_vec3_sub(box.upper, box.lower), 0.5f);
}

int thinnest_axis(vec3s extents) {
  return extents.y <= fminf(extents.x, extents.z) ? 1 : extents.x <= extents.z ? 0 : 2;
}

float middle_extent(vec3s extents) {
  int thinnest = thinnest_axis(extents);
  return fminf(extents.raw[(thinnest + 1) % 3], extents.raw[(thinnest + 2) % 3]);
}
