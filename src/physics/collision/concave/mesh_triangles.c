// Any convex shape on any mesh, one triangle at a time.
//
// Each triangle is tested as a convex shape of its own, but it may push only along a normal that
// the whole surface has (mesh_normals.c). Otherwise it pushes along its face, on whatever lies over
// that.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/tolerances.h"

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

static Axis triangle_axis(const MeshPair *pair, const Convex *triangle) {
  const Convex *shape = &pair->shape;
  Axis axis = convex_ball_axis(triangle, pair->center, shape->radius);
  if (shape->core == CORE_POINT && !pair->gjk_only) return axis;
  axis.separation = separation_along(triangle, shape, axis.normal);
  if (axis.separation > pair->margin) return axis;
  return gjk_axis(triangle, shape, axis.normal, pair->margin, NULL);
}

static bool ball_patch(const MeshPair *pair, int t, const Convex *triangle, tp_manifold *patch) {
  Axis axis = triangle_axis(pair, triangle);
  if (axis.separation > pair->margin) return false;
  // Over a ridge that is too slight to be sharp, the ball may be above neither of its faces.
  vec3s face_normal = pair->mesh->triangles[t].normal;
  if (dot(axis.normal, face_normal) >= MESH_FLAT_COSINE)
    axis.normal = face_normal;
  else if (!is_surface_normal(pair->mesh, t, axis.normal, MESH_SHARP_ANGLE))
    return false;
  return axis_manifold(triangle, &pair->shape, axis, pair->margin, patch);
}

// A patch is doubtful if it is much deeper than the shape is in the triangle. `ghost` keeps the
// deepest overlap that was set aside for its normal.
static bool solid_patch(const MeshPair *pair, int t, const Convex *triangle, tp_manifold *patch,
                        bool *doubtful, Axis *ghost) {
  const MeshTriangle *facts = &pair->mesh->triangles[t];
  const Convex *shape = &pair->shape;
  Face face;
  face.normal = facts->normal;
  face.count = 3;
  for (int i = 0; i < 3; i++) face.corners[i] = triangle->corners[i];
  float separation = -dot(face.normal, face.corners[0]) - convex_reach(shape, negate(face.normal));
  bool on_face = face_manifold(&face, shape, pair->margin, patch);
  if (!facts->sharp_corners && separation > -SHALLOW_OVERLAP * shape->inner) return on_face;
  if (on_face && is_well_inside(&face, patch, separation, pair->slack)) return true;

  Axis axis = triangle_axis(pair, triangle);
  if (axis.separation > pair->margin) return false;
  tp_manifold own;
  if (dot(axis.normal, face.normal) >= MESH_FLAT_COSINE) {
    axis.normal = face.normal;
    if (on_face && least_separation(patch) <= axis.separation + pair->slack) return true;
    return axis_manifold(triangle, shape, axis, pair->margin, patch);
  }
  // A face that lies along a ridge must be held up by all of the ridge, even if it tilts a little.
  if (is_surface_normal(pair->mesh, t, axis.normal, ALIGNED_SINE) &&
      axis_manifold(triangle, shape, axis, pair->margin, &own) &&
      (own.point_count > 1 || is_surface_normal(pair->mesh, t, axis.normal, MESH_SHARP_ANGLE))) {
    *patch = own;
    return true;
  }
  if (axis.separation < ghost->separation) *ghost = axis;
  if (!on_face) return false;
  *doubtful = least_separation(patch) < 2 * glm_min(axis.separation, 0) - pair->slack;
  return !*doubtful || axis.separation <= 0;
}

// Would another, much shallower, patch push the shape clear of this triangle too? A box that is
// pressed into the side of a kerb is under the top of the kerb, but must not be thrown up onto it.
static bool is_hidden(const MeshPair *pair, const tp_manifold *patches, int count, int index) {
  int t = pair->scratch->doubts.items[index];
  if (t < 0) return false;
  Convex triangle;
  make_triangle(&triangle, pair->mesh, t, pair->shift);
  float separation = least_separation(&patches[index]);
  for (int i = 0; i < count; i++) {
    if (patches[i].point_count == 0 ||
        dot(patches[i].normal, patches[index].normal) >= ALIGNED_COSINE)
      continue;
    float other = least_separation(&patches[i]);
    if (other > separation / 2 &&
        separation_along(&triangle, &pair->shape, patches[i].normal) >= other - pair->slack)
      return true;
  }
  return false;
}

Outcome touch_triangles(const MeshPair *pair) {
  NarrowScratch *scratch = pair->scratch;
  int first = scratch->manifolds.count, most = scratch->triangles.count;
  if (!RESERVE(scratch->manifolds, first + most + 1) || !RESERVE(scratch->doubts, most))
    return NO_MEMORY;
  tp_manifold *patches = scratch->manifolds.items + first;
  Axis ghost = {0};
  int count = 0;
  for (int i = 0; i < most; i++) {
    int t = scratch->triangles.items[i];
    Convex triangle;
    make_triangle(&triangle, pair->mesh, t, pair->shift);
    bool doubtful = false;
    bool touching = pair->shape.core == CORE_POINT
                        ? ball_patch(pair, t, &triangle, &patches[count])
                        : solid_patch(pair, t, &triangle, &patches[count], &doubtful, &ghost);
    if (touching) scratch->doubts.items[count++] = doubtful ? t : -1;
  }

  float least = INFINITY;
  for (int i = 0; i < count; i++) {
    if (is_hidden(pair, patches, count, i)) patches[i].point_count = 0;
    least = glm_min(least, least_separation(&patches[i]));
  }
  // Next to a saddle point, every triangle may leave the contact to another. Then a ghost must do.
  if (ghost.separation < -pair->slack && least > ghost.separation / 4)
    count += point_manifold(ghost, pair->margin, &patches[count]);
  scratch->manifolds.count += count;
  return DONE;
}
