// Every tolerance of the engine, with its unit. None depends on mass, so a world whose masses are
// all scaled alike moves alike.
#ifndef PHYSICS_TOLERANCES_H
#define PHYSICS_TOLERANCES_H

// ---- Shapes and queries

#define HULL_MIN_THICKNESS 0.00025 // m: thinner is flat; a tetrahedron with 1 mm edges is not
#define HULL_COPLANAR 4e-6         // of a hull's size: faces this near to one plane become one
#define HULL_MOST_COPLANAR 1e-3    // the same, at most, when its points are coarsely rounded
#define HULL_NORMAL_AGREEMENT 1e-4 // radians between two estimates of a face's normal
#define MESH_SHARP_ANGLE 0.005f    // radians: a ridge that bends less is flat
#define STRETCH_SHEAR 1e-5f   // radians: an axis that a stretch turns less has kept its direction
#define POSE_UNIT_ERROR 0.01f // how far a rotation's squared length may be from 1
#define QUERY_MARGIN 0.001f   // m: a sweep may stop this short of a body, so it looks as far around

// ---- Broad phase

#define TREE_WEAR_LIMIT 0.25f   // mean growth in area, as a fraction, at which nodes are rebuilt
#define TREE_MIN_AREA 1e-12f    // m^2: stands in for the area of a box that has none
#define CAST_ROUNDING 1e-6f     // of a coordinate or a distance: allowance for rounding in a cast
#define CAST_LEAST_SPEED 1e-25f // m per unit of a cast: stands in for zero, which has no inverse

// ---- Narrow phase. A pair's size is the radius of a ball that fits in the thinner of its shapes.

#define CONTACT_SLACK 0.002f // of a pair's size: separations this near to each other are a tie
#define SNAP_SLACK 0.05f     // of that slack: what an exact normal may lose against a searched one
#define OVERLAP_SLACK 1e-5f  // of a pair's size: shapes this near to each other touch
#define CONTACT_ROUNDING 4e-7f    // of a coordinate: allowance for rounding in a separation
#define LEAST_DISTANCE 1e-15f     // m: anything shorter has no direction
#define PARALLEL_EDGES_SINE 1e-3f // edges that differ less give no separating axis
#define ALIGNED_SINE 0.1f     // faces or edges that differ less touch in a patch, not at a point
#define ALIGNED_COSINE 0.995f // of the same angle
#define FACE_CORNER_COSINE 0.979f // of the turn, 1/31 of a circle, between a thinned face's sides
#define OFF_FACE_PENALTY 100.0f   // of cosine, for a face that misses a vertex by the hull's reach
#define CAP_LEVEL_ANGLE 0.001f    // radians: a cylinder's cap that tilts less has no lowest point
#define PATCH_TIE_SLOPE 0.001f    // radians: a patch that slopes less has no deepest point
#define PATCH_TIE_RATIO 1.0003f   // areas that differ less are a tie
#define PATCH_BUMP 5e-5f // of a patch's length: points that stray more from a plane make it rough
#define SETTLING_MARGIN 0.03f       // m: a pair with a narrower margin is nearly at rest
#define PATCH_THINNESS 0.002f       // of a patch's length: a point that widens it less is left out
#define PATCH_AIRBORNE_SLOPE 0.005f // radians above a patch's deepest point: not yet bearing weight
#define PATCH_AIRBORNE_WORTH 0.25f  // of the area that such a point adds
#define SHALLOW_OVERLAP 0.1f // of a pair's size: up to this depth, a face that fits is not doubted
#define MESH_FLAT_COSINE 0.99995f // a normal this near to a triangle's is the triangle's
#define GENTLE_COSINE 0.94f  // ground is gentle if neighbouring triangles' normals are this alike
#define GENTLE_WEDGE 0.18f   // the tangent of half of that angle
#define TERRAIN_OVERLAP 0.5f // of a body's size: any deeper, and ground gets the full test
#define WIDE_MARGIN 0.25f    // of a pair's size: beyond this, a point that is left out may sink far
#define MERGE_COSINE 0.998f  // patches whose normals are this alike become one manifold
#define GJK_ACCURACY 2e-6    // of a pair's size: how near the bounds of GJK and EPA must come
#define GJK_ROUNDING 1e-10   // of the shapes' reach: the same, at the least
#define SIMPLEX_FLATNESS 1e-24 // (volume / product of edges)^2 of a tetrahedron that is flat
#define EPA_COPLANAR 1e-3    // of EPA's accuracy: a point no further above a facet is in its plane
#define SWEEP_ACCURACY 0.25f // of the depth of a graze: how closely a sweep measures it

// ---- Joints

#define PARALLEL_AXES_SINE 1e-6f // below this, rounding decides which way two axes differ
#define MAX_ANGLE_GEARING                                                                          \
  20.0f                       // rad of twist or swing per rad turned, as a swing nears 180 degrees
