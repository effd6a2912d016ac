#include "scene/keys/lookup.h"

#include "physics/topple_math.h"
#include "scene/keys/format.h"
#include "scene/keys/point_lists.h"
#include "scene/model/geometry_asset.h"
#include "scene/model/poses.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

SceneIndex index_scene(const Scene *scene) {
  SceneIndex index = {.scene = scene, .bodies = index_body_names(scene)};
  for (int i = scene_soft_count(scene) - 1; i >= 0; i--) {
    const char *name = scene->soft[i].name;
    if (name) *hash_map_insert(&index.soft, name, strlen(name)) = i;
  }
  for (int i = scene->joint_count - 1; i >= 0; i--) {
    const char *name = scene->joints[i].name;
    if (name) *hash_map_insert(&index.joints, name, strlen(name)) = i;
  }
  for (int i = scene->forces.count - 1; i >= 0; i--) {
    const char *name = scene->forces.items[i].name;
    if (name) *hash_map_insert(&index.forces, name, strlen(name)) = i;
  }
  return index;
}

void free_scene_index(SceneIndex *index) {
  free_hash_map(&index->soft);
  free_hash_map(&index->bodies);
  free_hash_map(&index->joints);
  free_hash_map(&index->forces);
}

// ---- Bodies and joints, with the values that take effect

static void fill_in_auto(const Scene *scene, tp_body_def *def) {
  tp_mass unit = tp_shape_mass(&def->shape, 1);
  if (def->mass == TP_AUTO)
    def->mass = unit.mass * def->density;
  else if (unit.mass > 0)
    def->density = def->mass / unit.mass;
  if (!def->has_center_of_mass) def->center_of_mass = unit.center;
  if (!def->has_gravity) def->gravity = scene->settings.gravity;
  def->has_center_of_mass = def->has_gravity = true;
  if (def->static_friction == TP_AUTO) def->static_friction = def->friction;
  if (def->sleep_time == TP_AUTO) def->sleep_time = scene->settings.sleep_time;
}

// An entry's pose is written before `relative_to` and `repeat` are applied. This recovers it, or
// converts the body's pose if the body has been moved since.
static void restore_written_pose(const SceneIndex *index, const BodyEntry *written,
                                 SceneBody *body) {
  const Scene *scene = index->scene;
  int parent =
      written->relative_to ? look_up_body(scene, &index->bodies, written->relative_to) : -1;
  RepeatIterator iterator = {written, .parent = parent < 0 ? NULL : &scene->bodies[parent]};
  SceneBody loaded;
  (void)next_copy(&iterator, &loaded);
  tp_pose pose = body_pose(body);
  if (iterator.parent) pose = pose_in_frame(body_pose(iterator.parent), pose);
  if (same_floats(loaded.def.position.raw, body->def.position.raw, 3))
    pose.position = written->body.def.position;
  if (same_floats(loaded.def.rotation.raw, body->def.rotation.raw, 4))
    pose.rotation = written->body.def.rotation;
  body->def.position = pose.position;
  body->def.rotation = pose.rotation;
  free_scene_body(&loaded);
}

// The result borrows the scene's texts and shapes.
static BodyEntry body_as_entry(const SceneIndex *index, int number, bool whole_entry) {
  const Scene *scene = index->scene;
  BodyEntry entry = {.body = scene->bodies[number], .repeat.count = {1, 1, 1}};
  const BodyEntry *written = entry.body.entry >= 0 && entry.body.entry < scene->entry_count
                                 ? &scene->entries[entry.body.entry]
                                 : NULL;
  if (written && (whole_entry || !written->repeat.given)) {
    restore_written_pose(index, written, &entry.body);
    entry.relative_to = written->relative_to;
    entry.repeat = written->repeat;
  }
  fill_in_auto(scene, &entry.body.def);
  if (entry.body.fluid.drag == TP_AUTO)
    entry.body.fluid.drag = tp_shape_drag(&entry.body.def.shape);
  return entry;
}

// The result borrows the scene's texts and arrays.
static SceneSoft soft_as_entry(SceneSoft soft) {
  soft.def.mass = soft.mass;
  soft.def.density = soft.density;
  if (soft.def.length == TP_AUTO) soft.def.length = glms_vec3_distance(soft.def.from, soft.def.to);
  return soft;
}

