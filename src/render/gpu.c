#include "render/gpu.h"

#include "base/embedded.h"

#include <stdio.h>

static const char *shader_text(const char *name) {
  if (!name) return "";
  char path[64];
  snprintf(path, sizeof path, "shaders/%s", name);
  return find_embedded_file(path)->data;
}

static void attach_stage(GLuint program, GLenum stage, const char *const files[2],
                         const char *defines) {
  const char *texts[] = {"#version 330 core\n", shader_text("frame.glsl"), defines ? defines : "",
                         shader_text(files[0]), shader_text(files[1])};
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, sizeof texts / sizeof *texts, texts, NULL);
  glCompileShader(shader);
  GLint compiled;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    char log[2048];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    fprintf(stderr, "topple: the OpenGL driver cannot compile shaders/%s:\n%s\n",
            files[1] ? files[1] : files[0], log);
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

void bind_texture(int unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
}

GLuint make_texture(GLenum format, int width, int height) {
  bool depth = format == GL_DEPTH_COMPONENT16 || format == GL_DEPTH_COMPONENT24;
  GLuint texture;
  glGenTextures(1, &texture);
  bind_texture(PICTURE_UNIT, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, depth ? GL_DEPTH_COMPONENT : GL_RED,
               GL_UNSIGNED_BYTE, NULL);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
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

Stream make_stream(void) {
  Stream stream;
  glGenVertexArrays(1, &stream.array);
  glGenBuffers(1, &stream.buffer);
  fill_stream(stream, NULL, 0);
  return stream;
}

void fill_stream(Stream stream, const void *data, size_t bytes) {
  glBindVertexArray(stream.array);
  glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
  // New storage, so that the driver need not wait for the draw that still reads the old.
  glBufferData(GL_ARRAY_BUFFER, bytes, data, GL_STREAM_DRAW);
}

void free_stream(Stream stream) {
  glDeleteVertexArrays(1, &stream.array);
  glDeleteBuffers(1, &stream.buffer);
}

Stream make_flat_stream(void) {
  Stream stream = make_stream();
  set_attribute(0, 3, GL_FLOAT, sizeof(FlatVertex), offsetof(FlatVertex, position), false);
  set_attribute(1, 2, GL_FLOAT, sizeof(FlatVertex), offsetof(FlatVertex, texel), false);
  set_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(FlatVertex), offsetof(FlatVertex, paint), false);
  return stream;
}
