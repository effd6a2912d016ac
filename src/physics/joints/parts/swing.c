// Swing: the shortest rotation that takes an axis n of frame b to the same axis u of frame a.
// Any rotation is a twist about n followed by a swing.
//
//          n   u         k = n x u, so |k| = sin A
//          |  /          m = k / |k|, the axis of the swing
//          |A/           w = wa - wb, and seen from b only u moves: u' = w x u
//          |/
//
//   angle        A  = atan2(|k|, n . u)
//   its rate     A' = m . w                      from (cos A)' = n . (w x u) = -k . w
//
// To limit the swing about each of b's other axes e by itself, take the components of A m:
//
//   coordinate   s  = f (k . e)                  f = A / sin A
//   its rate     s' = f (k' . e) + f' (k . e)    k' = (cos A) w - (n . w) u
//                   = [f (e cos A - (u . e) n) + g (k . e) k] . w      g = (1 - f cos A) / sin^2 A
//
// At A = 0 the bracket is just e, which is what a hinge uses.
#include "physics/joints/parts.h"

typedef struct Swing {
  vec3s n, u, m;
  float angle, sine, cosine;
} Swing;

static Swing measure_swing(const JointFrames *frames, int axis) {
  Swing swing = {.n = frame_axis(frames->b, axis), .u = frame_axis(frames->a, axis)};
  vec3s k = cross(swing.n, swing.u);
  swing.sine = length(k);
  swing.cosine = dot(swing.n, swing.u);
  swing.angle = portable_atan2f(swing.sine, swing.cosine);
  // Axes that are parallel or opposite can swing about any perpendicular direction.
  swing.m = swing.sine > PARALLEL_AXES_SINE ? scale(k, 1 / swing.sine) : perpendicular(swing.n);
  return swing;
}

Row cone_row(const JointFrames *frames, int axis) {
  Swing swing = measure_swing(frames, axis);
  return angle_row(swing.angle, swing.m);
}

void aligned_rows(const JointFrames *frames, int axis, Row rows[2]) {
  Swing swing = measure_swing(frames, axis);
  vec3s first = frame_axis(frames->b, axis + 1), second = cross(swing.n, first);
  rows[0] = angle_row(swing.angle * dot(swing.m, first), first);
  rows[1] = angle_row(swing.angle * dot(swing.m, second), second);
}

void swing_rows(const JointFrames *frames, int axis, Row rows[2]) {
  Swing swing = measure_swing(frames, axis);
  // f tends to 1 at no swing, and without bound at half a turn.
  float f = swing.angle > PARALLEL_AXES_SINE ? swing.angle / swing.sine : 1;
  f = fminf(f, MAX_ANGLE_GEARING);
  for (int i = 0; i < 2; i++) {
    vec3s e = frame_axis(frames->b, axis + 1 + i);
    float component = dot(swing.m, e);
    vec3s direction = scale(add_scaled(scale(e, swing.cosine), swing.n, -dot(swing.u, e)), f);
    direction = add_scaled(direction, swing.m, (1 - f * swing.cosine) * component);
    rows[i] = angle_row(swing.angle * component, direction);
  }
}
