// The table of panels. Its order is that of the Panels menu, and of the panels within each dock.
#include "ui/panels.h"

// clang-format off
const Panel *const panel_table[] = {
    // On the left: what the scene is about.
    &scenes_panel,
    &scene_panel,
    &lesson_panel,

    // On the right: what is being edited.
    &place_panel,
    &join_panel,
    &inspector_panel,
    &world_panel,

    // On the right: inside a step.
    &picking_panel,
    &algorithms_panel,
    &inspection_panel,
    &overlays_panel,

    // On the right: time.
    &timing_panel,
    &compare_panel,

    // At the bottom.
    &stages_panel,
    &rewind_panel,
    &plots_panel,
    &timing_lab_panel,

    NULL,
};
// clang-format on
