// Finds a mesh file, imports its surface, and makes a hull or a mesh of it. A heightfield's
// picture is found in the same way.
#include "scene/import/mesh_file.h"

#include "base/embedded.h"
#include "base/keywords.h"
#include "base/memory.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "scene/import/formats.h"
#include "scene/import/height_image.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define UTF8_BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *const endings[] = {"obj", "stl", "ply", "gltf", "glb", NULL}; // by MeshFormat

bool is_bundled_path(const char *path) {
  return strncmp(path, BUNDLED_PREFIX, strlen(BUNDLED_PREFIX)) == 0;
}

// The static functions below return NULL, or the cause of a failure for free().

static char *read_bundled_file(const char *path, char **bytes, size_t *size) {
  char *inside = format_text("scenes/%s", path + strlen(BUNDLED_PREFIX));
  const EmbeddedFile *bundled = find_embedded_file(inside);
  free(inside);
  if (!bundled) return copy_text("no such file comes with Topple");
  *bytes = duplicate(bundled->data, bundled->size + 1, 1);
  *size = bundled->size;
  return NULL;
}

static char *read_file(const char *path, char **bytes, size_t *size) {
  OsFileInfo info = os_file_info(path);
  if (info.kind == OS_MISSING)
    return format_text("%s; its path starts from the scene file's folder", strerror(errno));
  if (info.kind != OS_ORDINARY_FILE) return copy_text("it is not an ordinary file");
  if (info.size > SCENE_MAX_BYTES) return copy_text("it is larger than the limit of 256 MB");
  if (info.size == 0) return copy_text("it is empty");
  FILE *stream = fopen(path, "rb");
  if (!stream) return copy_text(strerror(errno));
  *bytes = allocate((size_t)info.size + 1, 1);
  *size = fread(*bytes, 1, (size_t)info.size, stream);
  char *cause = ferror(stream) ? copy_text(strerror(errno)) : NULL;
  fclose(stream);
  return cause;
}

static void skip_byte_order_mark(MeshFile *file) {
  size_t length = strlen(UTF8_BYTE_ORDER_MARK);
  bool is_binary = strlen(file->bytes) < file->size;
  if (is_binary || strncmp(file->bytes, UTF8_BYTE_ORDER_MARK, length) != 0) return;
  file->bytes += length;
  file->size -= length;
}

static char *import_by_format(const char *path, MeshFile *file, Surface *surface) {
  if (file->format == MESH_OBJ) return import_obj(file, surface);
  if (file->format == MESH_PLY) return import_ply(file, surface);
  // A glTF file may keep its data in other files, which Assimp finds from its path.
  if (file->format != MESH_STL && !is_bundled_path(path)) return import_path(path, surface);
  return import_bytes(file->bytes, file->size, endings[file->format], surface);
}

static char *read_surface(const char *path, Surface *surface, char **omitted) {
  const char *dot = strrchr(path, '.');
  int format = dot ? find_word(endings, dot + 1) : -1;
  if (format < 0) return copy_text("its name must end in .obj, .stl, .ply, .gltf or .glb");
  char *bytes = NULL;
  size_t size = 0;
  char *cause = (is_bundled_path(path) ? read_bundled_file : read_file)(path, &bytes, &size);
  if (!cause && bytes) {
    MeshFile file = {.format = format, .bytes = bytes, .size = size};
    skip_byte_order_mark(&file);
    cause = import_by_format(path, &file, surface);
    if (!cause && surface->point_count == 0) cause = copy_text("it has no vertices or triangles");
    char *clearer = cause ? explain_failed_import(&file) : NULL;
    if (clearer) {
      free(cause);
      cause = clearer;
    }
    *omitted = file.omitted;
  }
  free(bytes);
  return cause;
}

static char *shape_from_surface(const Surface *surface, tp_shape_type type, tp_shape *shape) {
  tp_status status = type == TP_HULL ? tp_hull(surface->points, surface->point_count, shape)
                                     : tp_mesh(surface->points, surface->point_count,
                                               surface->indices, surface->triangle_count, shape);
  return status ? copy_text(tp_status_text(status)) : NULL;
}

static GeometryAsset *with_path(GeometryAsset *asset, const char *path) {
  asset->path = is_bundled_path(path) ? NULL : os_real_path(path);
  if (!asset->path) asset->path = copy_text(path);
  return asset;
}

static GeometryAsset *load_heightfield(const char *path, SourceLocation location,
                                       Diagnostics *diagnostics) {
  char *bytes = NULL;
  size_t size = 0;
  GeometryAsset *asset = NULL;
  char *cause = (is_bundled_path(path) ? read_bundled_file : read_file)(path, &bytes, &size);
  if (!cause) cause = import_height_image(bytes, size, &asset);
  if (cause) add_error(diagnostics, location, "cannot use the picture '%s': %s", path, cause);
  free(cause);
  free(bytes);
  return asset ? with_path(asset, path) : NULL;
}

GeometryAsset *load_asset(const char *path, tp_shape_type type, SourceLocation location,
                          Diagnostics *diagnostics) {
  if (type == SCENE_HEIGHTFIELD) return load_heightfield(path, location, diagnostics);
  Surface surface = {0};
  tp_shape shape = {0};
  char *omitted = NULL, *cause = read_surface(path, &surface, &omitted);
  if (!cause) cause = shape_from_surface(&surface, type, &shape);
  free_surface(&surface);
  if (omitted && type == TP_MESH) // A hull needs only the vertices.
    add_warning(diagnostics, location,
                "in the mesh file '%s', Topple cannot read %s; export that part as triangles", path,
                omitted);
  free(omitted);
  if (cause) {
    add_error(diagnostics, location, "cannot use the mesh file '%s': %s", path, cause);
    free(cause);
    return NULL;
  }
  GeometryAsset *asset = allocate(1, sizeof *asset);
  atomic_init(&asset->references, 1);
  asset->shape = shape;
  return with_path(asset, path);
}
