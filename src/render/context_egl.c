// An OpenGL context from EGL's surfaceless platform, which needs no display server.
#include "render/context.h"

#ifdef __linux__
#include "render/opengl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdbool.h>
#include <stddef.h>

const char *open_egl_context(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
    return "no OpenGL driver can draw without a display; on Debian or Ubuntu, install "
           "libegl-mesa0 and libgl1-mesa-dri";

  const EGLint attributes[][2] = {
      {EGL_CONTEXT_MAJOR_VERSION, 3},
      {EGL_CONTEXT_MINOR_VERSION, 3},
      {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
      {EGL_NONE, EGL_NONE}};
  EGLContext context = EGL_NO_CONTEXT;
  if (eglBindAPI(EGL_OPENGL_API))
    context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes[0]);
  bool current = context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
  if (context && !current) eglDestroyContext(display, context);
  if (!current || !LOAD_OPENGL(eglGetProcAddress))
    return "the driver does not offer OpenGL 3.3; with Mesa, set LIBGL_ALWAYS_SOFTWARE=1 to use "
           "its software renderer";
  return NULL;
}

// The display stays open, because Mesa leaks memory when it is unloaded and a leak check would
// fail.
void close_egl_context(void) {
  EGLDisplay display = eglGetCurrentDisplay();
  EGLContext context = eglGetCurrentContext();
  if (context == EGL_NO_CONTEXT) return;
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display, context);
  eglReleaseThread();
}
#endif
