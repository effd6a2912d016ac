// The polytope that EPA grows inside the Minkowski difference.
#ifndef NARROWPHASE_POLYTOPE_H
#define NARROWPHASE_POLYTOPE_H

#include "physics/collision/convex/simplex.h"

enum { EPA_CORNERS = 64, EPA_FACETS = 2 * EPA_CORNERS };

typedef struct Facet {
  Precise normal;     // unit, outwards
  double distance;    // of its plane from the origin
  uint8_t corners[3]; // counter-clockwise from outside
} Facet;

typedef struct Polytope {
  Corner corners[EPA_CORNERS];
  Facet facets[EPA_FACETS];
  int corner_count, facet_count;
} Polytope;

#endif
