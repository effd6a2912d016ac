// Reads the `joints` list, and works out the frames of each joint from its anchors and axis.
#include "physics/topple_joints.h"
#include "scene/model/poses.h"
#include "scene/read/reader.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

// A joint with a length, such as a rope, has a separate anchor on each body and needs no axes.
static void place_ends(Reader *reader, const Keys *keys, JointEntry *entry, tp_pose a, tp_pose b) {
  tp_joint_def *def = &entry->joint.def;
  if (given(keys, "anchor"))
    def->frame_a.position = pose_in_frame(a, (tp_pose){entry->anchor, a.rotation}).position;
  if (given(keys, "anchor_b"))
    def->frame_b.position = pose_in_frame(b, (tp_pose){entry->anchor_b, b.rotation}).position;
  else if (!entry->b && !given(keys, "frame_b"))
    report_error(reader, keys->map, "a %s needs a body 'b', or 'anchor_b' for its end in the world",
                 joint_names[def->type]);
  if (def->length == TP_AUTO)
    def->length = glms_vec3_distance(pose_from_frame(a, def->frame_a).position,
                                     pose_from_frame(b, def->frame_b).position);
  if (def->length > TP_MAX_LENGTH)
    report_error(reader, keys->map, "its ends are %g m apart; the limit on lengths is 10 km",
                 def->length);
}

// A frame that is not written is put where the other one is.
static void place_frames(Reader *reader, const Keys *keys, JointEntry *entry, tp_pose a,
                         tp_pose b) {
  tp_joint_def *def = &entry->joint.def;
  if (glms_vec3_max(glms_vec3_abs(entry->axis)) == 0) {
    report_error(reader, given(keys, "axis"),
                 "'axis' is zero; it needs a direction, such as [0, 1, 0]");
    return;
  }
  tp_pose world = {a.position, rotation_of_x_to(entry->axis)};
  if (given(keys, "frame_b")) world = pose_from_frame(b, def->frame_b);
  if (given(keys, "frame_a")) world = pose_from_frame(a, def->frame_a);
  if (given(keys, "anchor")) world.position = entry->anchor;
  if (given(keys, "axis")) world.rotation = rotation_of_x_to(entry->axis);
  if (!given(keys, "frame_a")) def->frame_a = pose_in_frame(a, world);
  if (given(keys, "anchor_b")) world.position = entry->anchor_b;
  if (!given(keys, "frame_b")) def->frame_b = pose_in_frame(b, world);
}

static void attach(Reader *reader, const Keys *keys, JointEntry *entry) {
  const SceneBody *bodies = reader->scene->bodies;
  const Node *name_a = given(keys, "a"), *name_b = entry->b ? given(keys, "b") : NULL;
  int a = name_a ? find_named_body(reader, name_a) : -1;
  int b = name_b ? find_named_body(reader, name_b) : -1;
  if (a < 0 || (name_b && b < 0)) return;
  if (a == b) {
    report_error(reader, name_b,
                 "a joint cannot join '%s' to itself; leave 'b' out to join it to the world",
                 excerpt(entry->b).text);
    return;
  }
  entry->joint.a = bodies[a].id;
  entry->joint.b = b < 0 ? 0 : bodies[b].id;
  tp_pose pose_a = body_pose(&bodies[a]), pose_b = b < 0 ? POSE_IDENTITY : body_pose(&bodies[b]);
  if (tp_describe_joint(entry->joint.def.type)->has_length)
    place_ends(reader, keys, entry, pose_a, pose_b);
  else
    place_frames(reader, keys, entry, pose_a, pose_b);
}

static void read_joint(Reader *reader, const Node *map) {
  Keys keys;
  if (!gather_keys(reader, map, &joint_fields, &keys)) return;
  int kind = read_kind(reader, &keys, "type");
  // After an unknown type the other keys are still checked, with the first type standing in for it.
  JointEntry entry = {.joint = default_scene_joint(kind < 0 ? 0 : kind), .axis.x = 1};
  keep_one_of(reader, &keys, "anchor", "frame_a");
  keep_one_of(reader, &keys, "axis", "frame_a");
  keep_one_of(reader, &keys, "anchor_b", "frame_b");
  read_keys(reader, &keys, &entry);
  attach(reader, &keys, &entry);

  if (kind < 0) entry.joint.def.type = TP_JOINT_TYPES;
  int index = add_scene_joint(reader->scene, &entry.joint);
  const char *name = entry.joint.name;
  int *known = name ? hash_map_insert(&reader->joint_names, name, strlen(name)) : NULL;
  if (known && *known >= 0)
    report_error(reader, given(&keys, "name"), "duplicate name '%s'; give each joint its own",
                 excerpt(name).text);
  if (known) *known = index;
  free_scene_joint(&entry.joint);
  free(entry.a);
  free(entry.b);
}

void read_joints(Reader *reader, const Node *list) {
  const Node *item = first_item(reader, list, "joints");
  for (; item && !should_stop(reader); item = item->next)
    if (!is_blank(item)) read_joint(reader, item);
}
