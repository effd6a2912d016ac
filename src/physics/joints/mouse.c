// Mouse joint: critically damped springs of bounded force pull a point of body a to a target, which
// is frame b in the world.
//
//   stiffness k = m w^2      damping c = 2 m w      w = 2 pi x MOUSE_FREQUENCY
//
// Such a spring closes a gap x at the speed (k / c) x. From far away that is more than a force of
// at most F can stop in time, and the body would overshoot. Braking with F / 2 allows the speed
// sqrt(F x / m), so the gap that the spring acts on is capped at 2 sqrt(F x / k).
//
// Three more springs may hold the rotation. They are the same springs acting at the end of a lever,
// whose length is stored in `length`.
#include "physics/joints/kind.h"
#include "physics/joints/parts.h"

// The springs' natural frequency, in Hz. The body then follows the mouse within a few frames.
#define MOUSE_FREQUENCY 7.0f
// This fraction of the force is reserved for each direction, to stop the body swinging sideways.
#define RESERVED_FORCE_FRACTION 0.12f

tp_joint_def mouse_joint(const tp_grab_def *grab, float mass, float inertia, float reach) {
  const float w = 2 * GLM_PIf * MOUSE_FREQUENCY;
  tp_joint_def def = tp_default_joint(JOINT_MOUSE);
  def.a = grab->body;
  def.frame_a.position = grab->point;
  def.stiffness = mass * w * w;
  def.damping = 2 * mass * w;
  def.motor_max_force = mass * grab->max_acceleration;
  // The lever is the radius of gyration about the furthest point, so that a body which is held by
  // its end does not sag.
  def.length = grab->hold_rotation ? sqrtf(inertia / mass + reach * reach) : 0;
  return def;
}

tp_grab_def mouse_joint_grab(const tp_joint_def *def, float mass) {
  return (tp_grab_def){.body = def->a,
                       .point = def->frame_a.position,
                       .hold_rotation = def->length > 0,
                       .max_acceleration = def->motor_max_force / mass};
}

static void set_defaults(tp_joint_spec *spec) { spec->def.collide = true; }

static int row_count(const tp_joint_spec *spec) {
  return POINT_ROWS + (spec->def.length > 0 ? 3 : 0);
}

// Turns three perpendicular rows into springs.
static void make_springs(const tp_joint_spec *spec, float lever, Row rows[3]) {
  float stiffness = spec->def.stiffness * lever * lever,
        max_force = spec->def.motor_max_force * lever;
  float full_stretch = max_force / stiffness;
  float gap = length(vec(rows[0].error, rows[1].error, rows[2].error));
  float gap_scale = gap > 4 * full_stretch ? 2 * sqrtf(full_stretch / gap) : 1;

  // The bound applies to the whole force, so it is divided among the rows. Most of it goes along
  // the gap, and a little is reserved for every direction.
  float reserved = RESERVED_FORCE_FRACTION * (gap + full_stretch);
  float whole = sqrtf(gap * gap + 3 * reserved * reserved);
  for (Row *row = rows; row < rows + 3; row++) {
    row->kind = ROW_SPRING;
    row->max_force = whole > 0 ? max_force * (portable_hypotf(row->error, reserved) / whole) : 0;
    row->error *= gap_scale;
    row->stiffness = stiffness;
    row->damping = spec->def.damping * lever * lever;
  }
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  point_rows(frames, rows);
  make_springs(spec, 1, rows);
  if (spec->def.length > 0) {
    about_axes_rows(frames, rows + POINT_ROWS);
    make_springs(spec, spec->def.length, rows + POINT_ROWS);
  }
}

const JointKind mouse_joint_kind = {
    .info = {.name = "mouse", .help = "Pulls a point of a body towards a target."},
    .overlays = JOINT_OVERLAY_FRAMES,
    .is_driven = true,
    .row_count = row_count,
    .rows = make_rows,
    .set_defaults = set_defaults,
};
