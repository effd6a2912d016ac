// A batch of contacts.
//
// A contact is solved at its centre of pressure, in its own axes: the normal n and two tangents.
// There the two bodies have six relative speeds, three of sliding (V) and three of rotating (W).
//
//              n
//          o---|---o           A point at d from the centre separates at Vn + (d x n) . W.
//         /    +--/-- t1       Friction acts at the centre, against V1, V2 and the twist Wn.
//        o----/--o
//            t2
//
// An impulse changes those speeds by fixed amounts, which are the entries of K = J M^-1 J^T. So a
// pass reads the bodies once, solves all its rows among the six speeds, and writes the bodies once.
#ifndef SIMD_CONTACT_BATCH_H
#define SIMD_CONTACT_BATCH_H

#include "physics/solver/soft_step/simd/bodies.h"

typedef struct PointPlace {
  Float lever_1, lever_2; // d x n, along the tangents
  Float radius;           // m: its lever arm for twisting friction, or -1 if a lane lacks the point
} PointPlace;

typedef struct NormalRow {
  Float mass;       // zero where a lane has no such point
  Float start;      // m: the separation as the step began
  Float separation; // m: the separation now
  Float deferred;   // m: the overlap that its spring ignores in this step
  Float impulse;
} NormalRow;

// What only a contact of several points needs.
typedef struct ManifoldPart {
  Vec from_tilt_1, from_tilt_2; // the response of (V1, V2, Wn) to moments about the tangents
  Float twist_from_normal;      // the response of Wn to an impulse along n
  Float slide_from_twist_1, slide_from_twist_2;
  Float twist_response, twist_mass, twist;
  struct {
    PointPlace place;
    NormalRow row;
  } points[]; // They are followed by their couplings: see coupling_of().
} ManifoldPart;

typedef struct RollingPart {
  Float resistance, mass;
  Vec impulse;
} RollingPart;

// What a conveyor or a character adds to V1 and V2: see surface_slip().
typedef struct SurfacePart {
  Float slide_1, slide_2;
} SurfacePart;

// What a contact needs in order to move with its bodies. contact_motion.h explains it.
typedef struct FollowingPart {
  Float a_slides, b_slides; // 1 for the body over whose surface the contact moves, or else 0
  Vec core;                 // from the other body's centre to the point that is fixed in it
  Vec shift_a, shift_b;     // how far the lever arms have changed since the step began
  Vec next_a, next_b;       // the same, for the next sub-step
  Float sensitivity_a, sensitivity_b; // 1/m^2: the effective mass over each least moment of inertia
  Vec curvature;                      // m/s, along the contact's axes
  _Alignas(Float) bool any_rim;       // Otherwise the next two are never touched.
  Vec rim, rim_lever;                 // rho t, and t x d
} FollowingPart;

typedef struct Masses {
  Mass a, b;
} Masses;

// A large heap is limited by the speed of memory, so a batch holds only the parts that it needs.
// If its bodies are isotropic, four numbers stand in for Masses.
//
//   ContactBatch | a NormalRow or a ManifoldPart | Masses | FollowingPart | RollingPart |
//   SurfacePart
typedef struct ContactBatch {
  LaneAddresses a, b; // the bodies' slots
  Mask is_stiff;      // One of them cannot be pushed.
  Vec normal, tangent_1;
  Vec arm_a, arm_b; // from each centre of mass to the contact's centre, as the step began
  Float friction;
  Float slide_from_normal_1, slide_from_normal_2; // the response of V1 and V2 to an impulse along n
  Float slide_response, slide_mass; // the largest response in any direction, and its inverse
  Float slide_1, slide_2;           // the impulses of friction
  Float total;                      // the normal impulse over the whole step
} ContactBatch;

SIMD_INLINE ManifoldPart *manifold_of(ContactBatch *c) { return (ManifoldPart *)(c + 1); }

SIMD_INLINE NormalRow *row_of(ContactBatch *c, int point, int count) {
  return count == 1 ? (NormalRow *)(c + 1) : &manifold_of(c)->points[point].row;
}

// The speed that a unit impulse at one of two different points gives to the other.
SIMD_INLINE Float *coupling_of(ContactBatch *c, int i, int j, int count) {
  int later = i > j ? i : j, earlier = i + j - later;
  return (Float *)(manifold_of(c)->points + count) + later * (later - 1) / 2 + earlier;
}

SIMD_INLINE size_t masses_offset(const Batch *batch) {
  if (batch->size == 1) return sizeof(ContactBatch) + sizeof(NormalRow);
  return sizeof(ContactBatch) + sizeof(ManifoldPart) +
         batch->size * (sizeof(PointPlace) + sizeof(NormalRow)) +
         (size_t)(batch->size * (batch->size - 1) / 2) * sizeof(Float);
}

SIMD_INLINE size_t following_offset(const Batch *batch) {
  return masses_offset(batch) + (batch->isotropic ? sizeof(FourFields) : sizeof(Masses));
}

SIMD_INLINE size_t rolling_offset(const Batch *batch) {
  return following_offset(batch) + (batch->follows_bodies ? sizeof(FollowingPart) : 0);
}

SIMD_INLINE size_t surface_offset(const Batch *batch) {
  return rolling_offset(batch) + (batch->has_rolling_resistance ? sizeof(RollingPart) : 0);
}

SIMD_INLINE SurfacePart *surface_of(ContactBatch *c, const Batch *batch) {
  return (SurfacePart *)((char *)c + surface_offset(batch));
}

SIMD_INLINE FollowingPart *following_of(ContactBatch *c, const Batch *batch) {
  return (FollowingPart *)((char *)c + following_offset(batch));
}

SIMD_INLINE RollingPart *rolling_of(ContactBatch *c, const Batch *batch) {
  return (RollingPart *)((char *)c + rolling_offset(batch));
}

SIMD_INLINE Vec tangent_2(const ContactBatch *c) { return vcross(c->normal, c->tangent_1); }

SIMD_INLINE Vec in_world(const ContactBatch *c, Float normal, Float along_1, Float along_2) {
  return vadd_scaled(vadd_scaled(vscale(c->normal, normal), c->tangent_1, along_1), tangent_2(c),
                     along_2);
}

// A contact with a body that cannot be pushed is stiffer.
SIMD_INLINE Float select_softness(const ContactBatch *c, float if_static, float otherwise) {
  return simd_select(c->is_stiff, simd_splat(if_static), simd_splat(otherwise));
}
#define SOFTNESS(work, c, field)                                                                   \
  select_softness(c, (work)->static_contact.field, (work)->contact.field)

#endif
