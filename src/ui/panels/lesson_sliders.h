// The part of the Lesson panel that has a slider for each of the scene's parameters.
#ifndef UI_PANELS_LESSON_SLIDERS_H
#define UI_PANELS_LESSON_SLIDERS_H

#include "ui/sandbox.h"

// The scene is read again only when a slider is let go, so its value waits here until then.
typedef struct SliderDrag {
  bool active;
  int parameter;
  float value;
} SliderDrag;

void draw_sliders(Sandbox *sandbox, SliderDrag *drag);

#endif
