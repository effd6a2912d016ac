// The Plots panel plots quantities of the world and of the selection, against time or against each
// other.
#include "scene/keys/fields.h"
#include "sim/series.h"
#include "ui/panels.h"
#include "ui/panels/plot_drawing.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A quantity can be chosen for the world, a body or a joint.
enum { MAX_PLOTS = MAX_GRAPHS, MAX_CHOICES = 3 * MAX_QUANTITIES };
#define PLOT_HEIGHT 9.2F // ems, unless the user makes more room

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
  ShownPlot shown[MAX_PLOTS];
  int shown_count;
  int active; // the one that the rows for the x axis and the formula belong to
  int span;   // an index of span_seconds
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
          (state->shown_count - place) * sizeof *state->shown);
  state->active = 0;
}

static void show_plot(PlotsState *state, int choice) {
  for (state->active = 0; state->active < state->shown_count; state->active++) {
    const ShownPlot *shown = &state->shown[state->active];
    if (shown->plot == &state->choices[choice] && !shown->against && !*shown->formula) return;
  }
  if (state->shown_count == MAX_PLOTS) hide_plot(state, 0);
  state->active = state->shown_count++;
  state->shown[state->active] = (ShownPlot){.plot = &state->choices[choice]};
}

// Returns the choice that plots this one quantity, or NULL for time.
static const Plot *single_choice(const PlotsState *state, PlottedQuantity wanted) {
  for (int i = NAMED_PLOTS; i < state->choice_count && wanted.quantity >= 0; i++)
    if (state->choices[i].of == wanted.of &&
        state->choices[i].title == quantities[wanted.quantity].name)
      return &state->choices[i];
  return NULL;
}

static void show_graph(PlotsState *state, const char *text) {
  GraphRequest request;
  char *problem = parse_graph_request(text, &request); // The scene's reader has reported it.
  ShownPlot shown = {0};
  if (!problem)
    shown = (ShownPlot){.plot = single_choice(state, request.y),
                        .against = single_choice(state, request.x)};
  free(problem);
  if (!shown.plot) return;
  memcpy(shown.formula, request.formula, sizeof shown.formula);
  if (state->shown_count == MAX_PLOTS) hide_plot(state, 0);
  state->active = state->shown_count++;
  state->shown[state->active] = shown;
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
  if (!view->plots.given && !view->graphs.given) return;
  state->shown_count = 0;
  for (int i = 0; i < view->plots.count; i++) {
    int word = find_word(plot_names, view->plots.items[i]);
    for (int choice = 0; word >= 0 && choice < NAMED_PLOTS; choice++)
      if (strcmp(named_plots[choice].name, plot_names[word]) == 0) show_plot(state, choice);
  }
  for (int i = 0; i < view->graphs.count; i++) show_graph(state, view->graphs.items[i]);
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

// These two apply to the plot that was last clicked.
static void draw_plot_options(PlotsState *state) {
  ShownPlot *shown = &state->shown[state->active];
  const char *names[MAX_CHOICES + 1] = {"time"};
  for (int i = NAMED_PLOTS; i < state->choice_count; i++)
    names[i - NAMED_PLOTS + 1] = state->choice_names[i + 1];
  int against = shown->against ? (int)(shown->against - state->choices) - NAMED_PLOTS + 1 : 0;
  gui_inline_text(GUI_DIM, "%s against", shown->plot->title);
  gui_same_line();
  gui_next_width(10 * gui_em());
  if (gui_choice(" against", &against, names, state->choice_count - NAMED_PLOTS + 1))
    shown->against = against ? &state->choices[NAMED_PLOTS + against - 1] : NULL;
  gui_same_line();
  gui_inline_text(GUI_DIM, "Formula");
  gui_same_line();
  gui_next_width(fmaxf(gui_width(), 6 * gui_em()));
  gui_push_id(state->active);
  gui_input(" formula", shown->formula, sizeof shown->formula);
  gui_pop_id();
  gui_tooltip(
      "A curve to draw over the measured one, such as 5 - 4.905 * t^2. It may use the time t, "
      "the quantity along x, and the scene's parameters.");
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

  if (state->shown_count == 0) return;
  draw_plot_options(state);

  PlotContext context = lay_out(state, sandbox);
  int columns = (int)fmax(1, fmin(state->shown_count, gui_width() / (20 * em))), closed = -1;
  int rows = (state->shown_count + columns - 1) / columns;
  columns = (state->shown_count + rows - 1) / rows;
  float height = PLOT_HEIGHT * em;
  if (panel_has_set_height(sandbox, &plots_panel))
    height = fmaxf(height, gui_height() / rows - em / 2);
  if (!gui_begin_table("plots", columns, NULL)) return;
  for (int i = 0; i < state->shown_count; i++) {
    gui_next_cell();
    gui_push_id(i);
    PlotClick click =
        draw_plot(&context, &state->shown[i], height, state->shown_count > 1 && i == state->active);
    if (click == PLOT_CLOSED) closed = i;
    if (click == PLOT_CHOSEN) state->active = i;
    gui_pop_id();
  }
  gui_end_table();
  if (closed >= 0) hide_plot(state, closed);
}

const Panel plots_panel = {
    .name = "plots",
    .title = "Plots",
    .help = "Energy, momentum and any quantity of the selection, against time or another.",
    .dock = DOCK_BOTTOM,
    .state_size = sizeof(PlotsState),
    .start = start_plots,
    .stop = stop_plots,
    .apply_view = apply_plots,
    .update = update_plots,
    .draw = draw_plots};
