// Reads the geometry of hulls, meshes, heightfields and compounds. A cache makes bodies share one
// asset when they name the same file, use the same YAML alias, or list the same hull points.
#include "base/memory.h"
#include "base/os/path.h"
#include "scene/model/poses.h"
#include "scene/read/reader.h"

#include <stdlib.h>
#include <string.h>

// A cache key starts with a byte that says what kind of data follows, so that keys of different
// kinds cannot be equal.
typedef struct AssetKey {
  char *bytes;
  size_t size;
} AssetKey;

static AssetKey make_key(char tag, const void *bytes, size_t size) {
  AssetKey key = {allocate(size + 1, 1), size + 1};
  key.bytes[0] = tag;
  if (size) memcpy(key.bytes + 1, bytes, size);
  return key;
}

// Returns true if the key is cached. An asset that failed to load is cached as NULL, so that its
// error is reported once.
static bool find_cached(const Reader *reader, AssetKey key, GeometryAsset **asset) {
  int index = hash_map_find(&reader->asset_keys, key.bytes, key.size);
  if (index >= 0) *asset = retain_asset(reader->assets[index]);
  return index >= 0;
}

static void add_to_cache(Reader *reader, AssetKey key, GeometryAsset *asset) {
  reader->assets = make_room(reader->assets, reader->asset_count, sizeof(GeometryAsset *));
  *hash_map_insert(&reader->asset_keys, key.bytes, key.size) = reader->asset_count;
  reader->assets[reader->asset_count++] = retain_asset(asset);
}

GeometryAsset *read_mesh_file(Reader *reader, const Node *node, tp_shape_type type) {
  if (node->kind != NODE_TEXT) {
    report_error(reader, node, "the name of a %s file is needed here",
                 type == SCENE_HEIGHTFIELD ? "PNG" : "mesh");
    return NULL;
  }
  bool absolute = os_is_absolute(node->text) || is_bundled_path(node->text);
  char *path = format_text("%s%s", absolute ? "" : reader->folder, node->text);
  for (char *c = path + strlen(path) - strlen(node->text); *c; c++)
    if (*c == '\\') *c = '/'; // A scene written on Windows must load everywhere.

  GeometryAsset *asset = NULL;
  AssetKey key = make_key((char)type, path, strlen(path));
  if (!find_cached(reader, key, &asset)) {
    asset = load_asset(path, type, node_location(reader, node), reader->diagnostics);
    add_to_cache(reader, key, asset);
  }
  free(key.bytes);
  free(path);
  return asset;
}

static vec3s *read_points(Reader *reader, const Node *list, const char *name) {
  const Field *field = find_field(&body_fields, name);
  vec3s *points = allocate(list->count, sizeof *points), *point = points;
  const Node *item = first_item(reader, list, name);
  for (; item && !should_stop(reader); item = item->next) {
    double numbers[3] = {0};
    read_numbers(reader, item, field, 3, numbers);
    *point++ = (vec3s){{numbers[0], numbers[1], numbers[2]}};
  }
  return points;
}

static int *read_triangles(Reader *reader, const Node *list, int vertex_count) {
  const Field *field = find_field(&body_fields, "triangles");
  int *indices = allocate(list->count, 3 * sizeof *indices), *index = indices;
  const Node *item = first_item(reader, list, field->name);
  for (; item && !should_stop(reader); item = item->next) {
    double numbers[3] = {0};
    if (!read_numbers(reader, item, field, 3, numbers)) continue;
    for (int i = 0; i < 3; i++) {
      *index++ = (int)numbers[i];
      if (numbers[i] >= vertex_count)
        report_error(reader, item,
                     "vertex index %d is out of range: there are %d vertices, counted from 0",
                     (int)numbers[i], vertex_count);
    }
  }
  return indices;
}

static tp_status read_hull(Reader *reader, const Node *list, GeometryAsset **asset) {
  int errors = reader->diagnostics->errors;
  vec3s *points = read_points(reader, list, "points");
  AssetKey key = make_key('P', points, list->count * sizeof *points);
  tp_status status = TP_OK;
  if (reader->diagnostics->errors == errors && !find_cached(reader, key, asset)) {
    status = make_hull_asset(points, list->count, asset);
    if (!status) add_to_cache(reader, key, *asset);
  }
  free(key.bytes);
  free(points);
  return status;
}

static tp_status read_mesh(Reader *reader, const Node *vertices, const Node *triangles,
                           GeometryAsset **asset) {
  int errors = reader->diagnostics->errors;
  vec3s *points = read_points(reader, vertices, "vertices");
  int *indices = read_triangles(reader, triangles, vertices->count);
  tp_status status = TP_OK;
  if (reader->diagnostics->errors == errors)
    status = make_mesh_asset(points, vertices->count, indices, triangles->count, asset);
  free(points);
  free(indices);
  return status;
}

static bool is_grid_side(Reader *reader, const Node *list, const char *what) {
  if (list->kind != NODE_LIST)
    return report_error(reader, list, "'heights' is a list of rows, as [[0, 1], [1, 2]]");
  return (list->count >= 2 && list->count <= TP_MAX_HEIGHTFIELD_SIDE) ||
         report_error(reader, list, "'heights' needs from 2 to %d %s, but has %d",
                      TP_MAX_HEIGHTFIELD_SIDE, what, list->count);
}

