// This is the frame loop. It drives GLFW, caps the frame rate, and sleeps while nothing happens.
#include "ui/window.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "render/context.h"
#include "render/opengl.h"
#include "sim/busy_work.h"
#include "ui/editor.h"

#include <stdlib.h>

// This size in pixels fits the screen of a small laptop.
#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 720
#define DEFAULT_REFRESH 60 // Hz, if the monitor reports no rate
#define IDLE_TIMEOUT 0.2   // An idle window wakes after this many seconds to poll the scene's file.

struct Window {
  GLFWwindow *glfw;
  Sandbox sandbox;
  bool measured, slept, gui_started;
  int refresh, swap_interval;
  double due; // when the latest frame was due
  char *title;
  int x, y, width, height; // the placement to restore after full screen
};

static char *describe_failure(const char *what) {
  const char *reason = NULL;
  glfwGetError(&reason);
  return format_text("%s (%s)", what, reason ? reason : "no reason was given");
}

static char *create_glfw_window(Window *window, const WindowOptions *options) {
  if (!glfwInit()) return describe_failure("there is no display to open a window on");
  bool sized = options->width != TP_AUTO;
  set_context_hints();
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, !sized);
  // The window stays on a projector while the laptop's screen is used.
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Topple");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "topple");
  window->glfw = glfwCreateWindow(sized ? options->width : DEFAULT_WIDTH,
                                  sized ? options->height : DEFAULT_HEIGHT, "Topple", NULL, NULL);
  if (window->glfw) glfwMakeContextCurrent(window->glfw);
  if (!window->glfw || !LOAD_OPENGL(glfwGetProcAddress))
    return describe_failure("this display has no OpenGL 3.3; update its driver, or set "
                            "LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa's software renderer");
  GLFWmonitor *monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
  // The cap is just above the monitor's rate, so it matters only if the driver ignores vsync.
  window->refresh = mode && mode->refreshRate > 0 ? mode->refreshRate + 1 : DEFAULT_REFRESH;
  return NULL;
}

static void wake(void *context) {
  (void)context;
  glfwPostEmptyEvent();
}

static char *start_parts(Window *window, const WindowOptions *options) {
  Sandbox *sandbox = &window->sandbox;
  const EmbeddedFile *font = find_embedded_file("font.ttf");
  sandbox->renderer = renderer_create();
  window->gui_started = sandbox->renderer && gui_start(window->glfw, font->data, font->size);
  if (!window->gui_started) return describe_failure("the OpenGL driver cannot draw the sandbox");
  SimOptions sim = options->sim;
  sim.wake = wake;
  sandbox->sim = sim_create(&sim);
  sandbox->recorder = options->recorder;
  return sandbox->sim ? NULL : copy_text("the system refused to start the physics thread");
}

Window *open_window(const WindowOptions *options, Scene *scene, const Launch *launch,
                    char **problem) {
  Window *window = allocate(1, sizeof *window);
  *window = (Window){.measured = options->measured, .swap_interval = -1};
  *problem = create_glfw_window(window, options);
  if (!*problem) *problem = start_parts(window, options);
  if (*problem) {
    free_scene(scene);
    close_window(window, true);
    return NULL;
  }
  start_sandbox(&window->sandbox, window->glfw, scene, launch);
  if (!options->unattended) look_for_lost_work(&window->sandbox);
  return window;
}

bool close_window(Window *window, bool wait) {
  Sandbox *sandbox = &window->sandbox;
  if (sandbox->editor) stop_sandbox(sandbox);
  // GLFW stays initialised, because physics may still post an event to it.
  while (!sim_destroy(sandbox->sim))
    if (!wait) return false;
  if (window->gui_started) gui_stop();
  if (sandbox->renderer) renderer_destroy(sandbox->renderer);
  if (window->glfw) glfwDestroyWindow(window->glfw);
  free(window->title);
  free(window);
  return true;
}

void close_display(void) { glfwTerminate(); }
Sandbox *window_sandbox(Window *window) { return &window->sandbox; }
bool window_has_slept(const Window *window) { return window->slept; }

static Screen measure_screen(GLFWwindow *glfw) {
  Screen screen = {0};
  glfwGetWindowSize(glfw, &screen.width, &screen.height);
  if (!glfwGetWindowAttrib(glfw, GLFW_ICONIFIED))
    glfwGetFramebufferSize(glfw, &screen.pixel_width, &screen.pixel_height);
  glfwGetWindowContentScale(glfw, &screen.content_scale, NULL);
  return screen;
}

static void keep_title(Window *window) {
  char *title = window_title(&window->sandbox);
  if (!window->title || strcmp(title, window->title) != 0) glfwSetWindowTitle(window->glfw, title);
  free(window->title);
  window->title = title;
}

// Returns the monitor under the middle of the window. In a lecture room, that is seldom the primary
// one.
static GLFWmonitor *monitor_under(const Window *window) {
  int count, x, y, width, height;
  GLFWmonitor **monitors = glfwGetMonitors(&count);
  for (int i = 0; i < count; i++) {
    glfwGetMonitorWorkarea(monitors[i], &x, &y, &width, &height);
    x = window->x + window->width / 2 - x;
    y = window->y + window->height / 2 - y;
    if (x >= 0 && x < width && y >= 0 && y < height) return monitors[i];
  }
  return glfwGetPrimaryMonitor();
}

static void keep_full_screen(Window *window) {
  bool *wanted = &window->sandbox.editor->full_screen;
  if (*wanted == (glfwGetWindowMonitor(window->glfw) != NULL)) return;
  if (!*wanted) {
    glfwSetWindowMonitor(window->glfw, NULL, window->x, window->y, window->width, window->height,
                         0);
    return;
  }
  glfwGetWindowPos(window->glfw, &window->x, &window->y);
  glfwGetWindowSize(window->glfw, &window->width, &window->height);
  GLFWmonitor *monitor = monitor_under(window);
  const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
  if (mode)
    glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  *wanted = mode;
}

static void swap_buffers(Window *window) {
  int interval = window->sandbox.frames.fps == TP_AUTO;
  if (interval != window->swap_interval) glfwSwapInterval(window->swap_interval = interval);
  glfwSwapBuffers(window->glfw);
}

// Frames are due at fixed times, so that one late frame does not lower the rate.
static void wait_for_frame_time(Window *window, int fps) {
  if (fps == 0) return;
  double now = os_now(), period = 1.0 / fps;
  window->due = fmax(window->due + period, now - period);
  os_sleep(window->due - now);
}

bool run_frame(Window *window) {
  Sandbox *sandbox = &window->sandbox;
  glfwPollEvents();
  update_files(sandbox);
  if (!window->measured && !sandbox_needs_frame(sandbox)) {
    window->slept = true;
    glfwWaitEventsTimeout(IDLE_TIMEOUT);
    window->due = os_now();
    return true;
  }
  recorder_begin_frame(sandbox->recorder);
  bool drawn = sandbox_frame(sandbox, measure_screen(window->glfw));
  if (sandbox->frames.load_ms > 0) busy_work(sandbox->frames.load_ms, NULL);
  if (drawn) swap_buffers(window);
  recorder_end_frame(sandbox->recorder, sandbox->sim);
  keep_title(window);
  keep_full_screen(window);
  wait_for_frame_time(window, drawn && sandbox->frames.fps != TP_AUTO ? sandbox->frames.fps
                                                                      : window->refresh);
  return !sandbox->editor->quit;
}
