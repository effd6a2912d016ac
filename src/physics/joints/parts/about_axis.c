// Rotation lock: two frames turn as one. It is one row for each axis n of frame b.
//
//   constraint   C  = n . t              t: axis times angle of the rotation that takes b to a
//   its rate     C' = n . (wa - wb)      where t = 0
//   Jacobian     J  = [0, n, 0, -n]
//
// Away from t = 0 the true rate has further terms. They are left out: turning back along t undoes
// an error of any size, and rows at right angles to each other are the easiest to solve.
#include "physics/joints/parts.h"

void about_axes_rows(const JointFrames *frames, Row rows[3]) {
  vec3s turn = turn_of(compose(conjugate(frames->b.rotation), frames->a.rotation));
  for (int i = 0; i < 3; i++) rows[i] = angle_row(turn.raw[i], frame_axis(frames->b, i));
}
