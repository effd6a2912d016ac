// This is a graph with axes, for use in panels.
//
//   Graph graph = begin_graph("id", width, height, 0, x_axis, y_axis);
//   Curve curve = begin_curve(&graph, color, false);
//   for (each sample, from left to right) add_to_curve(&curve, x, y);
//   end_curve(&curve);
//   end_graph();
#ifndef UI_PANELS_GRAPH_H
#define UI_PANELS_GRAPH_H

#include "ui/gui.h"

typedef struct Axis {
  double low, high;
  const char *unit;
} Axis;

typedef struct Graph {
  GuiCanvas canvas;
  Axis x, y;
  float left, right, top, bottom; // the edges of the plotting area
  float thickness;                // of its curves, which are bolder in a large graph
  float caption_x;                // where the next word of the caption goes
} Graph;

// The line above the plotting area is for a caption, and `foot` is the space left below the x axis.
Graph begin_graph(const char *id, float width, float height, float foot, Axis x, Axis y);
void end_graph(void);
float graph_x(const Graph *graph, double x);
float graph_y(const Graph *graph, double y); // The result is clamped to the plotting area.
// Adds a word to the caption, if there is room for it.
void add_caption(Graph *graph, uint32_t color, const char *format, ...) GUI_PRINTF(3, 4);

typedef struct ShortNumber {
  char text[48];
} ShortNumber;

// It has four significant figures, such as "274.7k".
ShortNumber short_number(double value);

// Returns a step of 1, 2 or 5 times a power of ten that cuts `range` into at most `parts` parts.
double round_step(double range, double parts);

// When many samples fall in one column of pixels, a curve draws only their extremes.
typedef struct Curve {
  const Graph *graph;
  uint32_t color;
  bool dashed, started;
  float x, top, bottom, first_y, last_y; // These describe the column that is being filled.
  float from_x, from_y;                  // where the column before it ended
} Curve;

Curve begin_curve(const Graph *graph, uint32_t color, bool dashed);
void add_to_curve(Curve *curve, double x, double y); // a y that is not finite leaves a gap
void end_curve(Curve *curve);

#endif
