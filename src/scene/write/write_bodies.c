// Writes the `bodies` list. Each body gets one line, except that bodies that still match their
// `repeat` entry are written as that entry.
#include "base/hash_map.h"
#include "scene/model/geometry_asset.h"
#include "scene/model/poses.h"
#include "scene/write/writer.h"

#include <stdlib.h>
#include <string.h>

#define ITEMS_PER_LINE 4 // points or triangles; this keeps lines to about 100 columns

typedef struct BodyWriter {
  Writer *writer;
  const Scene *scene;
  HashMap uses;    // for each asset, the number of entries that use it, minus one
  HashMap anchors; // for each shared list that has been written, the number in its YAML anchor
} BodyWriter;

char *path_from_folder(const char *folder, const char *path) {
  size_t shared = 0; // the index of the last slash in their common prefix
  for (size_t i = 0; path[i] && (path[i] == folder[i] || (!folder[i] && path[i] == '/')); i++) {
    if (path[i] == '/') shared = i;
    if (!folder[i]) break;
  }
  // A path that shares only the root stays absolute, since the two files will not move together.
  if (shared == strcspn(path, "/")) shared = 0;
  char *relative = NULL;
  for (const char *c = folder + shared; shared && *c; c++)
    if (*c == '/') append_text(&relative, "../");
  append_text(&relative, "%s", shared ? path + shared + 1 : path);
  return relative;
}

void write_path(const Writer *writer, const char *path) {
  char *relative = path_from_folder(writer->folder, path);
  write_text(writer->out, relative);
  free(relative);
}

static void start_row(FILE *out, int row) {
  fputs(row == 0 ? "[" : row % ITEMS_PER_LINE ? ", " : ",\n      ", out);
}

void write_points(FILE *out, const vec3s *points, int count) {
  for (int i = 0; i < count; i++) {
    vec3s point = points[i];
    start_row(out, i);
    for (int axis = 0; axis < 3; axis++) {
      fputs(axis ? ", " : "[", out);
      write_decimal(out, float_text(point.raw[axis]).text);
    }
    fputc(']', out);
  }
  fputc(']', out);
}

static void write_triangles(FILE *out, const GeometryAsset *asset) {
  for (int i = 0; i < asset->triangle_count; i++) {
    const int *corners = &asset->indices[3 * i];
    start_row(out, i);
    fprintf(out, "[%d, %d, %d]", corners[0], corners[1], corners[2]);
  }
  fputc(']', out);
}

static void write_heights(FILE *out, const GeometryAsset *asset) {
  for (int i = 0; i < asset->rows * asset->columns; i++) {
    fputs(i == 0 ? "[\n      [" : i % asset->columns ? ", " : "],\n      [", out);
    write_decimal(out, float_text(asset->heights[i]).text);
  }
  fputs("]]", out);
}

// Writes the key for one of an asset's lists. A shared list gets a YAML anchor the first time, and
// an alias after that. Returns false if it wrote an alias, so that the list is not needed.
static bool start_list(BodyWriter *bodies, const GeometryAsset *asset, const char *name) {
  FILE *out = bodies->writer->out;
  write_key(bodies->writer, name);
  if (hash_map_find(&bodies->uses, &asset, sizeof(GeometryAsset *)) <= 0) return true;
  const void *key[] = {asset, name};
  int *number = hash_map_insert(&bodies->anchors, key, sizeof key);
  bool known = *number >= 0;
  if (!known) *number = (int)bodies->anchors.count;
  fprintf(out, known ? "*%s%d" : "&%s%d ", name, *number);
  return !known;
}

static void write_geometry(BodyWriter *bodies, const SceneShape *shape);

static void write_parts(BodyWriter *bodies, const GeometryAsset *asset) {
  Writer *writer = bodies->writer;
  for (int i = 0; i < asset->part_count; i++) {
    const ScenePart *part = &asset->parts[i];
    ScenePart defaults = {.shape = default_scene_shape(part->shape.type), .pose = POSE_IDENTITY};
    fputs(i == 0 ? "[\n      " : ",\n      ", writer->out);
    open_braces(writer);
    write_keys(writer, &part_fields, (int)part->shape.type, part, &defaults);
    write_geometry(bodies, &part->shape);
    close_braces(writer);
  }
  fputc(']', writer->out);
}

