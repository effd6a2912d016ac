// One impact: the bodies that take part in it, and the rows between them.
#ifndef SOFT_STEP_IMPACT_H
#define SOFT_STEP_IMPACT_H

#include "physics/solver/soft_step/slot_row.h"

// An impact spreads no further than this through what holds its bodies. The solver does the rest.
enum { MAX_IMPACT_ROWS = 192, MAX_IMPACT_BODIES = 2 * MAX_IMPACT_ROWS };

typedef struct ImpactRow {
  SlotRow j;
  float added_speed; // what gravity adds to J v before the impact
  bool pulls;        // it is a joint's equality, so its impulse may be negative
  Contact *contact;  // its contact, if it is one of the points that bounce
  float *total;      // where its joint sums its impulses, if that joint can break
  vec3s arm;         // that point, from b's centre

  const ConstraintEdge *edge; // the contact or joint that it belongs to
  float before, impulse;      // its speed before the impact, and its impulse in it
} ImpactRow;

typedef struct ImpactBody {
  int slot;
  vec3s velocity, angular_velocity; // before the impact
} ImpactBody;

typedef struct Impact {
  float time; // s into the sub-step
  float restitution;
  int row_count, body_count;
  ImpactRow rows[MAX_IMPACT_ROWS];
  ImpactBody bodies[MAX_IMPACT_BODIES]; // only the dynamic ones
} Impact;

// Gives the bodies their new velocities, and moves them so that those seem to begin at its time.
void resolve_impact(const Workspace *work, Impact *impact);

#endif
