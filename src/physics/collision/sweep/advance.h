// Finding when two moving convex pieces first reach a given separation.
#ifndef NARROWPHASE_ADVANCE_H
#define NARROWPHASE_ADVANCE_H

#include "physics/collision/convex/simplex.h"
#include "physics/collision/narrowphase.h"

// The relative motion of two swept shapes, in the frame of the reference shape, which is at rest
// there.
typedef struct RelativeSweep {
  Sweep reference, moving;
  tp_pose start, end; // of the moving shape
} RelativeSweep;

// One convex piece of the moving shape, over the whole sweep.
typedef struct SweptConvex {
  const RelativeSweep *relative;
  Convex local;      // in the moving shape's frame
  Convex start, end; // in the reference shape's frame
  // No point accelerates along a unit vector n by more than frame_acceleration + |spin_acceleration
  // x n|. The unit is metres per sweep squared.
  float frame_acceleration;
  vec3s spin_acceleration;
  float path_error; // m: the most that a point strays from the straight line between its ends
  bool is_straight; // That error is negligible, so each point is moved along the straight line.
} SweptConvex;

// Is this a sphere that rotates about its own centre? If so, its rotation can be ignored.
static inline bool is_centered_sphere(const Sweep *sweep) {
  return sweep->shape->type == TP_SPHERE &&
         length_squared(sub(sweep->center, sweep->pose.position)) == 0;
}

void begin_relative_sweep(RelativeSweep *relative, const Sweep *reference, const Sweep *moving);
void begin_swept_convex(SweptConvex *swept, const RelativeSweep *relative, int piece,
                        float negligible);
void swept_convex_at(const SweptConvex *swept, float fraction, Convex *piece);

typedef struct TimeOfImpact {
  float fraction;
  Axis axis;       // from the fixed piece to the moving one; approximate if they overlap
  vec3s approach;  // the last axis on which they were apart, if the fraction has advanced
  Simplex simplex; // that GJK ended with, and will start from
} TimeOfImpact;

static inline void begin_time_of_impact(TimeOfImpact *toi) {
  toi->fraction = 0;
  toi->approach = ZERO;
  toi->simplex.count = 0;
}

// Advances `toi` to the first fraction, up to `limit`, at which the separation is below `level`. It
// is sure to find one if the separation ever falls below level - tolerance. The separation there is
// no lower than that, unless it was from the start.
bool advance_until(const Convex *fixed, const SweptConvex *swept, float level, float tolerance,
                   float limit, TimeOfImpact *toi);

#endif
