// When two moving convex pieces first come to a given separation.
#ifndef NARROWPHASE_ADVANCE_H
#define NARROWPHASE_ADVANCE_H

#include "physics/narrowphase/axis.h"
#include "physics/narrowphase/narrowphase.h"

// Two sweeps as seen from the frame of one, the carrier, in which its own pieces stand still.
typedef struct Passage {
  Sweep carrier, mover;
  tp_pose start, end; // of the mover's shape
} Passage;

// One of the mover's pieces on its way.
typedef struct Flight {
  const Passage *passage;
  Convex rest;       // in the mover's frame
  Convex start, end; // in the carrier's
  // No point of it accelerates along a unit vector n by more than swerve + |whirl x n|, in metres
  // for each whole sweep squared.
  float swerve;
  vec3s whirl;
} Flight;

void begin_passage(Passage *passage, const Sweep *carrier, const Sweep *mover);
void begin_flight(Flight *flight, const Passage *passage, int piece);
void flight_at(const Flight *flight, float fraction, Convex *piece);

typedef struct Meeting {
  float fraction;
  Axis axis; // from the standing piece to the flying one
} Meeting;

// Finds the first fraction from `now` to `limit` at which the separation is below `level`, if it
// ever falls below level - tolerance. It is then no lower than that, unless it began so.
bool advance(const Convex *standing, const Flight *flight, float level, float tolerance, float now,
             float limit, Meeting *meeting);

#endif
