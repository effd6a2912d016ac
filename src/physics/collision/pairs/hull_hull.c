// Two hulls, from step to step. The features that touched last time nearly always still do, and
// that can be checked without a search: no axis can give more than the gap between two real points,
// so if the features' axis and their contact point agree, it is still the best.
#include "physics/collision/pairs/cache.h"
#include "physics/collision/pairs/pairs.h"
#include "physics/collision/tolerances.h"

typedef struct Trial {
  const Convex *a, *b;
  float margin;
  float deepest; // m: the least separation that is taken on trust
  tp_manifold *manifold;
  float separation; // on the axis that was tried last
} Trial;

static Verdict try_face(Trial *trial, const Convex *hull, int index, const Convex *other) {
  if (index >= hull->geometry->hull.face_count) return UNKNOWN;
  float separation = trial->separation = face_separation(hull, index, other);
  if (separation > trial->margin) return APART;
  if (separation < trial->deepest) return UNKNOWN;
  Face face;
  hull_face(hull, index, &face);
  if (!face_manifold(&face, other, trial->margin, trial->manifold) ||
      least_separation(trial->manifold) > separation + pair_slack(hull, other))
    return UNKNOWN;
  if (hull == trial->b) trial->manifold->normal = negate(face.normal);
  return TOUCHING;
}

typedef struct PlacedEdge {
  vec3s middle, half; // its ends are middle - half and middle + half
  vec3s left, right;  // its faces' normals, in the hull's frame
} PlacedEdge;

static inline PlacedEdge place_edge(const Convex *convex, int index) {
  const Hull *hull = &convex->geometry->hull;
  const HullEdge *edge = &hull->edges[index];
  vec3s tail = hull->vertices[edge->tail],
        half = scale(sub(hull->vertices[edge->head], tail), 0.5f);
  return (PlacedEdge){point_out(convex, add(tail, half)), direction_out(convex, half),
                      hull->faces[edge->left].normal, hull->faces[edge->right].normal};
}

static inline float flatness(const PlacedEdge *edge, vec3s normal) {
  return glm_max(dot(edge->left, normal), dot(edge->right, normal));
}

static Verdict try_edges(Trial *trial, Feature feature) {
  const Convex *a = trial->a, *b = trial->b;
  if (feature.a >= a->geometry->hull.edge_count || feature.b >= b->geometry->hull.edge_count)
    return UNKNOWN;
  PlacedEdge on_a = place_edge(a, feature.a), on_b = place_edge(b, feature.b);
  vec3s across = cross(on_a.half, on_b.half), offset = sub(on_b.middle, on_a.middle);
  float skew = length_squared(across);
  float square = length_squared(on_a.half) * length_squared(on_b.half);
  if (skew <= glm_pow2(PARALLEL_EDGES_SINE) * square) return UNKNOWN;
  float side = dot(direction_in(a, across), add(on_a.left, on_a.right));
  vec3s normal = scale(across, copysignf(1 / sqrtf(skew), side));
  float separation = trial->separation = separation_along(a, b, normal);
  if (separation > trial->margin) return APART;

  float s = dot(cross(offset, on_b.half), across), t = dot(cross(offset, on_a.half), across);
  if (separation < trial->deepest || glm_max(fabsf(s), fabsf(t)) > skew ||
      dot(normal, offset) > separation + SNAP_SLACK * pair_slack(a, b))
    return UNKNOWN;
  vec3s point = add_scaled(on_a.middle, on_a.half, s / skew);
  Axis axis = {normal, separation, add_scaled(point, normal, separation / 2)};
  bool nearly_flat = skew <= glm_pow2(ALIGNED_SINE) * square ||
                     glm_max(flatness(&on_a, direction_in(a, normal)),
                             flatness(&on_b, direction_in(b, negate(normal)))) >= ALIGNED_COSINE;
  bool touching = nearly_flat ? axis_manifold(a, b, axis, trial->margin, trial->manifold)
                              : point_manifold(axis, trial->margin, trial->manifold);
  return touching ? TOUCHING : UNKNOWN;
}

static Verdict try_feature(Trial *trial, Feature feature) {
  switch (feature.kind) {
  case FACE_OF_A:
    return try_face(trial, trial->a, feature.a, trial->b);
  case FACE_OF_B:
    return try_face(trial, trial->b, feature.b, trial->a);
  case EDGE_PAIR:
    return try_edges(trial, feature);
  default:
    return UNKNOWN;
  }
}

bool hull_hull_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                        tp_manifold *manifold) {
  // In an overlap the check shows only that no axis near by is better, so it must be a shallow one.
  Trial trial = {a, b, margin, -SHALLOW_OVERLAP * pair_size(a, b), manifold, INFINITY};
  Verdict verdict = try_feature(&trial, cached_feature(cache));
  // For hulls that may be apart, GJK is the quicker search.
  if (verdict == UNKNOWN && trial.separation > 0)
    verdict = gjk_verdict(a, b, margin, cache, manifold);
  if (verdict != UNKNOWN) return verdict == TOUCHING;

  SatAxis best = sat_axis(a, b, margin);
  cache_feature(cache, best.feature);
  if (best.separation > margin) return false;
  trial.deepest = -INFINITY;
  verdict = try_feature(&trial, best.feature);
  if (verdict != UNKNOWN) return verdict == TOUCHING;

  // Hulls that are apart may be nearest at a corner, along a direction that SAT never tries.
  return gjk_manifold(a, b, margin, cache, manifold);
}
