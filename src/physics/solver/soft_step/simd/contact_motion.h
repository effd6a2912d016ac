// How a contact moves with its bodies between two runs of the narrow phase.
//
// The corner of a rocking block is fixed in the block, and the point under a ball is fixed below
// the ball's centre. So one body holds a core point, and the contact slides over the flat surface
// of the other. If b is the holder, and the bodies have moved by (x, t) since the step began:
//
//   shift of b's lever arm   sb = tb x core
//   shift of a's lever arm   sa = sb + xb - xa
//
// Without these shifts, a cube on a turntable would be carried along a tangent, and would creep
// outward. The changing arms also bend the bodies' paths, by the same curvature term as in
// articulation/velocities.c:
//
//   curvature = (wb x change of sb - wa x change of sa) / 2        in each sub-step
//
// The point under a tilted coin also runs along its rim. With t the rim's tangent, rho its radius
// of curvature, and d the normal that points out of the coin, sb gains rho t (t x d) . tb.
//
// contacts/material.c decides which body holds the contact.
#ifndef SIMD_CONTACT_MOTION_H
#define SIMD_CONTACT_MOTION_H

#include "physics/solver/soft_step/simd/contact_batch.h"

SIMD_INLINE void find_shifts(const FollowingPart *part, Spatial a, Spatial b, Vec *of_a,
                             Vec *of_b) {
  Vec turn = vselect(part->a_slides > 0, b.angular, a.angular), held = vcross(turn, part->core);
  if (part->any_rim) held = vadd_scaled(held, part->rim, vdot(turn, part->rim_lever));
  Vec apart = vsub(b.linear, a.linear);
  *of_a = vadd_scaled(held, apart, part->a_slides);
  *of_b = vadd_scaled(held, apart, -part->b_slides);
}

// Finds the shifts for the next sub-step from the bodies' displacements. The contact's effective
// masses are those of the first lever arms, and with much longer arms each impulse would overshoot.
// So the shifts stop at a fraction of the radius of gyration, as a series in the angle does.
SIMD_INLINE void follow_bodies(FollowingPart *part, Spatial a, Spatial b) {
  Vec of_a, of_b;
  find_shifts(part, a, b, &of_a, &of_b);
  Mask stops = vdot(of_a, of_a) * part->sensitivity_a + vdot(of_b, of_b) * part->sensitivity_b >
               MAX_SERIES_ANGLE * MAX_SERIES_ANGLE;
  part->next_a = vselect(stops, part->shift_a, of_a);
  part->next_b = vselect(stops, part->shift_b, of_b);
}

// Returns what a shift of its lever arm adds to the velocity of a body's point of contact.
SIMD_INLINE Vec effect_of_shift(const Workspace *work, Spatial body, Vec shift) {
  return vselect(is_resolved(work, body.angular), vcross(body.angular, shift), (Vec){0});
}

#endif
