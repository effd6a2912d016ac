// Ball joint: the two frames share their origin, and turn freely about it.
//
//   rows   the point constraint (3)
#include "physics/joints/kind.h"
#include "physics/joints/parts.h"

static int row_count(const tp_joint_def *def) {
  (void)def;
  return POINT_ROWS;
}

static void make_rows(const tp_joint_def *def, const JointFrames *frames, Row *rows) {
  (void)def;
  point_rows(frames, rows);
}

const JointKind ball_joint_kind = {
    .info = {.name = "ball", .help = "Turns every way about one point.", .visuals = TP_VISUAL_BALL},
    .overlays = JOINT_OVERLAY_FRAMES,
    .has_equality = true,
    .row_count = row_count,
    .rows = make_rows,
    .has_point = always_has_point,
};
