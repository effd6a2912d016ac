// Chooses the graphics API: OpenGL 3.3 core on a desktop, and WebGL 2 (OpenGL ES 3.0) in a browser.
// The renderer and its shaders use only what both have, so this file holds every difference.
#ifndef RENDER_OPENGL_H
#define RENDER_OPENGL_H

// The lines that a shader starts with. GLSL ES gives these types a low default precision, or none.
#define DESKTOP_GLSL_PREAMBLE "#version 330 core\n"
#define ES_GLSL_PREAMBLE                                                                           \
  "#version 300 es\n"                                                                              \
  "precision highp float;\n"                                                                       \
  "precision highp int;\n"                                                                         \
  "precision highp sampler2D;\n"                                                                   \
  "precision highp sampler2DShadow;\n"

// LOAD_OPENGL finds the functions of the current context, and is false if it cannot.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define LOAD_OPENGL(get_address) 1 // the functions are linked directly
#define GLSL_PREAMBLE ES_GLSL_PREAMBLE
#define GLSL_VERSION_LINE "#version 300 es"
#else
#include <glad/gl.h>
#define LOAD_OPENGL(get_address) gladLoadGL(get_address)
#define GLSL_PREAMBLE DESKTOP_GLSL_PREAMBLE
#define GLSL_VERSION_LINE "#version 330"
#endif

#endif
