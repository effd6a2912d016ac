// Moving bodies through a sub-step: first a kick changes the velocity, then the velocity moves
// them.
//
// That order (semi-implicit Euler) lets constraints have their say in between, but it makes a
// thrown ball fall too far. So a body that nothing pushed moves at its mean velocity, which is
// exact.
//
// Warm starting applies the last sub-step's impulses again. While the contacts' directions stay the
// same, their effect on a body is just the change that they made last time. The body can carry that
// itself, which saves a pass over all the contacts.
#include "physics/solver/soft_step/simd/tumble.h"

typedef struct BodyBatch {
  Twist kick;
  Float keep, spin_keep;
  Mask free;
  Twist unpushed; // the velocity that it would have, had no constraint acted in this sub-step
  Twist gained;   // in the kick
  _Alignas(Float) bool any_anisotropic;
} BodyBatch;

// Only a batch with a lopsided body fills this in, so the memory of the rest is never touched.
typedef struct InertiaBatch {
  Mask anisotropic, gyroscopic;
  FourFields axes;
  Vec inverse_moments;
} InertiaBatch;

size_t OWN(body_batch_bytes)(void) { return sizeof(BodyBatch); }
size_t OWN(inertia_batch_bytes)(void) { return sizeof(InertiaBatch); }

SIMD_INLINE InertiaBatch *inertia_of(const Group *group, int batch) {
  return (InertiaBatch *)group->inertias.items + batch;
}

SIMD_INLINE LaneAddresses slots_of(const Group *group, int batch) {
  LaneAddresses slots;
#pragma GCC unroll 16
  for (int lane = 0; lane < LANES; lane++)
    slots.at[lane] = (char *)motion_in(group, batch * LANES) + lane * sizeof(Motion);
  return slots;
}

static void load(const Group *group, BodyBatch *bodies, int batch) {
  Drive drives[LANES];
  LaneAddresses places;
  for (int lane = 0; lane < LANES; lane++) {
    load_body(group, batch * LANES + lane, &drives[lane]);
    places.at[lane] = (char *)&drives[lane];
  }
  FourFields linear = simd_gather(&places, offsetof(Drive, kick));
  FourFields angular = simd_gather(&places, offsetof(Drive, spin_kick));
  FourFields moments = simd_gather(&places, offsetof(Drive, inverse_moments));
  FourFields flags = simd_gather(&places, offsetof(Drive, anisotropic));
  bodies->kick = (Twist){xyz(linear), xyz(angular)};
  bodies->keep = linear.w;
  bodies->spin_keep = angular.w;
  bodies->free = moments.w != 0;
  bodies->any_anisotropic = simd_any(flags.x != 0);
  if (bodies->any_anisotropic)
    *inertia_of(group, batch) = (InertiaBatch){
        flags.x != 0, flags.y != 0, simd_gather(&places, offsetof(Drive, axes)), xyz(moments)};
}

static void kick(const Group *group, BodyBatch *bodies, int batch) {
  LaneAddresses slots = slots_of(group, batch);
  Twist before = gather_velocity(&slots);
  Twist kicked = {vadd_scaled(bodies->kick.linear, before.linear, bodies->keep),
                  vadd_scaled(bodies->kick.angular, before.angular, bodies->spin_keep)};
  Twist v = kicked;
  if (group->carries && !group->is_first_substep) {
    v.linear = vadd(v.linear, vsub(before.linear, bodies->unpushed.linear));
    v.angular = vadd(v.angular, vsub(before.angular, bodies->unpushed.angular));
  }
  bodies->unpushed = kicked;
  bodies->gained =
      (Twist){vsub(kicked.linear, before.linear), vsub(kicked.angular, before.angular)};
  scatter_velocity(&slots, v);
}

SIMD_INLINE Mask are_equal(Vec a, Vec b) { return (a.x == b.x) & (a.y == b.y) & (a.z == b.z); }

