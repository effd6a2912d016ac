// Pulley: a rope runs from a's anchor to the fixed point ga, and from the fixed point gb to b's.
//
//      ga o-------o gb       constraint   C  = length - |pa - ga| - ratio |pb - gb| >= 0
//         |       |          its rate     C' = -na . (va + wa x ra) - ratio nb . (vb + wb x rb)
//        [a]      |          Jacobian     J  = [-na, -(ra x na), -ratio nb, -ratio (rb x nb)]
//                [b]         na, nb: unit vectors from each fixed point to its anchor
//
// The row's force is the tension at a, and b is pulled `ratio` times as hard. So a block and tackle
// in which n strands hold b has the ratio n. The fixed points take the rest of the force.
#include "physics/base/checks.h"
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/parameters.h"

// Slack of less than this fraction of the rope's length is rounding error. Taking it up within a
// sub-step would show as noise in the accelerations.
#define SLACK_ROUNDING (32 * FLT_EPSILON)

static const tp_joint_parameter parameters[] = {
    {PARAMETER("via", POINT_PAIR, via), IN_METRES, .is_required = true,
     .help = "The two fixed points that the rope passes over, in the world: a's, and then b's."},
    {NUMBER_PARAMETER("ratio", ratio), .low = 1e-6, .high = MAX_JOINT_RATIO,
     .help = "How many strands hold b, for each that holds a."},
    {NUMBER_PARAMETER("length", def.length), .unit = "m", .high = TP_MAX_LENGTH,
     .may_be_auto = true,
     .help = "The length at a, plus `ratio` times that at b. Left on auto, it is as loaded."},
};

// From a fixed point to the anchor that hangs from it.
static vec3s strand(const tp_joint_spec *spec, const JointFrames *frames, int side) {
  return sub((side ? frames->b : frames->a).position, sub(spec->via[side], frames->origin));
}

static Row rope_length(const tp_joint_spec *spec, const JointFrames *frames) {
  vec3s to_a = strand(spec, frames, 0), to_b = strand(spec, frames, 1), down = vec(0, -1, 0);
  vec3s on_a = direction_or(to_a, down), on_b = scale(direction_or(to_b, down), spec->ratio);
  return (Row){.linear_a = on_a,
               .angular_a = cross(frames->arm_a, on_a),
               .linear_b = on_b,
               .angular_b = cross(frames->arm_b, on_b),
               .error = length(to_a) + spec->ratio * length(to_b)};
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  hold_below(rows, rope_length(spec, frames), spec->def.length);
  if (rows->error > 0) rows->error = fmaxf(rows->error - SLACK_ROUNDING * spec->def.length, 0);
}

// Each body swings as a pendulum, and b does so under `ratio` times the tension.
static float turning_radius(const tp_joint_spec *spec, const JointFrames *frames) {
  return fminf(length(strand(spec, frames, 0)), length(strand(spec, frames, 1)) / spec->ratio);
}

static const char *row_name(const tp_joint_spec *spec, int index) {
  (void)spec;
  (void)index;
  return "rope";
}

static tp_status check(const tp_joint_spec *spec) {
  if (spec->ratio < 1 / MAX_JOINT_RATIO || spec->ratio > MAX_JOINT_RATIO) return TP_BAD_RATIO;
  tp_status status = check_pose((tp_pose){spec->via[0], NO_ROTATION});
  return status ? status : check_pose((tp_pose){spec->via[1], NO_ROTATION});
}

const JointKind pulley_joint_kind = {
    .info = {.name = "pulley",
             .help = "A rope from one body, over two fixed points, to another.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_DISTANCE,
             .visuals = TP_VISUAL_PULLEYS,
             .has_length = true,
             .has_via = true},
    .overlays = JOINT_OVERLAY_JACOBIAN,
    .can_go_slack = true,
    .is_supported = true,
    .row_count = has_one_row,
    .rows = make_rows,
    .coordinate = rope_length,
    .turning_radius = turning_radius,
    .row_name = row_name,
    .check = check,
};
