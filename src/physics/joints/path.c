// Path: a's origin slides along a curve that is fixed in frame b, as a bead does on a wire. Body a
// turns freely. The coordinate is the distance along the curve from its first point.
//
// Let c be the nearest point of the curve, t its tangent and n either of its normals.
//
//   constraint   C  = n . (pa - c) = 0
//   its rate     C' = n . (va + wa x ra - vb - wb x (rb + d))      d = pa - pb
//
// The nearest point moves along t, which adds nothing to that rate. The distance has the same rate
// with t in place of n.
//
//   rows   the two normals (2), friction and the motor (0 to 2), the ends of an open curve (0 or 2)
#include "physics/joints/drive.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"
#include "physics/joints/spline.h"

static const tp_joint_parameter motor[] = {MOTOR_PARAMETERS("m/s", "N"),
                                           TARGET_PARAMETER(IN_METRES)};
static const tp_joint_parameter parameters[] = {
    {PARAMETER("points", CURVE, path), IN_METRES, .is_required = true,
     .help = "Two or more points that the curve passes through, in the world as loaded, or in "
             "`frame_b` if that is given."},
    {PARAMETER("closed", SWITCH, closed), .high = 1,
     .help = "Whether it goes on from its last point to its first. Otherwise its ends are stops."},
    {GROUP_PARAMETER("motor", motor), .noun = "a motor", .help = "Pushes a along the curve."},
    FRICTION_PARAMETER("N"),
};

static CurvePoint nearest_point(const tp_joint_spec *spec, const JointFrames *frames) {
  return nearest_on_path(spec->path, spec->closed, to_local(frames->b, frames->a.position),
                         frames->last_angle);
}

// How far a's origin is from the curve's point, along a direction that is given in frame b.
static Row offset_row(const JointFrames *frames, const CurvePoint *on_curve, vec3s direction) {
  vec3s offset = sub(to_local(frames->b, frames->a.position), on_curve->point);
  vec3s lever = add(frames->arm_b, sub(frames->a.position, frames->b.position));
  return length_row(dot(direction, offset), negate(rotate(frames->b.rotation, direction)),
                    frames->arm_a, lever);
}

// The offset along the tangent is zero, except beyond an end.
static Row travel_at(const JointFrames *frames, const CurvePoint *on_curve) {
  Row row = offset_row(frames, on_curve, on_curve->tangent);
  row.error += on_curve->distance;
  return row;
}

static Row travel(const tp_joint_spec *spec, const JointFrames *frames) {
  CurvePoint on_curve = nearest_point(spec, frames);
  return travel_at(frames, &on_curve);
}

static int row_count(const tp_joint_spec *spec) {
  return 2 + motor_row_count(spec) + (spec->closed ? 0 : 2);
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  CurvePoint on_curve = nearest_point(spec, frames);
  for (int i = 0; i < 2; i++) rows[i] = offset_row(frames, &on_curve, on_curve.normals[i]);
  Row along = travel_at(frames, &on_curve);
  Row *next = apply_motors(rows + 2, along, spec, frames);
  if (!spec->closed) hold_within(next, along, (tp_range){0, tp_path_length(spec->path, false)});
}

static float turning_radius(const tp_joint_spec *spec, const JointFrames *frames) {
  float curvature = nearest_point(spec, frames).curvature;
  return curvature > 1 / TP_MAX_LENGTH ? 1 / curvature : 0;
}

static const char *row_name(const tp_joint_spec *spec, int index) {
  static const char *const normals[] = {"across a", "across b"}, *const ends[] = {"start", "end"};
  int end = index - 2 - motor_row_count(spec);
  return index < 2 ? normals[index] : end >= 0 ? ends[end] : NULL;
}

static tp_status check(const tp_joint_spec *spec) {
  return tp_path_length(spec->path, spec->closed) > 0 ? TP_OK : TP_BAD_PATH;
}

const JointKind path_joint_kind = {
    .info = {.name = "path",
             .help = "Slides along a smooth curve, like a bead on a wire.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_TRAVEL,
             .visuals = TP_VISUAL_WIRE,
             .has_path = true,
             .has_motor = true},
    .overlays = JOINT_OVERLAY_JACOBIAN,
    .has_equality = true,
    .counts_turns = true,
    .acts_at_a = true,
    .row_count = row_count,
    .rows = make_rows,
    .coordinate = travel,
    .turning_radius = turning_radius,
    .begin_step = tune_servo,
    .row_name = row_name,
    .check = check,
};
