// The keys of a force.
#include "scene/keys/table.h"

const char *const force_names[] = {"attractor", "gravitation", "air", "water", "push", NULL};

#define MAX_STRENGTH 1e18 // The engine refuses more, since it could not be squared.
#define MAX_TIME 1e6      // s

// clang-format off
#define OWNER ForceEntry
#define DEF(key, kind, member) KEY(key, kind, force.def.member)
#define FLUIDS (ONLY(TP_AIR) | ONLY(TP_WATER))
#define PUSH .kinds = ONLY(TP_PUSH)
static const Field force_rows[] = {
  {KEY("name", TEXT, force.name), .help = "For formulas and --set."},
  {DEF("type", CHOICE, type), .words = force_names, .flags = FIELD_REQUIRED,
   .help = "The law of the force."},
  {KEY("body", TEXT, body), .flags = FIELD_FILE_ONLY,
   .help = "The only body that it acts on; left out, every dynamic body."},
  {DEF("position", VECTOR, position), COORDINATE, .kinds = ONLY(TP_ATTRACTOR),
   .help = "The point towards which it pulls."},
  {DEF("gm", NUMBER, gm), .unit = "m³/s²", WITHIN(MAX_STRENGTH), .kinds = ONLY(TP_ATTRACTOR),
   .help = "G times its mass: the acceleration is gm / r². A negative value repels."},
  {DEF("g", NUMBER, g), .unit = "N m²/kg²", RANGE(0, MAX_STRENGTH), .kinds = ONLY(TP_GRAVITATION),
   .help = "The constant of gravitation: each pair attracts with g m₁ m₂ / r²."},
  {DEF("level", NUMBER, level), COORDINATE, .kinds = ONLY(TP_WATER),
   .help = "The y of the surface."},
  {DEF("density", NUMBER, density), .unit = "kg/m³", RANGE(0, 1e9), .kinds = FLUIDS,
   .help = "Of the fluid. Air has 1.2 and water 1000."},
  {DEF("wind", VECTOR, flow), .unit = "m/s", WITHIN(MAX_SPEED), .kinds = ONLY(TP_AIR),
   .help = "The velocity of the air."},
  {DEF("flow", VECTOR, flow), .unit = "m/s", WITHIN(MAX_SPEED), .kinds = ONLY(TP_WATER),
   .help = "The velocity of the water."},
  {DEF("force", VECTOR, force), .unit = "N", WITHIN(MAX_STRENGTH), PUSH,
   .help = "The force, or its amplitude if it has a frequency."},
  {DEF("torque", VECTOR, torque), .unit = "N m", WITHIN(MAX_STRENGTH), PUSH,
   .help = "A torque besides the moment of the force."},
  {DEF("at", VECTOR, at), .unit = "m", WITHIN(TP_MAX_LENGTH), .flags = FIELD_AUTO, PUSH,
   .other = offsetof(ForceEntry, force.def.has_at),
   .help = "The point that is pushed, in the body's frame. On auto, its centre of mass."},
  {DEF("local", BOOL, local), PUSH,
   .help = "Whether the force and the torque are in the body's axes, and turn with it."},
  {DEF("frequency", NUMBER, frequency), .unit = "Hz", RANGE(0, 10000), PUSH,
   .help = "The push is multiplied by cos(2π frequency t + phase)."},
  {DEF("phase", NUMBER, phase), .unit = "degrees", WITHIN(36000), .flags = FIELD_ANGLE, PUSH,
   .help = "The angle of that cosine at time 0. With -90 it is a sine."},
  {DEF("from", NUMBER, from), .unit = "s", RANGE(0, MAX_TIME), PUSH, .help = "When it begins."},
  {DEF("until", NUMBER, until), .unit = "s", RANGE(0, MAX_TIME), .flags = FIELD_AUTO, PUSH,
   .help = "When it ends. On auto, it never does."},
  {DEF("scale", NUMBER, scale), WITHIN(1e6), PUSH,
   .help = "Multiplies the force and the torque. With 0 the push is off."},
};
const FieldTable force_fields = TABLE("a force", force_rows);
// clang-format on
