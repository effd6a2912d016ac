// The panels about time share these helpers.
#ifndef UI_PANELS_TIME_WIDGETS_H
#define UI_PANELS_TIME_WIDGETS_H

#include "ui/panel.h"

enum { FRAME_COLOR = GUI_ACCENT, STEP_COLOR = GUI_GOOD };

// The parts of a step are the engine's stages, followed by these.
enum { PART_LOAD = TP_STAGES, PART_PUBLISH, STEP_PARTS };

const char *step_part_name(int part);
uint32_t step_part_color(int part);
double step_part_ms(const StepSample *step, int part);

// Returns whether two poses differ visibly. A translucent copy in the same place as its body would
// only blur it.
bool poses_differ(tp_pose a, tp_pose b);

void physics_load_row(Sandbox *sandbox, const char *label);
void loop_row(Sandbox *sandbox);

#endif
