// This file declares every panel of the window.
#ifndef UI_PANELS_H
#define UI_PANELS_H

#include "ui/panel.h"

extern const Panel scene_panel, scenes_panel, place_panel, join_panel, inspector_panel, world_panel;
extern const Panel lesson_panel, lab_panel, picking_panel, forces_panel;
extern const Panel algorithms_panel, overlays_panel, stages_panel, inspection_panel;
extern const Panel timing_panel, timing_lab_panel, rewind_panel, plots_panel, compare_panel;

// Goes to the lesson's next or previous step, for 1 or -1. Past either end, it opens the
// neighbouring lesson of the course.
void turn_lesson_page(Sandbox *sandbox, int direction);

extern const Panel soft_place_panel;

extern const Panel *const panel_table[]; // ends with NULL

#endif
