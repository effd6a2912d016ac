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
  {KEY("anchor", VECTOR, anchor), COORDINATE, .flags = LOADED,
   .help = "Where the joint is, in the world as loaded. Left out, it is a's origin."},
  {KEY("anchor_b", VECTOR, anchor_b), COORDINATE, .flags = LOADED,
   .help = "Its end on b. Left out, it is b's origin for a rod, rope or spring, or else `anchor`."},
  {KEY("axis", VECTOR, axis), WITHIN(1e9), .flags = LOADED,
   .help = "The direction of the frames' x axis, in the world as loaded."},
  {DEF("frame_a", RECORD, frame_a), .table = &frame_fields,
   .help = "The joint's place and axes in body a, in place of `anchor` and `axis`."},
  {DEF("frame_b", RECORD, frame_b), .table = &frame_fields, .help = "The same in body b."},
};
static const Field collide_row =
  {DEF("collide", BOOL, collide), .help = "Whether the two bodies may touch."};
// clang-format on

static Field joint_rows[MAX_FIELDS];
FieldTable joint_fields = {"a joint", joint_rows, 0};
static Field join_rows[MAX_FIELDS];
FieldTable join_fields = {"`join`", join_rows, 0};
const char *joint_names[TP_JOINT_TYPES + 1];

// `def_offset` is the place of the tp_joint_def in the record that the field will describe.
static Field value_field(const tp_joint_parameter *parameter, size_t def_offset) {
  return (Field){.name = parameter->name,
                 .type = parameter->type == TP_JOINT_RANGE ? FIELD_RANGE : FIELD_NUMBER,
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

static void add_common_rows(void) {
  unsigned types_with_axes = 0;
  for (int type = 0; type < TP_JOINT_TYPES; type++)
    if (!tp_describe_joint(type)->has_length) types_with_axes |= ONLY(type);
  for (size_t i = 0; i < sizeof common_rows / sizeof *common_rows; i++) {
    Field field = common_rows[i];
    if (field.offset == offsetof(JointEntry, axis)) field.kinds = types_with_axes;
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
  add_row(collide_row);
  for (int i = 0; i < joint_fields.count; i++)
    if (!same_text(joint_rows[i].name, "a") && !same_text(joint_rows[i].name, "b"))
      join_rows[join_fields.count++] = joint_rows[i];
}
