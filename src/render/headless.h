// An OpenGL 3.3 context and a framebuffer that need no display, from EGL's surfaceless platform.
#ifndef RENDER_HEADLESS_H
#define RENDER_HEADLESS_H

typedef struct Headless {
  void *display, *context;
  unsigned framebuffer, pixels;
} Headless;

// Makes the context current, loads glad and binds the framebuffer. Returns NULL, or what is wrong.
const char *open_headless(Headless *headless, int width, int height);
void close_headless(Headless *headless); // also after a failure

#endif
