// This file puts the events of a desktop window into the input queue.
#include "base/text.h"
#include "ui/input.h"

#include <string.h>

static void enqueue(GLFWwindow *window, Event event) {
  queue_event(glfwGetWindowUserPointer(window), event);
}

static void on_move(GLFWwindow *window, double x, double y) {
  enqueue(window, (Event){.kind = EVENT_MOVE, .amount = {{x, y}}});
}

static void on_cross(GLFWwindow *window, int entered) {
  enqueue(window, (Event){.kind = EVENT_CROSS, .code = entered});
}

static void on_button(GLFWwindow *window, int button, int action, int mods) {
  enqueue(window, (Event){.kind = EVENT_BUTTON, .code = button, .action = action, .mods = mods});
}

static void on_wheel(GLFWwindow *window, double right, double up) {
  enqueue(window, (Event){.kind = EVENT_WHEEL, .amount = {{right, up}}});
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int mods) {
  if (key == GLFW_KEY_UNKNOWN) return;
  // GLFW names a key by its place on a US keyboard, but Ctrl+Z belongs on the key that says Z.
  // The digits are in the same place on all keyboards, whatever else is printed there.
  const char *name = key > GLFW_KEY_9 || key < GLFW_KEY_0 ? glfwGetKeyName(key, scancode) : NULL;
  int sign = name && !name[1] && key < GLFW_KEY_ESCAPE ? name[0] : 0;
  if (sign >= 'a' && sign <= 'z') key = GLFW_KEY_A + sign - 'a';
  if (sign && strchr(".,-=[]", sign)) key = sign; // GLFW's codes for these are ASCII
  if (sign == '+') key = GLFW_KEY_EQUAL;
  enqueue(
      window,
      (Event){
          .kind = EVENT_KEY, .code = key, .scancode = scancode, .action = action, .mods = mods});
}

static void on_character(GLFWwindow *window, unsigned character) {
  enqueue(window, (Event){.kind = EVENT_CHARACTER, .code = (int)character});
}

static void on_drop(GLFWwindow *window, int count, const char **paths) {
  if (count > 0) enqueue(window, (Event){.kind = EVENT_DROP, .path = copy_text(paths[0])});
}

static void on_close(GLFWwindow *window) { enqueue(window, (Event){.kind = EVENT_CLOSE}); }
static void on_expose(GLFWwindow *window) { enqueue(window, (Event){.kind = EVENT_EXPOSE}); }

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
