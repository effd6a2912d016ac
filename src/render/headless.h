// An OpenGL context and a framebuffer for drawing pictures that never appear on a screen.
#ifndef RENDER_HEADLESS_H
#define RENDER_HEADLESS_H

typedef struct Headless {
  unsigned framebuffer, pixels;
} Headless;

// Makes a context current and binds a framebuffer of that size. Returns NULL, or what is wrong.
const char *open_headless(Headless *headless, int width, int height);
// The second half of open_headless(), for a context that is current already.
const char *bind_headless_framebuffer(Headless *headless, int width, int height);
void close_headless(Headless *headless); // call it after a failure too

#endif
