// One impact: the bodies that take part in it, and the rows between them.
#ifndef SOLVER_IMPACT_H
#define SOLVER_IMPACT_H

#include "physics/solver/group.h"

enum { MOST_IMPACT_ROWS = 192, MOST_IMPACT_BODIES = 2 * MOST_IMPACT_ROWS };

typedef struct ImpactRow {
  int a, b; // slots
  vec3s linear, angular_a, angular_b;
  float speed;      // added to J v: what gravity adds before the impact
  bool pulls;       // a joint's row, whose impulse may be negative
  Contact *striker; // the contact, if the row is one of the points that strike
  vec3s arm;        // and that point, from b's centre

  vec3s spin_a, spin_b; // from a unit impulse
  float mass, before, impulse;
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

static inline float row_speed(const Group *group, const ImpactRow *row) {
  const Motion *a = motion_in(group, row->a), *b = motion_in(group, row->b);
  return row->speed + dot(row->linear, sub(b->velocity, a->velocity)) +
         dot(row->angular_a, a->spin) + dot(row->angular_b, b->spin);
}

#endif
