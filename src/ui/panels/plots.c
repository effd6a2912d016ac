// The Plots panel plots quantities of the world and of the selection against simulated time.
#include "scene/keys/fields.h"
#include "sim/series.h"
#include "ui/panels.h"
#include "ui/panels/graph.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A plot has at most a curve for each axis, and six plots fill the dock. A quantity can be chosen
// for the world, a body or a joint.
enum { MAX_CURVES = 3, MAX_PLOTS = 6, MAX_CHOICES = 3 * MAX_QUANTITIES };
static const uint32_t curve_colors[MAX_CURVES] = {0xff9f5a, 0x7fd18b, 0x6cb2ff};

typedef struct Plot {
  const char *name; // a word of plot_names, or NULL
  const char *title;
  unsigned of; // OF_WORLD, OF_BODY or OF_JOINT
  const char *quantities[MAX_CURVES], *legend[MAX_CURVES];
} Plot;

// clang-format off
static const Plot named_plots[] = {
  {"energy", "Energy", OF_WORLD, {"kinetic", "potential", "energy"}, {"kinetic", "potential", "total"}},
  {"momentum", "Momentum", OF_WORLD, {"momentum_x", "momentum_y", "momentum_z"}, {"x", "y", "z"}},
  {"angular-momentum", "Angular momentum", OF_WORLD,
   {"angular_momentum_x", "angular_momentum_y", "angular_momentum_z"}, {"x", "y", "z"}},
  {"overlap", "Deepest overlap", OF_WORLD, {"overlap"}, {""}},
  {"position", "Position", OF_BODY, {"x", "y", "z"}, {"x", "y", "z"}},
  {"height", "Height", OF_BODY, {"y"}, {""}},
  {"velocity", "Velocity", OF_BODY, {"vx", "vy", "vz"}, {"x", "y", "z"}},
  {"speed", "Speed", OF_BODY, {"speed"}, {""}},
  {"angular-velocity", "Angular velocity", OF_BODY, {"wx", "wy", "wz"}, {"x", "y", "z"}},
  {"contact-force", "Contact force", OF_BODY, {"contact_force"}, {""}},
};
// clang-format on
enum { NAMED_PLOTS = sizeof named_plots / sizeof *named_plots };

typedef struct PlotsState {
  Series series;
  Plot choices[MAX_CHOICES];           // the named plots, then one for each single quantity
  char *choice_names[MAX_CHOICES + 1]; // The first is the menu's own title.
  int choice_count;
  int shown[MAX_PLOTS], shown_count; // indices of choices
  int span;                          // an index of span_seconds
} PlotsState;

static const double span_seconds[] = {2, 10, 30, INFINITY};
static const char *const span_names[] = {"last 2 s", "last 10 s", "last 30 s", "all"};

// ---- Choosing -----------------------------------------------------------------------------------

static void add_choice(PlotsState *state, Plot plot) {
  const char *subject = plot.of == OF_WORLD ? "World" : plot.of == OF_BODY ? "Body" : "Joint";
  state->choices[state->choice_count++] = plot;
  state->choice_names[state->choice_count] = format_text("%s: %s", subject, plot.title);
}

static void hide_plot(PlotsState *state, int place) {
  state->shown_count--;
  memmove(&state->shown[place], &state->shown[place + 1],
          (state->shown_count - place) * sizeof(int));
}

static void show_plot(PlotsState *state, int choice) {
  for (int i = 0; i < state->shown_count; i++)
    if (state->shown[i] == choice) return;
  if (state->shown_count == MAX_PLOTS) hide_plot(state, 0);
  state->shown[state->shown_count++] = choice;
}

static void start_plots(Sandbox *sandbox, void *memory) {
  (void)sandbox;
  PlotsState *state = memory;
  state->choice_names[0] = copy_text("Add a plot");
  for (int i = 0; i < NAMED_PLOTS; i++) add_choice(state, named_plots[i]);
  for (unsigned of = OF_BODY; of <= OF_WORLD; of *= 2)
    for (int i = 0; i < quantity_count && i < MAX_QUANTITIES; i++)
      if (quantities[i].of & of)
        add_choice(state, (Plot){NULL, quantities[i].name, of, {quantities[i].name}, {""}});
  show_plot(state, 0);
  state->span = 1;
}

static void stop_plots(Sandbox *sandbox, void *memory) {
  (void)sandbox;
  PlotsState *state = memory;
  for (int i = 0; i <= state->choice_count; i++) free(state->choice_names[i]);
  series_free(&state->series);
}

