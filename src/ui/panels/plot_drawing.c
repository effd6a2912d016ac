// Against time, a curve runs from left to right. Against another quantity it is a path that may
// cross itself, as in a phase plot. A formula is drawn over either as a row of dots.
#include "ui/panels/plot_drawing.h"

#include <math.h>
#include <stdlib.h>

enum { FORMULA_POINTS = 400, FORMULA_COLOR = 0xffffff };
#define DOT_GAP 0.45F // ems between the dots of a formula
static const uint32_t curve_colors[MAX_CURVES] = {0xff9f5a, 0x7fd18b, 0x6cb2ff};

typedef struct PlotPoint {
  double x, y;
} PlotPoint;

// One plot while it is being drawn.
typedef struct Plotting {
  const PlotContext *context;
  const ShownPlot *shown;
  int curves[MAX_CURVES], curve_count; // indices of quantities
  int x_quantity;                      // -1 for time
  PlotPoint formula[FORMULA_POINTS];
  int formula_count;
  Graph graph;
} Plotting;

// Samples that were taken of an earlier selection are ignored.
static double value_of(const PlotContext *context, const Plot *plot, int quantity, int index,
                       bool comparison) {
  const PlotSample *plot_sample = series_at(context->series, index);
  const QuantityValues *measured = comparison ? &plot_sample->comparison : &plot_sample->main;
  if (comparison && !plot_sample->has_comparison) return NAN;
  if (plot->of == OF_WORLD) return measured->world[quantity];
  bool same = plot->of == OF_BODY ? plot_sample->body_id == context->sandbox->selected_body
                                  : plot_sample->joint_id == context->sandbox->selected_joint;
  return same ? measured->watched[quantity] : NAN;
}

static PlotPoint point_of(const Plotting *p, int curve, int index, bool comparison) {
  const PlotSample *plot_sample = series_at(p->context->series, index);
  double time = comparison ? plot_sample->comparison.time : plot_sample->main.time;
  return (PlotPoint){p->shown->against
                         ? value_of(p->context, p->shown->against, p->x_quantity, index, comparison)
                         : time,
                     value_of(p->context, p->shown->plot, p->curves[curve], index, comparison)};
}

// Against time, the formula runs over the whole axis, ahead of the measurements. Against another
// quantity it is computed at the samples. Returns NULL, or a message for free().
static char *compute_formula(Plotting *p) {
  const PlotContext *context = p->context;
  if (!*p->shown->formula) return NULL;
  int samples = context->end - context->first;
  int count = p->shown->against && samples < FORMULA_POINTS ? samples : FORMULA_POINTS;
  SceneIndex index = index_scene(context->sandbox->scene);
  char *problem = NULL;
  for (int i = 0; i < count && !problem; i++) {
    PlotPoint *point = &p->formula[i];
    double time = point->x =
        context->time.low + (context->time.high - context->time.low) * i / (FORMULA_POINTS - 1);
    if (p->shown->against) {
      int sample = context->first + i * samples / count;
      time = series_at(context->series, sample)->main.time;
      point->x = point_of(p, 0, sample, false).x;
    }
    problem =
        evaluate_graph_formula(&index, p->shown->formula, p->x_quantity, time, point->x, &point->y);
  }
  free_scene_index(&index);
  p->formula_count = problem ? 0 : count;
  return problem;
}

// ---- Axes

static void include_value(Axis *axis, double value) {
  if (!isfinite(value)) return;
  axis->low = fmin(axis->low, value);
  axis->high = fmax(axis->high, value);
}

// The margin stops the rounding error of a constant value from filling the graph.
static Axis with_margin(Axis axis) {
  double low = axis.low, high = axis.high;
  if (low > high || (low == 0 && high == 0)) low = 0, high = 1;
  double margin = fmax(0.06 * (high - low), fmax(1e-3 * fmax(fabs(low), fabs(high)), 1e-4));
  return (Axis){low - margin, high + margin, axis.unit};
}

