// The keys of a body, of a compound's part and of `repeat`.
#include "scene/keys/table.h"
#include "scene/model/geometry_asset.h"

#include <assert.h>
#include <string.h>

const char *shape_names[SCENE_SHAPE_TYPES + 1];
FieldTable part_fields, body_fields;

// clang-format off
// The keys for the dimensions, such as `radius`, are inserted after `shape` by build_table() below.
#define SHAPE_KEYS(of)                                                                             \
  {KEY("shape", CHOICE, of.type), .words = shape_names, .flags = FIELD_REQUIRED,                   \
   .help = "What collides. A plane faces +y; a capsule, cylinder or cone lies along y."},           \
  {KEY("points", POINTS, of.asset), COORDINATE, .kinds = ONLY(TP_HULL),                                 \
   .help = "At least four points, not all in one plane, for the hull to wrap."},                   \
  {KEY("file", FILE, of.asset), .kinds = ONLY(TP_HULL) | ONLY(TP_MESH) | ONLY(SCENE_HEIGHTFIELD),  \
   .help = "An OBJ, STL, PLY or glTF file, or a heightfield's PNG, from the scene file's folder."},\
  {KEY("scale", VECTOR, of.scale), RANGE(1e-7, 1e7), .flags = FIELD_ONE_OR_THREE,                  \
   .help = "Stretches the shape. A radius is multiplied by the largest factor across it."}

#define OWNER ScenePart
static const Field part_rows[] = {
  SHAPE_KEYS(shape),
  POSE_KEYS(pose.position, pose.rotation, offsetof(ScenePart, degrees), "the part, in its body,"),
};
#undef OWNER

#define OWNER Repeat
static const Field repeat_rows[] = {
  {KEY("count", COUNTS, count), RANGE(1, SCENE_MAX_BODIES), .flags = FIELD_REQUIRED,
   .help = "Copies along the world's x, y and z. They are numbered x fastest, then z, then y."},
  {KEY("step", VECTOR, step), COORDINATE, .flags = FIELD_ONE_OR_THREE,
   .help = "The spacing along x, y and z."},
  {KEY("pattern", CHOICE, pattern), .words = WORDS("grid", "pyramid"),
   .help = "In a pyramid each layer is one shorter, and centred."},
  {KEY("turn", NUMBER, turn), .unit = "degrees", WITHIN(360),
   .help = "Rotation about y from each copy to the next. It curves a row, or twists a column."},
  {KEY("jitter", VECTOR, jitter), .unit = "m", RANGE(0, TP_MAX_LENGTH), .flags = FIELD_ONE_OR_THREE,
   .help = "Moves each copy at random, by up to this much either way."},
  {KEY("size_jitter", NUMBER, size_jitter), .unit = "m", RANGE(0, TP_MAX_LENGTH),
   .help = "Changes each copy's size at random, by up to this much either way."},
  {KEY("seed", INTEGER, seed), RANGE(0, INT32_MAX), .help = "Chooses the random numbers."},
  {.name = "join", .type = FIELD_RECORD, .table = &join_fields, .flags = FIELD_CUSTOM,
   .help = "A joint between each copy and the one before, written for the first two."},
};
static const FieldTable repeat_fields = TABLE("`repeat`", repeat_rows);
#undef OWNER

#define OWNER SceneCharacter
static const Field character_rows[] = {
  {KEY("speed", NUMBER, def.speed), .unit = "m/s", RANGE(0, 1000),
   .help = "How fast it walks, along the ground."},
  {KEY("jump_speed", NUMBER, def.jump_speed), .unit = "m/s", RANGE(0, 1000),
   .help = "Its upward speed as it leaves the ground."},
  {KEY("max_slope", NUMBER, def.max_slope), .unit = "degrees", RANGE(0, 85), .flags = FIELD_ANGLE,
   .help = "It slides off anything steeper."},
  {KEY("step_height", NUMBER, def.step_height), .unit = "m", RANGE(0, 1000),
   .help = "It climbs a step that is no higher."},
  {KEY("grip", NUMBER, def.grip), RANGE(0, 1000),
   .help = "Multiplies its friction with the ground. Against a wall it has none."},
  {KEY("air_acceleration", NUMBER, def.air_acceleration), .unit = "m/s²", RANGE(0, 1000),
   .help = "How strongly it steers in the air."},
  {KEY("walk", VECTOR, walk), WITHIN(1),
   .help = "The direction in which it sets off, with a length of 1 for its full speed."},
};
static const FieldTable character_fields = TABLE("`character`", character_rows);
#undef OWNER

