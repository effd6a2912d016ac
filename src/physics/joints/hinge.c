// Hinge, or revolute joint: the two frames share their origin and their x axis. The coordinate is
// the angle about that axis.
//
//   rows   the point constraint (3), aligned axes (2), and those of drive.h (0 to 5)
#include "physics/joints/drive.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter motor[] = {MOTOR_PARAMETERS("rad/s", "N m"),
                                           TARGET_PARAMETER(IN_DEGREES)};
static const tp_joint_parameter spring[] = {SPRING_PARAMETERS("N m/rad", "N m s/rad", IN_DEGREES)};
static const tp_joint_parameter parameters[] = {
    TWIST_LIMITS_PARAMETER,
    {GROUP_PARAMETER("motor", motor), .noun = "a motor", .help = "Turns a about the axis."},
    {GROUP_PARAMETER("spring", spring), .noun = "a spring",
     .help = "Pulls the joint back to rest."},
    FRICTION_PARAMETER("N m"),
};

static Row angle(const tp_joint_spec *spec, const JointFrames *frames) {
  return twist_row(frames, 0, spec->def.limits);
}

static AngleLimits angle_limits(const tp_joint_spec *spec) {
  return (AngleLimits){0, spec->def.limits};
}

static int row_count(const tp_joint_spec *spec) { return POINT_ROWS + 2 + driven_row_count(spec); }

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  point_rows(frames, rows);
  aligned_rows(frames, 0, rows + POINT_ROWS);
  if (driven_row_count(spec) > 0)
    drive_and_limit(rows + POINT_ROWS + 2, angle(spec, frames), spec, frames);
}

static double potential_energy(const tp_joint_spec *spec, const JointFrames *frames) {
  return spring_energy_at(spec, angle(spec, frames).error);
}

const JointKind hinge_joint_kind = {
    .info = {.name = "hinge",
             .help = "Turns about one axis. It can have limits, a motor, a spring and friction.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_ANGLE,
             .visuals = TP_VISUAL_PIN,
             .has_axis = true,
             .is_gearable = true,
             .has_motor = true},
    .overlays = JOINT_OVERLAY_HINGE,
    .has_equality = true,
    .counts_turns = true,
    .row_count = row_count,
    .rows = make_rows,
    .has_point = always_has_point,
    .coordinate = angle,
    .angle_limits = angle_limits,
    .potential_energy = potential_energy,
    .begin_step = tune_servo,
};
