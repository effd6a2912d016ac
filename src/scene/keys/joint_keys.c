// The keys of a joint. Those that every joint has are listed here. The others are the parameters
// that the engine describes for each type, and they are added when the program starts.
#include "base/memory.h"
#include "physics/topple_joints.h"
#include "scene/keys/table.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

_Static_assert(TP_JOINT_TYPES <= CHAR_BIT * sizeof(unsigned), "each type needs a bit of a mask");

// clang-format off
#define OWNER tp_pose
static const Field frame_rows[] = {POSE_KEYS(position, rotation, 0, "the frame, in its body,")};
static const FieldTable frame_fields = TABLE("a frame", frame_rows);
#undef OWNER

#define OWNER JointEntry
#define DEF(key, kind, member) KEY(key, kind, joint.def.member)
#define LOADED (FIELD_FILE_ONLY | FIELD_UNSAVED)
static const Field common_rows[] = {
  {KEY("name", TEXT, joint.name), .help = "For expectations and --set."},
  {DEF("type", CHOICE, type), .words = joint_names, .flags = FIELD_REQUIRED,
   .help = "Which motions of a, relative to b, it leaves free."},
  {KEY("a", TEXT, a), .flags = FIELD_FILE_ONLY | FIELD_REQUIRED, .help = "The name of a body."},
  {KEY("b", TEXT, b), .flags = FIELD_FILE_ONLY, .help = "The other body; left out, the world."},
  {KEY("joint_a", TEXT, geared[0]), .flags = FIELD_FILE_ONLY | FIELD_REQUIRED,
   .help = "The name of a hinge or a slider."},
  {KEY("joint_b", TEXT, geared[1]), .flags = FIELD_FILE_ONLY | FIELD_REQUIRED,
   .help = "The name of another hinge or slider."},
  {KEY("anchor", VECTOR, anchor), COORDINATE, .flags = LOADED,
   .help = "Where the joint is, in the world as loaded. Left out, it is a's origin."},
  {KEY("anchor_b", VECTOR, anchor_b), COORDINATE, .flags = LOADED,
   .help = "Its end on b. Left out, it is b's origin for a rod, rope or spring, or else `anchor`."},
  {KEY("axis", VECTOR, axis), WITHIN(1e9), .flags = LOADED,
   .help = "The direction of the frames' x axis, in the world as loaded."},
  {KEY("up", VECTOR, up), WITHIN(1e9), .flags = LOADED,
   .help = "The direction of a wheel's suspension and steering axis, in the world as loaded."},
  {DEF("frame_a", RECORD, frame_a), .table = &frame_fields,
   .help = "The joint's place and axes in body a, in place of `anchor` and `axis`."},
  {DEF("frame_b", RECORD, frame_b), .table = &frame_fields, .help = "The same in body b."},
};
#define STRENGTH RANGE(0, MAX_MAGNITUDE), .flags = FIELD_AUTO
static const Field last_rows[] = {
  {KEY("break_force", NUMBER, joint.spec.break_force), .unit = "N", STRENGTH,
   .help = "It breaks under a greater force than this. Left on auto, it never does."},
  {KEY("break_torque", NUMBER, joint.spec.break_torque), .unit = "N m", STRENGTH,
   .help = "It breaks under a greater torque than this. Left on auto, it never does."},
  {DEF("collide", BOOL, collide), .help = "Whether the two bodies may touch."},
};
// clang-format on

static Field joint_rows[MAX_FIELDS];
FieldTable joint_fields = {"a joint", joint_rows, 0};
static Field join_rows[MAX_FIELDS];
FieldTable join_fields = {"`join`", join_rows, 0};
const char *joint_names[TP_JOINT_TYPES + 1];

