// The little OpenGL that every pass shares: programs from shaders/, and vertex layouts.
#ifndef RENDER_GPU_H
#define RENDER_GPU_H

#include "physics/topple.h"

#include <glad/gl.h>

// The uniform block of shaders/frame.glsl, which explains each field.
typedef struct FrameBlock {
  mat4s to_clip, to_shadow;
  vec3s eye;
  float haze_distance;
  vec3s to_sun;
  float shadow_texel;
  vec3s view_right;
  float shadow_size;
  vec3s view_up;
  float pixel_scale;
  vec3s view_forward;
  float near_distance;
  float screen[2];
  float grid_spacing, grid_fade;
} FrameBlock;

// Every program finds the samplers `picture`, `shadow_map` and `vertices` on these units.
enum { PICTURE_UNIT, SHADOW_UNIT, VERTICES_UNIT };

// One stage's source is frame.glsl, then `defines`, then its files in shaders/, in order.
typedef struct ProgramSource {
  const char *vertex[2], *fragment[2];
  const char *defines;
} ProgramSource;

GLuint build_program(ProgramSource source); // 0, after printing the compiler's log

void bind_texture(int unit, GLuint texture);
// A 2D texture with undefined contents and no mipmaps, left bound to PICTURE_UNIT.
GLuint make_texture(GLenum format, int width, int height);

// Describes attribute `index` of the bound vertex array, in the bound buffer. GL_UNSIGNED_BYTE
// arrives in the shader as 0 to 1, and GL_INT as integers.
void set_attribute(int index, int count, GLenum type, size_t stride, size_t offset,
                   bool per_instance);

// A vertex array with one buffer, whose contents are replaced for every draw.
typedef struct Stream {
  GLuint array, buffer;
} Stream;

Stream make_stream(void); // left bound, for set_attribute()
void fill_stream(Stream stream, const void *data, size_t bytes);
void free_stream(Stream stream);

// A corner of an unlit triangle, for shaders/flat.vert.
typedef struct FlatVertex {
  vec3s position;
  float texel[2];
  uint32_t paint;
} FlatVertex;

Stream make_flat_stream(void);

// 0xAARRGGBB, which shaders read as blue, green, red, alpha.
static inline uint32_t with_opacity(uint32_t color, float opacity) {
  uint32_t alpha = opacity >= 1 ? 255 : opacity > 0 ? (uint32_t)(opacity * 255) : 0;
  return (color & 0xffffff) | alpha << 24;
}

#endif
