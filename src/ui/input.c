#include "ui/input.h"

#include "base/lists.h"
#include "base/text.h"
#include "ui/gui.h"

#include <cglm/struct.h>
#include <stdlib.h>

typedef enum EventKind {
  MOVE,
  CROSS,
  BUTTON,
  WHEEL,
  KEY,
  CHARACTER,
  DROP,
  CLOSE,
  EXPOSE
} EventKind;

typedef struct Event {
  EventKind kind;
  int code, scancode, action, mods;
  vec2s amount; // a position, or how far the wheel turned
  char *path;
} Event;

static void enqueue(GLFWwindow *window, Event event) {
  Input *input = glfwGetWindowUserPointer(window);
  arrput(input->queue, event);
}

static void on_move(GLFWwindow *window, double x, double y) {
  enqueue(window, (Event){.kind = MOVE, .amount = {{x, y}}});
}

static void on_cross(GLFWwindow *window, int entered) {
  enqueue(window, (Event){.kind = CROSS, .code = entered});
}

static void on_button(GLFWwindow *window, int button, int action, int mods) {
  enqueue(window, (Event){.kind = BUTTON, .code = button, .action = action, .mods = mods});
}

static void on_wheel(GLFWwindow *window, double right, double up) {
  enqueue(window, (Event){.kind = WHEEL, .amount = {{right, up}}});
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int mods) {
  // If key repeats piled up in the queue, they would keep acting after the key was released.
  bool behind = input_is_waiting(glfwGetWindowUserPointer(window));
  if (key == GLFW_KEY_UNKNOWN || (action == GLFW_REPEAT && behind)) return;
  // GLFW names a key by its place on a US keyboard, but Ctrl+Z belongs on the key that says Z.
  // The digits are in the same place on all keyboards, whatever else is printed there.
  const char *name = key > GLFW_KEY_9 || key < GLFW_KEY_0 ? glfwGetKeyName(key, scancode) : NULL;
  int sign = name && !name[1] && key < GLFW_KEY_ESCAPE ? name[0] : 0;
  if (sign >= 'a' && sign <= 'z') key = GLFW_KEY_A + sign - 'a';
  if (sign && strchr(".,-=[]", sign)) key = sign; // GLFW's codes for these are ASCII
  if (sign == '+') key = GLFW_KEY_EQUAL;
  enqueue(window,
          (Event){.kind = KEY, .code = key, .scancode = scancode, .action = action, .mods = mods});
}

static void on_character(GLFWwindow *window, unsigned character) {
  enqueue(window, (Event){.kind = CHARACTER, .code = (int)character});
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
  if (count > 0) enqueue(window, (Event){.kind = DROP, .path = copy_text(paths[0])});
}

static void on_close(GLFWwindow *window) { enqueue(window, (Event){.kind = CLOSE}); }
static void on_expose(GLFWwindow *window) { enqueue(window, (Event){.kind = EXPOSE}); }

static void on_resize(GLFWwindow *window, int width, int height) {
  if (width > 0 && height > 0) on_expose(window);
}

void start_input(Input *input, GLFWwindow *window) {
  double x, y;
  glfwGetCursorPos(window, &x, &y);
  *input = (Input){.cursor = {{x, y}}, .inside = glfwGetWindowAttrib(window, GLFW_HOVERED)};
  glfwSetWindowUserPointer(window, input);
  glfwSetCursorPosCallback(window, on_move);
  glfwSetCursorEnterCallback(window, on_cross);
  glfwSetMouseButtonCallback(window, on_button);
  glfwSetScrollCallback(window, on_wheel);
  glfwSetKeyCallback(window, on_key);
  glfwSetCharCallback(window, on_character);
  glfwSetDropCallback(window, on_drop);
  glfwSetWindowCloseCallback(window, on_close);
  glfwSetWindowRefreshCallback(window, on_expose);
  glfwSetFramebufferSizeCallback(window, on_resize);
}

void free_input(Input *input) {
  for (int i = 0; i < arrlen(input->queue); i++) free(input->queue[i].path);
  arrfree(input->queue);
  free(input->dropped);
}

bool input_is_waiting(const Input *input) { return arrlen(input->queue) > 0; }

