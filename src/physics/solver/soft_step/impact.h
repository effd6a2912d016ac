// One impact: the bodies that take part in it, and the rows between them.
#ifndef SOLVER_IMPACT_H
#define SOLVER_IMPACT_H

#include "physics/solver/soft_step/slot_row.h"

enum { MOST_IMPACT_ROWS = 192, MOST_IMPACT_BODIES = 2 * MOST_IMPACT_ROWS };

typedef struct ImpactRow {
  SlotRow j;
  float speed;      // added to J v: what gravity adds before the impact
  bool pulls;       // a joint's row, whose impulse may be negative
  Contact *striker; // the contact, if the row is one of the points that strike
  vec3s arm;        // and that point, from b's centre

  float before, impulse; // its speed before the impact, and its share of it
} ImpactRow;

typedef struct ImpactBody {
  int slot;
  vec3s velocity, spin; // before the impact
} ImpactBody;

typedef struct Impact {
  float time; // s into the sub-step
  float restitution;
  int row_count, body_count;
  ImpactRow rows[MOST_IMPACT_ROWS];
  ImpactBody bodies[MOST_IMPACT_BODIES]; // the dynamic ones
} Impact;

// Gives the bodies their new velocities, and moves them so that those seem to begin at its time.
void resolve_impact(const Group *group, Impact *impact);

#endif
