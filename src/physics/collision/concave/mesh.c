// A convex shape on a triangle mesh.
//
// The mid-phase asks the mesh's tree for the triangles near the shape, and keeps those whose plane
// it reaches. A triangle has no back: it ignores a shape whose centre is behind it.
//
// One general method then makes the contacts (mesh_triangles.c), so read that first. mesh_round.c
// and mesh_terrain.c are optimisations for common cases, and fall back on it.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/tolerances.h"

static void keep_reached_triangles(const MeshPair *pair) {
  IntArray *triangles = &pair->scratch->triangles;
  int kept = 0;
  for (int i = 0; i < triangles->count; i++) {
    int t = triangles->items[i];
    vec3s normal = pair->mesh->triangles[t].normal;
    float height = -dot(normal, pair_corner(pair, t, 0));
    float separation = height - support_distance(&pair->shape, negate(normal));
    triangles->items[kept] = t;
    kept += (separation <= pair->margin) & (height + dot(normal, pair->center) >= 0);
  }
  triangles->count = kept;
}

static bool add_local_manifolds(const MeshPair *pair) {
  int first = pair->scratch->manifolds.count;
  Outcome outcome = pair->gjk_only                     ? NOT_APPLICABLE
                    : pair->shape.core <= CORE_SEGMENT ? collide_mesh_round(pair)
                                                       : collide_mesh_terrain(pair);
  if (outcome != NOT_APPLICABLE) return outcome == DONE;
  pair->scratch->manifolds.count = first;
  return collide_mesh_general(pair) == DONE;
}

bool add_mesh_manifolds(Collider mesh, Collider convex, float margin, tp_narrowphase method,
                        NarrowScratch *scratch) {
  tp_pose pose = pose_to_local(mesh.pose, convex.pose);
  MeshPair pair;
  pair.mesh = &mesh.shape->geometry->mesh;
  make_convex(&pair.shape, convex.shape, &(tp_pose){ZERO, pose.rotation});
  pair.center = convex_center(&pair.shape);
  pair.shift = negate(pose.position);
  pair.margin = margin;
  pair.slack = CONTACT_SLACK * pair.shape.min_extent + CONTACT_ROUNDING * pair.shape.max_extent;
  pair.gjk_only = method == TP_GJK;
  pair.scratch = scratch;

  tp_aabb bounds = aabb_grown(tp_shape_bounds(convex.shape, pose), glm_max(margin, 0));
  if (!tree_collect(&mesh.shape->geometry->tree, bounds, &scratch->triangles, &scratch->nodes))
    return false;
  keep_reached_triangles(&pair);
  if (scratch->triangles.count == 0) return true;
  int first = scratch->manifolds.count;
  if (!add_local_manifolds(&pair)) return false;

  Convex frame;
  frame.axes = rotation_axes(mesh.pose.rotation);
  frame.origin = convex.pose.position;
  for (int p = first; p < scratch->manifolds.count; p++) {
    tp_manifold *manifold = &scratch->manifolds.items[p];
    manifold->normal = direction_out(&frame, manifold->normal);
    for (int i = 0; i < manifold->point_count; i++)
      manifold->points[i].position = point_out(&frame, manifold->points[i].position);
  }
  return true;
}
