// The vertices and triangles of a mesh file, gathered into one indexed triangle list.
#ifndef SCENE_IMPORT_SURFACE_H
#define SCENE_IMPORT_SURFACE_H

#include "base/hash_map.h"
#include "physics/topple.h"

// It starts zeroed.
typedef struct Surface {
  vec3s *points;
  int *indices; // three for each triangle, counter-clockwise from outside
  int point_count, triangle_count;
  HashMap by_position; // from a position to its index in `points`
} Surface;

// These import a file through Assimp. They return NULL, or the cause of a failure for free().
char *import_path(const char *path, Surface *surface);
char *import_bytes(const char *bytes, size_t size, const char *format, Surface *surface);

void free_surface(Surface *surface);

#endif