static JointEntry joint_as_entry(const Scene *scene, int number) {
  JointEntry entry = {.joint = scene->joints[number]};
  int a = scene_body_index(scene, entry.joint.a), b = scene_body_index(scene, entry.joint.b);
  tp_pose on_a = entry.joint.def.frame_a, on_b = entry.joint.def.frame_b;
  if (a >= 0) on_a = pose_from_frame(body_pose(&scene->bodies[a]), on_a);
  if (b >= 0) on_b = pose_from_frame(body_pose(&scene->bodies[b]), on_b);
  entry.a = a < 0 ? NULL : scene->bodies[a].name;
  entry.b = b < 0 ? NULL : scene->bodies[b].name;
  for (int i = 0; i < 2; i++) {
    int geared = scene_joint_index(scene, entry.joint.geared[i]);
    entry.geared[i] = geared < 0 ? NULL : scene->joints[geared].name;
  }
  entry.up = tp_quat_rotate(on_a.rotation, (vec3s){{0, 1, 0}});
  entry.anchor = on_a.position;
  entry.anchor_b = on_b.position;
  entry.axis = pose_from_frame((tp_pose){.rotation = on_a.rotation},
                               (tp_pose){{{1, 0, 0}}, POSE_IDENTITY.rotation})
                   .position;
  return entry;
}

static ForceEntry force_as_entry(const Scene *scene, int number) {
  ForceEntry entry = {.force = scene->forces.items[number]};
  int body = scene_body_index(scene, entry.force.body);
  entry.body = body < 0 ? NULL : scene->bodies[body].name;
  return entry;
}

// ---- Following a key

// Where a key has led so far: to a whole record, or to one of its fields.
typedef struct Place {
  const FieldTable *table;
  int kind; // of the record, as for field_applies()
  const void *record;
  const Field *field; // or NULL
  const char *rest;   // the part of the key that has not been followed
  // The record may be one of these copies.
  SceneSoft soft;
  BodyEntry body;
  JointEntry joint;
  ForceEntry force;
} Place;

// Returns the body that stands for a repeated entry, which is its first copy, or -1.
static int find_first_copy(const SceneIndex *index, const char *name, size_t length) {
  char *numbered = format_text("%.*s.0", (int)length, name);
  int body = hash_map_find(&index->bodies, numbered, strlen(numbered));
  free(numbered);
  return body;
}

static bool enter_soft_body(const SceneIndex *index, const char *key, size_t length, Place *place) {
  int soft = hash_map_find(&index->soft, key, length);
  if (soft < 0) return false;
  place->soft = soft_as_entry(index->scene->soft[soft]);
  place->table = &soft_fields;
  place->record = &place->soft;
  place->kind = (int)place->soft.def.type;
  place->rest = key + length + 1;
  return true;
}

// A name may contain dots, so the longest one that starts the key is chosen.
static bool enter_named_record(const SceneIndex *index, const char *key, Place *place) {
  for (size_t length = strlen(key); length > 0; length--) {
    if (key[length] != '.') continue;
    if (enter_soft_body(index, key, length, place)) return true;
    int body = hash_map_find(&index->bodies, key, length);
    int joint = hash_map_find(&index->joints, key, length);
    int force = hash_map_find(&index->forces, key, length);
    bool whole_entry = body < 0 && joint < 0 && force < 0;
    if (whole_entry) body = find_first_copy(index, key, length);
    if (body >= 0) {
      place->body = body_as_entry(index, body, whole_entry);
      place->table = &body_fields;
      place->record = &place->body;
      place->kind = (int)place->body.body.shape.type;
    } else if (joint >= 0) {
      place->joint = joint_as_entry(index->scene, joint);
      place->table = &joint_fields;
      place->record = &place->joint;
      place->kind = (int)place->joint.joint.def.type;
    } else if (force >= 0) {
      place->force = force_as_entry(index->scene, force);
      place->table = &force_fields;
      place->record = &place->force;
      place->kind = (int)place->force.force.def.type;
    } else {
      continue;
    }
    place->rest = key + length + 1;
    return true;
  }
  return false;
}

