// Reads the framebuffer back and writes it as a PNG file.
#include "render/screenshot.h"

#include "render/opengl.h"
#include "render/renderer.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

static void write_bytes(void *file, void *bytes, int count) { fwrite(bytes, 1, count, file); }

// This opens the file itself, because stbi_write_png() does not report a full disk.
bool write_png(const char *path, const unsigned char *pixels, int width, int height) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  stbi_flip_vertically_on_write(true); // OpenGL's rows run upwards
  bool written = stbi_write_png_to_func(write_bytes, file, width, height, 3, pixels, 3 * width) &&
                 !ferror(file);
  return fclose(file) == 0 && written;
}

unsigned char *read_screen_pixels(int width, int height) {
  if (width < 1 || height < 1) {
    errno = EINVAL;
    return NULL;
  }
  size_t count = (size_t)width * height;
  unsigned char *pixels = calloc(count, 4);
  if (!pixels) return NULL;
  // RGBA is the one format that WebGL always reads. Alpha holds edge tags, so it is dropped.
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (size_t i = 0; i < 3 * count; i++) pixels[i] = pixels[i / 3 * 4 + i % 3];
  return pixels;
}

bool save_screenshot(const char *path, int width, int height) {
  unsigned char *pixels = read_screen_pixels(width, height);
  bool written = pixels && write_png(path, pixels, width, height);
  free(pixels);
  return written;
}