// `def_offset` is the place of the tp_joint_spec in the record that the field will describe.
static Field value_field(const tp_joint_parameter *parameter, size_t def_offset) {
  static const FieldType types[] = {[TP_JOINT_NUMBER] = FIELD_NUMBER,
                                    [TP_JOINT_RANGE] = FIELD_RANGE,
                                    [TP_JOINT_SWITCH] = FIELD_BOOL,
                                    [TP_JOINT_POINT_PAIR] = FIELD_POINT_PAIR,
                                    [TP_JOINT_CURVE] = FIELD_PATH};
  return (Field){.name = parameter->name,
                 .type = types[parameter->type],
                 .other = parameter->has_offset ? def_offset + parameter->has_offset : 0,
                 .offset = def_offset + parameter->offset,
                 .unit = parameter->unit,
                 .help = parameter->help,
                 RANGE(parameter->low, parameter->high),
                 .flags = (parameter->is_angle ? FIELD_ANGLE : 0) |
                          (parameter->may_be_auto ? FIELD_AUTO : 0) |
                          (parameter->is_required ? FIELD_REQUIRED : 0)};
}

// The group's table is never freed, because it is needed until the program ends.
static Field group_field(const tp_joint_parameter *group) {
  Field *rows = allocate(group->member_count, sizeof *rows);
  for (int i = 0; i < group->member_count; i++) rows[i] = value_field(&group->members[i], 0);
  FieldTable table = {group->noun, rows, group->member_count};
  return (Field){KEY(group->name, RECORD, joint.def), .table = duplicate(&table, 1, sizeof table),
                 .help = group->help};
}

// Several types may each have a row of one name, and the reader needs those to be adjacent.
static void add_row(Field field) {
  int count = joint_fields.count, index = count;
  assert(count < MAX_FIELDS);
  for (int i = 0; i < count; i++)
    if (strcmp(joint_rows[i].name, field.name) == 0) index = i + 1;
  memmove(joint_rows + index + 1, joint_rows + index, (count - index) * sizeof field);
  joint_rows[index] = field;
  joint_fields.count++;
}

static bool has_common_key(const tp_joint_info *info, const char *key) {
  if (same_text(key, "name") || same_text(key, "type")) return true;
  if (same_text(key, "joint_a") || same_text(key, "joint_b")) return info->is_gear;
  if (same_text(key, "up")) return info->has_up_axis;
  if (same_text(key, "axis") && info->has_length) return false;
  if ((same_text(key, "axis") || same_text(key, "anchor_b")) && info->has_path) return false;
  return !info->is_gear;
}

static void add_common_rows(void) {
  for (size_t i = 0; i < sizeof common_rows / sizeof *common_rows; i++) {
    Field field = common_rows[i];
    int lacking = 0;
    for (int type = 0; type < TP_JOINT_TYPES; type++) {
      if (has_common_key(tp_describe_joint(type), field.name))
        field.kinds |= ONLY(type);
      else
        lacking++;
    }
    if (lacking == 0) field.kinds = 0;
    if (lacking <= 2) field.flags |= FIELD_COMMON;
    add_row(field);
  }
}

static void add_parameter_rows(tp_joint_type type) {
  const tp_joint_info *info = tp_describe_joint(type);
  for (int i = 0; i < info->parameter_count; i++) {
    const tp_joint_parameter *parameter = &info->parameters[i];
    Field field = parameter->type == TP_JOINT_GROUP
                      ? group_field(parameter)
                      : value_field(parameter, offsetof(JointEntry, joint.def));
    field.kinds = ONLY(type);
    add_row(field);
  }
}

// This runs before main(), so the tables are complete before any thread reads them.
__attribute__((constructor)) static void build_joint_tables(void) {
  add_common_rows();
  for (int type = 0; type < TP_JOINT_TYPES; type++) {
    joint_names[type] = tp_describe_joint(type)->name;
    add_parameter_rows(type);
  }
  for (size_t i = 0; i < sizeof last_rows / sizeof *last_rows; i++) add_row(last_rows[i]);
  for (int i = 0; i < joint_fields.count; i++)
    if (joint_rows[i].type != FIELD_TEXT || same_text(joint_rows[i].name, "name"))
      join_rows[join_fields.count++] = joint_rows[i];
}