static bool enter_field(Place *place) {
  size_t length = strcspn(place->rest, ".");
  char *name = format_text("%.*s", (int)length, place->rest);
  place->field = NULL;
  for (int i = 0; i < place->table->count && !place->field; i++) {
    const Field *field = &place->table->fields[i];
    if (field_applies(field, place->kind) && !(field->flags & FIELD_CUSTOM) &&
        same_word(field->name, name))
      place->field = field;
  }
  free(name);
  if (place->field) place->rest += length + (place->rest[length] == '.');
  return place->field;
}

static bool enter_part(Place *place) {
  const GeometryAsset *asset = *(GeometryAsset **)field_address(place->field, place->record);
  char *end;
  long number = strtol(place->rest, &end, 10);
  if (!asset || end == place->rest || *end != '.' || number < 0 || number >= asset->part_count)
    return false;
  place->table = &part_fields;
  place->record = &asset->parts[number];
  place->kind = (int)asset->parts[number].shape.type;
  place->rest = end + 1;
  return true;
}

// Follows a key as far as a field. What remains may name one part of that field's value.
static bool follow_key(const SceneIndex *index, const char *key, Place *place) {
  *place = (Place){&scene_fields, .kind = -1, .record = index->scene, .rest = key};
  bool is_of_world = strncmp(key, "world.", strlen("world.")) == 0; // whatever a body is named
  bool found = !is_of_world && enter_named_record(index, key, place) && enter_field(place);
  if (!found && place->table == &scene_fields && !(found = enter_field(place))) {
    place->table = &world_fields;
    place->record = &index->scene->settings;
    found = enter_field(place);
  }
  while (found && *place->rest && place->field->table) {
    if (place->field->type == FIELD_RECORD) {
      place->record = field_address(place->field, place->record);
      place->table = place->field->table;
      place->kind = -1;
    } else if (place->field->table != &part_fields || !enter_part(place)) {
      return false;
    }
    found = enter_field(place);
  }
  return found;
}

// ---- Values

// A record holds floats. This gives 0.8 for the float nearest to 0.8, as the file wrote it.
static double as_written(const Field *field, double number) {
  double unit = field->flags & FIELD_ANGLE ? DEGREE : 1;
  if (field->type == FIELD_GROUPS || field->type == FIELD_COLOR) return number;
  return strtod(scaled_float_text((float)(number * unit), unit).text, NULL) + 0.0;
}

// A coordinate of a listed point is named as in `via.0.y`.
static bool coordinate_at(const Place *place, double *number) {
  int count;
  const vec3s *points = get_points(place->field, place->record, &count);
  char *end;
  long index = strtol(place->rest, &end, 10);
  int part = end > place->rest && *end == '.' ? find_part(place->field, end + 1) : -1;
  if (index < 0 || index >= count || part < 0 || part >= 3) return false;
  *number = as_written(place->field, points[index].raw[part]);
  return true;
}

static bool number_at(const Place *place, double *number) {
  const Field *field = place->field;
  if (is_point_list(field)) return coordinate_at(place, number);
  int count = field_number_count(field);
  if (count == 0) return false;
  FieldValue value = get_field(field, place->record);
  if (field->words) { // As in `solver.pgs` or `ball.lock.x`, a word gives 1 if it is chosen.
    int word = find_word(field->words, place->rest), chosen = (int)value.numbers[0];
    *number = word >= 0 && (field->type == FIELD_CHOICE ? chosen == word : chosen >> word & 1);
    return word >= 0;
  }
  int part = *place->rest ? find_part(field, place->rest) : 0;
  // A vector that may be written as one number can be read as one, if its three are equal.
  bool is_single =
      count == 1 || (field->flags & FIELD_ONE_OR_THREE && value.numbers[0] == value.numbers[1] &&
                     value.numbers[1] == value.numbers[count - 1]);
  if (*place->rest ? count == 1 || part < 0 || part >= count : !is_single) return false;
  *number = value.unset ? 0 : as_written(field, value.numbers[part]);
  return true;
}

static const Parameter *parameter_of_key(const Scene *scene, const char *key) {
  const char *prefix = "parameters.";
  if (strncmp(key, prefix, strlen(prefix)) == 0) key += strlen(prefix);
  return find_parameter(&scene->parameters, key);
}

