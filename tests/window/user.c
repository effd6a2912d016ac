// The window in the test's own process, and what a user sees and does in it.
#include "base/os/clock.h"
#include "window/desk.h"

#define MAX_WIDGETS 256

Sandbox *sandbox;

static Window *window;
static Recorder *recorder;
static bool quit;

static struct {
  char label[64];
  GuiRect place;
} widgets[MAX_WIDGETS];
static int widget_count;

static void note_widget(const char *label, GuiRect place) {
  if (widget_count == MAX_WIDGETS) return;
  snprintf(widgets[widget_count].label, sizeof widgets[0].label, "%s", label);
  widgets[widget_count++].place = place;
}

void open_sandbox(const char *path, bool paused) {
  Scene *scene = load_scene(path, NULL, NULL);
  assert_non_null(scene);
  recorder = recorder_create(&(RecorderOptions){0}, scene);
  WindowOptions options = {DESK_WIDTH, DESK_HEIGHT, sim_default_options(), recorder, false, false};
  Scene *blank = create_scene();
  Launch launch = {.view = blank->view};
  free_scene(blank);
  launch.view.paused = paused;
  char *problem;
  window = open_window(&options, scene, &launch, &problem);
  if (!window) fail_msg("%s", problem);
  quit = false;
  gui_observe(note_widget);
  sandbox = window_sandbox(window);
  sandbox->editor->quality = QUALITY_LOW; // for a software renderer's sake
  WAIT_UNTIL(!sandbox->editor->files.awaiting_view);
  point_at((vec2s){{DESK_WIDTH / 2.0f, 60}});
}

void close_sandbox(void) {
  if (!window) return;
  close_window(window, true);
  close_display();
  recorder_destroy(recorder);
  window = NULL;
  sandbox = NULL;
}

bool has_quit(void) { return quit; }
Window *desk_window(void) { return window; }

static void run_one_frame(void) {
  widget_count = 0;
  sandbox_keep_awake(sandbox);
  quit |= !run_frame(window);
}

void frame_within(double limit, const char *condition, const char *file, int line) {
  if (os_now() > limit) {
    print_error("gave up waiting until %s\n", condition);
    _fail(file, line);
  }
  run_one_frame();
}

void settle(void) {
  // The server answers in order, so every event that xdotool caused comes before this answer.
  glfwGetCursorPos(glfwGetCurrentContext(), NULL, NULL);
  const Editor *editor = sandbox->editor;
  run_one_frame();
  WAIT_UNTIL(!input_is_waiting(&editor->input) && !editor->files.loading);
  uint64_t sent = sim_commands_sent(sandbox->sim);
  run_one_frame();
  WAIT_UNTIL(sandbox->view->snapshot.info.commands >= sent);
}

// ---- The user -----------------------------------------------------------------------------------

void point_at(vec2s pixel) { xdotool("mousemove %.0f %.0f", pixel.x, pixel.y); }
void click_at(vec2s pixel) { xdotool("mousemove %.0f %.0f click 1", pixel.x, pixel.y); }

void drag(vec2s from, vec2s to) {
  xdotool("mousemove %.0f %.0f mousedown 1 mousemove %.0f %.0f mouseup 1", from.x, from.y, to.x,
          to.y);
}

// The last of that label, since a dialog or menu is drawn after what it covers.
static GuiRect find_widget(const char *label) {
  for (int i = widget_count - 1; i >= 0; i--)
    if (strcmp(widgets[i].label, label) == 0) return widgets[i].place;
  return (GuiRect){0};
}

bool is_on_show(const char *label) { return find_widget(label).width > 0; }

GuiRect widget(const char *label) {
  GuiRect place = {0};
  int still = 0; // frames in which it has not moved
  for (double limit = wait_limit(); still < 2;) {
    frame_within(limit, label, __FILE__, __LINE__);
    GuiRect now = find_widget(label);
    still = now.width > 0 && now.x == place.x && now.y == place.y ? still + 1 : 0;
    place = now;
  }
  return place;
}

void click_widget(const char *label) {
  GuiRect place = widget(label);
  click_at((vec2s){{place.x + place.width - 8, place.y + place.height / 2}});
}

void enter_value(const char *label, const char *text) {
  click_widget(label);
  type_text(text);
  xdotool("key Return");
}

// ---- What is on screen --------------------------------------------------------------------------

uint32_t id_named(const char *name) {
  const Snapshot *snapshot = &sandbox->view->snapshot;
  for (int slot = 0; slot < snapshot->body_slots; slot++) {
    const char *own =
        snapshot_has_slot(snapshot, slot) ? snapshot->bodies[slot].description->name : NULL;
    if (own && strcmp(own, name) == 0) return snapshot->bodies[slot].id;
  }
  return 0;
}

int bodies_shown(void) { return sandbox->view->snapshot.info.stats.bodies; }

bool all_asleep(void) {
  return sandbox->view->snapshot.info.stats.awake == 0 && sandbox->view->render_time.step > 0;
}

vec3s position_of(const char *name) {
  int slot = sandbox_slot(sandbox, id_named(name));
  if (slot < 0) fail_msg("no body called %s is shown", name);
  return sandbox->view->poses[slot].position;
}

vec2s pixel_at(vec3s point) {
  vec2s pixel = {0};
  assert_true(camera_project(&sandbox->camera, point, &pixel));
  return pixel;
}

vec2s pixel_of(const char *name) { return pixel_at(position_of(name)); }
