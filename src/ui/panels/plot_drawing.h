// Draws one plot of the Plots panel.
#ifndef UI_PANELS_PLOT_DRAWING_H
#define UI_PANELS_PLOT_DRAWING_H

#include "scene/measure/graph_request.h"
#include "sim/series.h"
#include "ui/panels/graph.h"
#include "ui/sandbox.h"

enum { MAX_CURVES = 3 }; // one for each axis of a vector

typedef struct Plot {
  const char *name; // a word of plot_names, or NULL
  const char *title;
  unsigned of; // OF_WORLD, OF_BODY or OF_JOINT
  const char *quantities[MAX_CURVES], *legend[MAX_CURVES];
} Plot;

typedef struct ShownPlot {
  const Plot *plot;
  const Plot *against; // of the one quantity along x, or NULL for time
  char formula[MAX_FORMULA_SIZE];
} ShownPlot;

// All the plots of one frame share this context.
typedef struct PlotContext {
  const Series *series;
  const Sandbox *sandbox;
  Axis time;
  int first, end; // the range of samples within that time
  double now;
} PlotContext;

typedef enum PlotClick { PLOT_NOT_CLICKED, PLOT_CHOSEN, PLOT_CLOSED } PlotClick;
PlotClick draw_plot(const PlotContext *context, const ShownPlot *shown, float height, bool is_lit);

#endif
