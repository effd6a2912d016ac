// Vectors, rotations and bodies with one in each lane, and the passes that each kind of batch has.
//
// This folder is compiled once for each width. It calls nothing of cglm's, whose code depends on
// the instruction set.
#ifndef WIDE_WIDE_H
#define WIDE_WIDE_H

#include "physics/base/lanes.h"
#include "physics/solver/soft_step/group.h"

typedef struct Vec {
  Float x, y, z;
} Vec;

SIMD_INLINE Vec vadd(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
SIMD_INLINE Vec vsub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
SIMD_INLINE Vec vmul(Vec a, Vec b) { return (Vec){a.x * b.x, a.y * b.y, a.z * b.z}; }
SIMD_INLINE Vec vscale(Vec a, Float s) { return (Vec){a.x * s, a.y * s, a.z * s}; }
SIMD_INLINE Vec vadd_scaled(Vec a, Vec b, Float s) { return vadd(a, vscale(b, s)); }
SIMD_INLINE Float vdot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SIMD_INLINE Float vlength(Vec a) { return simd_sqrt(vdot(a, a)); }
SIMD_INLINE Vec vcross(Vec a, Vec b) {
  return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SIMD_INLINE Vec vpick(Mask mask, Vec yes, Vec no) {
  return (Vec){simd_select(mask, yes.x, no.x), simd_select(mask, yes.y, no.y),
               simd_select(mask, yes.z, no.z)};
}
SIMD_INLINE Vec xyz(FourFields q) { return (Vec){q.x, q.y, q.z}; }
SIMD_INLINE FourFields quad(Vec v, Float w) { return (FourFields){v.x, v.y, v.z, w}; }
SIMD_INLINE vec3s vec_in_lane(const Vec *v, int lane) {
  return (vec3s){{v->x[lane], v->y[lane], v->z[lane]}};
}

// A Quad also serves as a quaternion.
SIMD_INLINE Vec vrotate(FourFields q, Vec v) {
  Vec t = vcross(xyz(q), v);
  t = vadd(t, t);
  return vadd(vadd_scaled(v, t, q.w), vcross(xyz(q), t));
}
SIMD_INLINE Vec vunrotate(FourFields q, Vec v) { return vrotate(quad(xyz(q), -q.w), v); }
SIMD_INLINE FourFields vcompose(FourFields second, FourFields first) {
  Vec a = xyz(second), b = xyz(first);
  return quad(vadd(vadd_scaled(vscale(a, first.w), b, second.w), vcross(a, b)),
              second.w * first.w - vdot(a, b));
}

typedef struct Matrix { // symmetric
  Float xx, yy, zz, xy, xz, yz;
} Matrix;

SIMD_INLINE Vec vtimes(const Matrix *m, Vec v) {
  return (Vec){m->xx * v.x + m->xy * v.y + m->xz * v.z, m->xy * v.x + m->yy * v.y + m->yz * v.z,
               m->xz * v.x + m->yz * v.y + m->zz * v.z};
}

// ---- The two bodies of a constraint

typedef struct Twist { // a velocity and a spin; or a travel and a turn
  Vec linear, angular;
} Twist;

typedef struct Mass {
  Vec inverse_mass;
  Matrix inverse_inertia;
} Mass;

typedef Mask Slots; // by number, which takes half the room of Places

SIMD_INLINE LaneAddresses places_of(const Group *group, Slots slots) {
  typedef uintptr_t Addresses __attribute__((vector_size(sizeof(LaneAddresses))));
  Addresses at =
      __builtin_convertvector(slots, Addresses) * sizeof(Motion) + (uintptr_t)group->slots.items;
  LaneAddresses places;
  memcpy(&places, &at, sizeof places);
  return places;
}

typedef struct Side {
  LaneAddresses slots;
  Mass mass;
} Side;

SIMD_INLINE Twist gather_velocity(const LaneAddresses *slots) {
  return (Twist){xyz(simd_gather(slots, offsetof(Motion, velocity))),
                 xyz(simd_gather(slots, offsetof(Motion, spin)))};
}

SIMD_INLINE void scatter_velocity(const LaneAddresses *slots, Twist v) {
  simd_scatter(slots, offsetof(Motion, velocity), quad(v.linear, v.linear.z));
  simd_scatter(slots, offsetof(Motion, spin), quad(v.angular, v.angular.z));
}

SIMD_INLINE Twist gather_travel(const LaneAddresses *slots) {
  return (Twist){xyz(simd_gather(slots, offsetof(Motion, travel))),
                 xyz(simd_gather(slots, offsetof(Motion, turn)))};
}

// From a slot's Motion to a field of its Frame.
#define IN_FRAME(group, field)                                                                     \
  ((ptrdiff_t)(sizeof(Motion) * (size_t)(group)->slot_count + offsetof(Frame, field)))

SIMD_INLINE Matrix gather_inertia(const Group *group, const LaneAddresses *slots) {
  FourFields first = simd_gather(slots, IN_FRAME(group, inverse_inertia.xx));
  FourFields second = simd_gather(slots, IN_FRAME(group, inverse_inertia.xz));
  return (Matrix){first.x, first.y, first.z, first.w, second.x, second.y};
}

// Returns the bodies' firmness.
SIMD_INLINE Float gather_mass(const Group *group, const LaneAddresses *slots, Mass *mass) {
  FourFields linear = simd_gather(slots, IN_FRAME(group, inverse_mass));
  *mass = (Mass){xyz(linear), gather_inertia(group, slots)};
  return linear.w;
}

// Unused lanes get the spare slot, which has no inverse mass, so whatever they compute is harmless.
SIMD_INLINE void find_slots(const Group *group, const Batch *batch, Slots *a, Slots *b) {
  const Entry *entries = group->entries.items + batch->first;
  for (int lane = 0; lane < LANES; lane++) {
    (*a)[lane] = lane < batch->count ? entries[lane].a : batch->spare;
    (*b)[lane] = lane < batch->count ? entries[lane].b : batch->spare;
  }
}

// Returns the constraints' firmness.
SIMD_INLINE Float find_sides(const Group *group, const Batch *batch, Side *a, Side *b) {
  Slots of_a, of_b;
  find_slots(group, batch, &of_a, &of_b);
  a->slots = places_of(group, of_a);
  b->slots = places_of(group, of_b);
  return simd_max(gather_mass(group, &a->slots, &a->mass), gather_mass(group, &b->slots, &b->mass));
}

SIMD_INLINE Vec at_arm(Twist v, Vec arm) { return vadd(v.linear, vcross(v.angular, arm)); }

// b receives an impulse, and a its opposite. The moments are that impulse's about each centre.
SIMD_INLINE void exchange(const Mass *a, const Mass *b, Twist *va, Twist *vb, Vec impulse,
                          Vec moment_a, Vec moment_b) {
  va->linear = vsub(va->linear, vmul(a->inverse_mass, impulse));
  va->angular = vsub(va->angular, vtimes(&a->inverse_inertia, moment_a));
  vb->linear = vadd(vb->linear, vmul(b->inverse_mass, impulse));
  vb->angular = vadd(vb->angular, vtimes(&b->inverse_inertia, moment_b));
}

SIMD_INLINE void *data_of(const Group *group, const Batch *batch) {
  return (char *)group->memory.items + batch->offset;
}

// The share of the last sub-step's impulses that this one starts from.
SIMD_INLINE Float warmth(const Group *group) {
  return simd_splat(group->data->context->settings.warm_start);
}

// ---- Each kind of batch

size_t OWN(body_batch_bytes)(void);
size_t OWN(inertia_batch_bytes)(void);
void OWN(pass_over_bodies)(const Group *group, Pass pass, int batch);

size_t OWN(contact_batch_bytes)(const Batch *batch);
void OWN(prepare_contacts)(const Group *group, const Batch *batch);
void OWN(weigh_contacts)(const Group *group, const Batch *batch); // with the inertia as it is now
void OWN(store_contacts)(const Group *group, const Batch *batch, TouchLog *scratch);
void OWN(pass_over_contacts)(const Group *group, Pass pass, const Batch *batch);

size_t OWN(ball_batch_bytes)(void);
void OWN(pass_over_balls)(const Group *group, Pass pass, const Batch *batch);

size_t OWN(row_batch_bytes)(const Batch *batch);
void OWN(pass_over_rows)(const Group *group, Pass pass, const Batch *batch);

#endif
