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

// A tetrahedron is flat if (volume / product of edges)^2 is below this. The sign of such a volume
// is within a few thousand double roundings of zero.
#define SIMPLEX_FLATNESS 1e-24

static inline Vec3d placed(const Convex *convex, vec3s local) {
  const vec3s *axes = convex->axes.col;
  Vec3d sum = vec3d_add(to_vec3d(convex->origin), vec3d_scale(to_vec3d(axes[0]), local.x));
  sum = vec3d_add(sum, vec3d_scale(to_vec3d(axes[1]), local.y));
  return vec3d_add(sum, vec3d_scale(to_vec3d(axes[2]), local.z));
}

__attribute__((always_inline)) static inline Vec3d furthest_point(const Convex *convex,
                                                                  vec3s direction, int *vertex) {
  vec3s local = direction_in(convex, direction);
  *vertex = 0;
  if (has_curved_core(convex)) return placed(convex, core_support(convex, local));
  *vertex = support_vertex(convex, local);
  return placed(convex, core_vertex(convex, *vertex));
}

SimplexVertex minkowski_support(const Convex *a, const Convex *b, Vec3d normal) {
  SimplexVertex corner;
  corner.on_a = furthest_point(a, to_vec3(normal), &corner.vertex_a);
  corner.point =
      vec3d_sub(furthest_point(b, negate(to_vec3(normal)), &corner.vertex_b), corner.on_a);
  return corner;
}

SimplexVertex minkowski_vertex(const Convex *a, const Convex *b, int vertex_a, int vertex_b) {
  Vec3d on_a = placed(a, core_vertex(a, vertex_a)), on_b = placed(b, core_vertex(b, vertex_b));
  return (SimplexVertex){vec3d_sub(on_b, on_a), on_a, vertex_a, vertex_b};
}

// The best answer so far, with a weight for each corner of the whole simplex.
typedef struct NearestPoint {
  double weights[4], squared;
  Vec3d point;
} NearestPoint;

static inline bool improves(NearestPoint *best, Vec3d point) {
  double squared = vec3d_dot(point, point);
  if (!(squared < best->squared)) return false;
  *best = (NearestPoint){.squared = squared, .point = point};
  return true;
}

static inline void try_segment(const SimplexVertex *corners, int i, int j, NearestPoint *best) {
  Vec3d from = corners[i].point, along = vec3d_sub(corners[j].point, from);
  double ahead = -vec3d_dot(from, along), squared = vec3d_dot(along, along);
  double fraction = ahead <= 0 ? 0 : ahead >= squared ? 1 : ahead / squared;
  if (!improves(best, vec3d_add(from, vec3d_scale(along, fraction)))) return;
  best->weights[i] = 1 - fraction;
  best->weights[j] = fraction;
}

static void try_triangle(const SimplexVertex *corners, int i, int j, int k, NearestPoint *best) {
  Vec3d p = corners[i].point;
  Vec3d u = vec3d_sub(corners[j].point, p), v = vec3d_sub(corners[k].point, p);
  Vec3d normal = vec3d_cross(u, v), across = vec3d_cross(normal, p);
  double whole = vec3d_dot(normal, normal);
  double area_j = -vec3d_dot(across, v), area_k = vec3d_dot(across, u);
  double area_i = whole - area_j - area_k;
  if (area_i > 0 && area_j > 0 && area_k > 0) {
    double fraction = 1 / whole;
    if (!improves(best, vec3d_scale(normal, vec3d_dot(normal, p) * fraction))) return;
    best->weights[i] = area_i * fraction;
    best->weights[j] = area_j * fraction;
    best->weights[k] = area_k * fraction;
    return;
  }
  if (area_i <= 0) try_segment(corners, j, k, best);
  if (area_j <= 0) try_segment(corners, i, k, best);
  if (area_k <= 0) try_segment(corners, i, j, best);
}

static void try_tetrahedron(const SimplexVertex *corners, NearestPoint *best) {
  Vec3d p = corners[0].point, u = vec3d_sub(corners[1].point, p);
  Vec3d v = vec3d_sub(corners[2].point, p), w = vec3d_sub(corners[3].point, p);
  Vec3d vw = vec3d_cross(v, w);
  double whole = vec3d_dot(u, vw);
  double volumes[4] = {0, -vec3d_dot(p, vw), -vec3d_dot(p, vec3d_cross(w, u)),
                       -vec3d_dot(p, vec3d_cross(u, v))};
  volumes[0] = whole - volumes[1] - volumes[2] - volumes[3];
  // In a flat tetrahedron the signs are rounding noise, so all four faces are tried.
  bool flat =
      whole * whole <= SIMPLEX_FLATNESS * vec3d_dot(u, u) * vec3d_dot(v, v) * vec3d_dot(w, w);
  bool inside = true;
  for (int i = 0; i < 4; i++) {
    if (!flat && volumes[i] * whole > 0) continue;
    inside = false;
    try_triangle(corners, (i + 1) % 4, (i + 2) % 4, (i + 3) % 4, best);
  }
  if (!inside) return;
  *best = (NearestPoint){0};
  for (int i = 0; i < 4; i++) best->weights[i] = volumes[i] / whole;
}

void reduce_simplex(Simplex *simplex) {
  NearestPoint best = {.weights = {1}, .squared = INFINITY, .point = simplex->corners[0].point};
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

Axis simplex_axis(const Convex *a, const Convex *b, const Simplex *simplex, Vec3d normal,
                  double separation) {
  Vec3d point = vec3d_scale(normal, (separation + a->radius - b->radius) / 2);
  for (int i = 0; i < simplex->count; i++)
    point = vec3d_add(point, vec3d_scale(simplex->corners[i].on_a, simplex->weights[i]));
  return (Axis){to_vec3(normal), (float)(separation - a->radius - b->radius), to_vec3(point)};
}
