// Cone-twist joint: a ball joint in which a's x axis stays within a cone about b's, and the twist
// about that axis is limited. The coordinate is the twist.
//
//   rows   the point constraint (3), the cone (0 to 2), the limits of the twist (0 to 2)
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter parameters[] = {
    TWIST_LIMITS_PARAMETER,
    {NUMBER_PARAMETER("swing", def.swing), .unit = "degrees", .high = 180, .is_angle = true,
     .help = "How far a's axis may lean from b's."},
};

static Row twist(const tp_joint_spec *spec, const JointFrames *frames) {
  return twist_row(frames, 0, spec->def.limits);
}

static AngleLimits angle_limits(const tp_joint_spec *spec) {
  return (AngleLimits){spec->def.swing, spec->def.limits};
}

static int row_count(const tp_joint_spec *spec) {
  return POINT_ROWS + cone_row_count(spec->def.swing) + range_row_count(spec->def.limits);
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  point_rows(frames, rows);
  Row *next = rows + POINT_ROWS;
  int cone_rows = cone_row_count(spec->def.swing);
  if (cone_rows == 2) aligned_rows(frames, 0, next);
  if (cone_rows == 1) hold_below(next, cone_row(frames, 0), spec->def.swing);
  if (!is_free(spec->def.limits))
    hold_within(next + cone_rows, twist(spec, frames), spec->def.limits);
}

static const char *row_name(const tp_joint_spec *spec, int index) {
  return index == POINT_ROWS && cone_row_count(spec->def.swing) == 1 ? "cone" : NULL;
}

const JointKind cone_twist_joint_kind = {
    .info = {.name = "cone-twist",
             .help = "A ball joint whose swing and twist are limited, like a shoulder.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_ANGLE,
             .visuals = TP_VISUAL_BALL,
             .has_axis = true},
    .overlays = JOINT_OVERLAY_CONE,
    .has_equality = true,
    .counts_turns = true,
    .row_count = row_count,
    .rows = make_rows,
    .has_point = always_has_point,
    .coordinate = twist,
    .angle_limits = angle_limits,
    .row_name = row_name,
};
