#include "render/renderer.h"

#include <errno.h>
#include <glad/gl.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

static void write_bytes(void *file, void *bytes, int count) { fwrite(bytes, 1, count, file); }

// stb's own function for files would not notice a full disk.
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
  unsigned char *pixels = malloc((size_t)width * height * 3);
  if (!pixels) return false;
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
  bool written = write_png(path, pixels, width, height);
  free(pixels);
  return written;
}
