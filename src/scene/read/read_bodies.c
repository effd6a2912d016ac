// The `bodies` list.
#include "base/memory.h"
#include "scene/read/reader.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

// True if the name may be unknown only because an invalid `repeat` made too few bodies.
static bool may_be_missing_copy(const Reader *reader, const char *name) {
  return reader->names_incomplete && (reader->scene->body_count == 0 || strpbrk(name, ".#"));
}

int find_named_body(Reader *reader, const Node *name) {
  if (name->kind != NODE_TEXT || is_blank(name)) return -1; // That error is already reported.
  const Scene *scene = reader->scene;
  int index = look_up_body(scene, &reader->body_names, name->text);
  if (index >= 0 || may_be_missing_copy(reader, name->text)) return index;

  if (find_named_soft(reader, name->text)) {
    report_error(reader, name, "'%s' is a soft body, but a rigid one is needed here",
                 excerpt(name->text).text);
    return -1;
  }
  const char **names = allocate(MAX_NAMES_COMPARED + 1, sizeof *names);
  for (int i = 0, count = 0; i < scene->body_count && count < MAX_NAMES_COMPARED; i++)
    if (scene->bodies[i].name) names[count++] = scene->bodies[i].name;
  char *first_copy = format_text("%s.0", name->text);
  int nearest = nearest_word(names, name->text);
  const char *meant = nearest < 0 ? NULL : names[nearest];
  if (look_up_body(scene, &reader->body_names, first_copy) >= 0) meant = first_copy;
  if (meant)
    report_error(reader, name, "no body is named '%s'; did you mean '%s'?",
                 excerpt(name->text).text, excerpt(meant).text);
  else
    report_error(reader, name, "no body is named '%s'; give one that name",
                 excerpt(name->text).text);
  free(first_copy);
  free(names);
  return -1;
}

// Counts the copies before making any, so that a scene past a limit is refused quickly.
static bool is_within_limits(Reader *reader, const Node *first) {
  const FieldTable *repeat_fields = find_field(&body_fields, "repeat")->table;
  long bodies = 0;
  uint64_t name_bytes = 0;
  for (const Node *item = first; item && !should_stop(reader); item = item->next) {
    const Node *map = find_value(item, "repeat"), *name = find_value(item, "name");
    Repeat repeat = {.count = {1, 1, 1}};
    if (!is_nothing(map) && !read_record(reader, map, repeat_fields, &repeat))
      reader->names_incomplete = true;
    long copies = count_copies(&repeat);
    bodies += copies;
    if (name && name->kind == NODE_TEXT) name_bytes += (uint64_t)copies * strlen(name->text);
    if (bodies > SCENE_MAX_BODIES)
      return report_error(reader, map ? map : item,
                          "this takes the scene past the limit of 1,000,000 bodies");
    if (name_bytes > SCENE_MAX_BYTES)
      return report_error(reader, item,
                          "with its copies written out, the scene is past the limit of 256 MB");
  }
  return true;
}

static void resolve_body_type(Reader *reader, const Keys *keys, tp_body_def *def) {
  const Node *type = given(keys, "type");
  if (def->mass == 0) {
    def->mass = TP_AUTO;
    if (!type) def->type = TP_STATIC;
    if (def->type == TP_DYNAMIC)
      report_error(reader, given(keys, "mass"),
                   "a dynamic body needs a mass above 0; 0 means static");
  }
  bool moving = glms_vec3_norm2(def->velocity) > 0 || glms_vec3_norm2(def->angular_velocity) > 0;
  if (def->type != TP_STATIC || !moving) return;
  add_warning(reader->diagnostics, node_location(reader, keys->map),
              "a static body ignores its velocity; use 'type: kinematic' to move it");
  def->velocity = def->angular_velocity = glms_vec3_zero();
}

static void check_spacing(Reader *reader, const Keys *keys, const Repeat *repeat) {
  if (repeat->turn != 0 || glms_vec3_max(repeat->jitter) > 0 || reader->names_incomplete) return;
  for (int axis = 0; axis < 3; axis++)
    if (repeat->count[axis] > 1 && repeat->step.raw[axis] == 0)
      report_error(
          reader, given(keys, "repeat"),
          "the %d copies along %c would all be in one place; give 'step' a %c that is not 0",
          repeat->count[axis], "xyz"[axis], "xyz"[axis]);
}

