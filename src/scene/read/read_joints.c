// Reads the `joints` list, and works out the frames of each joint from its anchors and axis.
#include "base/memory.h"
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
  tp_pose on_a = pose_from_frame(a, def->frame_a), on_b = pose_from_frame(b, def->frame_b);
  if (def->length == TP_AUTO)
    def->length = tp_describe_joint(def->type)->has_via
                      ? tp_measure_joint(&entry->joint.spec, on_a, on_b)
                      : glms_vec3_distance(on_a.position, on_b.position);
  if (def->length > TP_MAX_LENGTH)
    report_error(reader, keys->map, "its ends are %g m apart; the limit on lengths is 10 km",
                 def->length);
}

// A path's points are in frame b, which is the world as loaded unless it is written.
static void place_path(const Keys *keys, JointEntry *entry, tp_pose a, tp_pose b) {
  tp_joint_def *def = &entry->joint.def;
  if (!given(keys, "frame_a"))
    def->frame_a.position = pose_in_frame(a, (tp_pose){entry->anchor, a.rotation}).position;
  if (!given(keys, "frame_b")) def->frame_b = pose_in_frame(b, POSE_IDENTITY);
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
  bool from_frame = (given(keys, "frame_a") || given(keys, "frame_b")) && !given(keys, "axis");
  bool has_up = given(keys, "up") || (tp_describe_joint(def->type)->has_up_axis && !from_frame);
  if (has_up && !turn_y_towards(&world.rotation, entry->up) && given(keys, "up"))
    report_error(reader, given(keys, "up"), "'up' needs a direction that is not along 'axis'");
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
  const tp_joint_info *info = tp_describe_joint(entry->joint.def.type);
  if (info->has_path)
    place_path(keys, entry, body_pose(a), pose_b);
  else if (info->has_length)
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
  *entry = (JointEntry){.joint = default_scene_joint(kind < 0 ? 0 : kind), .axis.x = 1, .up.y = 1};
  entry->joint.line = keys->map->line == FROM_OVERRIDE ? 0 : keys->map->line;
  entry->joint.column = keys->map->column;
  keep_one_of(reader, keys, "up", "frame_a");
  keep_one_of(reader, keys, "anchor", "frame_a");
  keep_one_of(reader, keys, "axis", "frame_a");
  keep_one_of(reader, keys, "anchor_b", "frame_b");
  read_keys(reader, keys, entry);
  // The tables have checked each key alone. What is left is a ratio of 0, or a short closed path.
  tp_status status = has_errors(reader) ? TP_OK : tp_check_joint_spec(&entry->joint.spec);
  const Node *cause = given(keys, status == TP_BAD_PATH ? "points" : "ratio");
  if (status) report_error(reader, cause ? cause : keys->map, "%s", tp_status_text(status));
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

// A gear may come before the joints that it names, so those are looked up after the whole list.
typedef struct NamedGear {
  int index;
  const Node *names[2];
} NamedGear;

int find_named_joint(Reader *reader, const Node *name) {
  if (name->kind != NODE_TEXT) return -1; // This has been reported.
  int index = hash_map_find(&reader->joint_names, name->text, strlen(name->text));
  if (index < 0) index = unnamed_joint_index(reader->scene, name->text);
  if (index >= 0 || reader->names_incomplete) return index;
  TextList names = {0};
  for (int i = 0; i < reader->scene->joint_count && names.count < MAX_NAMES_COMPARED; i++)
    if (reader->scene->joints[i].name)
      add_text(&names, excerpt(reader->scene->joints[i].name).text);
  add_text(&names, NULL);
  char *advice = suggest_word((const char *const *)names.items, name->text);
  report_error(reader, name, "no joint is named '%s'; %s", excerpt(name->text).text,
               names.count > 1 ? advice : "give one that name");
  free(advice);
  free_text_list(&names);
  return -1;
}

static void couple(Reader *reader, NamedGear named) {
  SceneJoint *joints = reader->scene->joints, *gear = &joints[named.index];
  for (int i = 0; i < 2; i++) {
    int index = find_named_joint(reader, named.names[i]);
    const tp_joint_info *info = index < 0 ? NULL : tp_describe_joint(joints[index].def.type);
    if (!info) continue;
    gear->geared[i] = joints[index].id;
    if (!info->is_gearable)
      report_error(reader, named.names[i],
                   "'%s' is a %s joint, and a gear needs a hinge or a slider",
                   excerpt(named.names[i]->text).text, info->name);
  }
  if (gear->geared[0] && gear->geared[0] == gear->geared[1])
    report_error(reader, named.names[1], "a gear cannot couple '%s' to itself",
                 excerpt(named.names[1]->text).text);
}

// Returns the names that a gear gives, or else none.
static NamedGear read_joint(Reader *reader, const Node *map) {
  Keys keys;
  if (!gather_keys(reader, map, &joint_fields, &keys)) return (NamedGear){0};
  JointEntry entry;
  bool known = read_entry(reader, &keys, &entry);
  attach(reader, &keys, &entry);
  if (!known) entry.joint.def.type = TP_JOINT_TYPES;
  add_joint(reader, &keys, &entry.joint);
  free_scene_joint(&entry.joint);
  free(entry.a);
  free(entry.b);
  free(entry.geared[0]);
  free(entry.geared[1]);
  return (NamedGear){reader->scene->joint_count - 1,
                     {given(&keys, "joint_a"), given(&keys, "joint_b")}};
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
  if (tp_describe_joint(first.joint.def.type)->is_gear)
    report_error(reader, map, "a gear couples joints and not bodies, so it belongs in 'joints'");
  if (first.joint.name && (uint64_t)count * strlen(first.joint.name) > SCENE_MAX_BYTES)
    report_error(reader, map, "with its copies written out, the scene is past the limit of 256 MB");
  const SceneBody *copies = reader->scene->bodies + reader->scene->body_count - count;
  for (int i = 1; i < count && reader->diagnostics->errors == errors && !should_stop(reader); i++) {
    tp_pose a = body_pose(&copies[i]), b = body_pose(&copies[i - 1]);
    JointEntry entry = first;
    tp_retain_path(entry.joint.spec.path);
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
  NamedGear *gears = NULL;
  int gear_count = 0;
  for (; item && !should_stop(reader); item = item->next) {
    NamedGear gear = is_blank(item) ? (NamedGear){0} : read_joint(reader, item);
    if (!gear.names[0] || !gear.names[1]) continue;
    gears = make_room(gears, gear_count, sizeof gear);
    gears[gear_count++] = gear;
  }
  for (int i = 0; i < gear_count && !should_stop(reader); i++) couple(reader, gears[i]);
  free(gears);
}
