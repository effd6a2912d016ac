// The Lab panel has what a mechanics class needs: flat views, free-body diagrams and instruments.
#include "sim/flashes.h"
#include "ui/editor.h"
#include "ui/panels/overlays.h"

static void draw_views(Sandbox *sandbox) {
  static const char *const labels[VIEWPOINTS] = {"3D", "Side", "Front", "Top"};
  static const char *const helps[VIEWPOINTS] = {
      "The view in perspective", "An orthographic view of x and y",
      "An orthographic view of z and y", "An orthographic view of x and z, from above"};
  for (Viewpoint viewpoint = 0; viewpoint < VIEWPOINTS; viewpoint++) {
    if (viewpoint > 0) gui_same_line_if_fits(labels[viewpoint]);
    if (gui_toggle(labels[viewpoint], present_viewpoint(sandbox) == viewpoint))
      choose_viewpoint(sandbox, viewpoint);
    gui_tooltip(helps[viewpoint]);
  }
  bool flat = is_flat(sandbox), follows = sandbox->editor->tools.followed;
  if (gui_checkbox("Flat", &flat)) set_flat(sandbox, flat);
  gui_tooltip("Keeps placing, joining and motion in the plane of the view.");
  gui_same_line_if_fits("Follow");
  if (gui_checkbox("Follow", &follows)) toggle_following(sandbox);
  gui_tooltip("The camera moves with the selected body.");
}

static void draw_diagram_switches(Sandbox *sandbox) {
  draw_overlay_switch(sandbox, OVERLAY_FREE_BODY);
  if (shows_overlay(window_overlays(sandbox), OVERLAY_FREE_BODY)) {
    int slot = sandbox_slot(sandbox, sandbox->selected_body);
    if (slot < 0 || sandbox->view->snapshot.bodies[slot].type != TP_DYNAMIC)
      gui_colored(GUI_WARNING, "Click a rigid body that can move.");
    for (int overlay = OVERLAY_COMPONENTS; overlay <= OVERLAY_POINTS_OF_ACTION; overlay++)
      draw_overlay_switch(sandbox, overlay);
  }
  draw_overlay_switch(sandbox, OVERLAY_ACCELERATION);
  gui_same_line_if_fits("ω and L");
  draw_overlay_switch(sandbox, OVERLAY_SPIN);
  draw_overlay_switch(sandbox, OVERLAY_FACES);
}

static void draw_stopwatch_buttons(Sandbox *sandbox) {
  Instruments *instruments = &sandbox->editor->tools.instruments;
  Stopwatch *stopwatch = &instruments->stopwatch;
  if (gui_wide_toggle(stopwatch->running ? "Stop" : "Start", stopwatch->running, 3.7f * gui_em()))
    start_or_stop(stopwatch);
  gui_tooltip("It counts simulated time (T)");
  gui_same_line();
  gui_begin_disabled(!stopwatch->running);
  if (gui_button("Lap")) take_lap(stopwatch, stopwatch->time);
  gui_end_disabled();
  gui_same_line();
  if (gui_button("Reset")) reset_stopwatch(stopwatch);
  if (gui_checkbox("Lap at the ruler", &stopwatch->gate) && !instruments->ruler)
    show_ruler(sandbox, stopwatch->gate);
  gui_tooltip("Lay the ruler across the selected body's path. Its first crossing starts the "
              "stopwatch, and each later one in the same direction is a lap.");
}

// The force never reaches zero, since the scale would then lose its direction.
static void draw_scale_row(Sandbox *sandbox) {
  const SceneForce *scale = find_spring_scale(sandbox);
  bool attached = scale;
  bool switched = gui_checkbox("Spring scale", &attached);
  gui_tooltip("Pulls the selected body with a set force. Drag its ring to aim it.");
  if (switched && !scale) attach_spring_scale(sandbox);
  if (switched && scale)
    document_remove_force(&sandbox->editor->document, "Spring scale", scale->id);
  if (switched || !scale) return;
  float newtons = glms_vec3_norm(scale->def.force);
  gui_same_line();
  gui_next_width(gui_width());
  if (gui_numbers(" pull", &newtons, 1, (GuiNumbers){newtons / 100, 1e-6f, 1e9f, "N", false}))
    set_scale_force(sandbox, newtons);
}

static void draw_strobe(Sandbox *sandbox) {
  Overlays *overlays = window_overlays(sandbox);
  draw_overlay_switch(sandbox, OVERLAY_STROBE);
  float asked = overlay_request(overlays, 0, 0).strobe;
  double step = sandbox->view->snapshot.info.step;
  if (asked == 0 || !(step > 0)) return;
  // The row shows the interval that takes effect, which is a whole number of steps.
  float interval =
      gui_in_use() ? asked : (float)((double)steps_between_flashes(asked, step) * step);
  gui_same_line();
  gui_next_width(gui_width());
  if (gui_numbers(" interval", &interval, 1, (GuiNumbers){0.002f, 0.001f, 100, "s", false}))
    overlays->strobe_interval = interval;
}

static void draw_lab(Sandbox *sandbox, void *state) {
  (void)state;
  draw_views(sandbox);
  gui_separator();
  draw_diagram_switches(sandbox);
  gui_separator();

  Instruments *instruments = &sandbox->editor->tools.instruments;
  const char *help =
      "Drag its points. They snap to centres, corners and joints, and move with them.";
  if (gui_checkbox("Ruler", &instruments->ruler)) show_ruler(sandbox, instruments->ruler);
  gui_tooltip(help);
  gui_same_line_if_fits("Protractor");
  if (gui_checkbox("Protractor", &instruments->protractor))
    show_protractor(sandbox, instruments->protractor);
  gui_tooltip(help);
  gui_checkbox("Stopwatch", &instruments->stopwatch.shown);
  if (instruments->stopwatch.shown) draw_stopwatch_buttons(sandbox);
  draw_scale_row(sandbox);
  draw_strobe(sandbox);
}

static void put_instruments_away(Sandbox *sandbox, void *state) {
  (void)state;
  sandbox->editor->tools.instruments = (Instruments){.hovered = NO_HANDLE};
  sandbox->editor->tools.followed = 0;
}

const Panel lab_panel = {.name = "lab",
                         .title = "Lab",
                         .help = "Flat views, free-body diagrams, a ruler, a stopwatch and more.",
                         .dock = DOCK_LEFT,
                         .scene_opened = put_instruments_away,
                         .draw = draw_lab};
