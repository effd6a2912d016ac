// This is the frame loop in a browser. A page must never wait, so the browser owns the loop, and
// calls web_frame() for each refresh of the screen.
#include "base/embedded.h"
#include "base/os/clock.h"
#include "render/context.h"
#include "sim/busy_work.h"
#include "web/bridge.h"

// Under a cap, a frame may start this many seconds early. Otherwise a cap of 60 would skip every
// refresh of a 60 Hz screen that came a little too soon.
#define FRAME_TOLERANCE 0.002

Sandbox page_sandbox;

static double next_frame_time;
static bool paused_by_hiding;
static bool is_full_screen; // as last agreed with the browser

static void share(Sandbox *sandbox) {
  if (write_work_file(sandbox)) page_share(sandbox->scene->path);
}

static bool start_parts(Sandbox *sandbox, GLFWwindow *window, int workers) {
  const EmbeddedFile *font = find_embedded_file("font.ttf");
  sandbox->renderer = renderer_create();
  if (!sandbox->renderer || !gui_start(window, font->data, font->size)) return false;
  gui_use_clipboard(page_copy_text);
  SimOptions options = sim_default_options();
  options.workers = workers;
  options.no_threads = workers == 0;
  sandbox->sim = sim_create(&options);
  return sandbox->sim != NULL;
}

// `workers` is 0 if the page has no threads. A scene that cannot be read gives way to the default.
bool web_start(const char *path, bool bundled, int width, int height, int workers) {
  static const Page page = {page_download, share};
  Sandbox *sandbox = &page_sandbox;
  if (!glfwInit()) return false;
  set_context_hints();
  GLFWwindow *window = glfwCreateWindow(width, height, "Topple", NULL, NULL);
  if (!window || !start_parts(sandbox, window, workers)) return false;

  Diagnostics diagnostics = {0};
  Scene *scene = (bundled ? load_bundled_scene : load_scene)(path, NULL, &diagnostics);
  const char *title = scene ? "The scene was read, with warnings" : "The scene cannot be opened";
  if (!scene) scene = load_bundled_scene("default", NULL, NULL);
  sandbox->recorder = recorder_create(&(RecorderOptions){0}, scene);
  Scene *blank = create_scene(); // Its view overrides nothing.
  start_sandbox(sandbox, window, scene, &(Launch){.view = blank->view});
  free_scene(blank);
  sandbox->editor->page = &page;
  show_problems(sandbox, title, diagnostics);
  look_for_lost_work(sandbox);
  return true;
}

// Frames are due at fixed times, so that one late frame does not lower the rate.
static bool frame_is_due(int fps) {
  double now = os_now();
  if (fps <= 0) return true;
  if (now < next_frame_time - FRAME_TOLERANCE) return false;
  next_frame_time = fmax(next_frame_time + 1.0 / fps, now);
  return true;
}

static void keep_title(const Sandbox *sandbox) {
  static char *shown;
  char *title = window_title(sandbox);
  if (!same_text(title, shown)) emscripten_set_window_title(title);
  free(shown);
  shown = title;
}

// The canvas keeps its picture, so a refresh with nothing new to show draws nothing.
void web_frame(int width, int height, int pixel_width, int pixel_height) {
  Sandbox *sandbox = &page_sandbox;
  update_files(sandbox);
  if (!sandbox_needs_frame(sandbox) || !frame_is_due(sandbox->frames.fps)) return;
  forget_widgets();
  recorder_begin_frame(sandbox->recorder);
  // The browser has already scaled the page's coordinates to suit the screen.
  float pixels_per_point = (float)pixel_width / width;
  sandbox_frame(sandbox, (Screen){width, height, pixel_width, pixel_height, pixels_per_point});
  if (sandbox->frames.load_ms > 0) busy_work(sandbox->frames.load_ms, NULL);
  recorder_end_frame(sandbox->recorder, sandbox->sim);
  keep_title(sandbox);
  if (sandbox->editor->full_screen != is_full_screen)
    page_set_full_screen(is_full_screen = sandbox->editor->full_screen);
}

// A hidden tab gets no frames, but the physics thread would run on and drain the battery.
void web_set_hidden(bool hidden) {
  Sim *sim = page_sandbox.sim;
  if (hidden && !sim_pacing(sim).paused) paused_by_hiding = true;
  if (paused_by_hiding) sim_set_paused(sim, hidden);
  paused_by_hiding &= hidden;
}

void web_set_full_screen(bool full_screen) {
  page_sandbox.editor->full_screen = is_full_screen = full_screen;
}

void web_notify(const char *text, bool warning) {
  sandbox_notify(&page_sandbox, warning ? GUI_WARNING : GUI_TEXT, "%s", text);
}

void web_show_problem(const char *title, const char *text) {
  static char *kept_title;
  free(kept_title);
  kept_title = copy_text(title);
  Diagnostics diagnostics = {0};
  add_error(&diagnostics, (SourceLocation){0}, "%s", text);
  // With no file to name, add_error() starts with the program's name, which suits only a terminal.
  free(diagnostics.items[0].text);
  diagnostics.items[0].text = printable_text(text);
  show_problems(&page_sandbox, kept_title, diagnostics);
}
