// Turns the soft bodies of a frame into triangles with smooth normals. They change in every frame,
// so they do not go in the model table. It makes no OpenGL calls.
#ifndef RENDER_SOFT_MESH_H
#define RENDER_SOFT_MESH_H

#include "render/instances.h"
#include "render/renderer.h"

// The attributes of shaders/soft.vert.
typedef struct SoftVertex {
  vec3s position, normal; // The normal need not be of unit length.
  uint32_t packed_color;  // as for an Instance: the same all over a body
  uint32_t packed_albedo; // the colour at this vertex
} SoftVertex;

// A zeroed mesh is empty. Every member is an stb_ds array.
typedef struct SoftMesh {
  SoftVertex *vertices;
  uint32_t *indices[LAYERS]; // three for each triangle of each layer
  // These are working space for one body.
  uint32_t *corners;
  struct SharedVertex *shared;
  int *latest_shared;
} SoftMesh;

// It also adds a bead to `instances` for each pinned node.
void build_soft_mesh(SoftMesh *mesh, Instances *instances, const FrameInput *picture);
void free_soft_mesh(SoftMesh *mesh);

#endif