#define OWNER BodyEntry
#define DEF(key, kind, member) KEY(key, kind, body.def.member)
static const Field body_rows[] = {
  {KEY("name", TEXT, body.name), .help = "Names the body in joints, expectations and outputs."},
  {DEF("type", CHOICE, type), .words = WORDS("dynamic", "static", "kinematic"),
   .help = "Dynamic: moved by forces. Static: never moves. Kinematic: keeps its given velocity."},
  SHAPE_KEYS(body.shape),
  {KEY("vertices", POINTS, body.shape.asset), COORDINATE, .kinds = ONLY(TP_MESH),
   .help = "The corners of the triangles."},
  {KEY("triangles", TRIANGLES, body.shape.asset), RANGE(0, INT32_MAX), .kinds = ONLY(TP_MESH),
   .help = "Three indices of `vertices` each, from 0, counter-clockwise from outside."},
  {KEY("heights", GRID, body.shape.asset), WITHIN(TP_MAX_LENGTH), .kinds = ONLY(SCENE_HEIGHTFIELD),
   .help = "Rows of heights. A row runs along x, and the first is at the least z."},
  {KEY("size", VECTOR, body.shape.size), LENGTH, .kinds = ONLY(SCENE_HEIGHTFIELD),
   .help = "Its width along x, the height of a value of 1 or of white, and its depth along z."},
  {KEY("parts", RECORDS, body.shape.asset), .table = &part_fields, .kinds = ONLY(TP_COMPOUND),
   .help = "Convex shapes, each with its own pose, that make one rigid body."},
  {KEY("relative_to", TEXT, relative_to), .flags = FIELD_FILE_ONLY,
   .help = "An earlier body, in whose frame the position and rotation are written."},
  POSE_KEYS(body.def.position, body.def.rotation, offsetof(SceneBody, degrees), "its origin"),
  {DEF("velocity", VECTOR, velocity), .unit = "m/s", WITHIN(MAX_SPEED),
   .help = "The velocity of the centre of mass, in world axes."},
  {DEF("angular_velocity", VECTOR, angular_velocity), .unit = "rad/s", WITHIN(MAX_SPEED),
   .help = "The angular velocity, in world axes."},
  {DEF("mass", NUMBER, mass), .unit = "kg", RANGE(0, MAX_MAGNITUDE), .flags = FIELD_AUTO,
   .help = "On auto, the mass is density times volume. In a file, 0 makes the body static."},
  {DEF("density", NUMBER, density), .unit = "kg/m³", RANGE(1 / MAX_MAGNITUDE, MAX_MAGNITUDE),
   .help = "Gives the mass, unless that is set. Water has 1000."},
  {DEF("center_of_mass", VECTOR, center_of_mass), .unit = "m", WITHIN(TP_MAX_LENGTH),
   .flags = FIELD_AUTO, .other = offsetof(SceneBody, def.has_center_of_mass),
   .help = "The centre of mass in the body's axes. On auto, it is the shape's centroid."},
  {DEF("friction", NUMBER, friction), RANGE(0, 1000),
   .help = "Friction force over normal force when sliding. A pair uses the geometric mean."},
  {DEF("static_friction", NUMBER, static_friction), RANGE(0, 1000), .flags = FIELD_AUTO,
   .help = "The coefficient of friction until a contact slips. On auto, it equals `friction`."},
  {DEF("rolling_friction", NUMBER, rolling_friction), RANGE(0, 1000),
   .help = "Resisting torque over normal force times radius. A pair uses the larger."},
  {DEF("restitution", NUMBER, restitution), RANGE(0, 1),
   .help = "Separation speed over approach speed. A pair uses the larger."},
  {DEF("damping", NUMBER, damping), .unit = "1/s", RANGE(0, 10000),
   .help = "Slows the body in proportion to its speed."},
  {DEF("angular_damping", NUMBER, angular_damping), .unit = "1/s", RANGE(0, 10000),
   .help = "Slows the body's rotation in proportion to its angular speed."},
  {KEY("drag", NUMBER, body.fluid.drag), RANGE(0, 1000), .flags = FIELD_AUTO,
   .help = "The drag coefficient in air and water. On auto, the shape's: 0.47 for a sphere."},
  {KEY("lift", NUMBER, body.fluid.lift), WITHIN(1000),
   .help = "The Magnus effect: the lift coefficient when its surface spins as fast as it flies."},
  {DEF("gravity", VECTOR, gravity), .unit = "m/s²", WITHIN(MAX_SPEED), .flags = FIELD_AUTO,
   .other = offsetof(SceneBody, def.has_gravity), .help = "Replaces the world's gravity here."},
  {DEF("lock", FLAGS, lock), .words = WORDS("x", "y", "z", "rx", "ry", "rz"),
   .help = "World axes that it may not move along, or turn about."},
  {DEF("can_sleep", BOOL, can_sleep), .help = "Whether it may fall asleep when at rest."},
  {DEF("sleep_time", NUMBER, sleep_time), .unit = "s", RANGE(0, 1e6), .flags = FIELD_AUTO,
   .help = "Time at rest before the body sleeps. On auto, the world's setting applies."},
  {DEF("group", GROUPS, group), .help = "The group or groups that it is in, from 0 to 31."},
  {DEF("mask", GROUPS, mask), .help = "The groups that it hits. Each body must hit the other."},
  {KEY("surface_velocity", VECTOR, body.roles.surface_velocity), .unit = "m/s", WITHIN(MAX_SPEED),
   .help = "Makes a conveyor: for friction alone, its surface moves so, in its own axes."},
  {KEY("sticky", BOOL, body.roles.is_sticky), .help = "It is welded to whatever it touches."},
  {KEY("sensor", BOOL, body.roles.is_sensor),
   .help = "It touches nothing, and times what enters and leaves it: a photogate or a trigger."},
  {KEY("character", RECORD, body.roles.character), .table = &character_fields,
   .flags = FIELD_SWITCHED, .other = offsetof(SceneBody, roles.is_character),
   .help = "It walks, climbs steps and jumps, and stays upright along its y axis."},
  {KEY("color", COLOR, body.color), .flags = FIELD_AUTO,
   .help = "\"#rrggbb\", in quotes, or a common name."},
  {KEY("visual", FILE, body.visual_asset), .help = "A mesh file to draw in place of the shape."},
  {KEY("repeat", RECORD, repeat), .table = &repeat_fields, .flags = FIELD_FILE_ONLY,
   .other = offsetof(BodyEntry, repeat.given),
   .help = "Makes copies, named NAME.0, NAME.1 and so on. The first is at `position`."},
};
// clang-format on