static GeometryAsset *read_heights(Reader *reader, const Node *rows) {
  if (!is_grid_side(reader, rows, "rows") || !is_grid_side(reader, rows->first, "numbers in a row"))
    return NULL;
  const Field *field = find_field(&body_fields, "heights");
  int columns = rows->first->count, count = 0;
  float *heights = allocate((size_t)rows->count * columns, sizeof *heights);
  bool good = true;
  for (const Node *row = rows->first; row && good; row = row->next) {
    if (row->kind != NODE_LIST || row->count != columns)
      good = report_error(reader, row, "each row of 'heights' needs %d numbers, as the first has",
                          columns);
    for (const Node *item = good ? row->first : NULL; item && good; item = item->next) {
      double height = 0;
      good = read_number(reader, item, field, &height);
      heights[count++] = (float)height;
    }
  }
  GeometryAsset *asset = good ? make_heightfield_asset(heights, columns, rows->count) : NULL;
  free(heights);
  return asset;
}

void read_flat_size(Reader *reader, Keys *keys, SceneShape *shape) {
  for (int row = 0; row < keys->table->count && shape->type == SCENE_HEIGHTFIELD; row++) {
    const Field *field = &keys->table->fields[row];
    const Node *size = keys->keys[row] ? keys->keys[row]->next : NULL;
    if (!size || !same_text(field->name, "size") || size->kind != NODE_LIST || size->count != 2)
      continue;
    double lengths[2] = {shape->size.x, shape->size.z};
    read_numbers(reader, size, field, 2, lengths);
    shape->size.x = (float)lengths[0];
    shape->size.z = (float)lengths[1];
    keys->keys[row] = NULL;
  }
}

static bool explain_concave_part(Reader *reader, const Node *node, tp_shape_type type) {
  const char *convex[TP_SHAPE_TYPES + 1] = {0};
  for (int other = 0, count = 0; other < TP_SHAPE_TYPES; other++)
    if (shape_type_has(other, TP_SHAPE_CONVEX)) convex[count++] = shape_names[other];
  char *list = list_words(convex);
  report_error(reader, node, "a part must be convex: a %s, not a %s", list, shape_names[type]);
  free(list);
  return false;
}

static bool read_part(Reader *reader, const Node *map, ScenePart *part) {
  int errors = reader->diagnostics->errors;
  Keys keys;
  *part = (ScenePart){.shape = default_scene_shape(TP_BOX), .pose = POSE_IDENTITY};
  if (!gather_keys(reader, map, &part_fields, &keys)) return false;
  int kind = read_kind(reader, &keys, "shape");
  if (kind >= 0 && !shape_type_has(kind, TP_SHAPE_CONVEX))
    return explain_concave_part(reader, given(&keys, "shape"), kind);
  if (kind >= 0) part->shape = default_scene_shape(kind);
  read_keys(reader, &keys, part);
  read_geometry(reader, &keys, &part->shape);
  return reader->diagnostics->errors == errors && (kind != TP_HULL || part->shape.asset);
}

static tp_status read_compound(Reader *reader, const Node *list, GeometryAsset **asset) {
  ScenePart *parts = allocate(list->count, sizeof *parts);
  int count = 0;
  bool good = list->kind == NODE_LIST;
  const Node *item = first_item(reader, list, "parts");
  for (; item && !should_stop(reader); item = item->next)
    good &= read_part(reader, item, &parts[count++]);
  tp_status status = good && !item ? make_compound_asset(parts, count, asset) : TP_OK;
  for (int i = 0; i < count; i++) release_asset(parts[i].shape.asset);
  free(parts);
  return status;
}

void read_geometry(Reader *reader, Keys *keys, SceneShape *shape) {
  tp_shape_type type = shape->type;
  if (!shape_type_has(type, TP_SHAPE_HAS_GEOMETRY)) return;
  const char *name = type == TP_HULL       ? "points"
                     : type == TP_MESH     ? "vertices"
                     : type == TP_COMPOUND ? "parts"
                                           : "heights";
  keep_one_of(reader, keys, "file", name);
  if (given(keys, "file")) {
    shape->asset = read_mesh_file(reader, given(keys, "file"), type);
    return;
  }
  const Node *list = given(keys, name), *triangles = given(keys, "triangles");
  if (!list || (type == TP_MESH && !triangles)) {
    report_error(reader, keys->map, "a %s needs '%s'%s%s", shape_names[type], name,
                 type == TP_MESH ? " and 'triangles'" : "",
                 type == TP_COMPOUND ? "" : ", or a 'file'");
    return;
  }
  // Aliases of one list have the same first item.
  const void *sources[] = {shape_names[type], list->first, triangles ? triangles->first : NULL};
  AssetKey key = make_key('A', sources, sizeof sources);
  if (!find_cached(reader, key, &shape->asset)) {
    tp_status status = TP_OK;
    if (type == TP_HULL) status = read_hull(reader, list, &shape->asset);
    if (type == TP_MESH) status = read_mesh(reader, list, triangles, &shape->asset);
    if (type == TP_COMPOUND) status = read_compound(reader, list, &shape->asset);
    if (type == SCENE_HEIGHTFIELD) shape->asset = read_heights(reader, list);
    if (status) report_error(reader, list, "%s", tp_status_text(status));
    add_to_cache(reader, key, shape->asset);
  }
  free(key.bytes);
}
