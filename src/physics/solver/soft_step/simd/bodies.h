// The bodies of a batch of constraints, and the passes that each kind of batch has.
#ifndef SIMD_BODIES_H
#define SIMD_BODIES_H

#include "physics/solver/soft_step/simd/vector.h"
#include "physics/solver/soft_step/workspace.h"

typedef struct Spatial { // the two parts of a velocity, or of a displacement
  Vec linear, angular;
} Spatial;

typedef struct Mass {
  Vec inverse_mass;
  SymMatrix inverse_inertia;
} Mass;

typedef struct Side { // body a or body b of a batch of joints
  LaneAddresses slots;
  Mass mass;
} Side;

SIMD_INLINE Spatial gather_velocity(const LaneAddresses *slots) {
  EightFields v = simd_gather_eight(slots, offsetof(SolverBody, velocity));
  return (Spatial){xyz(v.first), xyz(v.second)};
}

// The fourth float of each is padding.
SIMD_INLINE void scatter_velocity(const LaneAddresses *slots, Spatial v) {
  simd_scatter_eight(slots, offsetof(SolverBody, velocity),
                     (EightFields){with_w(v.linear, v.linear.z), with_w(v.angular, v.angular.z)});
}

SIMD_INLINE Spatial gather_displacement(const LaneAddresses *slots) {
  EightFields moved = simd_gather_eight(slots, offsetof(SolverBody, displacement));
  return (Spatial){xyz(moved.first), xyz(moved.second)};
}

// The distance in bytes from a slot's SolverBody to a field of its SolverMass.
#define IN_MASS(work, field)                                                                       \
  ((ptrdiff_t)(sizeof(SolverBody) * (size_t)(work)->slot_count + offsetof(SolverMass, field)))

// The distance in bytes from a slot's SolverBody to its SolverSpin.
#define IN_SPIN(work) ((ptrdiff_t)(2 * sizeof(SolverBody) * (size_t)(work)->slot_count))

SIMD_INLINE SymMatrix gather_inertia(const Workspace *work, const LaneAddresses *slots) {
  EightFields w = simd_gather_eight(slots, IN_MASS(work, inverse_inertia));
  return (SymMatrix){w.first.x, w.first.y, w.first.z, w.first.w, w.second.x, w.second.y};
}

SIMD_INLINE Mass gather_mass(const Workspace *work, const LaneAddresses *slots) {
  return (Mass){xyz(simd_gather(slots, IN_MASS(work, inverse_mass))), gather_inertia(work, slots)};
}

// Unused lanes get the spare slot. It has no inverse mass, so whatever they compute is harmless.
SIMD_INLINE void find_slots(const Workspace *work, const Batch *batch, LaneAddresses *a,
                            LaneAddresses *b) {
  const SolverConstraint *constraints = work->constraints.items + batch->first;
  for (int lane = 0; lane < LANES; lane++) {
    a->at[lane] = (char *)body_in(work, lane < batch->count ? constraints[lane].a : batch->spare);
    b->at[lane] = (char *)body_in(work, lane < batch->count ? constraints[lane].b : batch->spare);
  }
}

SIMD_INLINE void find_sides(const Workspace *work, const Batch *batch, Side *a, Side *b) {
  find_slots(work, batch, &a->slots, &b->slots);
  a->mass = gather_mass(work, &a->slots);
  b->mass = gather_mass(work, &b->slots);
}

// The velocity, or the small displacement, of the point at a lever arm.
SIMD_INLINE Vec at_arm(Spatial v, Vec arm) { return vadd(v.linear, vcross(v.angular, arm)); }

// Body b receives an impulse and body a its opposite. The moments are about each body's centre.
SIMD_INLINE void exchange(const Mass *a, const Mass *b, Spatial *va, Spatial *vb, Vec impulse,
                          Vec moment_a, Vec moment_b) {
  va->linear = vsub(va->linear, vmul(a->inverse_mass, impulse));
  va->angular = vsub(va->angular, vtimes(&a->inverse_inertia, moment_a));
  vb->linear = vadd(vb->linear, vmul(b->inverse_mass, impulse));
  vb->angular = vadd(vb->angular, vtimes(&b->inverse_inertia, moment_b));
}

SIMD_INLINE void *data_of(const Workspace *work, const Batch *batch) {
  return (char *)work->memory.items + batch->offset;
}

// The fraction of the last sub-step's impulses that this one starts from: 1 or 0.
SIMD_INLINE Float warm_start_factor(const Workspace *work) {
  return simd_splat(work->data->context->settings.warm_start);
}

// ---- The passes of each kind of batch

size_t OWN(body_batch_bytes)(void);
size_t OWN(inertia_batch_bytes)(void);
void OWN(pass_over_bodies)(const Workspace *work, Pass pass, int batch);

size_t OWN(contact_batch_bytes)(const Batch *batch);
void OWN(prepare_contacts)(const Workspace *work, const Batch *batch);
void OWN(store_contacts)(const Workspace *work, const Batch *batch, TouchLog *log);
// This one takes up to this many batches of one colour and size, and works on them by turns.
enum { INTERLEAVED_BATCHES = 4 };
void OWN(pass_over_contacts)(const Workspace *work, Pass pass, const Batch *batches, int count);

size_t OWN(ball_batch_bytes)(void);
void OWN(pass_over_balls)(const Workspace *work, Pass pass, const Batch *batch);

size_t OWN(row_batch_bytes)(const Batch *batch);
void OWN(pass_over_rows)(const Workspace *work, Pass pass, const Batch *batch);

size_t OWN(tree_link_bytes)(void);
void OWN(pass_over_trees)(const Workspace *work, Pass pass, int number);

// Does a body turn little enough in a sub-step for a series in its angle?
SIMD_INLINE Mask is_resolved(const Workspace *work, Vec angular_velocity) {
  float limit = MAX_SERIES_ANGLE / work->h;
  return vdot(angular_velocity, angular_velocity) < limit * limit;
}

#endif