static void apply_plots(Sandbox *sandbox, void *memory, const SceneView *view) {
  PlotsState *state = memory;
  if (!view->plots.given) return;
  state->shown_count = 0;
  for (int i = 0; i < view->plots.count; i++) {
    int word = find_word(plot_names, view->plots.items[i]);
    for (int choice = 0; word >= 0 && choice < NAMED_PLOTS; choice++)
      if (strcmp(named_plots[choice].name, plot_names[word]) == 0) show_plot(state, choice);
  }
  open_panel(sandbox, &plots_panel, state->shown_count > 0);
  if (state->shown_count == 0)
    show_plot(state, 0);
  else
    sim_measure(sandbox->sim, true); // We start at once, so as not to miss the first step.
}

static void update_plots(Sandbox *sandbox, void *memory, bool open) {
  PlotsState *state = memory;
  sim_measure(sandbox->sim, open);
  for (PlotSample plot_sample; sim_next_plot_sample(sandbox->sim, &plot_sample);)
    series_add(&state->series, &plot_sample);
}

// ---- Drawing ------------------------------------------------------------------------------------

// All the graphs of one frame share this context.
typedef struct PlotContext {
  const Series *series;
  const Sandbox *sandbox;
  Axis time;
  int first, end; // the range of samples within that time
  double now;
} PlotContext;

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

static Axis value_axis(const PlotContext *context, const Plot *plot, const int *curves, int count) {
  double low = INFINITY, high = -INFINITY;
  for (int index = context->first; index < context->end; index++) {
    for (int i = 0; i < 2 * count; i++) {
      double value = value_of(context, plot, curves[i / 2], index, i % 2);
      if (isfinite(value)) low = fmin(low, value), high = fmax(high, value);
    }
  }
  if (low > high || (low == 0 && high == 0)) low = 0, high = 1;
  // The margin stops the rounding error of a constant value from filling the graph.
  double margin = fmax(0.06 * (high - low), fmax(1e-3 * fmax(fabs(low), fabs(high)), 1e-4));
  return (Axis){low - margin, high + margin, quantities[curves[0]].unit};
}

static void draw_curve(const PlotContext *context, const Graph *graph, const Plot *plot,
                       int quantity, uint32_t color, bool comparison) {
  Curve curve = begin_curve(graph, color, comparison);
  for (int index = context->first; index < context->end; index++) {
    const PlotSample *plot_sample = series_at(context->series, index);
    if (index > 0 && series_at(context->series, index - 1)->step + 1 != plot_sample->step)
      end_curve(&curve);
    add_to_curve(&curve, comparison ? plot_sample->comparison.time : plot_sample->main.time,
                 value_of(context, plot, quantity, index, comparison));
  }
  end_curve(&curve);
}

// Draws the values under the cursor, or else the present ones, below the graph.
static void draw_readout(const PlotContext *context, const Graph *graph, const Plot *plot,
                         const int *curves, int count) {
  double time = context->now,
         fraction = (graph->canvas.mouse_x - graph->left) / (graph->right - graph->left);
  if (graph->canvas.hovered && fraction >= 0)
    time = graph->x.low + fraction * (graph->x.high - graph->x.low);
  int index = series_find(context->series, time);
  if (index >= context->end) index = context->end - 1;
  if (index < context->first) return;
  float x = graph_x(graph, series_at(context->series, index)->main.time);
  gui_draw_line(x, graph->top, x, graph->bottom, GUI_DIM, 1);

  Graph foot = *graph;
  foot.caption_x = graph->canvas.x;
  foot.canvas.y = graph->bottom + 1.25F * gui_em();
  const char *space = count > 1 ? " " : "";
  double widest_gap = -1, comparison_value = NAN;
  // There is room for only one comparison value, so we show the one that differs most.
  int widest = 0;
  for (int i = 0; i < count; i++) {
    double value = value_of(context, plot, curves[i], index, false);
    double comparison = value_of(context, plot, curves[i], index, true);
    if (isnan(value)) continue;
    add_caption(&foot, curve_colors[i], "%s%s%s", plot->legend[i], space, short_number(value).text);
    if (fabs(comparison - value) > widest_gap)
      widest_gap = fabs(comparison - value), comparison_value = comparison, widest = i;
  }
  if (widest_gap >= 0)
    add_caption(&foot, GUI_DIM, "copy %s%s%s", plot->legend[widest], space,
                short_number(comparison_value).text);
}

