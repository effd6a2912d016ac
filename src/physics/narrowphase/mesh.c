// A convex shape on a triangle mesh.
//
// The mid-phase asks the mesh's tree for the triangles near the shape. Each is then tested as a
// convex shape of its own, with two differences. It has no back: it ignores a shape whose centre is
// behind it. And it may push only along a normal that the whole surface has (mesh_normals.c);
// otherwise it pushes along its face, on whatever lies over that face.
#include "physics/narrowphase/concave.h"
#include "physics/narrowphase/pieces.h"

// All in the mesh's axes, but with the origin at the shape, where floats are finest.
typedef struct MeshSearch {
  const Mesh *mesh;
  Convex shape;
  vec3s center; // of the shape
  vec3s shift;  // from the mesh's frame to this one
  float margin, slack;
  bool gjk_only, any_doubt;
  Axis ghost; // the deepest overlap that was set aside for its normal
  NarrowScratch *scratch;
} MeshSearch;

// A point that is further inside the triangle than it is deep has no shorter way out than up.
static bool is_well_inside(const Face *face, const tp_manifold *patch, float separation,
                           float slack) {
  float depth = glm_max(-separation - slack, 0);
  for (int p = 0; p < patch->point_count; p++) {
    bool inside = patch->points[p].separation <= separation + slack;
    for (int i = 0; i < 3 && inside && depth > 0; i++) {
      vec3s edge = sub(face->corners[(i + 1) % 3], face->corners[i]);
      vec3s from = sub(patch->points[p].position, face->corners[i]);
      inside = dot(cross(edge, from), face->normal) >= depth * length(edge);
    }
    if (inside) return true;
  }
  return false;
}

static Axis triangle_axis(const MeshSearch *search, const Convex *triangle) {
  const Convex *shape = &search->shape;
  Axis axis = convex_ball_axis(triangle, search->center, shape->radius);
  if (shape->core == CORE_POINT && !search->gjk_only) return axis;
  axis.separation = separation_along(triangle, shape, axis.normal);
  if (axis.separation > search->margin) return axis;
  return gjk_axis(triangle, shape, axis.normal, search->margin, NULL);
}

static bool ball_patch(const MeshSearch *search, int t, const Convex *triangle,
                       tp_manifold *patch) {
  Axis axis = triangle_axis(search, triangle);
  if (axis.separation > search->margin) return false;
  // Over a ridge that is too slight to be sharp, the ball may be above neither of its faces.
  vec3s face_normal = search->mesh->triangles[t].normal;
  if (dot(axis.normal, face_normal) >= MESH_FLAT_COSINE)
    axis.normal = face_normal;
  else if (!is_surface_normal(search->mesh, t, axis.normal, MESH_SHARP_ANGLE))
    return false;
  return axis_manifold(triangle, &search->shape, axis, search->margin, patch);
}

// `separation` is that from the triangle's plane. A patch is doubtful if it is much deeper than the
// shape is in the triangle.
static bool solid_patch(MeshSearch *search, int t, const Convex *triangle, float separation,
                        tp_manifold *patch, bool *doubtful) {
  const MeshTriangle *facts = &search->mesh->triangles[t];
  const Convex *shape = &search->shape;
  Face face;
  face.normal = facts->normal;
  face.count = 3;
  for (int i = 0; i < 3; i++) face.corners[i] = triangle->corners[i];
  bool on_face = face_manifold(&face, shape, search->margin, patch);
  if (!facts->sharp_corners && separation > -SHALLOW_OVERLAP * shape->inner) return on_face;
  if (on_face && is_well_inside(&face, patch, separation, search->slack)) return true;

  Axis axis = triangle_axis(search, triangle);
  if (axis.separation > search->margin) return false;
  tp_manifold own;
  if (dot(axis.normal, face.normal) >= MESH_FLAT_COSINE) {
    axis.normal = face.normal;
    if (on_face && least_separation(patch) <= axis.separation + search->slack) return true;
    return axis_manifold(triangle, shape, axis, search->margin, patch);
  }
  // A face that lies along a ridge must be held up by all of the ridge, even if it tilts a little.
  if (is_surface_normal(search->mesh, t, axis.normal, ALIGNED_SINE) &&
      axis_manifold(triangle, shape, axis, search->margin, &own) &&
      (own.point_count > 1 || is_surface_normal(search->mesh, t, axis.normal, MESH_SHARP_ANGLE))) {
    *patch = own;
    return true;
  }
  if (axis.separation < search->ghost.separation) search->ghost = axis;
  if (!on_face) return false;
  *doubtful = least_separation(patch) < 2 * glm_min(axis.separation, 0) - search->slack;
  return !*doubtful || axis.separation <= 0;
}

