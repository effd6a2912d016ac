// The usual reasons why a mesh file cannot be imported. Assimp's own messages describe where its
// parser stopped, which seldom tells the user what to do. These checks run only after a failure.
#include "base/text.h"
#include "scene/import/formats.h"

#include <stdint.h>
#include <string.h>

// A binary STL file is a header of 80 bytes, a count of 4 bytes, and 50 bytes for each triangle.
#define STL_COUNT_OFFSET 80
#define STL_HEADER_BYTES 84
#define STL_TRIANGLE_BYTES 50

// A .glb file starts with "glTF" and its version. The JSON starts after 20 bytes.
#define GLB_VERSION_OFFSET 4
#define GLB_JSON_OFFSET 20

#define SPACE " \t\r\n"

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static uint32_t little_endian_at(const char *bytes) {
  const uint8_t *b = (const uint8_t *)bytes;
  return b[0] | b[1] << 8 | b[2] << 16 | (uint32_t)b[3] << 24;
}

// Looks for a byte-order mark, or for the zero in every second byte that ASCII has in UTF-16.
static bool is_utf16(const MeshFile *file) {
  const char *b = file->bytes;
  if (starts_with(b, "\xff\xfe") || starts_with(b, "\xfe\xff")) return true;
  return file->size >= 4 && !b[0] != !b[1] && !b[0] == !b[2] && !b[1] == !b[3];
}

static char *explain_other_content(const MeshFile *file) {
  static const char *const signatures[][2] = {
      {"\x1f\x8b", "it is compressed with gzip; unpack it first"},
      {"PK\x03\x04", "it is a zip archive; unpack it first"},
      {"version https://git-lfs", "it is a Git LFS pointer; fetch the mesh with `git lfs pull`"},
      {"<", "it is a web page or XML, not a mesh of that format; download the raw file"},
      {"Kaydara FBX", "it is an FBX file; export it as glTF 2.0, OBJ, STL or PLY"},
      {"BLENDER", "it is a Blender project; export it as glTF 2.0, OBJ, STL or PLY"}};
  static const struct {
    MeshFormat format;
    const char *signature, *ending;
  } formats[] = {{MESH_PLY, "ply", "ply"},
                 {MESH_STL, "solid", "stl"},
                 {MESH_GLB, "glTF", "glb"},
                 {MESH_GLTF, "{", "gltf"}};
  const char *start = file->bytes + strspn(file->bytes, SPACE);
  for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
    if (starts_with(start, signatures[i][0])) return copy_text(signatures[i][1]);
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
    if (starts_with(start, formats[i].signature) && formats[i].format != file->format)
      return format_text("its contents are of another format; make its name end in .%s",
                         formats[i].ending);
  return NULL;
}

// Returns what follows the first `"key":` in a JSON text, or an empty text if there is none.
static const char *json_value(const char *json, const char *quoted_key) {
  const char *found = strstr(json, quoted_key);
  if (!found) return "";
  found += strlen(quoted_key);
  return found + strspn(found, SPACE ":");
}

static char *explain_gltf(const MeshFile *file) {
  bool binary = file->format == MESH_GLB;
  if (binary && (file->size < GLB_JSON_OFFSET || !starts_with(file->bytes, "glTF"))) return NULL;
  const char *json = file->bytes + (binary ? GLB_JSON_OFFSET : 0);
  // Version 1 need not state its version, but its accessors are an object and not an array.
  const char *version = json_value(json_value(json, "\"asset\""), "\"version\"");
  if (binary ? little_endian_at(file->bytes + GLB_VERSION_OFFSET) == 1
             : version[*version == '"'] == '1' || *json_value(json, "\"accessors\"") == '{')
    return copy_text("it is glTF 1, which is obsolete; export or convert it to glTF 2.0");

  // Other required extensions, such as those for materials, do not affect the geometry.
  static const char *const compressions[] = {"KHR_draco_mesh_compression",
                                             "EXT_meshopt_compression"};
  const char *required = json_value(json, "\"extensionsRequired\"");
  for (size_t i = 0; i < sizeof compressions / sizeof *compressions; i++) {
    const char *name = strstr(required, compressions[i]);
    if (name && name < required + strcspn(required, "]"))
      return format_text("it is compressed with %s; export it without compression",
                         compressions[i]);
  }
  return NULL;
}

static char *explain_binary_stl(const MeshFile *file) {
  if (file->size < STL_HEADER_BYTES || !memchr(file->bytes, 0, file->size)) return NULL;
  double triangles = little_endian_at(file->bytes + STL_COUNT_OFFSET);
  double expected = STL_HEADER_BYTES + STL_TRIANGLE_BYTES * triangles;
  if (expected == (double)file->size) return NULL;
  return format_text("it is broken: its header lists %.0f triangles, which take %.0f bytes, but it "
                     "has %.0f",
                     triangles, expected, (double)file->size);
}

char *explain_failed_import(const MeshFile *file) {
  if (is_utf16(file)) return copy_text("it is UTF-16 or UTF-32 text; save it as UTF-8 or ASCII");
  char *cause = explain_other_content(file);
  if (cause) return cause;
  if (file->format == MESH_GLTF || file->format == MESH_GLB) return explain_gltf(file);
  return file->format == MESH_STL ? explain_binary_stl(file) : NULL;
}
