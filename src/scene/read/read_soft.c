// Reads the `soft` list.
#include "base/lists.h"
#include "scene/read/reader.h"

#include <stdlib.h>

// The caller frees the stb_ds array. After an error, some of its points are zero.
static vec3s *read_point_list(Reader *reader, const Node *list, const Field *field) {
  vec3s *points = NULL;
  const Node *item = first_item(reader, list, field->name);
  for (; item && !should_stop(reader); item = item->next) {
    double numbers[3] = {0};
    read_numbers(reader, item, field, 3, numbers);
    arrput(points, ((vec3s){{numbers[0], numbers[1], numbers[2]}}));
  }
  return points;
}

// ---- Pins

static bool read_box(Reader *reader, const Node *list, tp_aabb *box) {
  if (list->kind != NODE_LIST || list->count != 2 || list->first->kind != NODE_LIST)
    return report_error(reader, list,
                        "'within' needs the low and the high corner of a box, as "
                        "[[x, y, z], [x, y, z]]");
  int errors = reader->diagnostics->errors;
  vec3s *corners = read_point_list(reader, list, find_field(&pin_fields, "within"));
  bool complete = arrlen(corners) == 2 && reader->diagnostics->errors == errors;
  if (complete) *box = (tp_aabb){corners[0], corners[1]};
  arrfree(corners);
  for (int axis = 0; complete && axis < 3; axis++)
    if (box->lower.raw[axis] > box->upper.raw[axis])
      return report_error(
          reader, list, "'within' is [low corner, high corner], but its %c goes from %g down to %g",
          "xyz"[axis], box -> lower.raw[axis], box->upper.raw[axis]);
  return complete;
}

// The message names the nearest node, which shows how far the box is from where it was meant to be.
static void check_pin_holds_a_node(Reader *reader, const Node *within, const SceneSoft *soft,
                                   const ScenePin *pin) {
  float least;
  vec3s nearest = soft->loaded[node_nearest_to_box(soft, pin->within, &least)];
  if (least == 0) return;
  report_error(reader, within,
               "this pin holds no node: the nearest is at [%g, %g, %g], %.3g m outside its box",
               nearest.x, nearest.y, nearest.z, least);
}

static void read_pin(Reader *reader, const Node *map, SceneSoft *soft) {
  Keys keys;
  if (!gather_keys(reader, map, &pin_fields, &keys)) return;
  ScenePin pin = {0};
  read_keys(reader, &keys, &pin);
  const Node *within = given(&keys, "within"), *name = given(&keys, "body");
  if (name && (name->kind != NODE_TEXT || is_blank(name)))
    report_error(reader, name, "'body' needs the name of a body; leave it out to pin to the world");
  int body = name ? find_named_body(reader, name) : -1;
  if (body >= 0) pin.body = reader->scene->bodies[body].id;
  if (!within || !read_box(reader, within, &pin.within)) return;
  if (soft->loaded) check_pin_holds_a_node(reader, within, soft, &pin);
  arrput(soft->pins, pin);
}

static void read_pins(Reader *reader, const Node *list, SceneSoft *soft) {
  const Node *item = first_item(reader, list, "pins");
  if (item && list->count > SCENE_MAX_PINS) {
    report_error(reader, list, "this is past the limit of 1,000 pins on one soft body");
    return;
  }
  for (; item && !should_stop(reader); item = item->next)
    if (!is_blank(item)) read_pin(reader, item, soft);
}

// ---- The state of a body that was saved in mid-run

static vec3s *read_by_node(Reader *reader, const Keys *keys, const char *name,
                           const SceneSoft *soft) {
  const Node *list = given(keys, name);
  if (!list) return NULL;
  vec3s *values = read_point_list(reader, list, find_field(&soft_fields, name));
  if (arrlen(values) == soft_node_count(soft)) return values;
  if (list->kind == NODE_LIST)
    report_error(reader, list,
                 "'%s' has %d entries, but the body has %d nodes; to change its mesh, remove "
                 "'nodes', 'node_velocities' and 'torn'",
                 name, list->count, soft_node_count(soft));
  arrfree(values);
  return NULL;
}

static void read_motion(Reader *reader, const Keys *keys, SceneSoft *soft) {
  soft->motion.positions = read_by_node(reader, keys, "nodes", soft);
  soft->motion.velocities = read_by_node(reader, keys, "node_velocities", soft);
  Field element = {.name = "torn", .type = FIELD_INTEGER, .high = soft->element_count - 1};
  const Node *item = first_item(reader, given(keys, "torn"), "torn");
  for (; item && !should_stop(reader); item = item->next) {
    double index;
    if (read_number(reader, item, &element, &index)) arrput(soft->motion.torn, (int)index);
  }
}

// ---- Entries

