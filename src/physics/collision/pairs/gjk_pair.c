// GJK with a warm start. A pair that is well apart caches its separating direction, which nearly
// always separates it again. A pair that is close caches its simplex, and then needs about one
// iteration.
#include "physics/collision/pairs/cache.h"
#include "physics/collision/pairs/pairs.h"

static PairResult search(const Convex *a, const Convex *b, float margin, PairCache *cache,
                         Simplex *simplex, tp_manifold *manifold) {
  vec3s guess = ZERO;
  cached_simplex(cache, a, b, simplex);
  if (simplex->count == 0) {
    guess = cache_holds(cache, CACHED_DIRECTION)
                ? cached_direction(cache, a)
                : direction_or(sub(convex_center(b), convex_center(a)), vec(0, 1, 0));
    if (separation_along(a, b, guess) > margin) return APART;
  }
  Axis axis;
  if (!run_gjk(a, b, simplex, guess, margin, NULL, &axis)) return UNDECIDED;
  if (axis.separation > margin || !cache_simplex(cache, a, b, simplex))
    cache_direction(cache, a, axis.normal);
  if (axis.separation > margin) return APART;
  // With fewer than three simplex vertices, two polyhedra are nearest at a vertex, so one point is
  // enough.
  bool at_vertex = simplex->count < 3 && axis.separation > 2 * pair_slack(a, b) &&
                   is_polyhedron(a) && is_polyhedron(b);
  return (at_vertex ? point_manifold(axis, margin, manifold)
                    : axis_manifold(a, b, axis, margin, manifold))
             ? TOUCHING
             : APART;
}

PairResult try_gjk(const Convex *a, const Convex *b, float margin, PairCache *cache,
                   tp_manifold *manifold) {
  Simplex simplex;
  return search(a, b, margin, cache, &simplex, manifold);
}

bool gjk_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                  tp_manifold *manifold) {
  Simplex simplex;
  PairResult result = search(a, b, margin, cache, &simplex, manifold);
  if (result != UNDECIDED) return result == TOUCHING;
  Axis axis = run_epa(a, b, &simplex, -INFINITY, NULL);
  cache_direction(cache, a, axis.normal);
  return axis_manifold(a, b, axis, margin, manifold);
}
