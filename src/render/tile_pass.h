// The passes that fill tiles of the picture: the floor, the sky, and the way to the output.
#ifndef RENDER_TILE_PASS_H
#define RENDER_TILE_PASS_H

#include "render/mesh_pass.h"

typedef struct TilePass {
  GLuint sky, copy, antialias;
  LazyProgram floors[QUALITIES];
  VertexStream stream;
  PixelRectangle *clipped; // an stb_ds array
} TilePass;

bool init_tile_pass(TilePass *pass); // false if the driver rejects a shader
void free_tile_pass(TilePass *pass);

// The next two return false if the driver rejected the floor's shaders.

// Draws the floor and the sky behind the bodies, in the tiles that those cover.
bool draw_backdrop(TilePass *pass, Instances *instances, Quality quality, RenderStats *stats);
// Fills the bound framebuffer. The covered tiles come from the texture `picture`, and their edges
// are blurred at medium quality, where multisampling would cost too much. The rest are drawn now.
bool draw_output(TilePass *pass, Instances *instances, Quality quality, GLuint picture,
                 RenderStats *stats);

#endif
