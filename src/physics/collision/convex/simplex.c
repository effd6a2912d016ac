// The point of a simplex that is nearest to the origin.
//
// The origin's barycentric weights are ratios of signed lengths, areas or volumes. If all are
// positive, it lies over the inside. Otherwise the nearest point is on a side whose opposite corner
// has a negative weight, which is the same problem with one corner fewer.
//
// Montanari, Petrinic and Barbieri, "Improving the GJK Algorithm for Faster and More Reliable
// Distance Queries Between Convex Objects", 2017.
#include "physics/collision/convex/simplex.h"

#include "physics/collision/convex/vertices.h"

#define SIMPLEX_FLATNESS 1e-24 // (volume / product of edges)^2 of a tetrahedron that is flat

static inline Precise placed(const Convex *convex, vec3s local) {
  const vec3s *axes = convex->axes.col;
  Precise sum = precise_add(precise(convex->origin), precise_scale(precise(axes[0]), local.x));
  sum = precise_add(sum, precise_scale(precise(axes[1]), local.y));
  return precise_add(sum, precise_scale(precise(axes[2]), local.z));
}

__attribute__((always_inline)) static inline Precise furthest_point(const Convex *convex,
                                                                    vec3s direction, int *vertex) {
  vec3s local = direction_in(convex, direction);
  *vertex = 0;
  if (has_curved_core(convex)) return placed(convex, core_support(convex, local));
  *vertex = support_vertex(convex, local);
  return placed(convex, core_vertex(convex, *vertex));
}

Corner lowest_corner(const Convex *a, const Convex *b, Precise normal) {
  Corner corner;
  corner.on_a = furthest_point(a, rounded(normal), &corner.vertex_a);
  corner.point =
      precise_sub(furthest_point(b, negate(rounded(normal)), &corner.vertex_b), corner.on_a);
  return corner;
}

Corner numbered_corner(const Convex *a, const Convex *b, int vertex_a, int vertex_b) {
  Precise on_a = placed(a, core_vertex(a, vertex_a)), on_b = placed(b, core_vertex(b, vertex_b));
  return (Corner){precise_sub(on_b, on_a), on_a, vertex_a, vertex_b};
}

// The best answer so far, with a weight for each corner of the whole simplex.
typedef struct Blend {
  double weights[4], squared;
  Precise point;
} Blend;

static inline bool improves(Blend *best, Precise point) {
  double squared = precise_dot(point, point);
  if (!(squared < best->squared)) return false;
  *best = (Blend){.squared = squared, .point = point};
  return true;
}

static inline void try_segment(const Corner *corners, int i, int j, Blend *best) {
  Precise from = corners[i].point, along = precise_sub(corners[j].point, from);
  double ahead = -precise_dot(from, along), squared = precise_dot(along, along);
  double share = ahead <= 0 ? 0 : ahead >= squared ? 1 : ahead / squared;
  if (!improves(best, precise_add(from, precise_scale(along, share)))) return;
  best->weights[i] = 1 - share;
  best->weights[j] = share;
}

static void try_triangle(const Corner *corners, int i, int j, int k, Blend *best) {
  Precise p = corners[i].point;
  Precise u = precise_sub(corners[j].point, p), v = precise_sub(corners[k].point, p);
  Precise normal = precise_cross(u, v), turned = precise_cross(normal, p);
  double whole = precise_dot(normal, normal);
  double area_j = -precise_dot(turned, v), area_k = precise_dot(turned, u);
  double area_i = whole - area_j - area_k;
  if (area_i > 0 && area_j > 0 && area_k > 0) {
    double share = 1 / whole;
    if (!improves(best, precise_scale(normal, precise_dot(normal, p) * share))) return;
    best->weights[i] = area_i * share;
    best->weights[j] = area_j * share;
    best->weights[k] = area_k * share;
    return;
  }
  if (area_i <= 0) try_segment(corners, j, k, best);
  if (area_j <= 0) try_segment(corners, i, k, best);
  if (area_k <= 0) try_segment(corners, i, j, best);
}

static void try_tetrahedron(const Corner *corners, Blend *best) {
  Precise p = corners[0].point, u = precise_sub(corners[1].point, p);
  Precise v = precise_sub(corners[2].point, p), w = precise_sub(corners[3].point, p);
  Precise vw = precise_cross(v, w);
  double whole = precise_dot(u, vw);
  double volumes[4] = {0, -precise_dot(p, vw), -precise_dot(p, precise_cross(w, u)),
                       -precise_dot(p, precise_cross(u, v))};
  volumes[0] = whole - volumes[1] - volumes[2] - volumes[3];
  // Rounding decides the signs in a flat one, so all its sides are tried.
  bool flat =
      whole * whole <= SIMPLEX_FLATNESS * precise_dot(u, u) * precise_dot(v, v) * precise_dot(w, w);
  bool inside = true;
  for (int i = 0; i < 4; i++) {
    if (!flat && volumes[i] * whole > 0) continue;
    inside = false;
    try_triangle(corners, (i + 1) % 4, (i + 2) % 4, (i + 3) % 4, best);
  }
  if (!inside) return;
  *best = (Blend){0};
  for (int i = 0; i < 4; i++) best->weights[i] = volumes[i] / whole;
}

void reduce_simplex(Simplex *simplex) {
  Blend best = {.weights = {1}, .squared = INFINITY, .point = simplex->corners[0].point};
  if (simplex->count == 2) try_segment(simplex->corners, 0, 1, &best);
  if (simplex->count == 3) try_triangle(simplex->corners, 0, 1, 2, &best);
  if (simplex->count == 4) try_tetrahedron(simplex->corners, &best);
  int kept = 0;
  for (int i = 0; i < simplex->count; i++) {
    if (best.weights[i] <= 0) continue;
    simplex->corners[kept] = simplex->corners[i];
    simplex->weights[kept++] = best.weights[i];
  }
  simplex->count = kept;
  simplex->nearest = best.point;
}

Axis simplex_axis(const Convex *a, const Convex *b, const Simplex *simplex, Precise normal,
                  double separation) {
  Precise point = precise_scale(normal, (separation + a->radius - b->radius) / 2);
  for (int i = 0; i < simplex->count; i++)
    point = precise_add(point, precise_scale(simplex->corners[i].on_a, simplex->weights[i]));
  return (Axis){rounded(normal), (float)(separation - a->radius - b->radius), rounded(point)};
}
