// The general method for meshes: any convex shape on any mesh, one triangle at a time.
//
// Each triangle is tested as a convex shape of its own, but it may push only along a normal that
// the whole surface has (mesh_normals.c). Any other normal would be a ghost contact. The triangle
// then uses its face normal instead, for the part of the shape that lies over it.
#include "physics/collision/concave/mesh.h"
#include "physics/collision/tolerances.h"

// If a deepest point is further from the triangle's edges than it is deep, the face normal is the
// direction of least penetration.
static bool is_well_inside(const Face *face, const tp_manifold *manifold, float separation,
                           float slack) {
  float depth = glm_max(-separation - slack, 0);
  for (int p = 0; p < manifold->point_count; p++) {
    bool inside = manifold->points[p].separation <= separation + slack;
    for (int i = 0; i < 3 && inside && depth > 0; i++) {
      vec3s edge = sub(face->corners[(i + 1) % 3], face->corners[i]);
      vec3s from = sub(manifold->points[p].position, face->corners[i]);
      inside = dot(cross(edge, from), face->normal) >= depth * length(edge);
    }
    if (inside) return true;
  }
  return false;
}

static Axis triangle_axis(const MeshPair *pair, const Convex *triangle) {
  const Convex *shape = &pair->shape;
  Axis axis = convex_sphere_axis(triangle, pair->center, shape->radius);
  if (shape->core == CORE_POINT && !pair->gjk_only) return axis;
  axis.separation = separation_along(triangle, shape, axis.normal);
  if (axis.separation > pair->margin) return axis;
  return gjk_axis(triangle, shape, axis.normal, pair->margin, NULL);
}

static bool sphere_manifold(const MeshPair *pair, int t, const Convex *triangle,
                            tp_manifold *manifold) {
  Axis axis = triangle_axis(pair, triangle);
  if (axis.separation > pair->margin) return false;
  // Over a ridge that is too slight to be sharp, the sphere may be above neither of its faces.
  vec3s face_normal = pair->mesh->triangles[t].normal;
  if (dot(axis.normal, face_normal) >= MESH_FLAT_COSINE)
    axis.normal = face_normal;
  else if (!is_surface_normal(pair->mesh, t, axis.normal, MESH_SHARP_ANGLE))
    return false;
  return axis_manifold(triangle, &pair->shape, axis, pair->margin, manifold);
}

// Sets `may_be_ghost` if the manifold is much deeper than the shape's true penetration of the
// triangle. `ghost` keeps the deepest axis that was rejected because the surface does not have its
// normal.
static bool solid_manifold(const MeshPair *pair, int t, const Convex *triangle,
                           tp_manifold *manifold, bool *may_be_ghost, Axis *ghost) {
  const MeshTriangle *mesh_triangle = &pair->mesh->triangles[t];
  const Convex *shape = &pair->shape;
  Face face;
  face.normal = mesh_triangle->normal;
  face.count = 3;
  for (int i = 0; i < 3; i++) face.corners[i] = triangle->corners[i];
  float separation =
      -dot(face.normal, face.corners[0]) - support_distance(shape, negate(face.normal));
  bool on_face = face_manifold(&face, shape, pair->margin, manifold);
  if (!mesh_triangle->sharp_corners && separation > -SHALLOW_OVERLAP * shape->min_extent)
    return on_face;
  if (on_face && is_well_inside(&face, manifold, separation, pair->slack)) return true;

  Axis axis = triangle_axis(pair, triangle);
  if (axis.separation > pair->margin) return false;
  tp_manifold own;
  if (dot(axis.normal, face.normal) >= MESH_FLAT_COSINE) {
    axis.normal = face.normal;
    if (on_face && min_separation(manifold) <= axis.separation + pair->slack) return true;
    return axis_manifold(triangle, shape, axis, pair->margin, manifold);
  }
  // A face that lies along a ridge must be held up by all of the ridge, even if it tilts a little.
  if (is_surface_normal(pair->mesh, t, axis.normal, ALIGNED_SINE) &&
      axis_manifold(triangle, shape, axis, pair->margin, &own) &&
      (own.point_count > 1 || is_surface_normal(pair->mesh, t, axis.normal, MESH_SHARP_ANGLE))) {
    *manifold = own;
    return true;
  }
  if (axis.separation < ghost->separation) *ghost = axis;
  if (!on_face) return false;
  *may_be_ghost = min_separation(manifold) < 2 * glm_min(axis.separation, 0) - pair->slack;
  return !*may_be_ghost || axis.separation <= 0;
}

// Would another, much shallower, manifold push the shape clear of this triangle too? For example, a
// box that is pressed into the side of a kerb is below the kerb's top, but must not be pushed up
// onto it.
static bool is_redundant(const MeshPair *pair, const tp_manifold *manifolds, int count, int index) {
  int t = pair->scratch->ghost_candidates.items[index];
  if (t < 0) return false;
  Convex triangle;
  make_triangle(&triangle, pair->mesh, t, pair->shift);
  float separation = min_separation(&manifolds[index]);
  for (int i = 0; i < count; i++) {
    if (manifolds[i].point_count == 0 ||
        dot(manifolds[i].normal, manifolds[index].normal) >= ALIGNED_COSINE)
      continue;
    float other = min_separation(&manifolds[i]);
    if (other > separation / 2 &&
        separation_along(&triangle, &pair->shape, manifolds[i].normal) >= other - pair->slack)
      return true;
  }
  return false;
}

Outcome collide_mesh_general(const MeshPair *pair) {
  NarrowScratch *scratch = pair->scratch;
  int first = scratch->manifolds.count, most = scratch->triangles.count;
  if (!RESERVE(scratch->manifolds, first + most + 1) || !RESERVE(scratch->ghost_candidates, most))
    return NO_MEMORY;
  tp_manifold *manifolds = scratch->manifolds.items + first;
  Axis ghost = {0};
  int count = 0;
  for (int i = 0; i < most; i++) {
    int t = scratch->triangles.items[i];
    Convex triangle;
    make_triangle(&triangle, pair->mesh, t, pair->shift);
    bool may_be_ghost = false;
    bool touching =
        pair->shape.core == CORE_POINT
            ? sphere_manifold(pair, t, &triangle, &manifolds[count])
            : solid_manifold(pair, t, &triangle, &manifolds[count], &may_be_ghost, &ghost);
    if (touching) scratch->ghost_candidates.items[count++] = may_be_ghost ? t : -1;
  }

  float least = INFINITY;
  for (int i = 0; i < count; i++) {
    if (is_redundant(pair, manifolds, count, i)) manifolds[i].point_count = 0;
    least = glm_min(least, min_separation(&manifolds[i]));
  }
  // Next to a saddle point, every triangle may reject its normal. The deepest rejected axis is then
  // used, so that the shape does not sink.
  if (ghost.separation < -pair->slack && least > ghost.separation / 4)
    count += point_manifold(ghost, pair->margin, &manifolds[count]);
  scratch->manifolds.count += count;
  return DONE;
}
