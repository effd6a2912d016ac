// Hinge, or revolute joint: the two frames share their origin and their x axis. The coordinate is
// the angle about that axis.
//
//   rows   the point constraint (3), aligned axes (2), the motor (0 or 1), the limits (0 to 2)
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter motor[] = {MOTOR_PARAMETERS("rad/s", "N m")};
static const tp_joint_parameter parameters[] = {
    TWIST_LIMITS_PARAMETER,
    {GROUP_PARAMETER("motor", motor), .noun = "a motor", .help = "Turns a about the axis."},
};

static Row angle(const tp_joint_def *def, const JointFrames *frames) {
  return twist_row(frames, 0, def->limits);
}

static int row_count(const tp_joint_def *def) { return POINT_ROWS + 2 + driven_row_count(def); }

static void make_rows(const tp_joint_def *def, const JointFrames *frames, Row *rows) {
  point_rows(frames, rows);
  aligned_rows(frames, 0, rows + POINT_ROWS);
  if (driven_row_count(def) > 0) drive_and_limit(rows + POINT_ROWS + 2, angle(def, frames), def);
}

const JointKind hinge_joint_kind = {
    .info = {.name = "hinge",
             .help = "Turns about one axis. It can have limits and a motor.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_ANGLE,
             .visuals = TP_VISUAL_PIN,
             .has_axis = true,
             .has_motor = true},
    .overlays = JOINT_OVERLAY_HINGE,
    .has_equality = true,
    .counts_turns = true,
    .row_count = row_count,
    .rows = make_rows,
    .has_point = always_has_point,
    .coordinate = angle,
};
