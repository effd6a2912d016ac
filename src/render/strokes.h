// Draws the lines, points and filled triangles among a picture's marks.
#ifndef RENDER_STROKES_H
#define RENDER_STROKES_H

#include "render/gpu.h"
#include "render/marks.h"

typedef struct Strokes {
  GLuint line_program, halo_program, triangle_program;
  Stream lines, triangles;
  FlatVertex *corners; // an stb_ds array
} Strokes;

void init_strokes(Strokes *strokes);
void free_strokes(Strokes *strokes);
// `depth` is the texture that the solids were drawn with. Returns the number of draw calls.
int draw_strokes(Strokes *strokes, const Marks *marks, GLuint depth);

#endif
