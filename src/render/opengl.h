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
// RENDERER_NAME asks glGetString() for the driver's name, which a browser gives only through the
// extension WEBGL_debug_renderer_info.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#define LOAD_OPENGL(get_address) 1 // the functions are linked directly
#define RENDERER_NAME 0x9246       // UNMASKED_RENDERER_WEBGL
#define GLSL_PREAMBLE ES_GLSL_PREAMBLE
#define GLSL_VERSION_LINE "#version 300 es"
#else
#include <glad/gl.h>
#define LOAD_OPENGL(get_address) gladLoadGL(get_address)
#define RENDERER_NAME GL_RENDERER
#define GLSL_PREAMBLE DESKTOP_GLSL_PREAMBLE
#define GLSL_VERSION_LINE "#version 330"
#endif

#endif
