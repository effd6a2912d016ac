// Hulls and meshes from files, through Assimp.
#include "scene/import/mesh_file.h"

#include "base/embedded.h"
#include "base/hash_map.h"
#include "base/keywords.h"
#include "base/memory.h"
#include "scene/import/ply.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *const formats[] = {"obj", "stl", "ply", "gltf", "glb", NULL};

// Assimp's C interface keeps its latest error in one global.
static pthread_mutex_t assimp_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct Surface {
  vec3s *points;
  int *indices;
  int point_count, triangle_count;
  Lookup by_position;
} Surface;

// Files repeat a corner for each normal that it has. The engine needs it once, to know which
// triangles are neighbours.
static int weld(Surface *surface, struct aiVector3D vertex) {
  vec3s point = {{vertex.x + 0.0f, vertex.y + 0.0f, vertex.z + 0.0f}}; // makes -0 into 0
  int *index = lookup_place(&surface->by_position, &point, sizeof point);
  if (*index < 0) {
    surface->points = make_room(surface->points, surface->point_count, sizeof point);
    *index = surface->point_count++;
    surface->points[*index] = point;
  }
  return *index;
}

static void add_mesh(Surface *surface, const struct aiMesh *mesh) {
  int *welded = allocate(mesh->mNumVertices, sizeof *welded);
  for (unsigned i = 0; i < mesh->mNumVertices; i++) welded[i] = weld(surface, mesh->mVertices[i]);
  for (unsigned i = 0; i < mesh->mNumFaces; i++) {
    if (mesh->mFaces[i].mNumIndices != 3) continue; // a line or a point
    surface->indices = make_room(surface->indices, surface->triangle_count, 3 * sizeof(int));
    int *corners = &surface->indices[3 * surface->triangle_count++];
    for (int k = 0; k < 3; k++) {
      unsigned vertex = mesh->mFaces[i].mIndices[k];
      corners[k] = vertex < mesh->mNumVertices ? welded[vertex] : -1;
    }
  }
  free(welded);
}

static const struct aiScene *open_file(const char *path, const EmbeddedFile *bundled,
                                       const char *format, unsigned steps) {
  return bundled ? aiImportFileFromMemory(bundled->data, (unsigned)bundled->size, steps, format)
                 : aiImportFile(path, steps);
}

// Returns why not, for free(), or NULL.
static char *import(const char *path, const EmbeddedFile *bundled, const char *format,
                    Surface *surface) {
  pthread_mutex_lock(&assimp_lock);
  const struct aiScene *file = open_file(path, bundled, format,
                                         aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                             aiProcess_PreTransformVertices);
  char *fault = file ? NULL : format_text("it is broken (%s)", aiGetErrorString());
  // A cloud of points is enough for a hull, but those steps take its lack of faces for a fault.
  if (fault && strstr(fault, "no faces") && (file = open_file(path, bundled, format, 0))) {
    free(fault);
    fault = NULL;
  }
  for (unsigned i = 0; file && i < file->mNumMeshes; i++) add_mesh(surface, file->mMeshes[i]);
  aiReleaseImport(file);
  pthread_mutex_unlock(&assimp_lock);
  return fault;
}

static char *read_surface(const char *path, Surface *surface) {
  const char *dot = strrchr(path, '.');
  int format = dot ? find_word(formats, dot + 1) : -1;
  if (format < 0) return copy_text("its name must end in .obj, .stl, .ply, .gltf or .glb");

  if (is_bundled_path(path)) {
    char *inside = format_text("scenes/%s", path + strlen(BUNDLED_PREFIX));
    const EmbeddedFile *bundled = find_embedded_file(inside);
    free(inside);
    if (!bundled) return copy_text("no such mesh comes with Topple");
    return import(path, bundled, formats[format], surface);
  }
  struct stat status;
  if (stat(path, &status) != 0)
    return format_text("%s; its path starts from the scene file's folder", strerror(errno));
  if (!S_ISREG(status.st_mode)) return copy_text("it is not an ordinary file");
  if (status.st_size > SCENE_MAX_BYTES) return copy_text("it is larger than the limit of 256 MB");
  if (status.st_size == 0) return copy_text("it is empty");
  if (same_word(formats[format], "ply") && ply_is_cut_short(path))
    return copy_text("it is broken: it ends before all that its header lists");
  return import(path, NULL, NULL, surface);
}

bool is_bundled_path(const char *path) {
  return strncmp(path, BUNDLED_PREFIX, strlen(BUNDLED_PREFIX)) == 0;
}

Model *load_model(const char *path, tp_shape_type type, Place location, Problems *problems) {
  Surface surface = {0};
  tp_shape shape = {0};
  char *fault = read_surface(path, &surface);
  if (!fault) {
    tp_status status = type == TP_HULL ? tp_hull(surface.points, surface.point_count, &shape)
                                       : tp_mesh(surface.points, surface.point_count,
                                                 surface.indices, surface.triangle_count, &shape);
    if (status) fault = copy_text(tp_status_text(status));
  }
  free(surface.points);
  free(surface.indices);
  free_lookup(&surface.by_position);
  if (fault) {
    add_error(problems, location, "cannot use the mesh file '%s': %s", path, fault);
    free(fault);
    return NULL;
  }
  Model *model = allocate(1, sizeof *model);
  atomic_init(&model->references, 1);
  model->shape = shape;
  model->path = is_bundled_path(path) ? NULL : realpath(path, NULL);
  if (!model->path) model->path = copy_text(path);
  return model;
}
