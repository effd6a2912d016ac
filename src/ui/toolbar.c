// The toolbar has the menus, the tools, the time controls and the two rates. It wraps in a narrow
// window.
#include "ui/actions.h"
#include "ui/editor.h"

// The speed slider is this many ems wide, which fits its number.
#define SPEED_WIDTH 5.5f
#define RATE_WINDOW 1.0 // s over which the rates are averaged, so that they can be read

static void draw_menu(Sandbox *sandbox, const char *label, Menu menu) {
  if (!gui_begin_menu(label)) return;
  draw_menu_items(sandbox, menu);
  gui_end_menu();
}

static void draw_panels_menu(Sandbox *sandbox) {
  if (!gui_begin_menu("Panels")) return;
  Dock dock = DOCK_LEFT;
  for (const Panel *const *row = panel_table; *row; row++) {
    const Panel *panel = *row;
    if (!panel->name) continue;
    if (panel->dock != dock) gui_separator();
    dock = panel->dock;
    bool open = panel_is_open(sandbox, panel);
    if (gui_item(panel->title, open ? "✓" : NULL, false)) open_panel(sandbox, panel, !open);
    gui_tooltip(panel->help);
  }
  gui_end_menu();
}

static void draw_panel_toggle(Sandbox *sandbox, const char *label, const Panel *panel) {
  if (!panel) return;
  bool open = panel_is_open(sandbox, panel);
  if (gui_toggle(label, open)) open_panel(sandbox, panel, !open);
  gui_tooltip(panel->help);
}

static void draw_tool(Sandbox *sandbox, const char *label, Tool tool, const char *help) {
  if (gui_toggle(label, sandbox->editor->tools.tool == tool)) choose_tool(sandbox, tool);
  gui_tooltip(help);
}

static void draw_shape(Sandbox *sandbox, const char *label, tp_shape_type shape, const char *help) {
  const Tools *tools = &sandbox->editor->tools;
  if (gui_toggle(label, tools->tool == TOOL_PLACE && tools->placer.shape == shape))
    choose_shape(sandbox, shape);
  gui_tooltip(help);
}

static void draw_tools(Sandbox *sandbox) {
  gui_divider(22 * gui_em());
  draw_tool(sandbox, "Drag", TOOL_DRAG, "Drag a body to move it, and let go to throw it (Esc)");
  gui_same_line();
  draw_tool(sandbox, "Select", TOOL_SELECT, "Drag a box round several bodies (V)");
  gui_same_line();
  draw_tool(sandbox, "Join", TOOL_JOIN, "Click two bodies to join them (J)");
  gui_same_line();
  draw_shape(sandbox, "Box", TP_BOX, "Click to place boxes (1)");
  gui_same_line();
  draw_shape(sandbox, "Sphere", TP_SPHERE, "Click to place spheres (2)");
  gui_same_line();
  draw_menu(sandbox, "More ▾", MENU_SHAPES);
}

static void draw_time(Sandbox *sandbox) {
  Pacing pacing = sim_pacing(sandbox->sim);
  gui_divider(19 * gui_em());
  if (gui_wide_toggle(pacing.paused ? "Play" : "Pause", pacing.paused, 3.7f * gui_em()))
    sim_set_paused(sandbox->sim, !pacing.paused);
  gui_tooltip("Stop or start time (Space)");
  gui_same_line();
  if (gui_button("◀")) sim_step_back(sandbox->sim);
  gui_tooltip("One step back (,)");
  gui_same_line();
  if (gui_button("▶")) sim_step(sandbox->sim);
  gui_tooltip("One step on (.)");
  gui_same_line();
  if (gui_button("Restart")) sandbox_restart(sandbox);
  gui_tooltip("Back to the start, with your edits (R)");
  gui_same_line();
  gui_next_width(SPEED_WIDTH * gui_em());
  pacing = sim_pacing(sandbox->sim);
  if (gui_log_slider(" speed", &pacing.speed, 0.01f, 1, "%.2f×"))
    sim_set_pacing(sandbox->sim, pacing);
  gui_tooltip("Slow motion ([ and ])");
}

// Counts the frames and steps in the latest second.
static void count_rates(const Sandbox *sandbox, double *fps, double *hz) {
  const Recorder *recorder = sandbox->recorder;
  const FrameSample *newest = recorder_frame(recorder, 0), *oldest = newest, *frame;
  int age = 0;
  while (newest && newest->started - oldest->started < RATE_WINDOW &&
         (frame = recorder_frame(recorder, age + 1)) && !frame->paused &&
         frame->render_time.time <= oldest->render_time.time) {
    oldest = frame;
    age++;
  }
  *fps = *hz = 0;
  if (age == 0) return;
  double seconds = newest->started - oldest->started;
  *fps = age / seconds;
  *hz = (newest->render_time.time - oldest->render_time.time) * sandbox->scene->settings.rate /
        seconds;
}

static void draw_rates(Sandbox *sandbox) {
  const SimInfo *info = &sandbox->view->snapshot.info;
  char text[64];
  double fps, hz;
  count_rates(sandbox, &fps, &hz);
  if (info->timing.paused)
    snprintf(text, sizeof text, "step %llu", (unsigned long long)info->stats.steps);
  else
    snprintf(text, sizeof text, "%.0f fps · %.0f Hz", fps, hz);
  float width = 8.5f * gui_em();
  gui_align_right(width + gui_button_width("Help"));
  const Panel *timing = find_panel("timing");
  if (gui_readout("rates", text, info->timing.behind ? GUI_WARNING : GUI_DIM, width) && timing)
    open_panel(sandbox, timing, !panel_is_open(sandbox, timing));
  gui_tooltip("Frames drawn and steps simulated in a second. Click for the Timing panel.");
  gui_same_line();
  if (gui_toggle("Help", sandbox->editor->help)) sandbox->editor->help = !sandbox->editor->help;
}

static void draw_share(Sandbox *sandbox) {
  gui_same_line();
  if (gui_button("Share")) sandbox->editor->page->share(sandbox);
  gui_tooltip("Copy a link that holds this scene as it starts, with your edits");
}

float draw_toolbar(Sandbox *sandbox, float width) {
  gui_begin_area("toolbar", (GuiRect){0, 0, width, 5 * gui_row_height()}, GUI_BAR);
  draw_menu(sandbox, "File", MENU_FILE);
  gui_same_line();
  draw_menu(sandbox, "Edit", MENU_EDIT);
  gui_same_line();
  draw_menu(sandbox, "View", MENU_VIEW);
  gui_same_line();
  draw_panels_menu(sandbox);
  gui_divider(12 * gui_em());
  draw_panel_toggle(sandbox, "Scenes", &scenes_panel);
  gui_same_line();
  draw_panel_toggle(sandbox, "Lessons", find_panel("lesson"));
  gui_same_line();
  draw_panel_toggle(sandbox, "Lab", &lab_panel);
  if (sandbox->editor->page) draw_share(sandbox);
  draw_tools(sandbox);
  draw_time(sandbox);
  draw_rates(sandbox);
  return gui_end_area().height;
}