bool look_up_number(void *context, const char *key, double *value, char **advice) {
  const SceneIndex *index = context;
  const Parameter *parameter = parameter_of_key(index->scene, key);
  if (parameter) {
    *value = parameter->value;
    return true;
  }
  Place place;
  bool found = follow_key(index, key, &place);
  if (found && number_at(&place, value)) return true;
  if (found && field_number_count(place.field) > 1)
    *advice = format_text("name one of its numbers by adding %s",
                          place.field->type == FIELD_RANGE     ? ".low or .high"
                          : place.field->flags & FIELD_X_AND_Z ? ".x or .z"
                                                               : ".x, .y or .z");
  else if (found)
    *advice = format_text("'%s' is not a number", place.field->name);
  else if (place.table != &world_fields)
    *advice = format_text("%s of this kind has no such key", place.table->noun);
  else if (strchr(key, '.'))
    *advice = copy_text("no body, joint or force has that name");
  else
    *advice = suggest_parameter(&index->scene->parameters, key);
  return false;
}

static void describe_field(char **text, const Field *field, const void *record);

static void describe_record(char **text, const FieldTable *table, int kind, const void *record) {
  const char *separator = "{";
  for (const Field *field = table->fields; field < table->fields + table->count; field++) {
    if (!field_applies(field, kind) || field->flags & FIELD_CUSTOM) continue;
    append_text(text, "%s%s: ", separator, field->name);
    describe_field(text, field, record);
    separator = ", ";
  }
  append_text(text, "}");
}

// Geometry is summed up by its mass properties and bounds, which nearly any change affects.
static void describe_geometry(char **text, const GeometryAsset *asset) {
  if (!asset) {
    append_text(text, "none");
    return;
  }
  tp_aabb bounds = tp_shape_bounds(&asset->shape, POSE_IDENTITY);
  vec3s size = glms_vec3_sub(bounds.upper, bounds.lower);
  append_text(text, "a shape of %.7g m³ and %.7g × %.7g × %.7g m",
              tp_shape_mass(&asset->shape, 1).mass, size.x, size.y, size.z);
}

static void describe_field(char **text, const Field *field, const void *record) {
  const void *address = field_address(field, record);
  int count = field_number_count(field);
  FieldValue value = count ? get_field(field, record) : (FieldValue){0};
  if (field->type == FIELD_RECORD) {
    describe_record(text, field->table, -1, address);
  } else if (field->type == FIELD_TEXT) {
    append_text(text, "%s", *(char *const *)address ? *(char *const *)address : "none");
  } else if (is_point_list(field)) {
    const vec3s *points = get_points(field, record, &count);
    for (int i = 0; i < count; i++)
      append_text(text, "[%.7g, %.7g, %.7g]", points[i].x, points[i].y, points[i].z);
  } else if (is_text_list(field)) {
    const TextList *list = address;
    for (int i = 0; i < list->count; i++) append_text(text, "%s ", list->items[i]);
  } else if (count == 0) {
    describe_geometry(text, *(GeometryAsset *const *)address);
  } else if (value.unset || field->type == FIELD_CHOICE) {
    append_text(text, "%s", value.unset ? "auto" : field->words[(int)value.numbers[0]]);
  } else {
    for (int i = 0; i < count; i++)
      append_text(text, "%s%.10g",
                  i > 0       ? ", "
                  : count > 1 ? "["
                              : "",
                  as_written(field, value.numbers[i]));
    if (count > 1) append_text(text, "]");
  }
}

static char *describe_place(const Place *place) {
  double number;
  if (*place->rest) return number_at(place, &number) ? format_text("%.10g", number) : NULL;
  // The scene's lists and `templates` have no value of their own.
  if (place->field->type == FIELD_ANYTHING ||
      (place->field->type == FIELD_RECORDS && place->field->table != &part_fields) ||
      place->field->table == &lesson_fields)
    return NULL;
  char *text = copy_text("");
  describe_field(&text, place->field, place->record);
  return text;
}

// A key comes before a parameter of the same name here, or else a parameter named `rate` could hide
// a change to a locked rate.
char *describe_key(const SceneIndex *index, const char *key) {
  Place place;
  if (follow_key(index, key, &place)) return describe_place(&place);
  const Parameter *parameter = parameter_of_key(index->scene, key);
  return parameter ? format_text("%.15g", parameter->value) : NULL;
}
