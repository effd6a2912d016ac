// When two moving convex pieces first come to a given separation.
#ifndef NARROWPHASE_ADVANCE_H
#define NARROWPHASE_ADVANCE_H

#include "physics/collision/convex/simplex.h"
#include "physics/collision/narrowphase.h"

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
  float sag;        // m: the most that a point strays from the straight line between its ends
  bool is_straight; // that is too little to matter, so each point is taken along that line
} Flight;

// A ball whose spin moves no surface.
static inline bool is_centered_ball(const Sweep *sweep) {
  return sweep->shape->type == TP_SPHERE &&
         length_squared(sub(sweep->center, sweep->pose.position)) == 0;
}

void begin_passage(Passage *passage, const Sweep *carrier, const Sweep *mover);
void begin_flight(Flight *flight, const Passage *passage, int piece, float negligible);
void flight_at(const Flight *flight, float fraction, Convex *piece);

typedef struct Meeting {
  float fraction;
  Axis axis;       // from the standing piece to the flying one. Only rough where they overlap
  vec3s approach;  // the axis whose gap closed last, if the fraction has moved on
  Simplex simplex; // that GJK ended with, and will start from
} Meeting;

static inline void begin_meeting(Meeting *meeting) {
  meeting->fraction = 0;
  meeting->approach = ZERO;
  meeting->simplex.count = 0;
}

// Moves the meeting on to the first fraction up to `limit` at which the separation is below
// `level`, if it ever falls below level - tolerance. It is then no lower than that, unless it began
// so.
bool advance_until(const Convex *standing, const Flight *flight, float level, float tolerance,
                   float limit, Meeting *meeting);

#endif
