// Spring: Hooke's law between the two anchors, with a viscous damper beside it.
//
//   stretch   x = |pb - pa| - length
//   force     f = -stiffness x - damping x'
//   energy    U = stiffness x^2 / 2
#include "physics/joints/hold.h"
#include "physics/joints/kind.h"
#include "physics/joints/length.h"
#include "physics/joints/parameters.h"

static const tp_joint_parameter parameters[] = {
    LENGTH_PARAMETER,
    {NUMBER_PARAMETER("stiffness", stiffness), .unit = "N/m", .high = MAX_JOINT_FORCE,
     .help = "Force for each metre of stretch."},
    {NUMBER_PARAMETER("damping", damping), .unit = "N s/m", .high = MAX_JOINT_FORCE,
     .help = "Force for each m/s at which the length changes."},
};

static int row_count(const tp_joint_def *def) {
  (void)def;
  return 1;
}

static void make_rows(const tp_joint_def *def, const JointFrames *frames, Row *rows) {
  pull_towards(rows, distance_row(frames), def->length, def->stiffness, def->damping);
}

static double potential_energy(const tp_joint_def *def, const JointFrames *frames) {
  double stretch = distance_row(frames).error - def->length;
  return 0.5 * def->stiffness * stretch * stretch;
}

static const char *row_name(const tp_joint_def *def, int index) {
  (void)def;
  (void)index;
  return "spring";
}

const JointKind spring_joint_kind = {
    .info = {.name = "spring",
             .help = "A spring between two points.",
             PARAMETERS(parameters),
             .coordinate = TP_COORDINATE_DISTANCE,
             .visuals = TP_VISUAL_COIL,
             .has_length = true,
             .is_spring = true},
    .overlays = JOINT_OVERLAY_LENGTH,
    .row_count = row_count,
    .rows = make_rows,
    .coordinate = anchor_distance,
    .potential_energy = potential_energy,
    .row_name = row_name,
};
