#include "render/headless.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stddef.h>

static const char *make_context(Headless *headless) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
    return "no OpenGL driver can draw without a display; on Debian or Ubuntu, install "
           "libegl-mesa0 and libgl1-mesa-dri";
  headless->display = display;

  const EGLint wanted[][2] = {
      {EGL_CONTEXT_MAJOR_VERSION, 3},
      {EGL_CONTEXT_MINOR_VERSION, 3},
      {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
      {EGL_NONE, EGL_NONE}};
  if (eglBindAPI(EGL_OPENGL_API))
    headless->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted[0]);
  if (!headless->context ||
      !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context) ||
      !gladLoadGL(eglGetProcAddress))
    return "the driver does not offer OpenGL 3.3; with Mesa, set LIBGL_ALWAYS_SOFTWARE=1 to use "
           "its software renderer";
  return NULL;
}

const char *open_headless(Headless *headless, int width, int height) {
  *headless = (Headless){0};
  const char *problem = make_context(headless);
  if (problem) return problem;

  glGenRenderbuffers(1, &headless->pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, headless->pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glGenFramebuffers(1, &headless->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                            headless->pixels);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    return "the OpenGL driver cannot make a picture that large; choose a smaller --size";
  return NULL;
}

// The display stays open: Mesa loses memory when it is unloaded, and a leak check would report it.
void close_headless(Headless *headless) {
  if (!headless->display) return;
  eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  if (headless->context) eglDestroyContext(headless->display, headless->context);
  eglReleaseThread();
  *headless = (Headless){0};
}