static void write_geometry(BodyWriter *bodies, const SceneShape *shape) {
  const GeometryAsset *asset = shape->asset;
  FILE *out = bodies->writer->out;
  if (!asset || asset->shape.type != shape->type) return;
  if (asset->path) {
    write_key(bodies->writer, "file");
    write_path(bodies->writer, asset->path);
  } else if (shape->type == SCENE_HEIGHTFIELD) {
    if (start_list(bodies, asset, "heights")) write_heights(out, asset);
  } else if (shape->type == TP_COMPOUND) {
    if (start_list(bodies, asset, "parts")) write_parts(bodies, asset);
  } else {
    if (start_list(bodies, asset, shape->type == TP_HULL ? "points" : "vertices"))
      write_points(out, asset->points, asset->point_count);
    if (shape->type == TP_MESH && start_list(bodies, asset, "triangles"))
      write_triangles(out, asset);
  }
}

static void write_entry(BodyWriter *bodies, BodyEntry entry) {
  Writer *writer = bodies->writer;
  BodyEntry defaults = default_entry(entry.body.shape.type);
  if (entry.body.def.mass != TP_AUTO) entry.body.def.density = defaults.body.def.density;
  if (entry.body.roles.is_sensor) defaults.body.def.type = TP_STATIC;
  fputs("  - ", writer->out);
  open_braces(writer);
  write_keys(writer, &body_fields, (int)entry.body.shape.type, &entry, &defaults);
  const GeometryAsset *visual = entry.body.visual_asset;
  if (visual && visual->path) {
    write_key(writer, "visual");
    write_path(writer, visual->path);
  }
  write_geometry(bodies, &entry.body.shape);
  close_braces(writer);
  fputc('\n', writer->out);
}

static bool same_bodies(const SceneBody *a, const SceneBody *b) {
  BodyEntry first = {.body = *a}, second = {.body = *b};
  return a->shape.asset == b->shape.asset && a->visual_asset == b->visual_asset &&
         same_keys(&body_fields, (int)a->shape.type, &first, &second);
}

// Returns the number of bodies from `start` that expanding their entry reproduces exactly, or 0 if
// any of them differs.
static int count_unchanged(const BodyWriter *bodies, int start) {
  const Scene *scene = bodies->scene;
  const SceneBody *first = &scene->bodies[start];
  if (first->entry < 0 || first->entry >= scene->entry_count || first->copy != 0) return 0;
  RepeatIterator iterator = {.entry = &scene->entries[first->entry]};
  const char *frame = iterator.entry->relative_to;
  if (frame) {
    int parent = look_up_body(scene, &bodies->writer->index.bodies, frame);
    if (parent < 0 || parent >= start) return 0;
    iterator.parent = &scene->bodies[parent];
  }
  long count = count_copies(&iterator.entry->repeat);
  bool same = count <= scene->body_count - start;
  for (long i = 0; same && i < count; i++) {
    SceneBody copy;
    same = next_copy(&iterator, &copy) == TP_OK && same_bodies(&copy, first + i);
    free_scene_body(&copy);
  }
  return same ? (int)count : 0;
}

// Calls `visit` for each line of the list.
static void visit_entries(BodyWriter *bodies, void (*visit)(BodyWriter *, BodyEntry)) {
  const Scene *scene = bodies->scene;
  for (int i = 0; i < scene->body_count;) {
    int count = count_unchanged(bodies, i);
    const SceneBody *body = &scene->bodies[i];
    if (!count && body->entry >= 0 && body->entry < scene->entry_count)
      bodies->writer->split[body->entry] = true;
    visit(bodies, count ? scene->entries[body->entry]
                        : (BodyEntry){.body = *body, .repeat.count = {1, 1, 1}});
    i += count ? count : 1;
  }
}

static void count_use(BodyWriter *bodies, BodyEntry entry) {
  const GeometryAsset *asset = entry.body.shape.asset;
  if (asset) ++*hash_map_insert(&bodies->uses, &asset, sizeof(GeometryAsset *));
}

void write_bodies(Writer *writer, const Scene *scene) {
  BodyWriter bodies = {.writer = writer, .scene = scene};
  fputs(scene->body_count ? "bodies:\n" : "bodies: []\n", writer->out);
  visit_entries(&bodies, count_use);
  visit_entries(&bodies, write_entry);
  free_hash_map(&bodies.uses);
  free_hash_map(&bodies.anchors);
}
