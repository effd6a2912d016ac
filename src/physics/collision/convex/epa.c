// EPA, the expanding polytope algorithm: how deeply two convex shapes overlap.
//
// The depth is the distance from the origin, which is inside their Minkowski difference, to its
// surface. Start from GJK's tetrahedron, and repeat:
//
//   f = the polytope's nearest facet to the origin     the depth is at least f's distance
//   w = the difference's furthest point beyond f       and at most w . f's normal
//   stop if the two bounds meet; otherwise replace the facets that w sees by a cone from w
//
// Van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game Objects", 2001.
#include "physics/collision/convex/polytope.h"

// A fraction of EPA's tolerance. A facet is kept if the new point is no further above it, so that
// rounding does not remove coplanar facets at random.
#define EPA_COPLANAR 1e-3

static bool add_facet(Polytope *polytope, int i, int j, int k) {
  if (polytope->facet_count == EPA_FACETS) return false;
  Vec3d p = polytope->corners[i].point;
  Vec3d area = vec3d_cross(vec3d_sub(polytope->corners[j].point, p),
                           vec3d_sub(polytope->corners[k].point, p));
  double size = vec3d_length(area);
  if (size == 0) return false;
  Vec3d normal = vec3d_scale(area, 1 / size);
  polytope->facets[polytope->facet_count++] = (Facet){normal, vec3d_dot(normal, p), {i, j, k}};
  return true;
}

// A unit vector at right angles to a point, a segment or a triangle.
static Vec3d direction_across(const SimplexVertex *corners, int count) {
  if (count == 1) return (Vec3d){0, 1, 0};
  Vec3d along = vec3d_sub(corners[1].point, corners[0].point);
  Vec3d other = count == 3 ? vec3d_sub(corners[2].point, corners[0].point)
                           : to_vec3d(perpendicular(to_vec3(vec3d_normalize(along))));
  return vec3d_normalize(vec3d_cross(along, other));
}

// GJK ends early if the origin is on its simplex, which must then grow into a tetrahedron. If it
// cannot grow along some direction, the difference is flat there, and that is the `normal`.
static bool start_polytope(const Convex *a, const Convex *b, const Simplex *simplex,
                           double tolerance, Polytope *polytope, Vec3d *normal) {
  SimplexVertex *corners = polytope->corners;
  for (int i = 0; i < simplex->count; i++) corners[i] = simplex->corners[i];
  for (int count = simplex->count; count < 4; count++) {
    *normal = direction_across(corners, count);
    SimplexVertex low = minkowski_support(a, b, *normal);
    SimplexVertex high = minkowski_support(a, b, vec3d_scale(*normal, -1));
    double below = vec3d_dot(*normal, vec3d_sub(corners[0].point, low.point));
    double above = vec3d_dot(*normal, vec3d_sub(high.point, corners[0].point));
    if (below <= tolerance && above <= tolerance) return false;
    corners[count] = below > above ? low : high;
  }
  *normal = direction_across(corners, 3);
  bool mirrored = vec3d_dot(*normal, vec3d_sub(corners[3].point, corners[0].point)) > 0;
  int i = mirrored, j = !mirrored;
  polytope->corner_count = 4;
  polytope->facet_count = 0;
  return add_facet(polytope, i, j, 2) && add_facet(polytope, j, i, 3) &&
         add_facet(polytope, 2, j, 3) && add_facet(polytope, i, 2, 3);
}

static int nearest_facet(const Polytope *polytope) {
  int nearest = 0;
  for (int f = 1; f < polytope->facet_count; f++)
    if (polytope->facets[f].distance < polytope->facets[nearest].distance) nearest = f;
  return nearest;
}

// False if there is no room, or rounding has left a facet without area.
static bool expand(Polytope *polytope, SimplexVertex corner, double tolerance) {
  if (polytope->corner_count == EPA_CORNERS) return false;
  uint64_t edges[EPA_CORNERS] = {0}; // bit j of entry i: a removed facet ran from i to j
  int kept = 0, apex = polytope->corner_count++;
  polytope->corners[apex] = corner;
  for (int f = 0; f < polytope->facet_count; f++) {
    const Facet *facet = &polytope->facets[f];
    if (vec3d_dot(facet->normal, corner.point) - facet->distance <= EPA_COPLANAR * tolerance)
      polytope->facets[kept++] = *facet;
    else
      for (int i = 0; i < 3; i++)
        edges[facet->corners[i]] |= UINT64_C(1) << facet->corners[(i + 1) % 3];
  }
  polytope->facet_count = kept;
  // The boundary of the hole (the horizon) is made of the edges that were removed in one direction
  // only.
  for (int i = 0; i < apex; i++)
    for (uint64_t ends = edges[i]; ends; ends &= ends - 1) {
      int j = __builtin_ctzll(ends);
      if (!(edges[j] >> i & 1) && !add_facet(polytope, i, j, apex)) return false;
    }
  return polytope->facet_count > 0;
}

static Simplex facet_simplex(const Polytope *polytope, const Facet *facet) {
  Simplex triangle = {.count = 3};
  for (int i = 0; i < 3; i++) triangle.corners[i] = polytope->corners[facet->corners[i]];
  reduce_simplex(&triangle);
  return triangle;
}

// Several facets may share the nearest plane. The deepest points are on the one under the origin.
static void find_deepest_points(const Polytope *polytope, double depth, Simplex *simplex) {
  double least = INFINITY;
  for (const Facet *f = polytope->facets; f < polytope->facets + polytope->facet_count; f++) {
    if (f->distance > depth) continue;
    Simplex triangle = facet_simplex(polytope, f);
    double squared = vec3d_dot(triangle.nearest, triangle.nearest);
    if (squared < least) least = squared, *simplex = triangle;
  }
}

Axis run_epa(const Convex *a, const Convex *b, Simplex *simplex, float limit,
             const SearchObserver *observer) {
  double tolerance = search_tolerance(a, b);
  Polytope polytope;
  Vec3d normal;
  if (!start_polytope(a, b, simplex, tolerance, &polytope, &normal))
    return simplex_axis(a, b, simplex, normal, 0);
  double lower = 0, upper = INFINITY;
  for (;;) {
    const Facet *facet = &polytope.facets[nearest_facet(&polytope)];
    Vec3d inwards = vec3d_scale(facet->normal, -1);
    if (-facet->distance - a->radius - b->radius < limit) {
      *simplex = facet_simplex(&polytope, facet);
      return simplex_axis(a, b, simplex, inwards, -facet->distance);
    }
    SimplexVertex corner = minkowski_support(a, b, inwards);
    double reach = vec3d_dot(facet->normal, corner.point);
    if (reach < upper) upper = reach, normal = inwards;
    if (observer) observer->on_polytope(observer->context, &polytope, facet, &corner);
    lower = facet->distance;
    if (upper - lower <= tolerance || !expand(&polytope, corner, tolerance)) break;
  }
  find_deepest_points(&polytope, lower + tolerance, simplex);
  return simplex_axis(a, b, simplex, normal, -upper);
}
