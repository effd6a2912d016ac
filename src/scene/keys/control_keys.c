// The keys of an entry of `controls`.
#include "scene/keys/table.h"

// clang-format off
#define OWNER ControlEntry
#define OPTIONAL(key, member) KEY(key, NUMBER, control.member), .other = offsetof(OWNER, control.has_##member)
static const Field control_rows[] = {
  {KEY("name", TEXT, control.name), .help = "For --set."},
  {KEY("key", CHOICE, control.key), .words = control_key_names, .flags = FIELD_REQUIRED,
   .help = "The key of the keyboard. While several are held, their values add up."},
  {KEY("label", TEXT, control.label), .help = "What it does, for the hint on the screen."},
  {KEY("joint", TEXTS, joints), .flags = FIELD_FILE_ONLY,
   .help = "The name of a joint that has a motor, or a list of such names."},
  {OPTIONAL("speed", speed), WITHIN(MAX_SPEED), .flags = FIELD_AUTO,
   .help = "The motor's speed while the key is held, in rad/s or m/s."},
  {OPTIONAL("target", target), WITHIN(36000), .flags = FIELD_AUTO,
   .help = "The servo's target while the key is held, in degrees or m."},
  {OPTIONAL("max_force", max_force), RANGE(0, MAX_MAGNITUDE), .flags = FIELD_AUTO,
   .help = "The most that the motor may use while the key is held, in N m or N."},
  {OPTIONAL("steer", steer), .unit = "degrees", WITHIN(180), .flags = FIELD_AUTO | FIELD_ANGLE,
   .help = "A wheel's steering angle while the key is held."},
  {KEY("push", TEXT, push), .flags = FIELD_FILE_ONLY, .help = "The name of a push."},
  {KEY("scale", NUMBER, control.scale), WITHIN(1e6),
   .help = "The push's `scale` while the key is held."},
  {KEY("character", TEXT, character), .flags = FIELD_FILE_ONLY,
   .help = "The name of a body that is a character."},
  {KEY("walk", VECTOR, control.walk), WITHIN(1),
   .help = "The direction in which the character walks while the key is held."},
  {KEY("jump", BOOL, control.jump), .help = "The character jumps while the key is held."},
  {KEY("held", BOOL, control.held), .help = "Acts as if the key were always held, as a test needs."},
};
const FieldTable control_fields = TABLE("a control", control_rows);
// clang-format on
