// Every tolerance of the engine, with its unit. None depends on mass, so a world whose masses are
// all scaled alike moves alike.
#ifndef PHYSICS_TOLERANCES_H
#define PHYSICS_TOLERANCES_H

// ---- Shapes and queries

// ---- Broad phase

// ---- Narrow phase

// ---- Joints

// ---- Contacts, sleep and the solvers

#endif
