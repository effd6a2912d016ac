// Assimp gives a tree of nodes, each with a transform and references to meshes. This file applies
// the transforms and joins all the meshes into one surface.
#include "scene/import/surface.h"

#include "base/memory.h"
#include "base/text.h"
#include "scene/yaml/size_limits.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>

// Assimp's C interface keeps its latest error in a global variable.
static pthread_mutex_t assimp_lock = PTHREAD_MUTEX_INITIALIZER;

// A file repeats a vertex for each normal that it has. The engine needs each position only once, to
// know which triangles are neighbours.
static int weld(Surface *surface, struct aiVector3D vertex) {
  vec3s point = {{vertex.x + 0.0f, vertex.y + 0.0f, vertex.z + 0.0f}}; // Adding 0 turns -0 into 0.
  int *index = hash_map_insert(&surface->by_position, &point, sizeof point);
  if (*index < 0) {
    surface->points = make_room(surface->points, surface->point_count, sizeof point);
    *index = surface->point_count++;
    surface->points[*index] = point;
  }
  return *index;
}

// A transform mirrors if its determinant is negative.
static bool mirrors(const struct aiMatrix4x4 *m) {
  return m->a1 * ((double)m->b2 * m->c3 - (double)m->b3 * m->c2) -
             m->a2 * ((double)m->b1 * m->c3 - (double)m->b3 * m->c1) +
             m->a3 * ((double)m->b1 * m->c2 - (double)m->b2 * m->c1) <
         0;
}

// Returns m (x, y, z, w). Assimp's own products may use fused multiply-add, which rounds
// differently, and a mesh must be the same on every platform.
static struct aiVector3D transformed(const struct aiMatrix4x4 *m, float x, float y, float z,
                                     float w) {
  return (struct aiVector3D){m->a1 * x + m->a2 * y + m->a3 * z + m->a4 * w,
                             m->b1 * x + m->b2 * y + m->b3 * z + m->b4 * w,
                             m->c1 * x + m->c2 * y + m->c3 * z + m->c4 * w};
}

// The last row of a node's transform is always (0, 0, 0, 1).
static struct aiMatrix4x4 product(const struct aiMatrix4x4 *m, const struct aiMatrix4x4 *n) {
  struct aiVector3D x = transformed(m, n->a1, n->b1, n->c1, 0);
  struct aiVector3D y = transformed(m, n->a2, n->b2, n->c2, 0);
  struct aiVector3D z = transformed(m, n->a3, n->b3, n->c3, 0);
  struct aiVector3D w = transformed(m, n->a4, n->b4, n->c4, 1);
  return (struct aiMatrix4x4){x.x, y.x, z.x, w.x, x.y, y.y, z.y, w.y,
                              x.z, y.z, z.z, w.z, 0,   0,   0,   1};
}

static void add_mesh(Surface *surface, const struct aiMesh *mesh,
                     const struct aiMatrix4x4 *transform) {
  int *welded = allocate(mesh->mNumVertices, sizeof *welded);
  for (unsigned i = 0; i < mesh->mNumVertices; i++) {
    struct aiVector3D vertex = mesh->mVertices[i];
    welded[i] = weld(surface, transformed(transform, vertex.x, vertex.y, vertex.z, 1));
  }
  // Mirroring turns counter-clockwise into clockwise, which would make the surface face inward. So
  // reverse the winding, as section 3.7.4 of glTF 2.0 requires.
  bool reverse = mirrors(transform);
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    const struct aiFace *face = &mesh->mFaces[i];
    if (face->mNumIndices != 3) continue; // A line or a point has no surface.
    surface->indices = make_room(surface->indices, surface->triangle_count, 3 * sizeof(int));
    int *triangle = &surface->indices[3 * surface->triangle_count++];
    for (int k = 0; k < 3; k++) triangle[k] = welded[face->mIndices[reverse ? 2 - k : k]];
  }
  free(welded);
}

// `transform` is from the parent's frame to the file's.
static void add_node(Surface *surface, const struct aiScene *file, const struct aiNode *node,
                     struct aiMatrix4x4 transform) {
  transform = product(&transform, &node->mTransformation);
  for (unsigned i = 0; i < node->mNumMeshes; i++)
    add_mesh(surface, file->mMeshes[node->mMeshes[i]], &transform);
  for (unsigned i = 0; i < node->mNumChildren; i++)
    add_node(surface, file, node->mChildren[i], transform);
}

// Assimp's own validation is not used, because it also refuses what is harmless here: an empty
// solid among good ones, or a point cloud, which is enough for a hull.
static bool has_valid_indices(const struct aiScene *file) {
  for (unsigned m = 0; m < file->mNumMeshes; m++) {
    const struct aiMesh *mesh = file->mMeshes[m];
    if ((mesh->mNumVertices && !mesh->mVertices) || (mesh->mNumFaces && !mesh->mFaces))
      return false;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
      for (unsigned k = 0; k < mesh->mFaces[i].mNumIndices; k++)
        if (mesh->mFaces[i].mIndices[k] >= mesh->mNumVertices) return false;
  }
  return true;
}

// The bytes of vertices and triangles under a node. A mesh counts once for each node that uses it,
// and a reference to a missing mesh makes the result negative.
static double expanded_size(const struct aiScene *file, const struct aiNode *node) {
  double size = 0;
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    if (node->mMeshes[i] >= file->mNumMeshes) return -INFINITY;
    const struct aiMesh *mesh = file->mMeshes[node->mMeshes[i]];
    size += (double)mesh->mNumVertices * sizeof(vec3s) + (double)mesh->mNumFaces * sizeof(int[3]);
  }
  for (unsigned i = 0; i < node->mNumChildren; i++) size += expanded_size(file, node->mChildren[i]);
  return size;
}

// Releases the file.
static char *add_file(Surface *surface, const struct aiScene *file) {
  double size = file && file->mRootNode ? expanded_size(file, file->mRootNode) : 0;
  char *cause = NULL;
  if (file && (size < 0 || !has_valid_indices(file)))
    cause = copy_text("it is broken: it refers to a vertex or a mesh that it does not have");
  // Some formats store each vertex once for every triangle, so allow Assimp's form to be larger.
  else if (size > 4.0 * SCENE_MAX_BYTES)
    cause = copy_text("with every use of its meshes written out, it is past the limit of 1 GB");
  else if (!file || !(file = aiApplyPostProcessing(file, aiProcess_Triangulate)))
    cause = format_text("it is broken (%s)", aiGetErrorString());
  else if (file->mRootNode)
    add_node(surface, file, file->mRootNode,
             (struct aiMatrix4x4){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1});
  aiReleaseImport(file);
  return cause;
}

char *import_path(const char *path, Surface *surface) {
  pthread_mutex_lock(&assimp_lock);
  char *cause = add_file(surface, aiImportFile(path, 0));
  pthread_mutex_unlock(&assimp_lock);
  return cause;
}

char *import_bytes(const char *bytes, size_t size, const char *format, Surface *surface) {
  pthread_mutex_lock(&assimp_lock);
  char *cause = add_file(surface, aiImportFileFromMemory(bytes, (unsigned)size, 0, format));
  pthread_mutex_unlock(&assimp_lock);
  return cause;
}

void free_surface(Surface *surface) {
  free(surface->points);
  free(surface->indices);
  free_hash_map(&surface->by_position);
}
