// Six-degree-of-freedom joint: the travel along each of b's axes, and the turn about each, is free,
// limited or locked. One of the turns is measured as a twist and the other two as a swing.
//
//   rows   the three travels (0 to 6), the swing (0 to 4), the twist (0 to 2)
//
// Three travels that are locked at zero become a point constraint, and three such turns become a
// rotation lock. Every joint has at least one row, so one that is wholly free has a motor of no
// force.
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter axes[] = {
    {RANGE_PARAMETER("x", def.axes[0]), IN_METRES, .help = "Travel along the frame's x axis."},
    {RANGE_PARAMETER("y", def.axes[1]), IN_METRES, .help = "Travel along its y axis."},
    {RANGE_PARAMETER("z", def.axes[2]), IN_METRES, .help = "Travel along its z axis."},
    {RANGE_PARAMETER("rx", def.axes[3]), IN_DEGREES, .help = "Turn about its x axis."},
    {RANGE_PARAMETER("ry", def.axes[4]), IN_DEGREES, .help = "Turn about its y axis."},
    {RANGE_PARAMETER("rz", def.axes[5]), IN_DEGREES, .help = "Turn about its z axis."},
};
static const tp_joint_parameter parameters[] = {
    {GROUP_PARAMETER("axes", axes), .noun = "`axes`",
     .help = "For each axis: free, locked or [low, high]. One that is left out is locked."},
};

static bool is_locked_at_zero(tp_range range) { return range.low == 0 && range.high == 0; }

static bool all_locked_at_zero(const tp_range ranges[3]) {
  return is_locked_at_zero(ranges[0]) && is_locked_at_zero(ranges[1]) &&
         is_locked_at_zero(ranges[2]);
}

static bool has_point(const tp_joint_spec *spec) { return all_locked_at_zero(spec->def.axes); }

static Row twist(const tp_joint_spec *spec, const JointFrames *frames) {
  int axis = six_dof_twist_axis(spec);
  return twist_row(frames, axis, spec->def.axes[3 + axis]);
}

static int holding_row_count(const tp_joint_spec *spec) {
  int count = 0;
  for (int i = 0; i < 6; i++) count += range_row_count(spec->def.axes[i]);
  return count;
}

static int row_count(const tp_joint_spec *spec) {
  int count = holding_row_count(spec);
  return count > 0 ? count : 1;
}

static Row *hold_travels(Row *next, const tp_joint_spec *spec, const JointFrames *frames) {
  if (has_point(spec)) {
    point_rows(frames, next);
    return next + POINT_ROWS;
  }
  for (int i = 0; i < 3; i++)
    next = hold_within(next, along_axis_row(frames, i), spec->def.axes[i]);
  return next;
}

static void hold_turns(Row *next, const tp_range about[3], const JointFrames *frames) {
  if (all_locked_at_zero(about)) {
    about_axes_rows(frames, next);
    return;
  }
  int axis = choose_twist_axis(about);
  tp_range first = about[(axis + 1) % 3], second = about[(axis + 2) % 3];
  Row swing[2];
  if (is_locked_at_zero(first) && is_locked_at_zero(second))
    aligned_rows(frames, axis, swing);
  else
    swing_rows(frames, axis, swing);
  next = hold_within(next, swing[0], first);
  next = hold_within(next, swing[1], second);
  hold_within(next, twist_row(frames, axis, about[axis]), about[axis]);
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  if (holding_row_count(spec) == 0)
    drive_at(rows, along_axis_row(frames, 0), 0, 0);
  else
    hold_turns(hold_travels(rows, spec, frames), spec->def.axes + 3, frames);
}

const JointKind six_dof_joint_kind = {
    .info = {.name = "six-dof",
             .help = "Each of six motions is free, limited or locked.",
             PARAMETERS(parameters),
             .visuals = TP_VISUAL_BALL,
             .has_axis = true},
    .overlays = JOINT_OVERLAY_AXIS_RANGES,
    .has_equality = true,
    .counts_turns = true,
    .row_count = row_count,
    .rows = make_rows,
    .has_point = has_point,
    .coordinate = twist,
};
