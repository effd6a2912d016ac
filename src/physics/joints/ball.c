// Ball joint: the two frames share their origin, and turn freely about it.
//
//   rows   the point constraint (3), friction about each world axis (0 or 3)
//
// Friction bounds the length of the torque, but a row can only bound its own component. So the
// bound F is divided among the three rows before each step, by an estimate t of the torque to come.
// With the last torque T, the relative spin w and the inertia I about the anchor, t leaves the spin
//
//   w + A (t - T)          A = h / I
//
// Coulomb's law asks that this be -s t, where s = 0 if the joint holds, and otherwise |t| = F. So
//
//   t = (A T - w) / (A + s)
//
// Row i may use sqrt(ti^2 + (F^2 - |t|^2) / 3), and the squares of these add up to F^2.
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter parameters[] = {FRICTION_PARAMETER("N m")};

static AngleLimits angle_limits(const tp_joint_spec *spec) {
  (void)spec;
  return (AngleLimits){GLM_PIf, {-INFINITY, INFINITY}};
}

static int row_count(const tp_joint_spec *spec) {
  return POINT_ROWS + (spec->friction > 0 ? 3 : 0);
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  point_rows(frames, rows);
  for (int i = 0; i < 3 && spec->friction > 0; i++)
    drive_at(rows + POINT_ROWS + i, angle_row(0, vec(i == 0, i == 1, i == 2)), 0,
             spec->friction * frames->cache->friction_shares.raw[i]);
}

// The inertia is taken to be that of the lighter body, which is less about its arm than across it.
static vec3s estimate_torque(const JointBodies *bodies, vec3s last, float friction) {
  int side = bodies->mass[0] == 0 || (bodies->mass[1] > 0 && bodies->mass[1] < bodies->mass[0]);
  if (bodies->mass[side] == 0) return ZERO;
  vec3s axis = direction_or(bodies->arms[side], ZERO), spin = bodies->relative_spin;
  float a_along = 1 / (bodies->rate * bodies->moment[side]);
  float a_across = fminf(1 / (bodies->rate * anchored_inertia(bodies, true)), a_along);
  vec3s along = scale(axis, a_along * dot(last, axis) - dot(spin, axis));
  vec3s across = sub(scale(last, a_across), spin);
  across = add_scaled(across, axis, -dot(across, axis));

  // |t| falls as s rises, so bisection finds the least s at which it is within the bound.
  float low = 0, high = length(add(along, across)) / friction;
  vec3s torque = ZERO;
  for (int i = 0; i < FLT_MANT_DIG; i++) {
    float s = (low + high) / 2;
    torque = add(scale(along, 1 / (a_along + s)), scale(across, 1 / (a_across + s)));
    *(length(torque) > friction ? &low : &high) = s;
  }
  return is_finite(torque) ? torque : ZERO;
}

static void share_friction(const tp_joint_spec *spec, const JointBodies *bodies,
                           const float *forces, JointCache *cache) {
  if (spec->friction == 0) return;
  const float *last = forces + POINT_ROWS;
  vec3s torque = estimate_torque(bodies, vec(last[0], last[1], last[2]), spec->friction);
  float used = fminf(length(torque) / spec->friction, 1);
  vec3s shares = scale(direction_or(torque, ZERO), used);
  for (int i = 0; i < 3; i++)
    cache->friction_shares.raw[i] = sqrtf(glm_pow2(shares.raw[i]) + (1 - used * used) / 3);
}

static const char *row_name(const tp_joint_spec *spec, int index) {
  (void)spec;
  static const char *const names[] = {"friction x", "friction y", "friction z"};
  return index < POINT_ROWS ? NULL : names[index - POINT_ROWS];
}

const JointKind ball_joint_kind = {
    .info = {.name = "ball",
             .help = "Turns every way about one point.",
             PARAMETERS(parameters),
             .visuals = TP_VISUAL_BALL},
    .overlays = JOINT_OVERLAY_FRAMES,
    .has_equality = true,
    .row_count = row_count,
    .rows = make_rows,
    .has_point = always_has_point,
    .angle_limits = angle_limits,
    .begin_step = share_friction,
    .row_name = row_name,
};
