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

#define EPA_COPLANAR 1e-3 // of EPA's accuracy: a point no further above a facet is in its plane

static bool add_facet(Polytope *polytope, int i, int j, int k) {
  if (polytope->facet_count == EPA_FACETS) return false;
  Precise p = polytope->corners[i].point;
  Precise area = precise_cross(precise_sub(polytope->corners[j].point, p),
                               precise_sub(polytope->corners[k].point, p));
  double size = precise_length(area);
  if (size == 0) return false;
  Precise normal = precise_scale(area, 1 / size);
  polytope->facets[polytope->facet_count++] = (Facet){normal, precise_dot(normal, p), {i, j, k}};
  return true;
}

// A unit vector at right angles to a point, a segment or a triangle.
static Precise direction_across(const Corner *corners, int count) {
  if (count == 1) return (Precise){0, 1, 0};
  Precise along = precise_sub(corners[1].point, corners[0].point);
  Precise other = count == 3 ? precise_sub(corners[2].point, corners[0].point)
                             : precise(perpendicular(rounded(precise_unit(along))));
  return precise_unit(precise_cross(along, other));
}

// GJK ends early if the origin is on its simplex, which must then grow into a tetrahedron. If it
// cannot grow along some direction, the difference is flat there, and that is the `normal`.
static bool start_polytope(const Convex *a, const Convex *b, const Simplex *simplex,
                           double tolerance, Polytope *polytope, Precise *normal) {
  Corner *corners = polytope->corners;
  for (int i = 0; i < simplex->count; i++) corners[i] = simplex->corners[i];
  for (int count = simplex->count; count < 4; count++) {
    *normal = direction_across(corners, count);
    Corner low = lowest_corner(a, b, *normal);
    Corner high = lowest_corner(a, b, precise_scale(*normal, -1));
    double below = precise_dot(*normal, precise_sub(corners[0].point, low.point));
    double above = precise_dot(*normal, precise_sub(high.point, corners[0].point));
    if (below <= tolerance && above <= tolerance) return false;
    corners[count] = below > above ? low : high;
  }
  *normal = direction_across(corners, 3);
  bool mirrored = precise_dot(*normal, precise_sub(corners[3].point, corners[0].point)) > 0;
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
static bool expand(Polytope *polytope, Corner corner, double tolerance) {
  if (polytope->corner_count == EPA_CORNERS) return false;
  uint64_t edges[EPA_CORNERS] = {0}; // bit j of entry i: a removed facet ran from i to j
  int kept = 0, apex = polytope->corner_count++;
  polytope->corners[apex] = corner;
  for (int f = 0; f < polytope->facet_count; f++) {
    const Facet *facet = &polytope->facets[f];
    if (precise_dot(facet->normal, corner.point) - facet->distance <= EPA_COPLANAR * tolerance)
      polytope->facets[kept++] = *facet;
    else
      for (int i = 0; i < 3; i++)
        edges[facet->corners[i]] |= UINT64_C(1) << facet->corners[(i + 1) % 3];
  }
  polytope->facet_count = kept;
  // The rim of the hole is made of the edges that were removed in one direction only.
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
    double squared = precise_dot(triangle.nearest, triangle.nearest);
    if (squared < least) least = squared, *simplex = triangle;
  }
}

Axis run_epa(const Convex *a, const Convex *b, Simplex *simplex, float limit,
             const SearchObserver *observer) {
  double tolerance = search_tolerance(a, b);
  Polytope polytope;
  Precise normal;
  if (!start_polytope(a, b, simplex, tolerance, &polytope, &normal))
    return simplex_axis(a, b, simplex, normal, 0);
  double lower = 0, upper = INFINITY;
  for (;;) {
    const Facet *facet = &polytope.facets[nearest_facet(&polytope)];
    Precise inwards = precise_scale(facet->normal, -1);
    if (-facet->distance - a->radius - b->radius < limit) {
      *simplex = facet_simplex(&polytope, facet);
      return simplex_axis(a, b, simplex, inwards, -facet->distance);
    }
    Corner corner = lowest_corner(a, b, inwards);
    double reach = precise_dot(facet->normal, corner.point);
    if (reach < upper) upper = reach, normal = inwards;
    if (observer) observer->on_polytope(observer->context, &polytope, facet, &corner);
    lower = facet->distance;
    if (upper - lower <= tolerance || !expand(&polytope, corner, tolerance)) break;
  }
  find_deepest_points(&polytope, lower + tolerance, simplex);
  return simplex_axis(a, b, simplex, normal, -upper);
}
