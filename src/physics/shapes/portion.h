// The portion of a shape that lies below a plane. Buoyancy needs its volume and centroid, and drag
// needs the area of its silhouette. Everything here is in the shape's frame.
#ifndef SHAPES_PORTION_H
#define SHAPES_PORTION_H

#include "physics/shapes/shape.h"

// The portion is where up . p <= level. Both vectors are of unit length.
typedef struct Cut {
  vec3s up;
  float level; // It may be INFINITY.
  vec3s view;  // the direction along which the silhouette is seen
} Cut;

typedef struct Portion {
  float volume;
  vec3s centroid;
  float area; // of the silhouette
} Portion;

Portion shape_portion(const tp_shape *shape, Cut cut); // of any shape

// ---- For a ShapeKind's `portion`. The cut's level is finite, and some of the shape is below it.

Portion polyhedron_portion(tp_triangles surface, Cut cut);
// This serves any convex shape, to within about 0.2% of its volume, from its support function.
Portion sampled_portion(const tp_shape *shape, Cut cut);

// A band of a solid of revolution about y. From `low` to `high`, radius^2 = a + b y + c y^2.
typedef struct Band {
  double low, high, a, b, c;
} Band;

Band conical_band(double low, double high, double low_radius, double high_radius);
Band spherical_band(double low, double high, double center, double radius);
// The bands must follow one another upwards, and make a convex solid. Its two ends are flat.
Portion revolution_portion(const Band *bands, int count, Cut cut);

// The silhouette of a closed convex surface is covered once by its front and once by its back. So
// its area is half the sum of |view . dA|. The cut's flat face closes the surface, and since dA
// sums to zero over a closed surface, that face need not be found.
typedef struct Silhouette {
  double signed_sum, absolute_sum; // of view . dA, over the surface apart from the flat face
} Silhouette;

static inline void add_facet(Silhouette *silhouette, double seen_area) {
  silhouette->signed_sum += seen_area;
  silhouette->absolute_sum += fabs(seen_area);
}

static inline float silhouette_area(Silhouette silhouette) {
  return (float)((silhouette.absolute_sum + fabs(silhouette.signed_sum)) / 2);
}

#endif
