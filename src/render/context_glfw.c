// An OpenGL context from a GLFW window.
#include "render/context.h"

#include "render/opengl.h"

#include <GLFW/glfw3.h>
#include <stddef.h>

void set_context_hints(void) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS offers no other kind
  glfwWindowHint(GLFW_DEPTH_BITS, 0);                    // the renderer has its own depth buffer
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0); // the renderer's alpha holds edge tags, and not opacity
}

const char *open_hidden_window(void) {
  if (!glfwInit()) return "there is no desktop session to get an OpenGL context from";
  set_context_hints();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  // The size does not matter, since nothing is drawn into the window's own framebuffer.
  GLFWwindow *window = glfwCreateWindow(1, 1, "Topple", NULL, NULL);
  if (window) glfwMakeContextCurrent(window);
  if (!window || !LOAD_OPENGL(glfwGetProcAddress))
    return "the graphics driver does not offer OpenGL 3.3; update it";
  return NULL;
}

void close_hidden_window(void) { glfwTerminate(); }
