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

// Returns what shifts of the lever arms add to the relative motion at the contact.
SIMD_INLINE Vec effect_of_shifts(Spatial a, Spatial b, Vec shift_a, Vec shift_b) {
  return vsub(vcross(b.angular, shift_b), vcross(a.angular, shift_a));
}

#endif
