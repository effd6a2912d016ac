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
  else if (!entry->joint.b && !given(keys, "frame_b"))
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
  tp_pose world = {entry->anchor, rotation_of_x_to(entry->axis)};
  if (given(keys, "frame_b")) world = pose_from_frame(b, def->frame_b);
  if (given(keys, "frame_a")) world = pose_from_frame(a, def->frame_a);
  if (given(keys, "anchor")) world.position = entry->anchor;
  if (given(keys, "axis")) world.rotation = rotation_of_x_to(entry->axis);
  if (!given(keys, "frame_a")) def->frame_a = pose_in_frame(a, world);
  if (given(keys, "anchor_b")) world.position = entry->anchor_b;
  if (!given(keys, "frame_b")) def->frame_b = pose_in_frame(b, world);
}

// `b` is NULL for the world.
static void place_joint(Reader *reader, const Keys *keys, JointEntry *entry, const SceneBody *a,
                        const SceneBody *b) {
  entry->joint.a = a->id;
  entry->joint.b = b ? b->id : 0;
  tp_pose pose_b = b ? body_pose(b) : POSE_IDENTITY;
  if (tp_describe_joint(entry->joint.def.type)->has_length)
    place_ends(reader, keys, entry, body_pose(a), pose_b);
  else
    place_frames(reader, keys, entry, body_pose(a), pose_b);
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
  if (!given(keys, "anchor")) entry->anchor = bodies[a].def.position;
  place_joint(reader, keys, entry, &bodies[a], b < 0 ? NULL : &bodies[b]);
}

// Returns false if the type is unknown. The other keys are still checked then, with the first type
// standing in for it.
static bool read_entry(Reader *reader, Keys *keys, JointEntry *entry) {
  int kind = read_kind(reader, keys, "type");
  *entry = (JointEntry){.joint = default_scene_joint(kind < 0 ? 0 : kind), .axis.x = 1};
  keep_one_of(reader, keys, "anchor", "frame_a");
  keep_one_of(reader, keys, "axis", "frame_a");
  keep_one_of(reader, keys, "anchor_b", "frame_b");
  read_keys(reader, keys, entry);
  return kind >= 0;
}

static void add_joint(Reader *reader, const Keys *keys, const SceneJoint *joint) {
  int index = add_scene_joint(reader->scene, joint);
  const char *name = joint->name;
  int *known = name ? hash_map_insert(&reader->joint_names, name, strlen(name)) : NULL;
  if (known && *known >= 0)
    report_error(reader, given(keys, "name"), "duplicate name '%s'; give each joint its own",
                 excerpt(name).text);
  if (known) *known = index;
}

static void read_joint(Reader *reader, const Node *map) {
  Keys keys;
  if (!gather_keys(reader, map, &joint_fields, &keys)) return;
  JointEntry entry;
  bool known = read_entry(reader, &keys, &entry);
  attach(reader, &keys, &entry);
  if (!known) entry.joint.def.type = TP_JOINT_TYPES;
  add_joint(reader, &keys, &entry.joint);
  free_scene_joint(&entry.joint);
  free(entry.a);
  free(entry.b);
}

// Returns the point that lies in body `to` where `point` lies in body `from`.
static vec3s carry_point(vec3s point, tp_pose from, tp_pose to) {
  return pose_from_frame(to, pose_in_frame(from, (tp_pose){point, from.rotation})).position;
}

// The keys describe the joint of copy 1 to copy 0. The later joints lie in their copies as that one
// lies in those two.
void read_join(Reader *reader, const Node *map, int count) {
  Keys keys;
  int errors = reader->diagnostics->errors;
  if (!gather_keys(reader, map, &join_fields, &keys)) return;
  JointEntry first;
  read_entry(reader, &keys, &first);
  if (first.joint.name && (uint64_t)count * strlen(first.joint.name) > SCENE_MAX_BYTES)
    report_error(reader, map, "with its copies written out, the scene is past the limit of 256 MB");
  const SceneBody *copies = reader->scene->bodies + reader->scene->body_count - count;
  for (int i = 1; i < count && reader->diagnostics->errors == errors && !should_stop(reader); i++) {
    tp_pose a = body_pose(&copies[i]), b = body_pose(&copies[i - 1]);
    JointEntry entry = first;
    entry.joint.name = first.joint.name ? format_text("%s.%d", first.joint.name, i - 1) : NULL;
    entry.anchor = given(&keys, "anchor")
                       ? carry_point(first.anchor, body_pose(&copies[1]), a)
                       : glms_vec3_scale(glms_vec3_add(a.position, b.position), 0.5f);
    entry.anchor_b = carry_point(first.anchor_b, body_pose(&copies[0]), b);
    entry.axis = carry_point(first.axis, (tp_pose){.rotation = copies[1].def.rotation},
                             (tp_pose){.rotation = a.rotation});
    place_joint(reader, &keys, &entry, &copies[i], &copies[i - 1]);
    add_joint(reader, &keys, &entry.joint);
    free_scene_joint(&entry.joint);
  }
  free_scene_joint(&first.joint);
}

void read_joints(Reader *reader, const Node *list) {
  const Node *item = first_item(reader, list, "joints");
  for (; item && !should_stop(reader); item = item->next)
    if (!is_blank(item)) read_joint(reader, item);
}
