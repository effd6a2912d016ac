// Slider, or prismatic joint: the two frames turn as one, and a moves only along b's x axis. The
// coordinate is the travel along that axis.
//
//   rows   the rotation lock (3), travel along y and z (2), the motor (0 or 1), the limits (0 to 2)
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter motor[] = {MOTOR_PARAMETERS("m/s", "N")};
static const tp_joint_parameter parameters[] = {
    {RANGE_PARAMETER("limits", limits), IN_METRES,
     .help = "The least and greatest travel along the axis, from the loaded pose."},
    {GROUP_PARAMETER("motor", motor), .noun = "a motor", .help = "Pushes a along the axis."},
};

static Row travel(const tp_joint_def *def, const JointFrames *frames) {
  (void)def;
  return along_axis_row(frames, 0);
}

static int row_count(const tp_joint_def *def) { return 5 + driven_row_count(def); }

static void make_rows(const tp_joint_def *def, const JointFrames *frames, Row *rows) {
  about_axes_rows(frames, rows);
  rows[3] = along_axis_row(frames, 1);
  rows[4] = along_axis_row(frames, 2);
  drive_and_limit(rows + 5, travel(def, frames), def);
}

const JointKind slider_joint_kind = {
    .info = {.name = "slider",
             .help = "Slides along one axis. It can have limits and a motor.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_TRAVEL,
             .visuals = TP_VISUAL_RAIL,
             .has_axis = true,
             .has_motor = true},
    .overlays = JOINT_OVERLAY_TRAVEL,
    .has_equality = true,
    .row_count = row_count,
    .rows = make_rows,
    .coordinate = travel,
};
