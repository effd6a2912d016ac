// GJK from step to step. A pair that is well apart remembers the direction that showed so, which
// nearly always does again. One that is near remembers its simplex, and needs about one iteration.
#include "physics/collision/pairs/cache.h"
#include "physics/collision/pairs/pairs.h"

static Verdict search(const Convex *a, const Convex *b, float margin, PairCache *cache,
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
  if (!run_gjk(a, b, simplex, guess, margin, NULL, &axis)) return UNKNOWN;
  if (axis.separation > margin || !cache_simplex(cache, a, b, simplex))
    cache_direction(cache, a, axis.normal);
  if (axis.separation > margin) return APART;
  // Fewer than three corners of two polyhedra: a vertex is nearest to a vertex or to an edge.
  bool cornered = simplex->count < 3 && axis.separation > 2 * pair_slack(a, b) &&
                  is_polyhedron(a) && is_polyhedron(b);
  return (cornered ? point_manifold(axis, margin, manifold)
                   : axis_manifold(a, b, axis, margin, manifold))
             ? TOUCHING
             : APART;
}

Verdict gjk_verdict(const Convex *a, const Convex *b, float margin, PairCache *cache,
                    tp_manifold *manifold) {
  Simplex simplex;
  return search(a, b, margin, cache, &simplex, manifold);
}

bool gjk_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                  tp_manifold *manifold) {
  Simplex simplex;
  Verdict verdict = search(a, b, margin, cache, &simplex, manifold);
  if (verdict != UNKNOWN) return verdict == TOUCHING;
  Axis axis = run_epa(a, b, &simplex, -INFINITY, NULL);
  cache_direction(cache, a, axis.normal);
  return axis_manifold(a, b, axis, margin, manifold);
}
