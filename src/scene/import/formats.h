// What each mesh format needs besides Assimp.
#ifndef SCENE_IMPORT_FORMATS_H
#define SCENE_IMPORT_FORMATS_H

#include "scene/import/surface.h"

typedef enum MeshFormat { MESH_OBJ, MESH_STL, MESH_PLY, MESH_GLTF, MESH_GLB } MeshFormat;

typedef struct MeshFile {
  MeshFormat format;
  const char *bytes; // followed by a zero byte
  size_t size;
  char *omitted; // describes a part of its surface that could not be imported; NULL if none
} MeshFile;

// These return NULL, or the cause of a failure for free().
char *import_obj(MeshFile *file, Surface *surface);
char *import_ply(MeshFile *file, Surface *surface);

// Looks for a common reason why a file could not be imported. Returns it for free(), or NULL.
char *explain_failed_import(const MeshFile *file);

#endif