// The axes fit the measurements. They fit the formula only while there is nothing else to show,
// because beyond its range a formula may go anywhere.
static void find_axes(const Plotting *p, Axis *x, Axis *y) {
  const PlotContext *context = p->context;
  *x = (Axis){INFINITY, -INFINITY, p->x_quantity < 0 ? "" : quantities[p->x_quantity].unit};
  *y = (Axis){INFINITY, -INFINITY, quantities[p->curves[0]].unit};
  for (int index = context->first; index < context->end; index++)
    for (int i = 0; i < 2 * p->curve_count; i++) {
      PlotPoint point = point_of(p, i / 2, index, i % 2);
      include_value(x, point.x);
      include_value(y, point.y);
    }
  for (int i = 0; i < p->formula_count && context->end - context->first < 2; i++)
    include_value(y, p->formula[i].y);
  *x = p->shown->against ? with_margin(*x) : context->time;
  *y = with_margin(*y);
}

// ---- Curves

static bool follows_previous(const Series *series, int index) {
  return index > 0 && series_at(series, index - 1)->step + 1 == series_at(series, index)->step;
}

static void draw_against_time(const Plotting *p, int number, bool comparison) {
  Curve curve = begin_curve(&p->graph, curve_colors[number], comparison);
  for (int index = p->context->first; index < p->context->end; index++) {
    if (!follows_previous(p->context->series, index)) end_curve(&curve);
    PlotPoint point = point_of(p, number, index, comparison);
    add_to_curve(&curve, point.x, point.y);
  }
  end_curve(&curve);
}

// A sample is skipped until the path has moved a few pixels, which bounds the work for a slow one.
static void draw_path(const Plotting *p, int number, bool comparison) {
  float last_x = NAN, last_y = NAN;
  int pieces = 0;
  for (int index = p->context->first; index < p->context->end; index++) {
    PlotPoint point = point_of(p, number, index, comparison);
    float x = isfinite(point.y) ? graph_x(&p->graph, point.x) : NAN,
          y = graph_y(&p->graph, point.y);
    float distance =
        follows_previous(p->context->series, index) ? hypotf(x - last_x, y - last_y) : NAN;
    if (distance < 3) continue;
    if (isfinite(distance) && (!comparison || pieces++ % 2))
      gui_draw_line(last_x, last_y, x, y, curve_colors[number], p->graph.thickness);
    last_x = x;
    last_y = y;
  }
}

static bool is_within(const Graph *graph, PlotPoint point) {
  return point.x >= graph->x.low && point.x <= graph->x.high && point.y >= graph->y.low &&
         point.y <= graph->y.high;
}

// The dots are evenly spaced along the curve, and the measured curve shows between them.
static void draw_formula(const Plotting *p) {
  const Graph *graph = &p->graph;
  float gap = DOT_GAP * gui_em() * graph->thickness / 1.5F, next = 0;
  for (const PlotPoint *to = p->formula + 1; to < p->formula + p->formula_count; to++) {
    if (!is_within(graph, to[-1]) || !is_within(graph, *to)) continue;
    float x = graph_x(graph, to[-1].x), y = graph_y(graph, to[-1].y);
    float dx = graph_x(graph, to->x) - x, dy = graph_y(graph, to->y) - y, length = hypotf(dx, dy);
    while (next < length) {
      gui_draw_dot(x + dx * next / length, y + dy * next / length, gap / 4.5F, FORMULA_COLOR);
      next += gap;
    }
    next -= length;
  }
}

// ---- Text

