// Slider, or prismatic joint: the two frames turn as one, and a moves only along b's x axis. The
// coordinate is the travel along that axis.
//
//   rows   the rotation lock (3), travel along y and z (2), and those of drive.h (0 to 5)
#include "physics/joints/drive.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter motor[] = {MOTOR_PARAMETERS("m/s", "N"),
                                           TARGET_PARAMETER(IN_METRES)};
static const tp_joint_parameter spring[] = {SPRING_PARAMETERS("N/m", "N s/m", IN_METRES)};
static const tp_joint_parameter parameters[] = {
    {RANGE_PARAMETER("limits", def.limits), IN_METRES,
     .help = "The least and greatest travel along the axis, from the loaded pose."},
    {GROUP_PARAMETER("motor", motor), .noun = "a motor", .help = "Pushes a along the axis."},
    {GROUP_PARAMETER("spring", spring), .noun = "a spring",
     .help = "Pulls the joint back to rest."},
    FRICTION_PARAMETER("N"),
};

static Row travel(const tp_joint_spec *spec, const JointFrames *frames) {
  (void)spec;
  return along_axis_row(frames, 0);
}

static int row_count(const tp_joint_spec *spec) { return 5 + driven_row_count(spec); }

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  about_axes_rows(frames, rows);
  rows[3] = along_axis_row(frames, 1);
  rows[4] = along_axis_row(frames, 2);
  drive_and_limit(rows + 5, travel(spec, frames), spec, frames);
}

static double potential_energy(const tp_joint_spec *spec, const JointFrames *frames) {
  return spring_energy_at(spec, travel(spec, frames).error);
}

const JointKind slider_joint_kind = {
    .info = {.name = "slider",
             .help = "Slides along one axis. It can have limits, a motor, a spring and friction.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_TRAVEL,
             .visuals = TP_VISUAL_RAIL,
             .has_axis = true,
             .is_gearable = true,
             .has_motor = true},
    .overlays = JOINT_OVERLAY_TRAVEL,
    .has_equality = true,
    .row_count = row_count,
    .rows = make_rows,
    .coordinate = travel,
    .potential_energy = potential_energy,
    .begin_step = tune_servo,
};
