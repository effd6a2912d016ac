// Reads the `controls` list, and finds what each entry names.
#include "base/memory.h"
#include "scene/read/reader.h"

#include <stdlib.h>

static void bind_joint(Reader *reader, const Node *name, Control *control, int place) {
  int index = find_named_joint(reader, name);
  if (index < 0) return;
  const SceneJoint *joint = &reader->scene->joints[index];
  if (!tp_describe_joint(joint->def.type)) return; // The unknown type has been reported.
  const char *misfit = misfit_of(control, joint->def.type);
  if (misfit)
    report_error(reader, name, "'%s' is a %s joint, which %s", excerpt(name->text).text,
                 joint_names[joint->def.type], misfit);
  else if (lacks_force(control, &joint->def))
    report_error(reader, name, "'%s' has no motor; give it one, or give this control a 'max_force'",
                 excerpt(name->text).text);
  control->joints[place] = joint->id;
}

static void bind_joints(Reader *reader, const Node *names, Control *control) {
  bool is_list = names->kind == NODE_LIST;
  if (is_list && (names->count == 0 || names->count > MAX_CONTROLLED_JOINTS)) {
    report_error(reader, names, "a control drives from 1 to %d joints", MAX_CONTROLLED_JOINTS);
    return;
  }
  if (!control->has_speed && !control->has_target && !control->has_steer && !control->has_max_force)
    report_error(reader, names, "a control of a joint needs 'speed', 'target' or 'steer'");
  int place = 0;
  for (const Node *name = is_list ? names->first : names; name; name = is_list ? name->next : NULL)
    bind_joint(reader, name, control, place++);
}

static void bind_push(Reader *reader, const Node *name, Control *control) {
  int index = find_scene_force(reader->scene, name->text);
  const SceneForce *force = index < 0 ? NULL : &reader->scene->forces.items[index];
  if (!force || force->def.type != TP_PUSH) {
    report_error(reader, name, "no push is named '%s'; give one in 'forces' that name",
                 excerpt(name->text).text);
    return;
  }
  control->push = force->id;
  if (force->def.scale == control->scale)
    add_warning(reader->diagnostics, node_location(reader, name),
                "'%s' pushes the same without this key; give it 'scale: 0' to make it wait",
                excerpt(name->text).text);
}

static void bind_character(Reader *reader, const Node *name, Control *control) {
  int index = find_named_body(reader, name);
  if (index < 0) return;
  const SceneBody *body = &reader->scene->bodies[index];
  control->character = body->id;
  if (!body->roles.is_character)
    report_error(reader, name, "'%s' is not a character; give it 'character: true'",
                 excerpt(name->text).text);
}

// Reports each value that is given without the thing that it is for.
static void check_owners(Reader *reader, const Keys *keys) {
  static const char *const owners[][2] = {
      {"speed", "joint"}, {"target", "joint"},   {"max_force", "joint"}, {"steer", "joint"},
      {"scale", "push"},  {"walk", "character"}, {"jump", "character"}};
  for (size_t i = 0; i < sizeof owners / sizeof *owners; i++)
    if (given(keys, owners[i][0]) && !given(keys, owners[i][1]))
      report_error(reader, given(keys, owners[i][0]), "'%s' needs a '%s' to act on", owners[i][0],
                   owners[i][1]);
}

static void read_control(Reader *reader, const Node *map) {
  int errors = reader->diagnostics->errors;
  Keys keys;
  if (!gather_keys(reader, map, &control_fields, &keys)) return;
  ControlEntry entry = {.control = default_control()};
  read_keys(reader, &keys, &entry);
  if (reader->diagnostics->errors == errors) check_owners(reader, &keys);
  if (reader->diagnostics->errors == errors) {
    const Node *joints = given(&keys, "joint"), *push = given(&keys, "push");
    if (joints) bind_joints(reader, joints, &entry.control);
    if (push) bind_push(reader, push, &entry.control);
    const Node *character = given(&keys, "character");
    if (character) bind_character(reader, character, &entry.control);
    if (!joints && !push && !character)
      report_error(reader, map, "a control needs a 'joint', a 'push' or a 'character'");
  }
  free_text_list(&entry.joints);
  free(entry.push);
  free(entry.character);
  Controls *controls = &reader->scene->controls;
  controls->items = make_room(controls->items, controls->count, sizeof(Control));
  controls->items[controls->count++] = entry.control;
}

void read_controls(Reader *reader, const Node *list) {
  const Node *item = first_item(reader, list, "controls");
  if (item && list->count > MAX_CONTROLS) {
    report_error(reader, list, "a scene may have at most %d controls", MAX_CONTROLS);
    return;
  }
  for (; item && !should_stop(reader); item = item->next)
    if (!is_blank(item)) read_control(reader, item);
}
