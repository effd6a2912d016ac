// This file puts the page's events into the input queue.
//
// The scripts collect them, because Emscripten's GLFW rounds a trackpad's scrolling to whole
// notches, follows only one finger, and loses a drag that leaves the canvas.
#include "web/bridge.h"

void start_input(Input *input, GLFWwindow *window) {
  (void)window;
  *input = (Input){.pressed = NO_BUTTON, .released = NO_BUTTON};
}

// A key can be pressed before the sandbox has started.
static void enqueue(Event event) {
  if (page_sandbox.editor) queue_event(&page_sandbox.editor->input, event);
}

void web_move(float x, float y) { enqueue((Event){.kind = EVENT_MOVE, .amount = {{x, y}}}); }
void web_leave(void) { enqueue((Event){.kind = EVENT_CROSS, .code = false}); }

void web_button(int button, bool down, int mods) {
  int action = down ? GLFW_PRESS : GLFW_RELEASE;
  enqueue((Event){.kind = EVENT_BUTTON, .code = button, .action = action, .mods = mods});
}

void web_wheel(float right, float up) {
  enqueue((Event){.kind = EVENT_WHEEL, .amount = {{right, up}}});
}

void web_key(int key, int action, int mods) {
  enqueue((Event){.kind = EVENT_KEY, .code = key, .action = action, .mods = mods});
}

void web_character(int code_point) {
  enqueue((Event){.kind = EVENT_CHARACTER, .code = code_point});
}
void web_drop(const char *path) { enqueue((Event){.kind = EVENT_DROP, .path = copy_text(path)}); }
void web_redraw(void) { enqueue((Event){.kind = EVENT_EXPOSE}); }
bool web_is_over_panel(void) { return gui_wants_mouse(); }
bool web_is_typing(void) { return gui_wants_text(); }
