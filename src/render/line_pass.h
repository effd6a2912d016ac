// The line pass draws the lines, points and filled triangles of a debug draw list.
#ifndef RENDER_LINE_PASS_H
#define RENDER_LINE_PASS_H

#include "render/debug_draw.h"
#include "render/gpu.h"

typedef struct LinePass {
  GLuint line_program, halo_program, triangle_program;
  VertexStream lines, triangles;
  FlatVertex *corners; // an stb_ds array
} LinePass;

bool init_line_pass(LinePass *pass); // false if the driver rejects a shader
void free_line_pass(LinePass *pass);
// `depth` is the depth texture of the mesh pass. Returns the number of draw calls.
int draw_line_pass(LinePass *pass, const DebugDrawList *list, GLuint depth);

#endif
