// Which test a pair of shapes gets.
#include "physics/narrowphase/manifold.h"

static bool flipped(bool touching, tp_manifold *manifold) {
  if (touching) manifold->normal = negate(manifold->normal);
  return touching;
}

bool convex_manifold(const Convex *a, const Convex *b, float margin, tp_narrowphase method,
                     PairCache *cache, tp_manifold *manifold) {
  (void)method, (void)cache;
  if (a->core == CORE_PLANE) return b->core != CORE_PLANE && plane_manifold(a, b, margin, manifold);
  if (b->core == CORE_PLANE) return flipped(plane_manifold(b, a, margin, manifold), manifold);
  if (a->core == CORE_BOX && b->core == CORE_BOX) return box_box_manifold(a, b, margin, manifold);
  return axis_manifold(a, b, best_axis(a, b, margin), margin, manifold);
}

bool collide(Collider a, Collider b, float margin, tp_narrowphase method, PairCache *cache,
             NarrowScratch *scratch) {
  scratch->manifolds.count = 0;
  if (!RESERVE(scratch->manifolds, 1)) return false;
  if (a.shape->type > TP_PLANE || b.shape->type > TP_PLANE) return true;
  Convex convex_a, convex_b;
  make_convex(&convex_a, a.shape, &a.pose);
  make_convex(&convex_b, b.shape, &b.pose);
  scratch->manifolds.count =
      convex_manifold(&convex_a, &convex_b, margin, method, cache, scratch->manifolds.items);
  return true;
}

void narrow_scratch_free(NarrowScratch *scratch) { FREE_ARRAY(scratch->manifolds); }

int tp_collide(const tp_shape *a, tp_pose pose_a, const tp_shape *b, tp_pose pose_b, float margin,
               tp_manifold *manifolds, int capacity) {
  if (!shape_is_usable(a) || !shape_is_usable(b) || !normalize_pose(&pose_a) ||
      !normalize_pose(&pose_b) || !isfinite(margin))
    return 0;
  vec3s origin = shape_is_convex(a) ? pose_a.position : pose_b.position;
  pose_a.position = sub(pose_a.position, origin);
  pose_b.position = sub(pose_b.position, origin);
  NarrowScratch scratch = {0};
  PairCache cache = {0};
  bool done =
      collide((Collider){a, pose_a}, (Collider){b, pose_b}, margin, TP_BEST_FIT, &cache, &scratch);
  int count = done ? scratch.manifolds.count : 0;
  for (int m = 0; manifolds && m < count && m < capacity; m++) {
    const tp_manifold *found = &scratch.manifolds.items[m];
    manifolds[m] = (tp_manifold){.normal = found->normal, .point_count = found->point_count};
    for (int i = 0; i < found->point_count; i++)
      manifolds[m].points[i] =
          (tp_manifold_point){add(found->points[i].position, origin), found->points[i].separation};
  }
  narrow_scratch_free(&scratch);
  return count;
}
