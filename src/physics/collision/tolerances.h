// Tolerances that several collision tests share. A pair's size is the radius of a ball that fits in
// the thinner of its shapes.
#ifndef COLLISION_TOLERANCES_H
#define COLLISION_TOLERANCES_H

#define CONTACT_SLACK 0.002f // of a pair's size: separations this near to each other are a tie
#define SNAP_SLACK 0.05f     // of that slack: what an exact normal may lose against a searched one
#define OVERLAP_SLACK 1e-5f  // of a pair's size: shapes this near to each other touch
#define CONTACT_ROUNDING 4e-7f    // of a coordinate: allowance for rounding in a separation
#define LEAST_DISTANCE 1e-15f     // m: anything shorter has no direction
#define PARALLEL_EDGES_SINE 1e-3f // edges that differ less give no separating axis
#define ALIGNED_SINE 0.1f     // faces or edges that differ less touch in a patch, not at a point
#define ALIGNED_COSINE 0.995f // of the same angle
#define PATCH_THINNESS 0.002f // of a patch's length: a point that widens it less is left out
#define SHALLOW_OVERLAP 0.1f  // of a pair's size: up to this depth, a face that fits is not doubted
#define MESH_FLAT_COSINE 0.99995f // a normal this near to a triangle's is the triangle's

#endif
