// A batch of ball joints. Their three rows (joints/parts/point.c) are solved as one block:
//
//   K p = -(gap's rate)        K = Ma^-1 + Mb^-1 - [ra] Ia^-1 [ra] - [rb] Ib^-1 [rb]
//
// where [r] is the matrix of the cross product with r. The arms turn with the bodies, so K is made
// anew in each sub-step.
#include "physics/solver/soft_step/simd/bodies.h"

typedef struct BallBatch {
  Side a, b;
  Vec arm_a, arm_b, gap;
  SymMatrix mass; // K^-1
  Vec impulse;
  Float bias_rate;
  Vec first_arm_a, first_arm_b, first_gap; // as the step began
} BallBatch;

size_t OWN(ball_batch_bytes)(void) { return sizeof(BallBatch); }

SIMD_INLINE void add_rotational_term(SymMatrix *k, const SymMatrix *w, Vec r) {
  // w (r x e), for each axis e
  Vec x = {w->xy * r.z - w->xz * r.y, w->yy * r.z - w->yz * r.y, w->yz * r.z - w->zz * r.y};
  Vec y = {w->xz * r.x - w->xx * r.z, w->yz * r.x - w->xy * r.z, w->zz * r.x - w->xz * r.z};
  Vec z = {w->xx * r.y - w->xy * r.x, w->xy * r.y - w->yy * r.x, w->xz * r.y - w->yz * r.x};
  Vec kx = vcross(x, r), ky = vcross(y, r), kz = vcross(z, r);
  *k = (SymMatrix){k->xx + kx.x, k->yy + ky.y, k->zz + kz.z,
                   k->xy + kx.y, k->xz + kx.z, k->yz + ky.z};
}

SIMD_INLINE SymMatrix inverse_mass_of(const BallBatch *j) {
  Vec linear = vadd(j->a.mass.inverse_mass, j->b.mass.inverse_mass);
  SymMatrix k = {.xx = linear.x, .yy = linear.y, .zz = linear.z};
  add_rotational_term(&k, &j->a.mass.inverse_inertia, j->arm_a);
  add_rotational_term(&k, &j->b.mass.inverse_inertia, j->arm_b);
  return k;
}

SIMD_INLINE void find_mass(BallBatch *j) { j->mass = inverted(inverse_mass_of(j)); }

// The part of the gap that the load explains.
SIMD_INLINE Float deflection_of(const Workspace *work, const BallBatch *j) {
  SymMatrix k = inverse_mass_of(j);
  return simd_min(vlength(j->gap), compliance_time(work->joint) * vlength(vtimes(&k, j->impulse)));
}

// The rest of the gap closes at no more than the recovery rate, so that a net is not jerked when it
// gets more sub-steps.
SIMD_INLINE void limit_recovery(const Workspace *work, BallBatch *j) {
  Float rate = simd_splat(work->joint.bias_rate), slow = simd_min(rate, simd_splat(RECOVERY_RATE));
  Float explained = simd_min(deflection_of(work, j) / vlength(j->gap), simd_splat(1)); // 0 / 0 is 1
  j->bias_rate = slow + (rate - slow) * explained;
}

static void prepare(const Workspace *work, const Batch *batch, BallBatch *j) {
  BallStart starts[LANES];
  LaneAddresses places;
  for (int lane = 0; lane < LANES; lane++) {
    if (batch + 1 < work->batches.items + work->batches.count && batch[1].kind == BALL_JOINTS &&
        lane < batch[1].count)
      prefetch_joint(work, work->constraints.items[batch[1].first + lane]);
    if (lane < batch->count)
      load_ball(work, work->constraints.items[batch->first + lane], &starts[lane]);
    else
      memset(&starts[lane], 0, sizeof *starts);
    places.at[lane] = (char *)&starts[lane];
  }
  find_sides(work, batch, &j->a, &j->b);
  j->arm_a = j->first_arm_a = xyz(simd_gather(&places, offsetof(BallStart, arm_a)));
  j->arm_b = j->first_arm_b = xyz(simd_gather(&places, offsetof(BallStart, arm_b)));
  j->gap = j->first_gap = xyz(simd_gather(&places, offsetof(BallStart, gap)));
  j->impulse = vscale(xyz(simd_gather(&places, offsetof(BallStart, force))), simd_splat(work->h));
  find_mass(j);
  limit_recovery(work, j);
}

// Returns how far the anchor has moved since the step began.
SIMD_INLINE Vec update_arm(const Workspace *work, Side *side, Vec first_arm, Vec *arm) {
  side->mass.inverse_inertia = gather_inertia(work, &side->slots);
  *arm = vrotate(simd_gather(&side->slots, IN_MASS(work, delta_rotation)), first_arm);
  return vadd(xyz(simd_gather(&side->slots, offsetof(SolverBody, displacement))),
              vsub(*arm, first_arm));
}

static void measure(const Workspace *work, BallBatch *j) {
  Vec moved_a = update_arm(work, &j->a, j->first_arm_a, &j->arm_a);
  Vec moved_b = update_arm(work, &j->b, j->first_arm_b, &j->arm_b);
  j->gap = vadd(j->first_gap, vsub(moved_b, moved_a));
  find_mass(j);
}

SIMD_INLINE void solve(const Workspace *work, BallBatch *j, Pass pass) {
  Spatial a = gather_velocity(&j->a.slots), b = gather_velocity(&j->b.slots);
  Vec change;
  if (pass == WARM_START) {
    change = j->impulse = vscale(j->impulse, warm_start_factor(work));
  } else {
    Vec relative_velocity = vsub(at_arm(a, j->arm_a), at_arm(b, j->arm_b));
    if (pass == SOLVE) {
      Float rate = simd_min(MAX_JOINT_CORRECTION_SPEED / vlength(j->gap), j->bias_rate);
      change = vscale(vtimes(&j->mass, vadd_scaled(relative_velocity, j->gap, -rate)),
                      simd_splat(work->joint.mass_scale));
      change = vadd_scaled(change, j->impulse, simd_splat(-work->joint.impulse_scale));
    } else {
      change = vtimes(&j->mass, relative_velocity);
    }
    j->impulse = vadd(j->impulse, change);
  }
  exchange(&j->a.mass, &j->b.mass, &a, &b, change, vcross(j->arm_a, change),
           vcross(j->arm_b, change));
  scatter_velocity(&j->a.slots, a);
  scatter_velocity(&j->b.slots, b);
}

static void store(const Workspace *work, const Batch *batch, const BallBatch *j) {
  Vec force = vscale(j->impulse, simd_splat(1 / work->h));
  Float load = deflection_of(work, j) / (work->h * work->h);
  for (int lane = 0; lane < batch->count; lane++) {
    SolverConstraint constraint = work->constraints.items[batch->first + lane];
    vec3s own = vec_in_lane(&force, lane);
    memcpy(work->data->graph->joints.items[constraint.id].forces, own.raw, sizeof own.raw);
    if (work->is_last_substep) record_load(work, constraint, load[lane]);
  }
}

void OWN(pass_over_balls)(const Workspace *work, Pass pass, const Batch *batch) {
  BallBatch *joints = data_of(work, batch);
  if (pass == PREPARE) prepare(work, batch, joints);
  if (pass == WARM_START) solve(work, joints, WARM_START);
  if (pass == SOLVE) solve(work, joints, SOLVE);
  if (pass == RELAX || pass == MEASURE) measure(work, joints);
  if (pass == RELAX) solve(work, joints, RELAX);
  if (pass == STORE_FORCES) store(work, batch, joints);
}
