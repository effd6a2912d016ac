// Two hulls, by SAT with a cached feature. The features that touched in the last step nearly always
// still do, and that can be checked without a search. No axis can give a greater separation than
// the gap between two real points. So if the separation on the cached axis equals the gap at its
// contact point, that axis is still the best.
#include "physics/collision/pairs/cache.h"
#include "physics/collision/pairs/pairs.h"
#include "physics/collision/tolerances.h"

typedef struct FeatureTest {
  const Convex *a, *b;
  float margin;
  float deepest; // m: the cached feature is accepted only down to this separation
  tp_manifold *manifold;
  float separation; // on the axis that was tried last
} FeatureTest;

static PairResult try_face(FeatureTest *test, const Convex *hull, int index, const Convex *other) {
  if (index >= hull->geometry->hull.face_count) return UNDECIDED;
  float separation = test->separation = face_separation(hull, index, other);
  if (separation > test->margin) return APART;
  if (separation < test->deepest) return UNDECIDED;
  Face face;
  hull_face(hull, index, &face);
  if (!face_manifold(&face, other, test->margin, test->manifold) ||
      min_separation(test->manifold) > separation + pair_slack(hull, other))
    return UNDECIDED;
  if (hull == test->b) test->manifold->normal = negate(face.normal);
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

static PairResult try_edges(FeatureTest *test, Feature feature) {
  const Convex *a = test->a, *b = test->b;
  if (feature.a >= a->geometry->hull.edge_count || feature.b >= b->geometry->hull.edge_count)
    return UNDECIDED;
  PlacedEdge on_a = place_edge(a, feature.a), on_b = place_edge(b, feature.b);
  vec3s across = cross(on_a.half, on_b.half), offset = sub(on_b.middle, on_a.middle);
  float skew = length_squared(across);
  float square = length_squared(on_a.half) * length_squared(on_b.half);
  if (skew <= glm_pow2(PARALLEL_EDGES_SINE) * square) return UNDECIDED;
  float side = dot(direction_in(a, across), add(on_a.left, on_a.right));
  vec3s normal = scale(across, copysignf(1 / sqrtf(skew), side));
  float separation = test->separation = separation_along(a, b, normal);
  if (separation > test->margin) return APART;

  float s = dot(cross(offset, on_b.half), across), t = dot(cross(offset, on_a.half), across);
  if (separation < test->deepest || glm_max(fabsf(s), fabsf(t)) > skew ||
      dot(normal, offset) > separation + SNAP_SLACK * pair_slack(a, b))
    return UNDECIDED;
  vec3s point = add_scaled(on_a.middle, on_a.half, s / skew);
  Axis axis = {normal, separation, add_scaled(point, normal, separation / 2)};
  bool nearly_flat = skew <= glm_pow2(ALIGNED_SINE) * square ||
                     glm_max(flatness(&on_a, direction_in(a, normal)),
                             flatness(&on_b, direction_in(b, negate(normal)))) >= ALIGNED_COSINE;
  bool touching = nearly_flat ? axis_manifold(a, b, axis, test->margin, test->manifold)
                              : point_manifold(axis, test->margin, test->manifold);
  return touching ? TOUCHING : UNDECIDED;
}

static PairResult try_feature(FeatureTest *test, Feature feature) {
  switch (feature.kind) {
  case FACE_OF_A:
    return try_face(test, test->a, feature.a, test->b);
  case FACE_OF_B:
    return try_face(test, test->b, feature.b, test->a);
  case EDGE_PAIR:
    return try_edges(test, feature);
  default:
    return UNDECIDED;
  }
}

bool hull_hull_manifold(const Convex *a, const Convex *b, float margin, PairCache *cache,
                        tp_manifold *manifold) {
  // In an overlap the check proves only a local optimum, so it is trusted only if the overlap is
  // shallow.
  FeatureTest test = {a, b, margin, -SHALLOW_OVERLAP * pair_size(a, b), manifold, INFINITY};
  PairResult result = try_feature(&test, cached_feature(cache));
  // For hulls that may be apart, GJK is the quicker search.
  if (result == UNDECIDED && test.separation > 0) result = try_gjk(a, b, margin, cache, manifold);
  if (result != UNDECIDED) return result == TOUCHING;

  SatAxis best = sat_axis(a, b, margin);
  cache_feature(cache, best.feature);
  if (best.separation > margin) return false;
  test.deepest = -INFINITY;
  result = try_feature(&test, best.feature);
  if (result != UNDECIDED) return result == TOUCHING;

  // Hulls that are apart may be nearest at a corner, along a direction that SAT never tries.
  return gjk_manifold(a, b, margin, cache, manifold);
}
