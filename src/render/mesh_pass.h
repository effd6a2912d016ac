// The mesh pass draws the instances of one layer, with one instanced draw call for each batch.
#ifndef RENDER_MESH_PASS_H
#define RENDER_MESH_PASS_H

#include "render/instances.h"
#include "render/renderer.h"

// Each primitive type has its own shaders.
typedef enum Primitive {
  PRIMITIVE_BOX,
  PRIMITIVE_BOX_SHADOW,
  PRIMITIVE_SPHERE,
  PRIMITIVE_DISC,
  PRIMITIVE_MODEL,
  PRIMITIVES
} Primitive;

// Files of shaders/ for the two stages, and lines to put before them.
typedef struct Shaders {
  const char *vertex[SHADER_FILES - 1], *fragment, *defines;
} Shaders;

// A program is compiled when it is first needed, and only once even if the driver rejects it.
typedef struct LazyProgram {
  bool attempted;
  GLuint id; // 0 if the driver rejected it
} LazyProgram;

// Returns the program, and first builds it if that has not been tried.
GLuint layer_program(LazyProgram *program, Quality quality, Layer layer, Shaders shaders);

typedef struct MeshPass {
  LazyProgram programs[QUALITIES][LAYERS][PRIMITIVES];
  VertexStream stream;
  GLuint box_indices, vertex_texture;
} MeshPass;

// The model table is stored in a texture with this many vertices in a row, as shaders/model.vert
// expects. A vertex takes two texels, and every WebGL 2 driver allows a width of 2,048 texels.
#define VERTICES_PER_ROW 1024

void init_mesh_pass(MeshPass *pass);
void free_mesh_pass(MeshPass *pass);
// Binds the texture of vertices, and first fills it if the table has changed.
void upload_models(MeshPass *pass, ModelTable *models);
// Returns false if a batch was left out because the driver rejected its shaders.
bool draw_layer(MeshPass *pass, const Instances *instances, Layer layer, Quality quality,
                RenderStats *stats);

#endif
