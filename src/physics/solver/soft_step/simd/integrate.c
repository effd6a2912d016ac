// Integrating a batch of bodies over a sub-step. First the forces change the velocities, and then
// the velocities change the positions.
//
// That order (semi-implicit Euler) lets the constraints act in between, but it makes a thrown ball
// fall too far. So a body that no constraint pushed moves at its mean velocity, which is exact.
//
// Warm starting applies the last sub-step's impulses again. Their effect on a body is just the
// change of velocity that they made last time. If a job has only contacts, each body can carry that
// change itself, which saves a pass over all the contacts.
#include "physics/solver/soft_step/simd/free_rotation.h"

typedef struct BodyBatch {
  Spatial gain; // the velocity that the forces add in a sub-step
  Float damping_factor, angular_damping_factor;
  Mask unjointed;
  Spatial unconstrained_velocity; // the velocity that it would have, had no constraint acted in
                                  // this sub-step
  Spatial carried;                // by how much the constraints changed its velocity
  Spatial gained;                 // by how much the forces and damping changed its velocity
  _Alignas(Float) bool any_anisotropic;
} BodyBatch;

// Only a batch with an anisotropic body fills this in, so the others never touch this memory.
typedef struct InertiaBatch {
  Mask anisotropic, gyroscopic;
  FourFields axes;
  Vec inverse_moments;
} InertiaBatch;

size_t OWN(body_batch_bytes)(void) { return sizeof(BodyBatch); }
size_t OWN(inertia_batch_bytes)(void) { return sizeof(InertiaBatch); }

SIMD_INLINE InertiaBatch *inertia_of(const Workspace *work, int batch) {
  return (InertiaBatch *)work->inertias.items + batch;
}

SIMD_INLINE LaneAddresses slots_of(const Workspace *work, int batch) {
  LaneAddresses slots;
#pragma GCC unroll 16
  for (int lane = 0; lane < LANES; lane++)
    slots.at[lane] = (char *)body_in(work, batch * LANES) + lane * sizeof(SolverBody);
  return slots;
}

static void load(const Workspace *work, BodyBatch *bodies, int batch) {
  ExternalTerms terms[LANES];
  LaneAddresses places;
  for (int lane = 0; lane < LANES; lane++) {
    load_body(work, batch * LANES + lane, &terms[lane]);
    places.at[lane] = (char *)&terms[lane];
  }
  FourFields linear = simd_gather(&places, offsetof(ExternalTerms, linear_gain));
  FourFields angular = simd_gather(&places, offsetof(ExternalTerms, angular_gain));
  FourFields moments = simd_gather(&places, offsetof(ExternalTerms, inverse_moments));
  FourFields flags = simd_gather(&places, offsetof(ExternalTerms, anisotropic));
  bodies->gain = (Spatial){xyz(linear), xyz(angular)};
  bodies->damping_factor = linear.w;
  bodies->angular_damping_factor = angular.w;
  bodies->unjointed = moments.w != 0;
  bodies->any_anisotropic = simd_any(flags.x != 0);
  if (bodies->any_anisotropic)
    *inertia_of(work, batch) =
        (InertiaBatch){flags.x != 0, flags.y != 0,
                       simd_gather(&places, offsetof(ExternalTerms, axes)), xyz(moments)};
}

// These are Euler's equations, I w' = (I w) x w, in the principal axes.
SIMD_INLINE void predict_spin(const Workspace *work, const InertiaBatch *inertia,
                              const LaneAddresses *slots, Vec angular_velocity) {
  FourFields axes = vcompose(simd_gather(slots, IN_MASS(work, delta_rotation)), inertia->axes);
  Vec w = vunrotate(axes, angular_velocity), inverse = inertia->inverse_moments;
  Vec momentum = {w.x / inverse.x, w.y / inverse.y, w.z / inverse.z};
  Vec change = vscale(vrotate(axes, vmul(inverse, vcross(momentum, w))), simd_splat(work->h));
  change = vselect(inertia->gyroscopic & is_resolved(work, w), change, (Vec){0});
  simd_scatter(slots, IN_SPIN(work), with_w(change, change.z));
}

// The lasting forces change from one sub-step to the next. As in load_body(), the velocity that is
// gained is damped for half of the sub-step.
static void update_gains(const Workspace *work, BodyBatch *bodies, int batch) {
  for (int lane = 0; lane < LANES && batch * LANES + lane < work->job.body_count; lane++) {
    Acceleration a = acceleration_now(work, batch * LANES + lane, true);
    float time = work->h * (1 + bodies->damping_factor[lane]) / 2;
    float angular_time = work->h * (1 + bodies->angular_damping_factor[lane]) / 2;
    bodies->gain.linear.x[lane] = a.linear.x * time;
    bodies->gain.linear.y[lane] = a.linear.y * time;
    bodies->gain.linear.z[lane] = a.linear.z * time;
    bodies->gain.angular.x[lane] = a.angular.x * angular_time;
    bodies->gain.angular.y[lane] = a.angular.y * angular_time;
    bodies->gain.angular.z[lane] = a.angular.z * angular_time;
  }
}

SIMD_INLINE void keep_warm_start(BodyBatch *bodies, Spatial v) {
  bodies->carried = (Spatial){vsub(v.linear, bodies->unconstrained_velocity.linear),
                              vsub(v.angular, bodies->unconstrained_velocity.angular)};
}