// Returns true if the entry is valid.
static bool read_entry(Reader *reader, Keys *keys, BodyEntry *entry) {
  int errors = reader->diagnostics->errors, kind = read_kind(reader, keys, "shape");
  *entry = default_entry(kind < 0 ? TP_BOX : kind);
  SceneBody *body = &entry->body;
  body->def.gravity = reader->scene->settings.gravity;
  body->line = keys->map->line;
  body->column = keys->map->column;

  const Node *mass = given(keys, "mass"), *visual = given(keys, "visual");
  if (mass && !(mass->kind == NODE_TEXT && same_word(mass->text, "auto")))
    keep_one_of(reader, keys, "mass", "density");
  read_flat_size(reader, keys, &body->shape);
  read_keys(reader, keys, entry);
  if (body->roles.is_sensor && !given(keys, "type")) body->def.type = TP_STATIC;
  resolve_body_type(reader, keys, &body->def);
  if (body->roles.is_character && body->def.type != TP_DYNAMIC)
    add_warning(reader->diagnostics, node_location(reader, keys->map),
                "a character walks only if it is dynamic");
  check_spacing(reader, keys, &entry->repeat);
  read_geometry(reader, keys, &body->shape);
  if (visual) body->visual_asset = read_mesh_file(reader, visual, TP_MESH);
  if (kind < 0 || reader->diagnostics->errors > errors) return false;

  // A missing asset is one that failed to load for an earlier body, which reported the error.
  tp_status status = refresh_scene_body(body);
  if (status == TP_EMPTY_SHAPE && errors > 0) return false;
  return !status || report_error(reader, keys->map, "%s", tp_status_text(status));
}

static int find_parent(Reader *reader, const Keys *keys, const char *name) {
  int index = look_up_body(reader->scene, &reader->body_names, name);
  if (index >= 0 || may_be_missing_copy(reader, name)) return index;
  for (const Node *later = keys->map; later && !should_stop(reader); later = later->next) {
    const Node *its = find_value(later, "name");
    if (!its || its->kind != NODE_TEXT || strcmp(its->text, name) != 0) continue;
    report_error(reader, given(keys, "relative_to"),
                 "'relative_to' needs an earlier body; move '%s' above this one",
                 excerpt(name).text);
    return -1;
  }
  return find_named_body(reader, given(keys, "relative_to"));
}

static bool register_name(Reader *reader, const Keys *keys, const char *name, int index) {
  int *known = hash_map_insert(&reader->body_names, name, strlen(name));
  if (*known >= 0)
    return report_error(reader, given(keys, "name"),
                        "duplicate name '%s', first on line %d; give each body its own",
                        excerpt(name).text, reader->scene->bodies[*known].line);
  *known = index;
  return true;
}

// An invalid entry adds its bodies too, so that joints that name them give no further errors.
static void add_copies(Reader *reader, const Keys *keys, const BodyEntry *entry, bool valid) {
  Scene *scene = reader->scene;
  int parent = entry->relative_to ? find_parent(reader, keys, entry->relative_to) : -1;
  // Copy the parent, because adding bodies reallocates the array.
  SceneBody frame = parent < 0 ? (SceneBody){0} : scene->bodies[parent];
  RepeatIterator iterator = {.entry = entry, .parent = parent < 0 ? NULL : &frame};
  bool named = true;
  for (long left = count_copies(&entry->repeat); left > 0 && !should_stop(reader); left--) {
    SceneBody body;
    tp_status status = next_copy(&iterator, &body);
    if (status && valid) {
      report_error(reader, keys->map, "%s%s", entry->repeat.given ? "in one of the copies, " : "",
                   tp_status_text(status));
      valid = false;
    }
    int index = add_scene_body(scene, &body);
    if (body.name && named) named = register_name(reader, keys, body.name, index);
    reader->names_incomplete |= !named && left > 1;
    free_scene_body(&body);
  }
}

static void read_body(Reader *reader, const Node *map) {
  Scene *scene = reader->scene;
  Keys keys;
  if (!gather_keys(reader, map, &body_fields, &keys)) return;
  BodyEntry entry;
  bool valid = read_entry(reader, &keys, &entry);
  if (entry.repeat.given || entry.relative_to) {
    entry.body.entry = scene->entry_count;
    scene->entries = make_room(scene->entries, scene->entry_count, sizeof entry);
    scene->entries[scene->entry_count++] = copy_entry(&entry);
  }
  int first = scene->body_count;
  add_copies(reader, &keys, &entry, valid);
  const Node *join = find_value(given(&keys, "repeat"), "join");
  const int *count = entry.repeat.count;
  if (!is_nothing(join) && (count[0] > 1) + (count[1] > 1) + (count[2] > 1) > 1)
    report_error(reader, join, "'join' needs the copies in one row, so two counts must be 1");
  else if (!is_nothing(join) && valid)
    read_join(reader, join, scene->body_count - first);
  free_entry(&entry);
}

void read_bodies(Reader *reader, const Node *list) {
  const Node *item = first_item(reader, list, "bodies");
  if ((list && list->kind != NODE_LIST) || !is_within_limits(reader, item)) {
    reader->names_incomplete = true;
    return;
  }
  for (; item && !should_stop(reader); item = item->next)
    if (!is_blank(item)) read_body(reader, item);

  const Scene *scene = reader->scene;
  for (int i = 0; i < scene->body_count; i++) {
    const SceneBody *body = &scene->bodies[i];
    if (body->name && unnamed_body_index(scene, body->name) >= 0)
      add_error(reader->diagnostics, (SourceLocation){reader->path, body->line, body->column},
                "duplicate name '%s': it already refers to an unnamed body, so choose another",
                excerpt(body->name).text);
  }
}
