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

WIDE Vec vadd(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
WIDE Vec vsub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
WIDE Vec vmul(Vec a, Vec b) { return (Vec){a.x * b.x, a.y * b.y, a.z * b.z}; }
WIDE Vec vscale(Vec a, Float s) { return (Vec){a.x * s, a.y * s, a.z * s}; }
WIDE Vec vadd_scaled(Vec a, Vec b, Float s) { return vadd(a, vscale(b, s)); }
WIDE Float vdot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
WIDE Float vlength(Vec a) { return square_root(vdot(a, a)); }
WIDE Vec vcross(Vec a, Vec b) {
  return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
WIDE Vec vpick(Mask mask, Vec yes, Vec no) {
  return (Vec){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}
WIDE Vec xyz(Quad q) { return (Vec){q.x, q.y, q.z}; }
WIDE Quad quad(Vec v, Float w) { return (Quad){v.x, v.y, v.z, w}; }
WIDE vec3s vec_in_lane(const Vec *v, int lane) {
  return (vec3s){{v->x[lane], v->y[lane], v->z[lane]}};
}

// A Quad also serves as a quaternion.
WIDE Vec vrotate(Quad q, Vec v) {
  Vec t = vcross(xyz(q), v);
  t = vadd(t, t);
  return vadd(vadd_scaled(v, t, q.w), vcross(xyz(q), t));
}
WIDE Vec vunrotate(Quad q, Vec v) { return vrotate(quad(xyz(q), -q.w), v); }
WIDE Quad vcompose(Quad second, Quad first) {
  Vec a = xyz(second), b = xyz(first);
  return quad(vadd(vadd_scaled(vscale(a, first.w), b, second.w), vcross(a, b)),
              second.w * first.w - vdot(a, b));
}

typedef struct Matrix { // symmetric
  Float xx, yy, zz, xy, xz, yz;
} Matrix;

WIDE Vec vtimes(const Matrix *m, Vec v) {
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

WIDE Places places_of(const Group *group, Slots slots) {
  typedef uintptr_t Addresses __attribute__((vector_size(sizeof(Places))));
  Addresses at =
      __builtin_convertvector(slots, Addresses) * sizeof(Motion) + (uintptr_t)group->slots.items;
  Places places;
  memcpy(&places, &at, sizeof places);
  return places;
}

typedef struct Side {
  Places slots;
  Mass mass;
} Side;

WIDE Twist gather_velocity(const Places *slots) {
  return (Twist){xyz(gather(slots, offsetof(Motion, velocity))),
                 xyz(gather(slots, offsetof(Motion, spin)))};
}

WIDE void scatter_velocity(const Places *slots, Twist v) {
  scatter(slots, offsetof(Motion, velocity), quad(v.linear, v.linear.z));
  scatter(slots, offsetof(Motion, spin), quad(v.angular, v.angular.z));
}

WIDE Twist gather_travel(const Places *slots) {
  return (Twist){xyz(gather(slots, offsetof(Motion, travel))),
                 xyz(gather(slots, offsetof(Motion, turn)))};
}

// From a slot's Motion to a field of its Frame.
#define IN_FRAME(group, field)                                                                     \
  ((ptrdiff_t)(sizeof(Motion) * (size_t)(group)->slot_count + offsetof(Frame, field)))

WIDE Matrix gather_inertia(const Group *group, const Places *slots) {
  Quad first = gather(slots, IN_FRAME(group, inverse_inertia.xx));
  Quad second = gather(slots, IN_FRAME(group, inverse_inertia.xz));
  return (Matrix){first.x, first.y, first.z, first.w, second.x, second.y};
}

// Returns the bodies' firmness.
WIDE Float gather_mass(const Group *group, const Places *slots, Mass *mass) {
  Quad linear = gather(slots, IN_FRAME(group, inverse_mass));
  *mass = (Mass){xyz(linear), gather_inertia(group, slots)};
  return linear.w;
}

// Unused lanes get the spare slot, which has no inverse mass, so whatever they compute is harmless.
WIDE void find_slots(const Group *group, const Batch *batch, Slots *a, Slots *b) {
  const Entry *entries = group->entries.items + batch->first;
  for (int lane = 0; lane < LANES; lane++) {
    (*a)[lane] = lane < batch->count ? entries[lane].a : batch->spare;
    (*b)[lane] = lane < batch->count ? entries[lane].b : batch->spare;
  }
}

// Returns the constraints' firmness.
WIDE Float find_sides(const Group *group, const Batch *batch, Side *a, Side *b) {
  Slots of_a, of_b;
  find_slots(group, batch, &of_a, &of_b);
  a->slots = places_of(group, of_a);
  b->slots = places_of(group, of_b);
  return larger(gather_mass(group, &a->slots, &a->mass), gather_mass(group, &b->slots, &b->mass));
}

WIDE Vec at_arm(Twist v, Vec arm) { return vadd(v.linear, vcross(v.angular, arm)); }

// b receives an impulse, and a its opposite. The moments are that impulse's about each centre.
WIDE void exchange(const Mass *a, const Mass *b, Twist *va, Twist *vb, Vec impulse, Vec moment_a,
                   Vec moment_b) {
  va->linear = vsub(va->linear, vmul(a->inverse_mass, impulse));
  va->angular = vsub(va->angular, vtimes(&a->inverse_inertia, moment_a));
  vb->linear = vadd(vb->linear, vmul(b->inverse_mass, impulse));
  vb->angular = vadd(vb->angular, vtimes(&b->inverse_inertia, moment_b));
}

WIDE void *data_of(const Group *group, const Batch *batch) {
  return (char *)group->memory.items + batch->offset;
}

// The share of the last sub-step's impulses that this one starts from.
WIDE Float warmth(const Group *group) { return splat(group->data->context->settings.warm_start); }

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
