// Fixed joint: the two frames share their origin and their axes, as if they were welded.
//
//   rows   the point constraint (3), the rotation lock (3)
#include "physics/joints/kind.h"
#include "physics/joints/parts.h"

static int row_count(const tp_joint_spec *spec) {
  (void)spec;
  return POINT_ROWS + 3;
}

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  (void)spec;
  point_rows(frames, rows);
  about_axes_rows(frames, rows + POINT_ROWS);
}

const JointKind fixed_joint_kind = {
    .info = {.name = "fixed", .help = "Welds the two together.", .visuals = TP_VISUAL_WELD},
    .overlays = JOINT_OVERLAY_FRAMES,
    .has_equality = true,
    .row_count = row_count,
    .rows = make_rows,
    .has_point = always_has_point,
};