// R D^-1 R^T, as in mass.c, for the lanes whose inertia depends on their rotation.
SIMD_INLINE void turn_inertia(const Group *group, const InertiaBatch *inertia,
                              const LaneAddresses *slots, FourFields turned) {
  FourFields q = vcompose(turned, inertia->axes);
  Float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
  Float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
  Float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
  Vec x = {1 - yy - zz, xy - wz, xz + wy}, dx = vmul(inertia->inverse_moments, x);
  Vec y = {xy + wz, 1 - xx - zz, yz - wx}, dy = vmul(inertia->inverse_moments, y);
  Vec z = {xz - wy, yz + wx, 1 - xx - yy}, dz = vmul(inertia->inverse_moments, z);

  Mask turns = inertia->anisotropic;
  FourFields first = simd_gather(slots, IN_FRAME(group, inverse_inertia.xx));
  FourFields second = simd_gather(slots, IN_FRAME(group, inverse_inertia.xz));
  first = (FourFields){
      simd_select(turns, vdot(dx, x), first.x), simd_select(turns, vdot(dy, y), first.y),
      simd_select(turns, vdot(dz, z), first.z), simd_select(turns, vdot(dx, y), first.w)};
  second.x = simd_select(turns, vdot(dx, z), second.x);
  second.y = simd_select(turns, vdot(dy, z), second.y);
  simd_scatter(slots, IN_FRAME(group, inverse_inertia.xx), first);
  simd_scatter(slots, IN_FRAME(group, inverse_inertia.xz), second);
}

static void integrate(const Group *group, BodyBatch *bodies, int batch) {
  LaneAddresses slots = slots_of(group, batch);
  Float h = simd_splat(group->h);
  Twist v = gather_velocity(&slots), moved = gather_travel(&slots);
  Mask unconstrained = bodies->free & are_equal(v.linear, bodies->unpushed.linear) &
                       are_equal(v.angular, bodies->unpushed.angular);
  Float back = simd_zero_unless(unconstrained, simd_splat(-0.5f));
  Vec mean_velocity = vadd_scaled(v.linear, bodies->gained.linear, back);
  Vec mean_spin = vadd_scaled(v.angular, bodies->gained.angular, back);
  simd_scatter(&slots, offsetof(Motion, travel),
               quad(vadd_scaled(moved.linear, mean_velocity, h),
                    simd_zero_unless(unconstrained, simd_splat(1))));
  simd_scatter(&slots, offsetof(Motion, turn), quad(vadd_scaled(moved.angular, mean_spin, h), h));

  const InertiaBatch *inertia = inertia_of(group, batch);
  FourFields turned = simd_gather(&slots, IN_FRAME(group, turned)),
             step = rotation_of(vscale(mean_spin, h));
  if (bodies->any_anisotropic && group->data->context->settings.gyroscopic) {
    Tumble free = tumble(vcompose(turned, inertia->axes), inertia->inverse_moments, mean_spin, h);
    Mask tumbles = inertia->gyroscopic;
    step =
        quad(vpick(tumbles, xyz(free.step), xyz(step)), simd_select(tumbles, free.step.w, step.w));
    Vec change = vpick(tumbles, free.spin_change, (Vec){0});
    bodies->unpushed.angular = vadd(bodies->unpushed.angular, change);
    simd_scatter(&slots, offsetof(Motion, spin), quad(vadd(v.angular, change), h));
  }
  turned = vcompose(step, turned);
  Float correction =
      1.5f - 0.5f * (vdot(xyz(turned), xyz(turned)) + turned.w * turned.w); // 1 / length
  turned = quad(vscale(xyz(turned), correction), turned.w * correction);
  simd_scatter(&slots, IN_FRAME(group, turned), turned);
  // Most contacts keep the inertia that they began the step with.
  if (bodies->any_anisotropic &&
      (group->job.jointed || group->job.has_restitution || group->job.fast_rotating))
    turn_inertia(group, inertia, &slots, turned);
}

void OWN(pass_over_bodies)(const Group *group, Pass pass, int batch) {
  BodyBatch *bodies = (BodyBatch *)group->memory.items + batch;
  if (pass == LOAD_BODIES) load(group, bodies, batch);
  if (pass == KICK) kick(group, bodies, batch);
  if (pass == INTEGRATE) integrate(group, bodies, batch);
  if (pass == STORE_BODIES)
    for (int slot = batch * LANES; slot < (batch + 1) * LANES && slot < group->job.body_count;
         slot++)
      store_body(group, slot);
}
