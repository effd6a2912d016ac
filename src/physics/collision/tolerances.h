// Tolerances that several collision tests share. Most are fractions of a pair's size, which is the
// radius of a sphere that fits in the thinner shape, so that they suit objects of any scale.
#ifndef COLLISION_TOLERANCES_H
#define COLLISION_TOLERANCES_H

// A fraction of a pair's size. Separations that differ less are a tie, which is always settled the
// same way so that the contact does not flicker between steps.
#define CONTACT_SLACK 0.002f
// A fraction of that slack. An exact normal is preferred to a searched one if its separation is
// worse by no more than this.
#define SNAP_SLACK 0.05f
// A fraction of a pair's size. Queries count shapes this close as touching, to absorb rounding.
#define OVERLAP_SLACK 1e-5f
// A fraction of a coordinate. A separation carries about this much error, three float roundings.
#define CONTACT_ROUNDING 4e-7f
// m: a shorter vector has no usable direction, because its square is close to underflow.
#define MIN_DISTANCE 1e-15f
// The sine of the angle below which two edges' cross product is too inexact to be an axis.
#define PARALLEL_EDGES_SINE 1e-3f
// The sine and cosine of 5.7 degrees. Faces or edges that are aligned this well may come to lie
// flat within a step, so they get a patch of contact points and not just one.
#define ALIGNED_SINE 0.1f
#define ALIGNED_COSINE 0.995f
// A fraction of a patch's length. A point that widens the patch less adds no useful support.
#define PATCH_THINNESS 0.002f
// A fraction of a pair's size. In an overlap this shallow, a face that fits is accepted without a
// search for a better axis.
#define SHALLOW_OVERLAP 0.1f
// The cosine of twice MESH_SHARP_ANGLE. A normal this close to a triangle's is replaced by it.
#define MESH_FLAT_COSINE 0.99995f

#endif