static bool try_triangle(void *context, int t) {
  MeshSearch *search = context;
  const Mesh *mesh = search->mesh;
  vec3s normal = mesh->triangles[t].normal;
  float height = -dot(normal, add(mesh_corner(mesh, t, 0), search->shift));
  float separation = height - convex_reach(&search->shape, negate(normal));
  if (separation > search->margin || height + dot(normal, search->center) < 0) return true;

  Convex triangle;
  make_triangle(&triangle, mesh, t, search->shift);
  tp_manifold patch;
  bool doubtful = false;
  if (search->shape.core == CORE_POINT
          ? !ball_patch(search, t, &triangle, &patch)
          : !solid_patch(search, t, &triangle, separation, &patch, &doubtful))
    return true;
  search->any_doubt |= doubtful;
  return PUSH(search->scratch->manifolds, patch) &&
         PUSH(search->scratch->doubts, doubtful ? t : -1);
}

// Would another, much shallower, patch push the shape clear of this triangle too? A box that is
// pressed into the side of a kerb is under the top of the kerb, but must not be thrown up onto it.
static bool is_hidden(const MeshSearch *search, const tp_manifold *patches, int count, int index) {
  int t = search->scratch->doubts.items[index];
  if (t < 0) return false;
  Convex triangle;
  make_triangle(&triangle, search->mesh, t, search->shift);
  float separation = least_separation(&patches[index]);
  for (int i = 0; i < count; i++) {
    if (patches[i].point_count == 0 ||
        dot(patches[i].normal, patches[index].normal) >= ALIGNED_COSINE)
      continue;
    float other = least_separation(&patches[i]);
    if (other > separation / 2 &&
        separation_along(&triangle, &search->shape, patches[i].normal) >= other - search->slack)
      return true;
  }
  return false;
}

// Next to a saddle point, every triangle may leave the contact to another. Then a ghost must do.
static bool catch_with_ghost(const MeshSearch *search, int first) {
  ManifoldArray *patches = &search->scratch->manifolds;
  if (search->ghost.separation > -search->slack) return true;
  for (int i = first; i < patches->count; i++)
    if (least_separation(&patches->items[i]) < search->ghost.separation / 4) return true;
  tp_manifold patch;
  return !point_manifold(search->ghost, search->margin, &patch) || PUSH(*patches, patch);
}

bool add_mesh_patches(Collider mesh, Collider convex, float margin, tp_narrowphase method,
                      NarrowScratch *scratch) {
  tp_pose pose = pose_to_local(mesh.pose, convex.pose);
  MeshSearch search = {.mesh = &mesh.shape->geometry->mesh,
                       .shift = negate(pose.position),
                       .margin = margin,
                       .gjk_only = method == TP_GJK,
                       .scratch = scratch};
  make_convex(&search.shape, convex.shape, &(tp_pose){ZERO, pose.rotation});
  search.center = convex_center(&search.shape);
  search.slack = CONTACT_SLACK * search.shape.inner + CONTACT_ROUNDING * search.shape.outer;
  int first = scratch->manifolds.count;
  scratch->doubts.count = 0;
  tp_aabb near = aabb_grown(tp_shape_bounds(convex.shape, pose), glm_max(margin, 0));
  if (!tree_query(&mesh.shape->geometry->tree, near, try_triangle, &search)) return false;

  tp_manifold *patches = scratch->manifolds.items + first;
  int count = scratch->manifolds.count - first;
  for (int i = 0; i < count && search.any_doubt; i++)
    if (is_hidden(&search, patches, count, i)) patches[i].point_count = 0;
  if (!catch_with_ghost(&search, first)) return false;

  tp_pose frame = {convex.pose.position, mesh.pose.rotation};
  for (int p = first; p < scratch->manifolds.count; p++) {
    tp_manifold *patch = &scratch->manifolds.items[p];
    patch->normal = rotate(frame.rotation, patch->normal);
    for (int i = 0; i < patch->point_count; i++)
      patch->points[i].position = to_world(frame, patch->points[i].position);
  }
  return true;
}
