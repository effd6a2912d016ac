#include "ui/panels/graph.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

double round_step(double range, double parts) {
  double least = range / fmax(1, parts), power = pow(10, floor(log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

// Returns the factor that goes with the SI prefix for `size`: k for thousands, M for millions and
// so on.
static double scale_down(double size, const char **prefix) {
  static const char *const prefixes[] = {"", "k", "M", "G", "T"};
  int thousands = size < 1e4 || size >= 1e15 ? 0 : (int)(log10(size) / 3);
  *prefix = prefixes[thousands];
  return pow(1000, -thousands);
}

ShortNumber short_number(double value) {
  ShortNumber number;
  const char *prefix = "";
  double scaled = isfinite(value) ? value * scale_down(fabs(value), &prefix) : value;
  snprintf(number.text, sizeof number.text, "%.4g%s", scaled + 0.0, prefix);
  return number;
}

// A tick's label has just enough digits to tell it from the next.
static ShortNumber tick_text(Axis axis, double value, double step, const char *unit) {
  ShortNumber tick;
  const char *prefix;
  double scale = scale_down(fmax(-axis.low, axis.high), &prefix);
  int decimals = (int)fmax(0, -floor(log10(step * scale) + 1e-9));
  if (fabs(value) >= 1e15)
    snprintf(tick.text, sizeof tick.text, "%.4g", value);
  else
    snprintf(tick.text, sizeof tick.text, "%.*f%s%s%s", value == 0 ? 0 : decimals,
             value * scale + 0.0, value == 0 ? "" : prefix, *unit ? " " : "", unit);
  return tick;
}

float graph_x(const Graph *graph, double x) {
  double fraction = (x - graph->x.low) / (graph->x.high - graph->x.low);
  return graph->left + (float)fraction * (graph->right - graph->left);
}

float graph_y(const Graph *graph, double y) {
  double fraction = (y - graph->y.low) / (graph->y.high - graph->y.low);
  return graph->bottom - (float)fmin(fmax(fraction, 0), 1) * (graph->bottom - graph->top);
}

static void draw_y_axis(Graph *graph) {
  float em = gui_em();
  double step = round_step(graph->y.high - graph->y.low,
                           (graph->bottom - graph->top) / (graph->thickness * 0.75 * em));
  double first = ceil(graph->y.low / step);
  int count = (int)(floor(graph->y.high / step) - first) + 1;

  float widest = 1.6F * em;
  for (int i = 0; i < count; i++)
    widest = fmaxf(widest, gui_text_width(tick_text(graph->y, (first + i) * step, step, "").text));
  graph->left = graph->canvas.x + widest + 0.4F * em;
  gui_draw_rect(graph->left, graph->top, graph->right, graph->bottom, GUI_INSET, 1);

  for (int i = 0; i < count; i++) {
    ShortNumber tick = tick_text(graph->y, (first + i) * step, step, "");
    float y = roundf(graph_y(graph, (first + i) * step));
    gui_draw_line(graph->left, y, graph->right, y, GUI_RULE, 1);
    gui_draw_text(graph->left - 0.3F * em - gui_text_width(tick.text), y - 0.6F * em, GUI_DIM,
                  tick.text);
  }
}

static void draw_x_axis(const Graph *graph) {
  float em = gui_em();
  double step = round_step(graph->x.high - graph->x.low,
                           (graph->right - graph->left) / (3 * em + gui_text_width(graph->x.unit)));
  double first = ceil(graph->x.low / step);
  for (int i = 0; (first + i) * step <= graph->x.high; i++) {
    ShortNumber tick = tick_text(graph->x, (first + i) * step, step, graph->x.unit);
    float x = roundf(graph_x(graph, (first + i) * step)), width = gui_text_width(tick.text);
    gui_draw_line(x, graph->top, x, graph->bottom, GUI_PANEL, 1);
    gui_draw_text(fminf(fmaxf(x - width / 2, graph->left), graph->right - width),
                  graph->bottom + 0.1F * em, GUI_DIM, tick.text);
  }
}

Graph begin_graph(const char *id, float width, float height, float foot, Axis x, Axis y) {
  float em = gui_em();
  GuiCanvas canvas = gui_begin_canvas(id, width, height);
  Graph graph = {.canvas = canvas,
                 .x = x,
                 .y = y,
                 .right = canvas.x + canvas.width,
                 .top = canvas.y + 1.6F * em,
                 .bottom = canvas.y + canvas.height - 1.15F * em - foot,
                 .thickness = canvas.height > 20 * em ? 3 : 1.5F,
                 .caption_x = canvas.x};
  draw_y_axis(&graph);
  draw_x_axis(&graph);
  return graph;
}

void end_graph(void) { gui_end_canvas(); }

void add_caption(Graph *graph, uint32_t color, const char *format, ...) {
  char text[160];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  float end = graph->caption_x + gui_text_width(text);
  if (end <= graph->right || graph->caption_x == graph->canvas.x)
    gui_draw_text(graph->caption_x, graph->canvas.y, color, text);
  graph->caption_x = end + 0.7F * gui_em();
}

// ---- Curves -------------------------------------------------------------------------------------

Curve begin_curve(const Graph *graph, uint32_t color, bool dashed) {
  return (Curve){.graph = graph, .color = color, .dashed = dashed};
}

static void draw_column(const Curve *curve) {
  if (curve->dashed && (int)(curve->x / (0.3F * gui_em())) % 2) return;
  gui_draw_line(curve->from_x, curve->from_y, curve->x, curve->first_y, curve->color,
                curve->graph->thickness);
  if (curve->bottom > curve->top)
    gui_draw_line(curve->x, curve->top, curve->x, curve->bottom, curve->color,
                  curve->graph->thickness);
}

void end_curve(Curve *curve) {
  if (curve->started) draw_column(curve);
  curve->started = false;
}

void add_to_curve(Curve *curve, double x, double y) {
  const Graph *graph = curve->graph;
  if (!isfinite(y) || x < graph->x.low || x > graph->x.high) {
    end_curve(curve);
    return;
  }
  float column = floorf(graph_x(graph, x)), height = graph_y(graph, y);
  if (!curve->started || column != curve->x) {
    if (curve->started) draw_column(curve);
    curve->from_x = curve->started ? curve->x : column - 1;
    curve->from_y = curve->started ? curve->last_y : height;
    curve->x = column;
    curve->top = curve->bottom = curve->first_y = height;
    curve->started = true;
  }
  curve->top = fminf(curve->top, height);
  curve->bottom = fmaxf(curve->bottom, height);
  curve->last_y = height;
}
