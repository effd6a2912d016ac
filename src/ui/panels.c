// The order of this table is the order of the Panels menu, and of the panels within each dock.
#include "ui/panels.h"

// clang-format off
const Panel *const panel_table[] = {
    // These panels, on the left, describe and measure the scene.
    &scenes_panel,
    &lab_panel,
    &scene_panel,
    &lesson_panel,

    // These, on the right, edit it.
    &place_panel,
    &soft_place_panel,
    &join_panel,
    &forces_panel,
    &inspector_panel,
    &world_panel,

    // These, on the right, show the inside of a step.
    &picking_panel,
    &algorithms_panel,
    &inspection_panel,
    &overlays_panel,

    // These, on the right, are about time.
    &timing_panel,
    &compare_panel,

    // These are at the bottom.
    &stages_panel,
    &rewind_panel,
    &plots_panel,
    &timing_lab_panel,

    NULL,
};
// clang-format on
