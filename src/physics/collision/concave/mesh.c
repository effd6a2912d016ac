// A convex shape on a triangle mesh.
//
// The mid-phase asks the mesh's tree for the triangles near the shape, and keeps those whose plane
// it reaches. A triangle has no back: it ignores a shape whose centre is behind it.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/tolerances.h"

// A large mesh does not fit in the cache, so its triangles are asked for before they are needed.
static bool note_triangle(void *context, int t) {
  const MeshPair *pair = context;
  __builtin_prefetch(&pair->mesh->triangles[t]);
  __builtin_prefetch(&pair->mesh->indices[3 * t]);
  return PUSH(pair->scratch->triangles, t);
}

static void keep_reached_triangles(const MeshPair *pair) {
  IntArray *triangles = &pair->scratch->triangles;
  int kept = 0;
  for (int i = 0; i < triangles->count; i++) {
    int t = triangles->items[i];
    vec3s normal = pair->mesh->triangles[t].normal;
    float height = -dot(normal, pair_corner(pair, t, 0));
    float separation = height - convex_reach(&pair->shape, negate(normal));
    triangles->items[kept] = t;
    kept += (separation <= pair->margin) & (height + dot(normal, pair->center) >= 0);
  }
  triangles->count = kept;
}

static bool add_local_patches(const MeshPair *pair) {
  int first = pair->scratch->manifolds.count;
  Outcome outcome = pair->gjk_only                     ? GAVE_UP
                    : pair->shape.core <= CORE_SEGMENT ? roll_on_mesh(pair)
                                                       : rest_on_terrain(pair);
  if (outcome != GAVE_UP) return outcome == DONE;
  pair->scratch->manifolds.count = first;
  return touch_triangles(pair) == DONE;
}

bool add_mesh_patches(Collider mesh, Collider convex, float margin, tp_narrowphase method,
                      NarrowScratch *scratch) {
  tp_pose pose = pose_to_local(mesh.pose, convex.pose);
  MeshPair pair;
  pair.mesh = &mesh.shape->geometry->mesh;
  make_convex(&pair.shape, convex.shape, &(tp_pose){ZERO, pose.rotation});
  pair.center = convex_center(&pair.shape);
  pair.shift = negate(pose.position);
  pair.margin = margin;
  pair.slack = CONTACT_SLACK * pair.shape.inner + CONTACT_ROUNDING * pair.shape.outer;
  pair.gjk_only = method == TP_GJK;
  pair.scratch = scratch;

  scratch->triangles.count = 0;
  tp_aabb near = aabb_grown(tp_shape_bounds(convex.shape, pose), glm_max(margin, 0));
  if (!tree_query(&mesh.shape->geometry->tree, near, note_triangle, &pair)) return false;
  keep_reached_triangles(&pair);
  if (scratch->triangles.count == 0) return true;
  int first = scratch->manifolds.count;
  if (!add_local_patches(&pair)) return false;

  Convex frame;
  frame.axes = rotation_axes(mesh.pose.rotation);
  frame.origin = convex.pose.position;
  for (int p = first; p < scratch->manifolds.count; p++) {
    tp_manifold *patch = &scratch->manifolds.items[p];
    patch->normal = direction_out(&frame, patch->normal);
    for (int i = 0; i < patch->point_count; i++)
      patch->points[i].position = point_out(&frame, patch->points[i].position);
  }
  return true;
}
