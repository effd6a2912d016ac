// What GJK and EPA share: points of the Minkowski difference, and simplices of them.
//
// The Minkowski difference of two cores is the set of all (point of b) - (point of a). It is
// convex, and it contains the origin exactly when they overlap. Its points are in double precision,
// because a small shape on a huge one needs millimetres from vertices that are kilometres apart.
#ifndef NARROWPHASE_SIMPLEX_H
#define NARROWPHASE_SIMPLEX_H

#include "physics/base/double_vector.h"
#include "physics/collision/convex/axis.h"

// GJK and EPA stop when their two bounds on the separation are within the sum of these.
#define GJK_ACCURACY 2e-6  // a fraction of the pair's size, near the precision of a float result
#define GJK_ROUNDING 1e-10 // a fraction of the shapes' radii, for rounding on very large shapes

typedef struct SimplexVertex {
  Vec3d point; // of the difference
  Vec3d on_a;  // the point of a that it came from
  int vertex_a, vertex_b;
} SimplexVertex;

// A point, a segment, a triangle or a tetrahedron.
typedef struct Simplex {
  SimplexVertex corners[4];
  double weights[4]; // the barycentric coordinates of `nearest`
  Vec3d nearest;     // to the origin
  int count;
} Simplex;

// Returns the support point of the Minkowski difference along -normal. `normal` is of unit length.
SimplexVertex minkowski_support(const Convex *a, const Convex *b, Vec3d normal);

SimplexVertex minkowski_vertex(const Convex *a, const Convex *b, int vertex_a, int vertex_b);

// Finds the simplex's nearest point, and drops the corners that are not needed to make it. All four
// stay only if the origin is inside.
void reduce_simplex(Simplex *simplex);

// Converts an axis between the cores into one between the whole shapes, by subtracting the radii.
Axis simplex_axis(const Convex *a, const Convex *b, const Simplex *simplex, Vec3d normal,
                  double separation);

// Continues from `simplex`, or starts along `guess` if that is empty. Returns false if the cores
// overlap or touch, and EPA can then start from the simplex.
bool run_gjk(const Convex *a, const Convex *b, Simplex *simplex, vec3s guess, float limit,
             const SearchObserver *observer, Axis *axis);
// May stop with an approximate axis as soon as the separation is known to be below `limit`.
Axis run_epa(const Convex *a, const Convex *b, Simplex *simplex, float limit,
             const SearchObserver *observer);

// m: how near the two bounds on the separation must come.
static inline double search_tolerance(const Convex *a, const Convex *b) {
  return GJK_ACCURACY * pair_size(a, b) + GJK_ROUNDING * (a->max_extent + b->max_extent);
}

#endif