// ---- Keys from the engine's descriptions of its shapes ------------------------------------------

static Field parameter_row(const tp_shape_parameter *parameter, int type, size_t shape_offset) {
  bool is_vector = parameter->count == 3;
  return (Field){.name = parameter->name,
                 .type = is_vector ? FIELD_VECTOR : FIELD_NUMBER,
                 .offset = shape_offset + parameter->offset,
                 .help = parameter->help,
                 .flags = is_vector ? FIELD_ONE_OR_THREE : 0,
                 .kinds = ONLY(type),
                 .unit = parameter->unit,
                 RANGE(parameter->default_value > 0 ? 0.001 : 0, TP_MAX_LENGTH)};
}

// Adds a row and returns the new count. Shapes with the same parameter share its row, and rows that
// have only their name in common are kept next to each other, as the reader requires.
static int add_row(Field *rows, int count, Field row) {
  int index = count;
  for (int i = 0; i < count; i++) {
    if (!same_text(rows[i].name, row.name)) continue;
    if (rows[i].offset == row.offset && same_text(rows[i].help, row.help)) {
      rows[i].kinds |= row.kinds;
      return count;
    }
    index = i + 1;
  }
  assert(count < MAX_FIELDS);
  memmove(rows + index + 1, rows + index, (count - index) * sizeof *rows);
  rows[index] = row;
  return count + 1;
}

// Copies a table into `rows`, with the parameters of every shape type after its `shape` row.
static FieldTable build_table(FieldTable fixed, size_t shape_offset, Field *rows) {
  int count = 0;
  for (int i = 0; i < fixed.count; i++) {
    count = add_row(rows, count, fixed.fields[i]);
    if (fixed.fields[i].words != shape_names) continue;
    for (int type = 0; type < TP_SHAPE_TYPES; type++) {
      const tp_shape_info *info = tp_describe_shape(type);
      for (int k = 0; k < info->parameter_count; k++)
        count = add_row(rows, count, parameter_row(&info->parameters[k], type, shape_offset));
    }
  }
  return (FieldTable){fixed.noun, rows, count};
}

// This runs before main(), so the tables are complete before any thread reads them.
__attribute__((constructor)) static void build_body_tables(void) {
  static Field all_part_rows[MAX_FIELDS], all_body_rows[MAX_FIELDS];
  for (int type = 0; type < SCENE_SHAPE_TYPES; type++)
    shape_names[type] = describe_scene_shape(type)->name;
  part_fields = build_table((FieldTable)TABLE("a part", part_rows), offsetof(ScenePart, shape),
                            all_part_rows);
  body_fields = build_table((FieldTable)TABLE("a body", body_rows), offsetof(SceneBody, shape),
                            all_body_rows);
}
