// A batch of ball joints. Their three rows (joints/point.c) are solved as one block:
//
//   K p = -(gap's rate)        K = Ma^-1 + Mb^-1 - [ra] Ia^-1 [ra] - [rb] Ib^-1 [rb]
//
// where [r] is the matrix of the cross product with r. The arms turn with the bodies, so K is made
// anew in each sub-step.
#include "physics/solver/soft_step/simd/wide.h"

typedef struct BallBatch {
  Side a, b;
  Vec arm_a, arm_b, gap;
  Matrix mass; // K^-1
  Vec impulse;
  Float stiffness_ramp;
  Vec first_arm_a, first_arm_b, first_gap; // as the step began
} BallBatch;

size_t OWN(ball_batch_bytes)(void) { return sizeof(BallBatch); }

SIMD_INLINE void add_turning(Matrix *k, const Matrix *w, Vec r) {
  // w (r x e), for each axis e
  Vec x = {w->xy * r.z - w->xz * r.y, w->yy * r.z - w->yz * r.y, w->yz * r.z - w->zz * r.y};
  Vec y = {w->xz * r.x - w->xx * r.z, w->yz * r.x - w->xy * r.z, w->zz * r.x - w->xz * r.z};
  Vec z = {w->xx * r.y - w->xy * r.x, w->xy * r.y - w->yy * r.x, w->xz * r.y - w->yz * r.x};
  Vec kx = vcross(x, r), ky = vcross(y, r), kz = vcross(z, r);
  *k = (Matrix){k->xx + kx.x, k->yy + ky.y, k->zz + kz.z, k->xy + kx.y, k->xz + kx.z, k->yz + ky.z};
}

// By K = L D L^T, which multiplies no two masses. A direction in which locks allow no motion has no
// pivot, and gets no impulse.
SIMD_INLINE Matrix inverted(Matrix k) {
  Float least = 4e-7f * (k.xx + k.yy + k.zz);
  Float d1 = simd_zero_unless(k.xx > least, 1 / k.xx), l21 = k.xy * d1, l31 = k.xz * d1;
  Float pivot_2 = k.yy - l21 * k.xy, rest = k.yz - l21 * k.xz;
  Float d2 = simd_zero_unless(pivot_2 > least, 1 / pivot_2), l32 = rest * d2;
  Float pivot_3 = k.zz - l31 * k.xz - l32 * rest;
  Float d3 = simd_zero_unless(pivot_3 > least, 1 / pivot_3), m31 = l21 * l32 - l31;
  return (Matrix){.xx = d1 + l21 * l21 * d2 + m31 * m31 * d3,
                  .yy = d2 + l32 * l32 * d3,
                  .zz = d3,
                  .xy = -l21 * d2 - m31 * l32 * d3,
                  .xz = m31 * d3,
                  .yz = -l32 * d3};
}

SIMD_INLINE void find_mass(BallBatch *j) {
  Vec sliding = vadd(j->a.mass.inverse_mass, j->b.mass.inverse_mass);
  Matrix k = {.xx = sliding.x, .yy = sliding.y, .zz = sliding.z};
  add_turning(&k, &j->a.mass.inverse_inertia, j->arm_a);
  add_turning(&k, &j->b.mass.inverse_inertia, j->arm_b);
  j->mass = inverted(k);
}

static void prepare(const Group *group, const Batch *batch, BallBatch *j) {
  BallStart starts[LANES];
  LaneAddresses places;
  for (int lane = 0; lane < LANES; lane++) {
    if (batch + 1 < group->batches.items + group->batches.count && batch[1].kind == BALL_JOINTS &&
        lane < batch[1].count)
      prefetch_joint(group, group->entries.items[batch[1].first + lane]);
    if (lane < batch->count)
      load_ball(group, group->entries.items[batch->first + lane], &starts[lane]);
    else
      memset(&starts[lane], 0, sizeof *starts);
    places.at[lane] = (char *)&starts[lane];
  }
  j->stiffness_ramp = find_sides(group, batch, &j->a, &j->b);
  j->arm_a = j->first_arm_a = xyz(simd_gather(&places, offsetof(BallStart, arm_a)));
  j->arm_b = j->first_arm_b = xyz(simd_gather(&places, offsetof(BallStart, arm_b)));
  j->gap = j->first_gap = xyz(simd_gather(&places, offsetof(BallStart, gap)));
  j->impulse = vscale(xyz(simd_gather(&places, offsetof(BallStart, force))), simd_splat(group->h));
  find_mass(j);
}

// Returns how far the anchor has moved since the step began.
SIMD_INLINE Vec follow(const Group *group, Side *side, Vec first_arm, Vec *arm) {
  side->mass.inverse_inertia = gather_inertia(group, &side->slots);
  *arm = vrotate(simd_gather(&side->slots, IN_FRAME(group, turned)), first_arm);
  return vadd(xyz(simd_gather(&side->slots, offsetof(Motion, travel))), vsub(*arm, first_arm));
}

static void measure(const Group *group, BallBatch *j) {
  Vec moved_a = follow(group, &j->a, j->first_arm_a, &j->arm_a);
  Vec moved_b = follow(group, &j->b, j->first_arm_b, &j->arm_b);
  j->gap = vadd(j->first_gap, vsub(moved_b, moved_a));
  find_mass(j);
}

SIMD_INLINE void solve(const Group *group, BallBatch *j, Pass pass) {
  Twist a = gather_velocity(&j->a.slots), b = gather_velocity(&j->b.slots);
  Vec change;
  if (pass == WARM_START) {
    change = j->impulse = vscale(j->impulse, warmth(group));
  } else {
    Vec unwanted = vsub(at_arm(a, j->arm_a), at_arm(b, j->arm_b));
    if (pass == SOLVE) {
      Float rate = simd_min(MAX_JOINT_CORRECTION_SPEED / vlength(j->gap),
                            j->stiffness_ramp * group->joint.rate);
      change = vscale(vtimes(&j->mass, vadd_scaled(unwanted, j->gap, -rate)),
                      simd_splat(group->joint.gain));
      change = vadd_scaled(change, j->impulse, simd_splat(-group->joint.leak));
    } else {
      change = vtimes(&j->mass, unwanted);
    }
    j->impulse = vadd(j->impulse, change);
  }
  exchange(&j->a.mass, &j->b.mass, &a, &b, change, vcross(j->arm_a, change),
           vcross(j->arm_b, change));
  scatter_velocity(&j->a.slots, a);
  scatter_velocity(&j->b.slots, b);
}

static void store(const Group *group, const Batch *batch, const BallBatch *j) {
  Vec force = vscale(j->impulse, simd_splat(1 / group->h));
  Float stretch = vlength(j->gap) * j->stiffness_ramp;
  for (int lane = 0; lane < batch->count; lane++) {
    Entry entry = group->entries.items[batch->first + lane];
    vec3s own = vec_in_lane(&force, lane);
    memcpy(group->data->graph->joints.items[entry.id].forces, own.raw, sizeof own.raw);
    if (group->is_last_substep) note_error(group, entry, stretch[lane]);
  }
}

void OWN(pass_over_balls)(const Group *group, Pass pass, const Batch *batch) {
  BallBatch *joints = data_of(group, batch);
  if (pass == PREPARE) prepare(group, batch, joints);
  if (pass == WARM_START) solve(group, joints, WARM_START);
  if (pass == SOLVE) solve(group, joints, SOLVE);
  if (pass == RELAX || pass == MEASURE) measure(group, joints);
  if (pass == RELAX) solve(group, joints, RELAX);
  if (pass == STORE_FORCES) store(group, batch, joints);
}
