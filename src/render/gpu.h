// OpenGL helpers that every pass shares: shader programs, textures and vertex layouts.
#ifndef RENDER_GPU_H
#define RENDER_GPU_H

#include "physics/topple.h"
#include "render/opengl.h"

// The uniform block of shaders/frame.glsl, which explains each field.
typedef struct FrameUniforms {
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
  float orthographic_distance, padding[3];
} FrameUniforms;

// The texture units of the samplers `picture`, `shadow_map` and `vertices`, in every program.
enum { PICTURE_UNIT, SHADOW_UNIT, VERTICES_UNIT };

// The source of each shader stage is frame.glsl, then `defines`, then the named files of shaders/.
enum { SHADER_FILES = 4 };
typedef struct ProgramSource {
  const char *vertex[SHADER_FILES], *fragment[SHADER_FILES];
  const char *defines;
} ProgramSource;

// If the driver rejects the source, this prints the driver's log and returns 0.
GLuint build_program(ProgramSource source);

// The most pixels that the driver allows along a side of a texture, a renderbuffer or a viewport.
int max_texture_size(void);

void bind_texture(int unit, GLuint texture);

// What a texture holds. OpenGL ES accepts only certain combinations of the first three members.
typedef struct TextureFormat {
  GLenum internal_format, channels, type;
  GLenum filter;
} TextureFormat;

// Makes a 2D texture with undefined contents and no mipmaps, and leaves it bound to PICTURE_UNIT.
GLuint make_texture(TextureFormat format, int width, int height);

// Describes attribute `index` of the bound vertex array, in the bound buffer. GL_UNSIGNED_BYTE
// arrives in the shader as 0 to 1, and GL_INT as integers.
void set_attribute(int index, int count, GLenum type, size_t stride, size_t offset,
                   bool per_instance);

// A vertex array with one buffer, whose contents are replaced for every draw.
typedef struct VertexStream {
  GLuint array, buffer;
} VertexStream;

VertexStream make_stream(void); // leaves it bound, for set_attribute()
void fill_stream(VertexStream stream, const void *data, size_t bytes);
void free_stream(VertexStream stream);

// A vertex of an unlit triangle, for shaders/flat.vert.
typedef struct FlatVertex {
  vec3s position;
  float texel[2];
  uint32_t packed_color;
} FlatVertex;

VertexStream make_flat_stream(void);

// A rectangle is drawn as two triangles through these corners. Bit 0 of a corner's number chooses
// the right side, and bit 1 chooses the bottom.
static const int rectangle_corners[6] = {0, 2, 1, 1, 2, 3};

// Returns a packed colour, 0xAARRGGBB. Shaders read its bytes as blue, green, red and alpha.
static inline uint32_t with_opacity(uint32_t color, float opacity) {
  uint32_t alpha = opacity >= 1 ? 255 : opacity > 0 ? (uint32_t)(opacity * 255) : 0;
  return (color & 0xffffff) | alpha << 24;
}

#endif
