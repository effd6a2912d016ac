// Merging manifolds. A crate on a floor of fifty triangles needs four contact points, not two
// hundred. So manifolds with nearly the same normal become one, which takes the normal of the
// deepest.
#include "physics/collision/manifold/manifold.h"
#include "physics/collision/tolerances.h"

// A fraction of a pair's size. A wider margin means a body so fast that a point which is left out
// could sink deeply in one step.
#define WIDE_MARGIN 0.25f
// The cosine of 3.6 degrees. Normals this close can share one direction with little error.
#define MERGE_COSINE 0.998f

// Moves to scratch->points the points of each manifold whose normal is close to the first's.
// Returns the number of such manifolds.
static int collect_points(NarrowScratch *scratch, tp_manifold *first, const tp_manifold *end,
                          float min_cosine, tp_manifold *deepest) {
  vec3s normal = first->normal;
  float least = INFINITY;
  int members = 0;
  *deepest = *first;
  scratch->points.count = 0;
  for (tp_manifold *manifold = first; manifold < end; manifold++) {
    if (manifold->point_count == 0 || dot(manifold->normal, normal) < min_cosine) continue;
    float separation = min_separation(manifold);
    if (separation < least) least = separation, *deepest = *manifold;
    for (int i = 0; i < manifold->point_count; i++)
      scratch->points.items[scratch->points.count++] = manifold->points[i];
    manifold->point_count = 0;
    members++;
  }
  return members;
}

// Removes the points that `other` has too. Returns true if any are left.
static bool drop_shared_points(tp_manifold *from, const tp_manifold *other) {
  int kept = 0;
  for (int i = 0; i < from->point_count; i++) {
    bool shared = false;
    for (int k = 0; k < other->point_count; k++)
      shared |= glms_vec3_eqv(from->points[i].position, other->points[k].position);
    if (!shared) from->points[kept++] = from->points[i];
  }
  from->point_count = kept;
  return kept > 0;
}

// The margin grows with speed. On rough ground, a fast body that had only its deepest points would
// sink elsewhere, so it gets a second manifold with the widest points.
static bool is_fast(const tp_shape *a, const tp_shape *b, float margin) {
  return margin > WIDE_MARGIN * glm_min(shape_min_extent(a), shape_min_extent(b));
}

// A sphere keeps one point for each normal. A second point would be off the line through its
// centre, and would give it a false torque.
bool merge_manifolds(NarrowScratch *scratch, const tp_shape *a, const tp_shape *b, float margin) {
  int count = scratch->manifolds.count, merged = 0, extra_count = 0;
  if (count < 2 && (count == 0 || scratch->manifolds.items[0].point_count > 0)) return true;
  if (!RESERVE(scratch->points, TP_MANIFOLD_POINTS * count) ||
      !RESERVE(scratch->manifolds, 2 * count))
    return false;
  tp_manifold *manifolds = scratch->manifolds.items, *end = manifolds + count;
  bool has_sphere = a->type == TP_SPHERE || b->type == TP_SPHERE;
  for (tp_manifold *first = manifolds; first < end; first++) {
    if (first->point_count == 0) continue;
    tp_manifold whole;
    int members =
        collect_points(scratch, first, end, has_sphere ? MESH_FLAT_COSINE : MERGE_COSINE, &whole);
    if (members > 1 && !has_sphere) {
      reduce_by_area(scratch->points.items, scratch->points.count, &whole);
      tp_manifold widest = whole;
      if (reduce_by_depth(scratch->points.items, scratch->points.count, &widest, &whole) &&
          is_fast(a, b, margin) && drop_shared_points(&widest, &whole))
        end[extra_count++] = widest;
    }
    manifolds[merged++] = whole;
  }
  for (int i = 0; i < extra_count; i++) manifolds[merged++] = end[i];
  scratch->manifolds.count = merged;
  return true;
}
