// The keys of a soft body and of its pins.
#include "scene/keys/table.h"

const char *const soft_names[] = {"cable", "cloth", "solid", "balloon", NULL};

#define THIN .unit = "m", RANGE(1e-6, TP_MAX_LENGTH) // A film or a thread may be far below 1 mm.
#define DIVISIONS RANGE(1, TP_MAX_SOFT_NODES)
#define FOR(type) .kinds = ONLY(TP_##type)
#define FOR_SKINS .kinds = ONLY(TP_CLOTH) | ONLY(TP_BALLOON)
#define FOR_MESHES .kinds = ONLY(TP_CLOTH) | ONLY(TP_SOLID) | ONLY(TP_BALLOON)
#define OWN_CODE(key, kind)                                                                        \
  .name = (key), .type = FIELD_##kind, .flags = FIELD_CUSTOM | FIELD_FILE_ONLY

// clang-format off
static const Field pin_rows[] = {
  {.name = "within", .type = FIELD_POINTS, COORDINATE, .flags = FIELD_REQUIRED | FIELD_CUSTOM,
   .help = "The low and the high corner of a box in the world, around the nodes as loaded."},
  {OWN_CODE("body", TEXT), .help = "The body that they are fixed to; left out, the world."},
};
const FieldTable pin_fields = TABLE("a pin", pin_rows);

