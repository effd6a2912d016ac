// Reads the framebuffer back and writes it as a PNG file.
#include "render/renderer.h"

#include "render/opengl.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

static void write_bytes(void *file, void *bytes, int count) { fwrite(bytes, 1, count, file); }

// This opens the file itself, because stbi_write_png() does not report a full disk.
static bool write_png(const char *path, const unsigned char *pixels, int width, int height) {
  FILE *file = fopen(path, "wb");
  if (!file) return false;
  stbi_flip_vertically_on_write(true); // OpenGL's rows run upwards
  bool written = stbi_write_png_to_func(write_bytes, file, width, height, 3, pixels, 3 * width) &&
                 !ferror(file);
  return fclose(file) == 0 && written;
}

bool save_screenshot(const char *path, int width, int height) {
  if (width < 1 || height < 1) {
    errno = EINVAL;
    return false;
  }
  size_t count = (size_t)width * height;
  unsigned char *pixels = calloc(count, 4);
  if (!pixels) return false;
  // RGBA is the one format that WebGL always reads. Alpha holds edge tags, so it is dropped.
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (size_t i = 0; i < 3 * count; i++) pixels[i] = pixels[i / 3 * 4 + i % 3];
  bool written = write_png(path, pixels, width, height);
  free(pixels);
  return written;
}
