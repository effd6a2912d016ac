// Rope: it keeps the two anchors at most `length` apart, so it can pull but cannot push.
//
//   constraint   C = length - |pb - pa| >= 0
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/length.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter parameters[] = {LENGTH_PARAMETER};

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  if (has_zero_length(spec))
    point_rows(frames, rows);
  else
    hold_below(rows, distance_row(frames), spec->def.length);
}

const JointKind rope_joint_kind = {
    .info = {.name = "rope",
             .help = "A rope between two points: it pulls, but does not push.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_DISTANCE,
             .visuals = TP_VISUAL_ROPE,
             .has_length = true},
    .overlays = JOINT_OVERLAY_LENGTH,
    .can_go_slack = true,
    .row_count = length_row_count,
    .rows = make_rows,
    .has_point = has_zero_length,
    .coordinate = anchor_distance,
    .row_name = length_row_name,
};
