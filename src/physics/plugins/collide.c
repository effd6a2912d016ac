// Calling a plugin's collision test, and checking its manifold.
#include "physics/plugins/plugins.h"

#define PLUGIN_NORMAL_ERROR 0.01f // a normal whose length is further from 1 was not normalised

static bool check_manifold(const StepContext *context, PluginSet *plugins,
                           const tp_shape_pair *pair, const tp_manifold *found) {
  const tp_algorithm_kind kind = TP_KIND_NARROWPHASE;
  tp_body body = pair->body_a;
  if (found->point_count < 0 || found->point_count > TP_MANIFOLD_POINTS)
    return reject_plugin(context, plugins, kind, body,
                         "gave a point_count of %d, which should be 0 to %d", found->point_count,
                         TP_MANIFOLD_POINTS);
  vec3s n = found->normal;
  if (found->point_count > 0 && !(fabsf(length(n) - 1) <= PLUGIN_NORMAL_ERROR))
    return reject_plugin(context, plugins, kind, body,
                         "gave the normal (%g, %g, %g), whose length is not 1", n.x, n.y, n.z);
  for (int i = 0; i < found->point_count; i++) {
    vec3s at = found->points[i].position;
    float separation = found->points[i].separation;
    if (!(length(at) + fabsf(separation) <= 4 * TP_MAX_COORDINATE))
      return reject_plugin(context, plugins, kind, body,
                           "gave the point (%g, %g, %g) with the separation %g, which is not "
                           "finite or is outside the world",
                           at.x, at.y, at.z, separation);
  }
  return true;
}

bool plugin_collides(const StepContext *context, PluginSet *plugins, const tp_body bodies[2],
                     Collider a, Collider b, float margin, NarrowScratch *scratch) {
  const tp_plugin *plugin = find_plugin(context, plugins, TP_KIND_NARROWPHASE);
  if (!plugin) return false;
  const tp_shape_type *types = plugin->shapes;
  bool in_order = a.shape->type == types[0] && b.shape->type == types[1];
  if (!in_order && !(b.shape->type == types[0] && a.shape->type == types[1])) return false;

  Collider first = in_order ? a : b, second = in_order ? b : a;
  tp_shape_pair pair = {.a = *first.shape,
                        .b = *second.shape,
                        .pose_a = first.pose,
                        .pose_b = second.pose,
                        .margin = margin,
                        .body_a = bodies[in_order ? 0 : 1],
                        .body_b = bodies[in_order ? 1 : 0]};
  tp_manifold found = {0};
  plugin->collide(plugin->context, &pair, &found);
  if (!check_manifold(context, plugins, &pair, &found)) return false;

  scratch->manifolds.count = 0;
  if (found.point_count == 0) return true;
  found.normal = scale(found.normal, (in_order ? 1 : -1) / length(found.normal));
  return check_alloc(context, PUSH(scratch->manifolds, found));
}
