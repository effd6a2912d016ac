// Each frame of the sandbox reads a snapshot, acts on the input, and draws.
#include "base/os/clock.h"
#include "ui/actions.h"
#include "ui/editor.h"
#include "ui/filming.h"

#define SETTLING_FRAMES 4 // Widgets need up to this many frames to find their sizes.
// A frame counts as at most this many seconds, so that a stall does not make a dragged body or the
// camera jump.
#define MAX_FRAME_TIME 0.1f
// A click waits at most this many seconds for the previous edit to show, so that a slow step cannot
// block input.
#define MAX_INPUT_DELAY 2.0
// Text is drawn smaller in a window narrower than this many screen coordinates, so that the toolbar
// fits.
#define SMALL_TEXT_WIDTH 960
// Text is drawn larger in a window wider than this, as on a projector.
#define LARGE_TEXT_WIDTH 1500
// The window's width scales the text only between these factors, so that it stays readable.
#define MIN_TEXT_FIT 0.8f
#define MAX_TEXT_FIT 1.4f

void start_sandbox(Sandbox *sandbox, GLFWwindow *window, Scene *scene, const Launch *launch) {
  Editor *editor = sandbox->editor = allocate(1, sizeof *editor);
  editor->document.sim = sandbox->sim;
  editor->launch = launch->view;
  editor->quality = renderer_default_quality(sandbox->renderer);
  editor->text_scale = 1;
  editor->frame_time = editor->shown_time = os_now();
  sandbox->view = sim_view(sandbox->sim);
  sandbox->camera = default_camera();
  int width, height;
  glfwGetWindowSize(window, &width, &height);
  sandbox->camera.width = width;
  sandbox->camera.height = height;
  start_input(&editor->input, window);
  start_tools(sandbox);
  start_panels(sandbox);
  start_files(sandbox, scene, &launch->set);
}

void stop_sandbox(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  end_film(sandbox);
  stop_files(sandbox);
  stop_panels(sandbox);
  stop_tools(sandbox);
  free_status_messages(sandbox);
  free_viewport(editor->viewport);
  close_document(&editor->document);
  free_input(&editor->input);
  arrfree(editor->selection.bodies);
  arrfree(editor->selection.handles);
  free_debug_draw_list(&sandbox->debug_draw);
  free(editor);
}

int sandbox_slot(const Sandbox *sandbox, uint32_t body) {
  return document_slot(&sandbox->editor->document, body);
}

float sandbox_mass(const Sandbox *sandbox, uint32_t body) {
  int slot = sandbox_slot(sandbox, body);
  if (slot < 0) return 0;
  const tp_body_def *def = &sandbox->view->snapshot.bodies[slot].description->def;
  return def->mass == TP_AUTO ? tp_shape_mass(&def->shape, def->density).mass : def->mass;
}

void sandbox_set_settings(Sandbox *sandbox, const tp_settings *settings) {
  document_set_settings(&sandbox->editor->document, settings);
}

void sandbox_restart(Sandbox *sandbox) {
  end_gesture(sandbox);
  restart_document(&sandbox->editor->document);
}

void sandbox_keep_awake(Sandbox *sandbox) { sandbox->editor->awake_frames = SETTLING_FRAMES; }

bool sandbox_needs_frame(const Sandbox *sandbox) {
  const Editor *editor = sandbox->editor;
  return editor->awake_frames > 0 || editor->filming || input_is_waiting(&editor->input) ||
         !sim_is_idle(sandbox->sim) || !sim_pacing(sandbox->sim).paused ||
         status_has_expired(sandbox);
}

static void follow_simulation(Sandbox *sandbox) {
  Editor *editor = sandbox->editor;
  double now = os_now();
  editor->elapsed = fminf(now - editor->frame_time, MAX_FRAME_TIME);
  editor->frame_time = now;
  if (editor->awake_frames > 0) editor->awake_frames--;

  sandbox->view = sim_frame(sandbox->sim);
  follow_view(&editor->document);
  if (view_shows_edits(&editor->document)) editor->shown_time = now;
  follow_loading(sandbox);
  for (Notice notice; sim_next_notice(sandbox->sim, &notice);)
    sandbox_notify(sandbox, GUI_WARNING, "%s", notice.text);
}