// Returns whether its close button was clicked.
static bool draw_plot(const PlotContext *context, const Plot *plot, float width, float height) {
  int curves[MAX_CURVES], count = 0;
  for (; count < MAX_CURVES && plot->quantities[count]; count++)
    curves[count] = find_quantity(plot->quantities[count]);
  if (count == 0) return true;
  Axis values = value_axis(context, plot, curves, count);
  Graph graph = begin_graph("plot", width, height, 1.2F * gui_em(), context->time, values);
  add_caption(&graph, GUI_TEXT, "%s%s%s", plot->title, *values.unit ? ", " : "", values.unit);

  const Sandbox *sandbox = context->sandbox;
  int slot = sandbox_slot(sandbox, sandbox->selected_body);
  const char *name = slot < 0 ? NULL : sandbox->view->snapshot.bodies[slot].description->name;
  if (plot->of == OF_BODY && name) add_caption(&graph, GUI_DIM, "of %s  ", name);
  if (plot->of == OF_BODY ? slot < 0 : plot->of == OF_JOINT && !sandbox->selected_joint)
    gui_draw_text(graph.left + gui_em(), (graph.top + graph.bottom - gui_em()) / 2, GUI_WARNING,
                  plot->of == OF_BODY ? "Click a body" : "Select a joint");

  for (int i = 0; i < 2 * count; i++)
    draw_curve(context, &graph, plot, curves[i / 2], curve_colors[i / 2], i % 2);
  draw_readout(context, &graph, plot, curves, count);

  GuiCanvas canvas = graph.canvas;
  bool on_cross = canvas.hovered && canvas.mouse_x > graph.right - 1.2F * gui_em() &&
                  canvas.mouse_y < graph.top;
  gui_draw_text(graph.right - 0.8F * gui_em(), canvas.y, on_cross ? GUI_TEXT : GUI_DIM, "×");
  end_graph();
  return on_cross && canvas.clicked;
}

// The time axis fills from the left and then scrolls. After a rewind it keeps the present in view.
static PlotContext lay_out(const PlotsState *state, const Sandbox *sandbox) {
  const Series *series = &state->series;
  PlotContext context = {
      .series = series, .sandbox = sandbox, .now = sandbox->view->snapshot.info.stats.time};
  double oldest = series->count ? series_at(series, 0)->main.time : context.now;
  double newest = series->count ? series_at(series, series->count - 1)->main.time : context.now;
  double span = span_seconds[state->span];
  if (isinf(span)) span = fmax(1, newest - oldest);
  double start = fmax(oldest, fmin(newest - span, context.now - span / 2));
  context.time = (Axis){start, start + span, "s"};
  context.first = series_find(series, start);
  context.end = series_find(series, start + span + FLT_EPSILON);
  return context;
}

static void export_plots(Sandbox *sandbox, void *series, FILE *file) {
  write_series(series, &sandbox->view->snapshot, file);
}

static void draw_plots(Sandbox *sandbox, void *memory) {
  PlotsState *state = memory;
  float em = gui_em();
  int chosen = 0;
  gui_next_width(14 * em);
  if (gui_choice(" add", &chosen, (const char *const *)state->choice_names,
                 state->choice_count + 1))
    show_plot(state, chosen - 1);
  gui_same_line();
  gui_next_width(7 * em);
  gui_choice(" span", &state->span, span_names, sizeof span_names / sizeof *span_names);
  gui_same_line();
  if (gui_button("Export CSV")) sandbox_export(sandbox, "plots.csv", export_plots, &state->series);
  gui_tooltip("Every quantity of the world and the selection, a row for each step.");
  if (sim_comparison_view(sandbox->sim)) {
    gui_same_line();
    gui_inline_text(GUI_DIM, "Dashed lines are the Compare panel's copy.");
  }

  PlotContext context = lay_out(state, sandbox);
  int columns = (int)fmax(1, fmin(state->shown_count, gui_width() / (20 * em))), closed = -1;
  if (!gui_begin_table("plots", columns, NULL)) return;
  for (int i = 0; i < state->shown_count; i++) {
    gui_next_cell();
    gui_push_id(i);
    if (draw_plot(&context, &state->choices[state->shown[i]], 0, 9.2F * em)) closed = i;
    gui_pop_id();
  }
  gui_end_table();
  if (closed >= 0) hide_plot(state, closed);
}

const Panel plots_panel = {.name = "plots",
                           .title = "Plots",
                           .help =
                               "Energy, momentum and any quantity of the selection, against time.",
                           .dock = DOCK_BOTTOM,
                           .state_size = sizeof(PlotsState),
                           .start = start_plots,
                           .stop = stop_plots,
                           .apply_view = apply_plots,
                           .update = update_plots,
                           .draw = draw_plots};
