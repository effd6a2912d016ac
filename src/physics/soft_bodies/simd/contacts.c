// The contacts that involve only nodes, in SIMD lanes. step/contact_solver.c explains the method,
// and has the version for a contact with a rigid body that can be pushed.
#include "physics/soft_bodies/simd/lanes.h"

SIMD_INLINE Vec weighted_sum(Float4 *values, const ContactBatch *batch, int part, int corners) {
  Vec sum = vscale(gather_nodes(values, batch->nodes[0], part), batch->weights[0].part[part]);
#pragma GCC unroll 3
  for (int k = 1; k < corners; k++)
    sum =
        vadd_scaled(sum, gather_nodes(values, batch->nodes[k], part), batch->weights[k].part[part]);
  return sum;
}

SIMD_INLINE void spread(Float4 *values, const ContactBatch *batch, int part, int corners,
                        Vec impulse) {
  Vec changes[4];
#pragma GCC unroll 4
  for (int k = 0; k < corners; k++) changes[k] = vscale(impulse, batch->responses[k].part[part]);
  scatter_sums(values, batch->nodes, part, changes, corners);
}

SIMD_INLINE bool solve_part(const ContactPass *pass, ContactBatch *batch, int part, int corners) {
  const Float zero = {0}, mass = batch->mass.part[part], before = batch->impulse.part[part];
  Vec normal = vec_of(&batch->normal, part), surface = vec_of(&batch->surface_velocity, part);
  Vec moved = vadd_scaled(weighted_sum(pass->nodes.displacement, batch, part, corners), surface,
                          simd_splat(-pass->time));
  Vec velocity = vsub(weighted_sum(pass->nodes.velocity, batch, part, corners), surface);
  Float gap = batch->gap.part[part] + vdot(normal, moved), parting = vdot(normal, velocity);
  Float overlap = simd_max(-gap - batch->slop.part[part], zero) * pass->separation;
  if (simd_any(overlap > 0))
    spread(pass->nodes.displacement, batch, part, corners, vscale(normal, mass * overlap));

  Float impulse = simd_max(before - mass * (parting + simd_max(gap, zero) * pass->inverse_h), zero);
  Mask asks = (impulse > 0) & (batch->unconfirmed.part[part] > 0);
  batch->unconfirmed.part[part] += simd_zero_unless(asks, simd_splat(1));
  impulse = simd_zero_unless(~asks, impulse);
  if (!simd_any(impulse + before > 0)) return simd_any(asks);

  Float inverse_mass = 1 / mass;
  Vec old_friction = vec_of(&batch->friction_impulse, part);
  Vec slip = vsub(vscale(old_friction, inverse_mass), vadd_scaled(velocity, normal, -parting));
  Float most = batch->friction.part[part] * impulse * inverse_mass;
  Float speed = simd_sqrt(vdot(slip, slip) + TINY_SQUARE);
  Vec friction = vscale(slip, mass * (simd_min(most, speed) / speed));
  batch->impulse.part[part] = impulse;
  store_vec(&batch->friction_impulse, part, friction);
  spread(pass->nodes.velocity, batch, part, corners,
         vadd_scaled(vsub(friction, old_friction), normal, impulse - before));
  return simd_any(asks);
}

bool OWN(solve_contact_batch)(const ContactPass *pass, ContactBatch *batch) {
  bool asks = false;
  for (int part = 0; part * LANES < batch->count;
       part++) // Each number of corners gets its own code.
    asks |= batch->corners == 1   ? solve_part(pass, batch, part, 1)
            : batch->corners == 3 ? solve_part(pass, batch, part, 3)
                                  : solve_part(pass, batch, part, 4);
  return asks;
}
