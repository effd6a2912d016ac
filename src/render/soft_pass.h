// The soft pass draws all the soft bodies of one layer in one call, from both sides.
#ifndef RENDER_SOFT_PASS_H
#define RENDER_SOFT_PASS_H

#include "render/mesh_pass.h"
#include "render/soft_mesh.h"

typedef struct SoftPass {
  SoftMesh mesh;
  LazyProgram programs[QUALITIES][LAYERS];
  VertexStream stream;
  GLuint index_buffer;
} SoftPass;

void init_soft_pass(SoftPass *pass);
void free_soft_pass(SoftPass *pass);
void upload_soft_mesh(const SoftPass *pass); // Call it in each frame, once the mesh is built.
// Returns false if the driver rejected the shaders.
bool draw_soft_layer(SoftPass *pass, Layer layer, Quality quality, RenderStats *stats);

#endif
