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
    {NUMBER_PARAMETER("stiffness", def.stiffness), .unit = "N/m", .high = MAX_JOINT_FORCE,
     .help = "Force for each metre of stretch."},
    {NUMBER_PARAMETER("damping", def.damping), .unit = "N s/m", .high = MAX_JOINT_FORCE,
     .help = "Force for each m/s at which the length changes."},
};

static void make_rows(const tp_joint_spec *spec, const JointFrames *frames, Row *rows) {
  pull_towards(rows, distance_row(frames), spec->def.length, spec->def.stiffness,
               spec->def.damping);
}

static double potential_energy(const tp_joint_spec *spec, const JointFrames *frames) {
  double stretch = distance_row(frames).error - spec->def.length;
  return 0.5 * spec->def.stiffness * stretch * stretch;
}

static const char *row_name(const tp_joint_spec *spec, int index) {
  (void)spec;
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
    .row_count = has_one_row,
    .rows = make_rows,
    .coordinate = anchor_distance,
    .potential_energy = potential_energy,
    .row_name = row_name,
};
