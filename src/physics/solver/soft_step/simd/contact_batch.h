// A batch of contacts.
//
// A contact is solved in its own axes, at its centre: the normal n and two tangents. There the two
// bodies have six relative speeds, three of sliding (V) and three of spinning (W):
//
//              n
//          o---|---o           a point at d from the centre opens at Vn + (d x n) . W
//         /    +--/-- t1       friction acts once, at the centre, against V1 and V2
//        o----/--o             twisting friction acts against Wn
//            t2
//
// An impulse changes those speeds by fixed amounts, the entries of K = J M^-1 J^T. So a pass reads
// the bodies once, takes all its rows among the six speeds, and writes the bodies once.
#ifndef WIDE_CONTACT_BATCH_H
#define WIDE_CONTACT_BATCH_H

#include "physics/solver/soft_step/simd/wide.h"

typedef struct PatchPoint {
  Float lever_1, lever_2; // d x n, along the tangents
  Float radius;           // |d|, or -1 where a lane has no such point
  Vec response;           // of (Vn, W1, W2) to a unit impulse here
} PatchPoint;

typedef struct NormalRow {
  Float mass;       // zero where a lane has no such point
  Float start;      // m: the separation as the step began
  Float separation; // m: now
  Float impulse;
} NormalRow;

// What only a contact of several points needs.
typedef struct PatchPart {
  Vec from_tilt_1, from_tilt_2; // response of (V1, V2, Wn) to moments about the tangents
  Float twist_from_normal;      // of Wn to an impulse along n
  Float slide_from_twist_1, slide_from_twist_2;
  Float twist_mass, twist;
  struct {
    PatchPoint place;
    NormalRow row;
  } points[];
} PatchPart;

typedef struct Rolling {
  Float reach, mass;
  Vec impulse;
} Rolling;

typedef struct Masses {
  Mass a, b;
} Masses;

// A large heap is limited by the speed of memory, so a batch holds only the parts that it needs:
//
//   ContactBatch | one NormalRow, or a PatchPart | Masses, or four numbers if plain | Rolling
typedef struct ContactBatch {
  Slots a, b;
  Vec normal, tangent_1;
  Vec arm_a, arm_b; // from each centre of mass to the contact's centre
  Float rate;       // of its softness
  Float friction;
  Float slide_from_normal_1, slide_from_normal_2; // response of V1 and V2 to an impulse along n
  Float slide_response, slide_mass;               // the most in any direction, and its inverse
  Float slide_1, slide_2;                         // impulses
  Float total;                                    // normal impulse over the whole step
} ContactBatch;

SIMD_INLINE PatchPart *patch_of(ContactBatch *contacts) { return (PatchPart *)(contacts + 1); }

SIMD_INLINE NormalRow *row_of(ContactBatch *contacts, int point, int count) {
  return count == 1 ? (NormalRow *)(contacts + 1) : &patch_of(contacts)->points[point].row;
}

SIMD_INLINE size_t masses_offset(const Batch *batch) {
  if (batch->size == 1) return sizeof(ContactBatch) + sizeof(NormalRow);
  return sizeof(ContactBatch) + sizeof(PatchPart) +
         batch->size * (sizeof(PatchPoint) + sizeof(NormalRow));
}

SIMD_INLINE size_t rolling_offset(const Batch *batch) {
  return masses_offset(batch) + (batch->plain ? sizeof(FourFields) : sizeof(Masses));
}

SIMD_INLINE Rolling *rolling_of(ContactBatch *c, const Batch *batch) {
  return (Rolling *)((char *)c + rolling_offset(batch));
}

SIMD_INLINE Vec tangent_2(const ContactBatch *c) { return vcross(c->normal, c->tangent_1); }

SIMD_INLINE Vec in_world(const ContactBatch *c, Float normal, Float along_1, Float along_2) {
  return vadd_scaled(vadd_scaled(vscale(c->normal, normal), c->tangent_1, along_1), tangent_2(c),
                     along_2);
}

// A contact with a body that cannot move is stiffer.
SIMD_INLINE Float softness_in(const Group *group, const ContactBatch *c, float if_anchored,
                              float otherwise) {
  Mask anchored = (c->a >= group->job.body_count) | (c->b >= group->job.body_count);
  return simd_select(anchored, simd_splat(if_anchored), simd_splat(otherwise));
}
#define SOFTNESS(group, contacts, field)                                                           \
  softness_in(group, contacts, (group)->static_contact.field, (group)->contact.field)

#endif
