// Merging patches. A crate on a floor of fifty triangles needs four contact points, not two
// hundred, so patches that face the same way become one manifold, with the normal of the deepest.
#include "physics/collision/manifold/manifold.h"
#include "physics/collision/tolerances.h"

#define WIDE_MARGIN 0.25f   // of a pair's size: beyond this, a point that is left out may sink far
#define MERGE_COSINE 0.998f // patches whose normals are this alike become one manifold

// Moves the points of the patches that are like the first to scratch->points. Returns their number.
static int gather(NarrowScratch *scratch, tp_manifold *first, const tp_manifold *end, float alike,
                  tp_manifold *deepest) {
  vec3s normal = first->normal;
  float least = INFINITY;
  int members = 0;
  *deepest = *first;
  scratch->points.count = 0;
  for (tp_manifold *patch = first; patch < end; patch++) {
    if (patch->point_count == 0 || dot(patch->normal, normal) < alike) continue;
    float separation = least_separation(patch);
    if (separation < least) least = separation, *deepest = *patch;
    for (int i = 0; i < patch->point_count; i++)
      scratch->points.items[scratch->points.count++] = patch->points[i];
    patch->point_count = 0;
    members++;
  }
  return members;
}

// True if any are left.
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

// A wide margin means a fast body. On rough ground the few points that bear weight would let the
// rest of it sink, so it gets the patch's outline too.
static bool is_fast(const tp_shape *a, const tp_shape *b, float margin) {
  return margin > WIDE_MARGIN * glm_min(shape_extent(a, ZERO).inner, shape_extent(b, ZERO).inner);
}

// A ball has one point for each normal. Any other would be off that normal's line through its
// centre, and would turn it.
bool merge_patches(NarrowScratch *scratch, const tp_shape *a, const tp_shape *b, float margin) {
  int count = scratch->manifolds.count, merged = 0, outlines = 0;
  if (count < 2 && (count == 0 || scratch->manifolds.items[0].point_count > 0)) return true;
  if (!RESERVE(scratch->points, TP_MANIFOLD_POINTS * count) ||
      !RESERVE(scratch->manifolds, 2 * count))
    return false;
  tp_manifold *patches = scratch->manifolds.items, *end = patches + count;
  bool of_a_ball = a->type == TP_SPHERE || b->type == TP_SPHERE;
  for (tp_manifold *first = patches; first < end; first++) {
    if (first->point_count == 0) continue;
    tp_manifold whole;
    int members = gather(scratch, first, end, of_a_ball ? MESH_FLAT_COSINE : MERGE_COSINE, &whole);
    if (members > 1 && !of_a_ball) {
      choose_points(scratch->points.items, scratch->points.count, &whole);
      tp_manifold outline = whole;
      if (choose_bearing_points(scratch->points.items, scratch->points.count, &outline, &whole) &&
          is_fast(a, b, margin) && drop_shared_points(&outline, &whole))
        end[outlines++] = outline;
    }
    patches[merged++] = whole;
  }
  for (int i = 0; i < outlines; i++) patches[merged++] = end[i];
  scratch->manifolds.count = merged;
  return true;
}
