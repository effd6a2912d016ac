// A model solution of docs/exercises/sphere_box.c.
#include <cglm/struct.h>
#include <topple_plugin.h>

static void collide(void *context, const tp_shape_pair *pair, tp_manifold *manifold) {
  (void)context;
  tp_vec3 half = glms_vec3_scale(pair->b.size, 0.5f);
  tp_vec3 center = glms_quat_rotatev(glms_quat_conjugate(pair->pose_b.rotation),
                                     glms_vec3_sub(pair->pose_a.position, pair->pose_b.position));
  tp_vec3 nearest = glms_vec3_minv(glms_vec3_maxv(center, glms_vec3_negate(half)), half);
  tp_vec3 normal = glms_vec3_sub(nearest, center);
  float distance = glms_vec3_norm(normal);

  if (distance > 0) {
    normal = glms_vec3_divs(normal, distance);
  } else {
    tp_vec3 depths = glms_vec3_sub(half, glms_vec3_abs(center));
    int face = depths.x <= depths.y && depths.x <= depths.z ? 0 : depths.y <= depths.z ? 1 : 2;
    normal.raw[face] = center.raw[face] < 0 ? 1 : -1;
    distance = -depths.raw[face];
  }
  float separation = distance - pair->a.radius;
  if (separation > pair->margin) return;

  normal = glms_quat_rotatev(pair->pose_b.rotation, normal);
  tp_vec3 midway = glms_vec3_scale(normal, pair->a.radius + separation / 2);
  *manifold =
      (tp_manifold){normal, 1, {{glms_vec3_add(pair->pose_a.position, midway), separation}}};
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "Model sphere and box",
                                 .shapes = {TP_SPHERE, TP_BOX}, .collide = collide};