static int modifier_of(int key) {
  switch (key) {
  case GLFW_KEY_LEFT_SHIFT:
  case GLFW_KEY_RIGHT_SHIFT:
    return GLFW_MOD_SHIFT;
  case GLFW_KEY_LEFT_CONTROL:
  case GLFW_KEY_RIGHT_CONTROL:
  case GLFW_KEY_LEFT_SUPER:
  case GLFW_KEY_RIGHT_SUPER:
    return GLFW_MOD_CONTROL;
  case GLFW_KEY_LEFT_ALT:
    return GLFW_MOD_ALT;
  default:
    return 0;
  }
}

static int normalize_mods(int mods) {
  if (mods & GLFW_MOD_SUPER) mods |= GLFW_MOD_CONTROL;
  return mods & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL | GLFW_MOD_ALT);
}

// Returns whether an event needs a frame to itself, because its effect depends on the events before
// it and affects those after it. Letters typed into a field do not, so a frame can take many.
static bool needs_own_frame(const Input *input, const Event *event) {
  if (event->kind == BUTTON || event->kind == DROP || event->kind == CLOSE) return true;
  if (event->kind != KEY || event->action == GLFW_RELEASE || modifier_of(event->code)) return false;
  bool types = event->code < GLFW_KEY_ESCAPE && !(normalize_mods(event->mods) & GLFW_MOD_CONTROL);
  return !(types && input->widget_had_focus && gui_in_use());
}

static void take_key(Input *input, const Event *event) {
  bool down = event->action != GLFW_RELEASE;
  int modifier = modifier_of(event->code);
  // X11 reports the modifiers as they were before the event.
  input->mods =
      down ? normalize_mods(event->mods) | modifier : normalize_mods(event->mods) & ~modifier;
  if (!down || modifier || input->widget_had_focus)
    gui_feed_key(event->code, event->scancode, event->action, event->mods);
  if (input->widget_had_focus && event->action == GLFW_PRESS) input->widget_key = event->code;
  input->held[event->code] = down && !input->widget_had_focus;
  if (input->held[event->code] && !modifier) {
    input->key = event->code;
    input->repeated = event->action == GLFW_REPEAT;
  }
}

static void take_event(Input *input, const Event *event) {
  switch (event->kind) {
  case MOVE:
    input->moved = glms_vec2_add(input->moved, glms_vec2_sub(event->amount, input->cursor));
    input->cursor = event->amount;
    input->inside = true;
    break;
  case CROSS:
    input->inside = event->code;
    break;
  case BUTTON:
    *(event->action == GLFW_PRESS ? &input->pressed : &input->released) = event->code;
    input->mods = normalize_mods(event->mods);
    gui_feed_button(event->code, event->action, event->mods);
    break;
  case WHEEL:
    input->wheel += event->amount.y;
    gui_feed_scroll(event->amount.x, event->amount.y);
    break;
  case KEY:
    take_key(input, event);
    break;
  case CHARACTER:
    if (input->widget_had_focus) gui_feed_character((unsigned)event->code);
    break;
  case DROP:
    input->dropped = event->path;
    break;
  case CLOSE:
    input->close_asked = true;
    break;
  case EXPOSE:
    break;
  }
}

void take_input(Input *input, bool holding) {
  free(input->dropped);
  input->dropped = NULL;
  input->moved = glms_vec2_zero();
  input->wheel = 0;
  input->pressed = input->released = NO_BUTTON;
  input->key = input->widget_key = 0;
  input->close_asked = false;
  input->widget_had_focus = gui_wants_keys();

  int taken = 0;
  // A widget must see the cursor arrive before a click, and a typed letter before Enter.
  bool moved = false, typed = false;
  while (taken < arrlen(input->queue)) {
    const Event *event = &input->queue[taken];
    bool own_frame = needs_own_frame(input, event);
    if (own_frame && (holding || typed || (moved && event->kind == BUTTON))) break;
    take_event(input, event);
    moved |= event->kind == MOVE;
    typed |= event->kind == CHARACTER && input->widget_had_focus;
    taken++;
    if (own_frame) break;
  }
  if (taken) arrdeln(input->queue, 0, taken);
  input->any = taken > 0;
}