#define GRAB_HERTZ 7.0f       // the natural frequency of the hand's springs
#define GRAB_SIDE_SHARE 0.12f // of the hand's force, kept for each direction across its pull

// ---- Bodies. A body's "inner" is its inner radius: half the edge of a cube.

#define LEAST_MASS 1e-18f // kg; between these two, masses and their inverses keep all their digits
#define MOST_MASS 1e21f
#define MOST_MAGNITUDE 1e18f // of any vector given to the library, so that its square is finite
#define UNIT_ROUNDING 1e-6f  // a rotation whose squared length is this near to 1 is left alone
#define EQUAL_MOMENTS 1e-5   // moments of inertia that differ by a smaller share are equal
#define MOST_SKIN 0.01f      // m
#define SKIN_SHARE 0.25f     // of inner
#define MOST_STRAY 0.004f    // m that a body may move before its manifolds are found anew
#define STRAY_SHARE 0.01f    // of inner
#define MOST_FATTENING 0.03f // m between a body's box and its fat box
#define FATTENING_SHARE 0.2f // of inner
#define FATTENING_STEPS 2.0f // of travel, that a fat box also holds

// ---- Contacts and continuous collision

#define MOST_GRAZE 0.005f // m: a sweep that overlaps by less is a scrape, not an impact
#define GRAZE_SHARE 0.02f // of the smaller inner
#define SAME_NORMAL 0.95f // cosine: manifolds of two steps with nearer normals are the same one
#define FAST_TURN 0.2f    // rad in a step, beyond which points do not move in straight lines
#define TUNNEL_SHARE 0.5f // of inner: a body that travels less in a step passes through nothing
#define SLIP_SPEED 0.01f  // m/s: a contact that slides faster has kinetic friction

// ---- Sleep

#define MOST_SLEEP_SPEED 0.02f // m/s
#define SLEEP_SPEED_SHARE 0.2f // of inner, a second

// ---- The soft step. Frequencies are in cycles per sub-step, so more sub-steps are stiffer.

#define CONTACT_FREQUENCY 0.125f
#define STATIC_CONTACT_FREQUENCY 0.2f
#define CONTACT_DAMPING_RATIO 10.0f
#define JOINT_FREQUENCY 0.2f
#define COARSE_JOINT_FREQUENCY 0.255f // with the fewest sub-steps
#define JOINT_DAMPING_RATIO 2.0f
#define MOST_PARTING_SPEED 2.5f // m/s at which an overlap is pushed apart
#define MOST_CLOSING_SPEED 5.0f // m/s or rad/s at which a joint is pulled together
#define DEPENDENT_ROW 1e-10f    // a row with a smaller share of its own repeats earlier rows
#define LOCKED_ROW_FLOOR 1e-3f  // of a locked body's freest response: the least that a row has
#define STRIKE_ALLOWANCE 0.01f  // of a sub-step: a strike this soon after its end belongs to it
#define SIMULTANEOUS_GAP 2e-4f  // of a link's size: points with a smaller gap strike together

// ---- The readable solvers, and plugins

#define PLAIN_CORRECTION_SHARE 0.2f // of an overlap or a joint's error, removed in each step
#define PLAIN_SLOP_SHARE 0.003f     // of a link's size: a smaller overlap is left alone
#define PLAIN_LEAST_PATCH 1e-4f     // m: a smaller patch of contact is a point, and bears no twist
#define PLAIN_MAX_SPEED 1e6f        // m/s that an integrator may reach as it blows up
#define PLAIN_MAX_SPIN 1e4f         // rad/s, likewise
#define LOCKED_ROW_SHARE 1e-9f      // a row with less of its bodies' freest response moves nothing
#define MAX_MATRIX_ENTRIES 30000000 // of 8 bytes, in the matrix of PGS
#define PLUGIN_NORMAL_ERROR 0.01f   // how far the length of a plugin's normal may be from 1

// ---- Automatic sub-steps

#define FEWEST_SUBSTEPS 4
#define MOST_SUBSTEPS 64
#define SUBSTEP_BUDGET 16384 // sub-steps x constraints that one island may have
#define ALLOWED_ERROR 0.004f // of a link's size
#define TOWERING_STRAY 8.0f  // times the usual: how far bodies that may buckle keep their manifolds
#define CALM_TIME 0.25f      // s for which fewer sub-steps must have been enough
#define JOINTED_CALM_TIME 4.0f
#define WHIRLING_TURN 0.3f     // rad in a step
#define MOST_SUBSTEP_TURN 0.1f // rad
#define FIRMING 1.12f          // the factor by which an island's frequencies may rise in a step
#define LEVER_RATIO                                                                                \
  75.0f // of its heaviest body to a joint's effective mass, that is like equal masses
#define DIRECT_RATIO                                                                               \
  300.0f // of its heaviest body to a joint's effective mass: it is solved outright
#define MOST_DIRECT_ROWS 128
#define REPEATED_ROW 1e-6 // a row with a smaller share of its own is left to the passes
#define SMALL_MECHANISM 8 // constraints

#endif