// Drops the keys that exclude one another. If the type is unknown, it also drops those whose
// meaning depends on it.
static void choose_keys(Reader *reader, Keys *keys, int kind) {
  for (int row = 0; kind < 0 && row < soft_fields.count; row++)
    if (soft_fields.fields[row].kinds) keys->keys[row] = NULL;
  const Node *mass = given(keys, "mass");
  if (mass && !(mass->kind == NODE_TEXT && same_word(mass->text, "auto")))
    keep_one_of(reader, keys, "mass", "density");
  keep_one_of(reader, keys, "file", "size");
  keep_one_of(reader, keys, "file", "radius");
  keep_one_of(reader, keys, "radius", "size");
  if (kind != TP_SOLID) keep_one_of(reader, keys, "file", "cells");
  if (given(keys, "scale") && !given(keys, "file"))
    report_error(reader, given(keys, "scale"),
                 "'scale' stretches the mesh of a 'file'; without one, change 'size' or 'radius'");
}

static void build_form(Reader *reader, const Keys *keys, SceneSoft *soft) {
  const Node *file = given(keys, "file"), *cells = given(keys, "cells");
  if (file) soft->asset = read_mesh_file(reader, file, TP_MESH);
  if (file && !soft->asset) return;
  tp_status status = refresh_scene_soft(soft);
  if (!status) return;
  const Node *cause = status == TP_OPEN_MESH ? file : NULL;
  if (status == TP_TOO_MANY_NODES) cause = cells ? cells : file;
  report_error(reader, cause ? cause : keys->map, "%s", tp_status_text(status));
}

// A key such as NAME.mass must have only one meaning.
static void check_name(Reader *reader, const Keys *keys, const char *name) {
  const Scene *scene = reader->scene;
  int soft = find_scene_soft(scene, name), body = look_up_body(scene, &reader->body_names, name);
  if (soft >= 0 || body >= 0)
    report_error(reader, given(keys, "name"),
                 "duplicate name '%s', first on line %d; give each body its own",
                 excerpt(name).text, soft >= 0 ? scene->soft[soft].line : scene->bodies[body].line);
}

// An invalid entry is added too, so that what names it gives no further errors. Returns its number
// of nodes.
static int read_entry(Reader *reader, const Node *map) {
  Keys keys;
  int errors = reader->diagnostics->errors;
  if (!gather_keys(reader, map, &soft_fields, &keys)) return 0;
  int kind = read_kind(reader, &keys, "type");
  SceneSoft soft = default_scene_soft(kind < 0 ? TP_CLOTH : kind);
  soft.line = map->line;
  soft.column = map->column;
  choose_keys(reader, &keys, kind);
  read_keys(reader, &keys, &soft);
  if (kind >= 0 && reader->diagnostics->errors == errors) build_form(reader, &keys, &soft);
  if (soft.name) check_name(reader, &keys, soft.name);
  read_pins(reader, given(&keys, "pins"), &soft);
  if (soft.loaded) read_motion(reader, &keys, &soft);
  add_scene_soft(reader->scene, &soft);
  int nodes = soft_node_count(&soft);
  free_scene_soft(&soft);
  return nodes;
}

void read_soft_bodies(Reader *reader, const Node *list) {
  const Node *item = first_item(reader, list, "soft");
  if (item && list->count > SCENE_MAX_SOFT_BODIES) {
    report_error(reader, list, "this takes the scene past the limit of 1,000 soft bodies");
    return;
  }
  for (int nodes = 0; item && !should_stop(reader); item = item->next) {
    if (!is_blank(item)) nodes += read_entry(reader, item);
    if (nodes <= SCENE_MAX_NODES) continue;
    report_error(reader, item, "this takes the scene past the limit of 500,000 nodes");
    return;
  }
}

// ---- Expectations

const SceneSoft *find_named_soft(const Reader *reader, const char *name) {
  int index = find_scene_soft(reader->scene, name);
  return index < 0 ? NULL : &reader->scene->soft[index];
}

void check_soft_subject(Reader *reader, const Keys *keys, const Expectation *entry) {
  const SceneSoft *soft = find_named_soft(reader, entry->body);
  if (!soft && entry->node != TP_AUTO)
    report_error(reader, given(keys, "node"), "only a soft body has nodes; name one with 'body'");
  if (!soft) return;
  if (soft->loaded && entry->node >= soft_node_count(soft))
    report_error(reader, given(keys, "node"), "'%s' has no node %d; its nodes are 0 to %d",
                 excerpt(entry->body).text, entry->node, soft_node_count(soft) - 1);
  if (entry->from_impact.number || entry->at_impact.number)
    report_error(reader, given(keys, entry->at_impact.number ? "at" : "from"),
                 "the impacts of a soft body are not counted; give a time in seconds");
}
