#include "render/gpu.h"

#include "base/embedded.h"

#include <stdio.h>

static const char *shader_text(const char *name) {
  char path[64];
  snprintf(path, sizeof path, "shaders/%s", name);
  return find_embedded_file(path)->data;
}

static void attach_stage(GLuint program, GLenum stage, const char *const files[SHADER_FILES],
                         const char *defines) {
  const char *texts[3 + SHADER_FILES] = {GLSL_PREAMBLE, shader_text("frame.glsl"),
                                         defines ? defines : ""};
  int count = 0;
  for (; count < SHADER_FILES && files[count]; count++)
    texts[3 + count] = shader_text(files[count]);
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 3 + count, texts, NULL);
  glCompileShader(shader);
  GLint compiled;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[2048];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fprintf(stderr, "topple: the OpenGL driver cannot compile shaders/%s:\n%s\n", files[count - 1],
            log);
  }
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLuint build_program(ProgramSource source) {
  GLuint program = glCreateProgram();
  attach_stage(program, GL_VERTEX_SHADER, source.vertex, source.defines);
  attach_stage(program, GL_FRAGMENT_SHADER, source.fragment, source.defines);
  glLinkProgram(program);
  GLint linked;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (!linked) {
    char log[2048];
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fprintf(stderr, "topple: the OpenGL driver cannot link a shader:\n%s\n", log);
    glDeleteProgram(program);
    return 0;
  }
  glUseProgram(program);
  glUniform1i(glGetUniformLocation(program, "picture"), PICTURE_UNIT);
  glUniform1i(glGetUniformLocation(program, "shadow_map"), SHADOW_UNIT);
  glUniform1i(glGetUniformLocation(program, "vertices"), VERTICES_UNIT);
  return program;
}

int max_texture_size(void) {
  GLint limits[4];
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limits[0]);
  glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limits[1]);
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, &limits[2]); // a width and a height
  int size = limits[0];
  for (int i = 1; i < 4; i++)
    if (limits[i] < size) size = limits[i];
  return size;
}

void bind_texture(int unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
}

GLuint make_texture(TextureFormat format, int width, int height) {
  GLuint texture;
  glGenTextures(1, &texture);
  bind_texture(PICTURE_UNIT, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, format.internal_format, width, height, 0, format.channels,
               format.type, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, format.filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, format.filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

void set_attribute(int index, int count, GLenum type, size_t stride, size_t offset,
                   bool per_instance) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset in the form of a pointer
  const void *start = (const void *)offset;
  if (type == GL_INT)
    glVertexAttribIPointer(index, count, type, stride, start);
  else
    glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, stride, start);
  glVertexAttribDivisor(index, per_instance);
  glEnableVertexAttribArray(index);
}

VertexStream make_stream(void) {
  VertexStream stream;
  glGenVertexArrays(1, &stream.array);
  glGenBuffers(1, &stream.buffer);
  fill_stream(stream, NULL, 0);
  return stream;
}

void fill_stream(VertexStream stream, const void *data, size_t bytes) {
  glBindVertexArray(stream.array);
  glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
  // This allocates new storage, so the driver need not wait for a draw that still reads the old.
  glBufferData(GL_ARRAY_BUFFER, bytes, data, GL_STREAM_DRAW);
}

void free_stream(VertexStream stream) {
  glDeleteVertexArrays(1, &stream.array);
  glDeleteBuffers(1, &stream.buffer);
}

VertexStream make_flat_stream(void) {
  VertexStream stream = make_stream();
  set_attribute(0, 3, GL_FLOAT, sizeof(FlatVertex), offsetof(FlatVertex, position), false);
  set_attribute(1, 2, GL_FLOAT, sizeof(FlatVertex), offsetof(FlatVertex, texel), false);
  set_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(FlatVertex), offsetof(FlatVertex, packed_color),
                false);
  return stream;
}
