// The separating axis test for boxes and hulls.
#ifndef NARROWPHASE_SAT_H
#define NARROWPHASE_SAT_H

#include "physics/collision/convex/convex.h"
#include "physics/shapes/hull.h"

// The test's cost grows with the product of the edge counts. Beyond this, GJK is far quicker.
enum { SAT_FACES = 128, SAT_EDGES = 3 * SAT_FACES };

static inline bool sat_handles(const Convex *convex) {
  return convex->core == CORE_BOX ||
         (convex->core == CORE_HULL && convex->geometry->hull.face_count <= SAT_FACES);
}

typedef struct BoxHull {
  Convex convex;
  Hexahedron storage;
} BoxHull;

// Returns the shape itself if it is a hull. A box is converted to a hull, which is kept in `room`.
const Convex *as_hull(const Convex *convex, BoxHull *room);

typedef enum FeatureKind { NO_FEATURE, FACE_OF_A, FACE_OF_B, EDGE_PAIR } FeatureKind;

// What gives an axis: a face of one hull, or an edge of each, by index.
typedef struct Feature {
  FeatureKind kind;
  int a, b;
} Feature;

typedef struct SatAxis {
  Feature feature;
  float separation;
} SatAxis;

// The best axis of two hulls, or any whose separation is above `limit`.
SatAxis sat_axis(const Convex *a, const Convex *b, float limit);

// The separation of `other` from the plane of one of the hull's faces.
float face_separation(const Convex *hull, int face, const Convex *other);

#endif
