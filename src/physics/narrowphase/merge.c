// Merging patches. A crate on a floor of fifty triangles needs four contact points, not two
// hundred, so patches that face the same way become one manifold, with the normal of the deepest.
#include "physics/narrowphase/concave.h"

// A ball has one point for each normal. Any other would be off that normal's line through its
// centre, and would turn it.
bool merge_patches(NarrowScratch *scratch, bool of_a_ball) {
  tp_manifold *patches = scratch->manifolds.items;
  int count = scratch->manifolds.count, merged = 0;
  if (!RESERVE(scratch->points, TP_MANIFOLD_POINTS * count)) return false;
  float alike = of_a_ball ? MESH_FLAT_COSINE : MERGE_COSINE;
  for (int first = 0; first < count; first++) {
    if (patches[first].point_count == 0) continue;
    vec3s normal = patches[first].normal;
    tp_manifold deepest = patches[first];
    float least = INFINITY;
    int points = 0, members = 0;
    for (tp_manifold *patch = &patches[first]; patch < patches + count; patch++) {
      if (patch->point_count == 0 || dot(patch->normal, normal) < alike) continue;
      float separation = least_separation(patch);
      if (separation < least) least = separation, deepest = *patch;
      for (int i = 0; i < patch->point_count; i++)
        scratch->points.items[points++] = patch->points[i];
      patch->point_count = 0;
      members++;
    }
    if (members > 1 && !of_a_ball) choose_points(scratch->points.items, points, &deepest);
    patches[merged++] = deepest;
  }
  scratch->manifolds.count = merged;
  return true;
}
