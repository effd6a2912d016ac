// The polytope that EPA grows inside the Minkowski difference.
#ifndef NARROWPHASE_POLYTOPE_H
#define NARROWPHASE_POLYTOPE_H

#include "physics/collision/convex/simplex.h"

// A set of vertices must fit in a 64-bit mask. A closed polytope of V vertices has 2 V - 4 facets.
enum { EPA_CORNERS = 64, EPA_FACETS = 2 * EPA_CORNERS };

typedef struct Facet {
  Vec3d normal;       // unit, outwards
  double distance;    // of its plane from the origin
  uint8_t corners[3]; // counter-clockwise from outside
} Facet;

typedef struct Polytope {
  SimplexVertex corners[EPA_CORNERS];
  Facet facets[EPA_FACETS];
  int corner_count, facet_count;
} Polytope;

// Callbacks that see each iteration of GJK and of EPA, with the support point that it has found.
struct SearchObserver {
  void (*on_simplex)(void *context, const Simplex *simplex, const SimplexVertex *found,
                     Vec3d normal);
  void (*on_polytope)(void *context, const Polytope *polytope, const Facet *nearest,
                      const SimplexVertex *found);
  void *context;
};

#endif