// Marks the sample under the cursor, or else the present one, and writes its values below the
// graph.
static void draw_readout(const Plotting *p) {
  const PlotContext *context = p->context;
  const Graph *graph = &p->graph;
  const Plot *plot = p->shown->plot;
  double time = context->now,
         fraction = (graph->canvas.mouse_x - graph->left) / (graph->right - graph->left);
  if (graph->canvas.hovered && fraction >= 0 && !p->shown->against)
    time = graph->x.low + fraction * (graph->x.high - graph->x.low);
  int index = series_find(context->series, time);
  if (index >= context->end) index = context->end - 1;
  if (index < context->first) return;
  float x = graph_x(graph, point_of(p, 0, index, false).x);
  if (!p->shown->against) gui_draw_line(x, graph->top, x, graph->bottom, GUI_DIM, 1);

  Graph foot = *graph;
  foot.caption_x = graph->canvas.x;
  foot.canvas.y = graph->bottom + 1.25F * gui_em();
  const char *space = p->curve_count > 1 ? " " : "";
  // There is room for only one comparison value, so we show the one that differs most.
  double widest_gap = -1, comparison_value = NAN;
  int widest = 0;
  for (int i = 0; i < p->curve_count; i++) {
    double value = point_of(p, i, index, false).y, comparison = point_of(p, i, index, true).y;
    if (isnan(value)) continue;
    if (p->shown->against && isfinite(x))
      gui_draw_dot(x, graph_y(graph, value), gui_em() * graph->thickness / 6, curve_colors[i]);
    add_caption(&foot, curve_colors[i], "%s%s%s", plot->legend[i], space, short_number(value).text);
    if (fabs(comparison - value) > widest_gap)
      widest_gap = fabs(comparison - value), comparison_value = comparison, widest = i;
  }
  if (widest_gap >= 0)
    add_caption(&foot, GUI_DIM, "copy %s%s%s", plot->legend[widest], space,
                short_number(comparison_value).text);
  if (p->formula_count > 0) add_caption(&foot, FORMULA_COLOR, "··· %s", p->shown->formula);
}

// Returns what the user must select before the plot has anything to show, or NULL.
static const char *missing_subject(const Sandbox *sandbox, const ShownPlot *shown) {
  unsigned of = shown->plot->of | (shown->against ? shown->against->of : 0);
  if (of & OF_BODY && !sandbox->selected_body) return "Click a body";
  return of & OF_JOINT && !sandbox->selected_joint ? "Select a joint" : NULL;
}

static void draw_title(Plotting *p, bool is_lit) {
  const Sandbox *sandbox = p->context->sandbox;
  const Plot *plot = p->shown->plot;
  const char *unit = p->graph.y.unit;
  add_caption(&p->graph, is_lit ? GUI_ACCENT : GUI_TEXT, "%s%s%s", plot->title, *unit ? ", " : "",
              unit);
  if (p->shown->against) add_caption(&p->graph, GUI_TEXT, "against %s", p->shown->against->title);
  int slot = sandbox_slot(sandbox, sandbox->selected_body);
  const char *name = slot < 0 ? NULL : sandbox->view->snapshot.bodies[slot].description->name;
  const ShownSoft *soft = find_shown_soft(sandbox->view->soft, sandbox->selected_body);
  if (soft) name = soft->body.description->name;
  if (plot->of == OF_BODY && name) add_caption(&p->graph, GUI_DIM, "of %s  ", name);
}

PlotClick draw_plot(const PlotContext *context, const ShownPlot *shown, float height, bool is_lit) {
  Plotting p = {context, shown,
                .x_quantity = shown->against ? find_quantity(shown->against->quantities[0]) : -1};
  for (; p.curve_count < MAX_CURVES && shown->plot->quantities[p.curve_count]; p.curve_count++)
    p.curves[p.curve_count] = find_quantity(shown->plot->quantities[p.curve_count]);
  if (p.curve_count == 0) return PLOT_CLOSED;
  char *problem = compute_formula(&p);
  Axis x, y;
  find_axes(&p, &x, &y);
  float em = gui_em();
  p.graph = begin_graph("plot", 0, height, 1.2F * em, x, y);
  const Graph *graph = &p.graph;

  draw_title(&p, is_lit);
  for (int i = 0; i < 2 * p.curve_count; i++)
    (shown->against ? draw_path : draw_against_time)(&p, i / 2, i % 2);
  draw_formula(&p);
  draw_readout(&p);
  const char *warning = problem ? problem : missing_subject(context->sandbox, shown);
  if (warning)
    gui_draw_text(graph->left + em, (graph->top + graph->bottom - em) / 2, GUI_WARNING, warning);
  free(problem);

  GuiCanvas canvas = graph->canvas;
  bool on_cross =
      canvas.hovered && canvas.mouse_x > graph->right - 1.2F * em && canvas.mouse_y < graph->top;
  gui_draw_text(graph->right - 0.8F * em, canvas.y, on_cross ? GUI_TEXT : GUI_DIM, "×");
  end_graph();
  return !canvas.clicked ? PLOT_NOT_CLICKED : on_cross ? PLOT_CLOSED : PLOT_CHOSEN;
}
