// Pictures in memory. Each pixel is three bytes, red first, and the rows run upwards as in OpenGL.
#ifndef RENDER_SCREENSHOT_H
#define RENDER_SCREENSHOT_H

#include <stdbool.h>

// Both set errno on failure.
unsigned char *read_screen_pixels(int width, int height); // of the framebuffer, for free(); or NULL
bool write_png(const char *path, const unsigned char *pixels, int width, int height);

#endif
