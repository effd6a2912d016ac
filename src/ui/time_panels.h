// The panels about time: Timing, Timing lab, Rewind, Plots and Compare.
#ifndef UI_TIME_PANELS_H
#define UI_TIME_PANELS_H

#include "render/marks.h"
#include "sim/recorder.h"

typedef enum TimePanel {
  PANEL_TIMING,
  PANEL_TIMING_LAB,
  PANEL_REWIND,
  PANEL_PLOTS,
  PANEL_COMPARE,
  TIME_PANELS
} TimePanel;

// What the panels ask of the frame loop.
typedef struct FrameControls {
  int fps;       // the cap; 0 for none
  float load_ms; // busy_work() to add to every frame
} FrameControls;

typedef struct TimePanels TimePanels;

TimePanels *time_panels_create(Sim *sim, Recorder *recorder, FrameControls *frames);
void time_panels_destroy(TimePanels *panels);

const char *time_panel_title(TimePanel panel);
bool *time_panel_open(TimePanels *panels, TimePanel panel); // all start closed
// Opens Plots with this one ticked, such as "energy". False if there is no such plot.
bool time_panels_show_plot(TimePanels *panels, const char *name);

void time_panels_mark(const TimePanels *panels, Marks *marks); // ghosts, before the scene is drawn
void time_panels_draw(TimePanels *panels);                     // within the GUI's frame

#endif
