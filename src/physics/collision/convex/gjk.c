// GJK: the distance between any two convex shapes, from their support points alone.
//
// The distance is that from the origin to their Minkowski difference. Keep a simplex of the
// difference's points, and repeat:
//
//   v = the simplex's nearest point to the origin      the distance is at most |v|
//   w = the difference's support point along -v       and at least w . v / |v|
//   stop if the two bounds meet; otherwise add w, and drop the corners that v no longer needs
//
// Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between Complex
// Objects in Three-Dimensional Space", 1988.
#include "physics/collision/convex/polytope.h"

// Polyhedra converge in a few iterations. Curved shapes converge only gradually, and need a limit.
enum { GJK_ITERATIONS = 64 };

bool run_gjk(const Convex *a, const Convex *b, Simplex *simplex, vec3s guess, float limit,
             const SearchObserver *observer, Axis *axis) {
  double tolerance = search_tolerance(a, b), core_limit = (double)limit + a->radius + b->radius;
  double lower = -INFINITY, upper = INFINITY;
  Vec3d direction = to_vec3d(guess), normal = direction;
  for (int iteration = 0;; iteration++) {
    if (simplex->count > 0) {
      reduce_simplex(simplex);
      double distance = vec3d_length(simplex->nearest);
      bool stuck = distance >= upper || iteration == GJK_ITERATIONS; // Rounding ends progress.
      if (stuck && lower > 0) break;
      if (stuck || distance <= tolerance) return false;
      upper = distance;
      direction = vec3d_scale(simplex->nearest, 1 / distance);
    }
    SimplexVertex *corner = &simplex->corners[simplex->count];
    *corner = minkowski_support(a, b, direction);
    double height = vec3d_dot(corner->point, direction);
    if (height > lower) lower = height, normal = direction;
    if (observer) observer->on_simplex(observer->context, simplex, corner, direction);
    if (lower > core_limit || upper - lower <= tolerance) break;
    simplex->count++;
  }
  *axis = simplex_axis(a, b, simplex, normal, lower);
  return true;
}

Axis gjk_axis(const Convex *a, const Convex *b, vec3s guess, float limit,
              const SearchObserver *observer) {
  Simplex simplex;
  simplex.count = 0;
  Axis axis;
  bool apart = run_gjk(a, b, &simplex, direction_or(guess, vec(0, 1, 0)), limit, observer, &axis);
  return apart ? axis : run_epa(a, b, &simplex, -INFINITY, observer);
}
