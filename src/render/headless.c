#include "render/headless.h"

#include "render/context.h"
#include "render/gpu.h"

#ifdef __linux__
#define open_context open_egl_context
#define close_context close_egl_context
#else
#define open_context open_hidden_window
#define close_context close_hidden_window
#endif

const char *bind_headless_framebuffer(Headless *headless, int width, int height) {
  const char *too_large =
      "the OpenGL driver cannot make a picture that large; choose a smaller --size";
  if (width > max_texture_size() || height > max_texture_size()) return too_large;
  glGenRenderbuffers(1, &headless->pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, headless->pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers(1, &headless->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                            headless->pixels);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ? NULL : too_large;
}

const char *open_headless(Headless *headless, int width, int height) {
  *headless = (Headless){0};
  const char *problem = open_context();
  return problem ? problem : bind_headless_framebuffer(headless, width, height);
}

void close_headless(Headless *headless) {
  close_context(); // the framebuffer is freed with its context
  *headless = (Headless){0};
}