// A click that follows an edit must see that edit. Otherwise a new box would be placed inside the
// previous one.
static bool must_hold_input(Editor *editor) {
  if (editor->hold_frames > 0) return editor->hold_frames--;
  return !view_shows_edits(&editor->document) && !editor->document.undo.open &&
         editor->frame_time - editor->shown_time < MAX_INPUT_DELAY;
}

static GuiScreen describe_screen(const Editor *editor, Screen screen) {
  float density = (float)screen.pixel_width / screen.width;
  float scale = screen.content_scale / density;
  // The scale is rounded to 0.05, so that it does not change for every pixel of a resize.
  float width = screen.width / scale;
  float fit = snapped(width / glm_clamp(width, SMALL_TEXT_WIDTH, LARGE_TEXT_WIDTH), 0.05f);
  fit = glm_clamp(fit, MIN_TEXT_FIT, MAX_TEXT_FIT);
  bool mouse = editor->input.inside || gui_in_use();
  return (GuiScreen){.width = screen.width,
                     .height = screen.height,
                     .scale = scale * fit * editor->text_scale,
                     .density = density,
                     .mouse_x = mouse ? editor->input.cursor.x : -FLT_MAX,
                     .mouse_y = mouse ? editor->input.cursor.y : -FLT_MAX};
}

static void draw_widgets(Sandbox *sandbox, Screen screen) {
  GuiRect room = {0, 0, screen.width, screen.height};
  if (!sandbox->editor->panels_hidden) {
    room.y = draw_toolbar(sandbox, room.width);
    room.height -= room.y;
  }
  if (sandbox->editor->help) {
    draw_help(sandbox, room);
  } else {
    if (!sandbox->editor->panels_hidden) room = draw_docks(sandbox, room);
    sandbox->room = room;
    draw_non_modal_dialogs(sandbox, room);
    draw_status_line(sandbox, room);
  }
  draw_file_dialogs(sandbox);
}

bool sandbox_frame(Sandbox *sandbox, Screen screen) {
  Editor *editor = sandbox->editor;
  follow_simulation(sandbox);
  take_input(&editor->input, must_hold_input(editor));
  if (editor->input.any || gui_needs_another_frame()) sandbox_keep_awake(sandbox);
  if (editor->input.close_asked) request_quit(sandbox);
  if (editor->input.dropped) open_dropped_file(sandbox, editor->input.dropped);
  if (screen.width < 1 || screen.pixel_width < 1 || screen.pixel_height < 1) return false;

  GuiScreen gui = describe_screen(editor, screen);
  gui_begin_frame(&gui);
  sandbox->camera.width = screen.width;
  bool docked = !editor->panels_hidden && !editor->help;
  sandbox->camera.height = screen.height - (docked ? bottom_dock_height(sandbox) : 0);
  update_flat(sandbox, false);
  use_tools(sandbox);
  use_shortcuts(sandbox);
  send_held_keys(sandbox);
  update_selection(sandbox);

  clear_debug_draw_list(&sandbox->debug_draw);
  sandbox->tints = NULL;
  draw_tool_overlays(sandbox);
  update_panels(sandbox);
  draw_viewport(sandbox, screen, gui.scale * gui.density);
  draw_widgets(sandbox, screen);
  gui_end_frame();
  if (editor->screenshot_asked) take_screenshot(sandbox, screen);
  update_film(sandbox, screen);

  // Everything that one drag or one use of a widget changes is undone together.
  if (editor->tools.gesture.drag == DRAG_NONE && !gui_in_use()) close_edit(&editor->document.undo);
  return true;
}
