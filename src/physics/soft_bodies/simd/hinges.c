// The forces of bending. body/bending.c gives their energies.
//
// Thin material bends far more slowly than it stretches, so these forces are found only every few
// sub-steps and are held between. A force that lags would feed a vibration, exactly as a negative
// viscosity would, so that much viscosity is added. The viscous force acts all at once, as an
// impulse, because an impulse against the present motion can only remove energy.
#include "physics/soft_bodies/simd/lanes.h"

SIMD_INLINE Float viscosity_in(const HingePass *pass, const HingeBatch *batch, int part) {
  return (batch->viscosity.part[part] + pass->lag * batch->stiffness.part[part]) * pass->substeps;
}

// Gives the differences between the values at nodes 1 to `count` and the value at node 0.
SIMD_INLINE void differences(Float4 *values, const HingeBatch *batch, int part, Vec *result,
                             int count) {
  Vec first = gather_nodes(values, batch->nodes[0], part);
#pragma GCC unroll 3
  for (int k = 0; k < count; k++)
    result[k] = vsub(gather_nodes(values, batch->nodes[k + 1], part), first);
}

// ---- A cable

SIMD_INLINE Vec second_difference(Float4 *values, const HingeBatch *batch, int part) {
  Vec d[2];
  differences(values, batch, part, d, 2);
  return vsub(vsub(d[1], d[0]), d[0]);
}

SIMD_INLINE void straighten(Float4 *sums, const HingeBatch *batch, int part, Vec load) {
  scatter_sums(sums, batch->nodes, part, (Vec[]){vnegate(load), vadd(load, load), vnegate(load)},
               3);
}

void OWN(cable_hinge_forces)(const HingePass *pass) {
  const NodeArrays *nodes = &pass->nodes;
  FOR_EACH_PART(batch, part, pass->batches, pass->count) {
    Vec bend = vadd(second_difference(nodes->start, batch, part),
                    second_difference(nodes->displacement, batch, part));
    Vec rate = second_difference(nodes->velocity, batch, part);
    straighten(nodes->held, batch, part, vscale(bend, batch->stiffness.part[part]));
    straighten(nodes->force, batch, part, vscale(rate, viscosity_in(pass, batch, part)));
  }
}

// ---- A sheet
//
//         2          Moving corner 2 along its triangle's normal turns the hinge by that distance
//       /   \        over the corner's height above the edge, and likewise corner 3. Nodes 0 and 1
//      0 --- 1       take the opposite forces, shared by the law of the lever.
//       \   /
//         3

typedef struct Wing {
  Vec normal;
  Float inverse_height;
  Float foot; // where its height meets the edge: 0 at node 0, and 1 at node 1
} Wing;

SIMD_INLINE Wing wing_of(Vec across, Vec corner, Vec edge, Float length, Float inverse_length) {
  Float inverse = 1 / simd_sqrt(vdot(across, across) + TINY_SQUARE);
  return (Wing){vscale(across, inverse), length * inverse,
                vdot(corner, edge) * inverse_length * inverse_length};
}

SIMD_INLINE Float wing_gradient(Wing wing) {
  return wing.inverse_height * (1 + simd_abs(wing.foot) + simd_abs(1 - wing.foot));
}

SIMD_INLINE void apply_moment(Float4 *sums, const HingeBatch *batch, int part, const Vec *gradients,
                              Float moment) {
  Vec forces[4];
#pragma GCC unroll 3
  for (int k = 0; k < 3; k++) forces[k + 1] = vscale(gradients[k], -moment);
  forces[0] = vnegate(vadd(vadd(forces[1], forces[2]), forces[3]));
  scatter_sums(sums, batch->nodes, part, forces, 4);
}

void OWN(sheet_hinge_forces)(const HingePass *pass) {
  const NodeArrays *nodes = &pass->nodes;
  FOR_EACH_PART(batch, part, pass->batches, pass->count) {
    Vec start[3], moved[3], velocity[3];
    differences(nodes->start, batch, part, start, 3);
    differences(nodes->displacement, batch, part, moved, 3);
    differences(nodes->velocity, batch, part, velocity, 3);
    Vec edge = vadd(start[0], moved[0]), p = vadd(start[1], moved[1]), q = vadd(start[2], moved[2]);
    Float length = simd_sqrt(vdot(edge, edge) + TINY_SQUARE), inverse_length = 1 / length;
    Wing a = wing_of(vcross(edge, p), p, edge, length, inverse_length);
    Wing b = wing_of(vcross(q, edge), q, edge, length, inverse_length);

    // The gradients of a triangle that is crumpled thin are limited, or it would be too stiff.
    Float most = batch->max_gradient.part[part];
    Float limit = most / simd_max(wing_gradient(a) + wing_gradient(b), most);
    Vec gradients[3]; // of the angle, at nodes 1 to 3
    gradients[1] = vscale(a.normal, limit * a.inverse_height);
    gradients[2] = vscale(b.normal, limit * b.inverse_height);
    gradients[0] = vadd_scaled(vscale(gradients[1], -a.foot), gradients[2], -b.foot);

    Float cosine = vdot(a.normal, b.normal);
    Float sine = vdot(vcross(b.normal, a.normal), edge) * inverse_length;
    Float bend = sine * batch->rest_cosine.part[part] - cosine * batch->rest_sine.part[part];
    Float rate = vdot(gradients[0], velocity[0]) + vdot(gradients[1], velocity[1]) +
                 vdot(gradients[2], velocity[2]);
    apply_moment(nodes->held, batch, part, gradients, bend * batch->stiffness.part[part]);
    apply_moment(nodes->force, batch, part, gradients, rate * viscosity_in(pass, batch, part));
  }
}