static void integrate_velocities(const Workspace *work, BodyBatch *bodies, int batch) {
  if (has_forces(work->data->forces)) update_gains(work, bodies, batch);
  LaneAddresses slots = slots_of(work, batch);
  Spatial before = gather_velocity(&slots);
  Spatial pushed = {
      vadd_scaled(bodies->gain.linear, before.linear, bodies->damping_factor),
      vadd_scaled(bodies->gain.angular, before.angular, bodies->angular_damping_factor)};
  Spatial v = pushed;
  if (work->bodies_carry_warm_start && !work->is_first_substep) {
    if (!work->job.has_restitution) keep_warm_start(bodies, before);
    v = (Spatial){vadd(v.linear, bodies->carried.linear), vadd(v.angular, bodies->carried.angular)};
  }
  bodies->unconstrained_velocity = pushed;
  bodies->gained =
      (Spatial){vsub(pushed.linear, before.linear), vsub(pushed.angular, before.angular)};
  scatter_velocity(&slots, v);
  if (bodies->any_anisotropic && work->contacts_update_inertia)
    predict_spin(work, inertia_of(work, batch), &slots, before.angular);
}

SIMD_INLINE Mask are_equal(Vec a, Vec b) { return (a.x == b.x) & (a.y == b.y) & (a.z == b.z); }

// R D^-1 R^T, as in mass.c, for the lanes whose inertia depends on their rotation.
SIMD_INLINE void turn_inertia(const Workspace *work, const InertiaBatch *inertia,
                              const LaneAddresses *slots, FourFields delta_rotation) {
  FourFields q = vcompose(delta_rotation, inertia->axes);
  Float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
  Float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
  Float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
  Vec x = {1 - yy - zz, xy - wz, xz + wy}, dx = vmul(inertia->inverse_moments, x);
  Vec y = {xy + wz, 1 - xx - zz, yz - wx}, dy = vmul(inertia->inverse_moments, y);
  Vec z = {xz - wy, yz + wx, 1 - xx - yy}, dz = vmul(inertia->inverse_moments, z);

  Mask turns = inertia->anisotropic;
  EightFields old = simd_gather_eight(slots, IN_MASS(work, inverse_inertia));
  FourFields first = old.first, second = old.second;
  first = (FourFields){
      simd_select(turns, vdot(dx, x), first.x), simd_select(turns, vdot(dy, y), first.y),
      simd_select(turns, vdot(dz, z), first.z), simd_select(turns, vdot(dx, y), first.w)};
  second.x = simd_select(turns, vdot(dx, z), second.x);
  second.y = simd_select(turns, vdot(dy, z), second.y);
  simd_scatter_eight(slots, IN_MASS(work, inverse_inertia), (EightFields){first, second});
}

static void integrate_positions(const Workspace *work, BodyBatch *bodies, int batch) {
  LaneAddresses slots = slots_of(work, batch);
  Float h = simd_splat(work->h);
  Spatial v = gather_velocity(&slots), moved = gather_displacement(&slots);
  Mask unconstrained = bodies->unjointed &
                       are_equal(v.linear, bodies->unconstrained_velocity.linear) &
                       are_equal(v.angular, bodies->unconstrained_velocity.angular);
  Float back = simd_zero_unless(unconstrained, simd_splat(-0.5f));
  Vec mean_velocity = vadd_scaled(v.linear, bodies->gained.linear, back);
  Vec mean_angular_velocity = vadd_scaled(v.angular, bodies->gained.angular, back);
  simd_scatter_eight(
      &slots, offsetof(SolverBody, displacement),
      (EightFields){with_w(vadd_scaled(moved.linear, mean_velocity, h),
                           simd_zero_unless(unconstrained, simd_splat(1))),
                    with_w(vadd_scaled(moved.angular, mean_angular_velocity, h), h)});

  const InertiaBatch *inertia = inertia_of(work, batch);
  FourFields delta_rotation = simd_gather(&slots, IN_MASS(work, delta_rotation)),
             step = rotation_of(vscale(mean_angular_velocity, h));
  if (bodies->any_anisotropic && work->data->context->settings.gyroscopic) {
    FreeRotation free = rotate_freely(vcompose(delta_rotation, inertia->axes),
                                      inertia->inverse_moments, mean_angular_velocity, h);
    Mask tumbles = inertia->gyroscopic;
    step = with_w(vselect(tumbles, xyz(free.step), xyz(step)),
                  simd_select(tumbles, free.step.w, step.w));
    Vec change = vselect(tumbles, free.angular_velocity_change, (Vec){0});
    bodies->unconstrained_velocity.angular = vadd(bodies->unconstrained_velocity.angular, change);
    simd_scatter(&slots, offsetof(SolverBody, angular_velocity),
                 with_w(vadd(v.angular, change), h));
  }
  delta_rotation = vcompose(step, delta_rotation);
  Float correction = 1.5f - 0.5f * (vdot(xyz(delta_rotation), xyz(delta_rotation)) +
                                    delta_rotation.w * delta_rotation.w); // 1 / length
  delta_rotation = with_w(vscale(xyz(delta_rotation), correction), delta_rotation.w * correction);
  simd_scatter(&slots, IN_MASS(work, delta_rotation), delta_rotation);
  if (bodies->any_anisotropic && work->updates_inertia)
    turn_inertia(work, inertia, &slots, delta_rotation);
}

void OWN(pass_over_bodies)(const Workspace *work, Pass pass, int batch) {
  BodyBatch *bodies = (BodyBatch *)work->memory.items + batch;
  if (pass == LOAD_BODIES) load(work, bodies, batch);
  if (pass == KEEP_WARM_START) {
    LaneAddresses slots = slots_of(work, batch);
    keep_warm_start(bodies, gather_velocity(&slots));
  }
  if (pass == INTEGRATE_VELOCITIES) integrate_velocities(work, bodies, batch);
  if (pass == INTEGRATE_POSITIONS) integrate_positions(work, bodies, batch);
  if (pass == STORE_BODIES)
    for (int slot = batch * LANES; slot < (batch + 1) * LANES && slot < work->job.body_count;
         slot++)
      store_body(work, slot);
}
