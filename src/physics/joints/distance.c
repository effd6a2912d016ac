// Distance joint: a massless rod that keeps the two anchors `length` apart.
//
//   constraint   C = |pb - pa| - length = 0
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/length.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter parameters[] = {LENGTH_PARAMETER};

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  if (has_zero_length(spec))
    point_rows(frames, rows);
  else
    hold_at(rows, distance_row(frames), spec->def.length);
}

const JointKind distance_joint_kind = {
    .info = {.name = "distance",
             .help = "A rod between two points.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_DISTANCE,
             .visuals = TP_VISUAL_ROD,
             .has_length = true},
    .overlays = JOINT_OVERLAY_LENGTH,
    .has_equality = true,
    .row_count = length_row_count,
    .rows = make_rows,
    .has_point = has_zero_length,
    .coordinate = anchor_distance,
    .row_name = length_row_name,
};