#define OWNER SceneSoft
#define DEF(key, kind, member) KEY(key, kind, def.member)
static const Field soft_rows[] = {
  {KEY("name", TEXT, name), .help = "Names the body in expectations and outputs."},
  {DEF("type", CHOICE, type), .words = soft_names, .flags = FIELD_REQUIRED,
   .help = "A cable is a line, a cloth a sheet, a solid a volume, and a balloon a skin around gas."},
  {DEF("from", VECTOR, from), COORDINATE, FOR(CABLE), .help = "Its first end, which is node 0."},
  {DEF("to", VECTOR, to), COORDINATE, FOR(CABLE), .help = "Its other end."},
  {DEF("length", NUMBER, length), LENGTH, FOR(CABLE), .flags = FIELD_AUTO,
   .help = "Its length at rest. On auto, the distance between its ends."},
  {DEF("segments", INTEGER, segments), RANGE(1, TP_MAX_SOFT_NODES - 1), FOR(CABLE),
   .help = "The number of pieces. It has one more node than this."},
  {DEF("size", VECTOR, size), LENGTH, FOR(CLOTH), .flags = FIELD_ONE_OR_THREE | FIELD_X_AND_Z,
   .help = "Its edges: x and z for a cloth, and x, y and z for a solid."},
  {DEF("size", VECTOR, size), LENGTH, FOR(SOLID), .flags = FIELD_ONE_OR_THREE,
   .help = "The edges of the block."},
  {DEF("radius", NUMBER, radius), .unit = "m", RANGE(0, TP_MAX_LENGTH), FOR(SOLID),
   .help = "Of a cable, a balloon or a round solid. A solid with a radius of 0 is a block."},
  {DEF("radius", NUMBER, radius), THIN, FOR(CABLE), .help = "Of its cross-section."},
  {DEF("radius", NUMBER, radius), LENGTH, FOR(BALLOON), .help = "Of the sphere, as loaded."},
  {DEF("cells", COUNTS, cells), DIVISIONS, FOR(CLOTH), .flags = FIELD_ONE_OR_THREE | FIELD_X_AND_Z,
   .help = "Divisions along each edge, or across a round body. More come closer to the answer."},
  {DEF("cells", COUNTS, cells), DIVISIONS, FOR(SOLID), .flags = FIELD_ONE_OR_THREE,
   .help = "Divisions along each edge. A ball or a mesh has the first number across it."},
  {DEF("cells", INTEGER, cells), DIVISIONS, FOR(BALLOON), .help = "Divisions across the sphere."},
  {KEY("file", FILE, asset), FOR_MESHES,
   .help = "A mesh file that gives its form. That of a solid or a balloon must be closed."},
  {KEY("scale", VECTOR, scale), RANGE(1e-7, 1e7), FOR_MESHES, .flags = FIELD_ONE_OR_THREE,
   .help = "Stretches the mesh of `file`, before it is loaded."},
  {DEF("thickness", NUMBER, thickness), THIN, FOR_SKINS, .help = "Of the sheet or the skin."},
  {DEF("bending", BOOL, bending), FOR(CABLE),
   .help = "Whether it resists bending, as a beam does. Otherwise it is a string."},
  {DEF("pressure", NUMBER, pressure), .unit = "Pa", RANGE(-TP_ATMOSPHERE, 1e9), FOR(BALLOON),
   .help = "Above the atmosphere's, as loaded. After that it follows Boyle's law."},
  POSE_KEYS(def.position, def.rotation, offsetof(SceneSoft, degrees), "its origin, as loaded,"),
  {DEF("velocity", VECTOR, velocity), .unit = "m/s", WITHIN(MAX_SPEED),
   .help = "The velocity that it starts with."},
  {DEF("angular_velocity", VECTOR, angular_velocity), .unit = "rad/s", WITHIN(MAX_SPEED),
   .help = "The angular velocity that it starts with, about its centre of mass."},
  {DEF("mass", NUMBER, mass), .unit = "kg", RANGE(1 / MAX_MAGNITUDE, MAX_MAGNITUDE), .flags = FIELD_AUTO,
   .help = "On auto, the mass is density times the volume of the material at rest."},
  {DEF("density", NUMBER, density), .unit = "kg/m³", RANGE(1 / MAX_MAGNITUDE, MAX_MAGNITUDE),
   .help = "Of the material at rest. It gives the mass, unless that is set."},
  {DEF("young", NUMBER, young), .unit = "Pa", RANGE(1, 1e12),
   .help = "Young's modulus: stress over strain. Jelly has 1e4, rubber 1e6 and nylon 1e9."},
  {DEF("poisson", NUMBER, poisson), RANGE(0, 0.49),
   .help = "Poisson's ratio: how much it narrows as it stretches. At 0.5 its volume is constant."},
  {DEF("break_strain", NUMBER, break_strain), RANGE(0, 1000),
   .help = "It tears where it stretches by more than this fraction. With 0 it never tears."},
  {DEF("friction", NUMBER, friction), RANGE(0, 1000),
   .help = "Friction force over normal force. A pair uses the geometric mean."},
  {DEF("damping", NUMBER, damping), .unit = "1/s", RANGE(0, 10000),
   .help = "Slows each node in proportion to its speed."},
  {DEF("drag", NUMBER, drag), RANGE(0, 1000), .flags = FIELD_AUTO,
   .help = "The drag coefficient in air and water. On auto, it depends on the type."},
  {DEF("self_collision", BOOL, self_collision), .help = "Whether it collides with itself."},
  {DEF("can_sleep", BOOL, can_sleep), .help = "Whether it may fall asleep when at rest."},
  {DEF("group", GROUPS, group), .help = "The group or groups that it is in, from 0 to 31."},
  {DEF("mask", GROUPS, mask), .help = "The groups that it hits. Each body must hit the other."},
  {KEY("color", COLOR, color), .flags = FIELD_AUTO,
   .help = "\"#rrggbb\", in quotes, or a common name."},
  {OWN_CODE("pins", RECORDS), .table = &pin_fields,
   .help = "Boxes whose nodes are fixed to a body or to the world."},
  {OWN_CODE("nodes", POINTS), COORDINATE,
   .help = "Where each node starts, if that is not where it is loaded. Saving writes these."},
  {OWN_CODE("node_velocities", POINTS), .unit = "m/s", WITHIN(MAX_SPEED),
   .help = "The velocity that each of `nodes` starts with; left out, they are at rest."},
  {OWN_CODE("torn", ANYTHING), .help = "The indices of the elements that have already torn."},
};
const FieldTable soft_fields = TABLE("a soft body", soft_rows);
// clang-format on
