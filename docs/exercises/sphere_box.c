// Exercise 3: the collision of a sphere and a box.
//
// If they are within pair->margin of each other, fill in the manifold:
//
//   normal       of length 1, from the sphere towards the box
//   separation   the gap between the surfaces, negative if they overlap
//   position     midway between the two surfaces
//
// Work in the box's own frame, where its nearest point to the sphere's centre is easy to find.
// Think about a centre that is inside the box: the way out is then through the nearest face.
//
// Build it, have it marked, and watch it run:
//
//   make build/docs/exercises/sphere_box.so
//   build/topple check --plugin build/docs/exercises/sphere_box.so docs/exercises/heap.yaml
//   build/topple --plugin build/docs/exercises/sphere_box.so docs/exercises/heap.yaml
//
// tp_shape_pair is in src/physics/topple_plugin.h. glms_quat_rotatev(q, v) turns a vector, and
// glms_quat_conjugate(q) is the opposite turn. A box's `size` is its full edges.
#include <cglm/struct.h>
#include <topple_plugin.h>

static void collide(void *context, const tp_shape_pair *pair, tp_manifold *manifold) {
  (void)context;
  // Your turn. So far the box is taken for the largest ball that fits inside it.
  float radius = pair->a.radius, box_radius = glms_vec3_min(pair->b.size) / 2;
  tp_vec3 between = glms_vec3_sub(pair->pose_b.position, pair->pose_a.position);
  float distance = glms_vec3_norm(between), separation = distance - radius - box_radius;
  if (separation > pair->margin || distance == 0) return;

  manifold->normal = glms_vec3_divs(between, distance);
  manifold->point_count = 1;
  manifold->points[0].separation = separation;
  manifold->points[0].position = glms_vec3_add(
      pair->pose_a.position, glms_vec3_scale(manifold->normal, radius + separation / 2));
}

const tp_plugin topple_plugin = {TP_PLUGIN_VERSION, "My sphere and box",
                                 .shapes = {TP_SPHERE, TP_BOX}, .collide = collide};
