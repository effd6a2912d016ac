// What GJK and EPA share: points of the Minkowski difference, and simplices of them.
//
// The difference of two cores is the set of all (point of b) - (point of a). It is convex, and it
// holds the origin exactly when they overlap. These points are in double precision, because a
// pebble on a field asks for millimetres among corners that are kilometres apart.
#ifndef NARROWPHASE_SIMPLEX_H
#define NARROWPHASE_SIMPLEX_H

#include "physics/base/double_vector.h"
#include "physics/collision/convex/axis.h"

#define GJK_ACCURACY 2e-6  // of a pair's size: how near the bounds of GJK and EPA must come
#define GJK_ROUNDING 1e-10 // of the shapes' reach: the same, at the least

typedef struct Corner {
  Precise point; // of the difference
  Precise on_a;  // the point of a that it came from
  int vertex_a, vertex_b;
} Corner;

// A point, a segment, a triangle or a tetrahedron.
typedef struct Simplex {
  Corner corners[4];
  double weights[4]; // that blend the corners into `nearest`
  Precise nearest;   // to the origin
  int count;
} Simplex;

static inline Precise precise_sub(Precise a, Precise b) {
  return (Precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

// The point of the difference that is lowest along the unit vector `normal`.
Corner lowest_corner(const Convex *a, const Convex *b, Precise normal);

Corner numbered_corner(const Convex *a, const Convex *b, int vertex_a, int vertex_b);

// Finds the simplex's nearest point, and drops the corners that are not needed to make it. All four
// stay only if the origin is inside.
void reduce_simplex(Simplex *simplex);

// The axis of the whole shapes, from that of their cores and the simplex that lies on it.
Axis simplex_axis(const Convex *a, const Convex *b, const Simplex *simplex, Precise normal,
                  double separation);

// Goes on from `simplex`, or from the direction `guess` if that is empty. False if the cores
// overlap or touch; EPA can then take over from the simplex.
bool run_gjk(const Convex *a, const Convex *b, Simplex *simplex, vec3s guess, float limit,
             const SearchObserver *observer, Axis *axis);
// May end as soon as the separation is known to be below `limit`, with an axis that is only near.
Axis run_epa(const Convex *a, const Convex *b, Simplex *simplex, float limit,
             const SearchObserver *observer);

// m: how near the two bounds on the separation must come.
static inline double search_tolerance(const Convex *a, const Convex *b) {
  return GJK_ACCURACY * pair_size(a, b) + GJK_ROUNDING * (a->outer + b->outer);
}

#endif
