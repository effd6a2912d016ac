// Every tolerance of the engine, with its unit. None depends on mass, so a world whose masses are
// all scaled alike moves alike.
#ifndef PHYSICS_TOLERANCES_H
#define PHYSICS_TOLERANCES_H

// ---- Shapes and queries

// ---- Broad phase

// ---- Narrow phase

// ---- Joints

#define PARALLEL_AXES_SINE 1e-6f // below this, rounding decides which way two axes differ
#define MAX_ANGLE_GEARING                                                                          \
  20.0f                       // rad of twist or swing per rad turned, as a swing nears 180 degrees
#define GRAB_HERTZ 7.0f       // the natural frequency of the hand's springs
#define GRAB_SIDE_SHARE 0.12f // of the hand's force, kept for each direction across its pull

// ---- Contacts, sleep and the solvers

#endif
