// The keys of a joint.
#include "scene/keys/table.h"

const char *joint_names[] = {"ball",     "hinge", "slider", "cone-twist", "six-dof",
                             "distance", "rope",  "spring", "fixed",      NULL};

#define TURN .unit = "degrees", WITHIN(36000), .flags = FIELD_ANGLE
#define BY_LENGTH (ONLY(TP_DISTANCE) | ONLY(TP_ROPE) | ONLY(TP_SPRING))

// clang-format off
#define OWNER tp_pose
static const Field frame_rows[] = {POSE_KEYS(position, rotation, 0, "the frame, in its body,")};
static const FieldTable frame_fields = TABLE("a frame", frame_rows);
#undef OWNER

#define OWNER tp_joint_def
#define MOTOR_KEYS(speed_unit, force_unit)                                                         \
  {KEY("speed", NUMBER, motor_speed), .unit = (speed_unit), WITHIN(FASTEST),                       \
   .help = "What the motor aims for. At 0 it is a brake."},                                        \
  {KEY("max_force", NUMBER, motor_max_force), .unit = (force_unit), RANGE(0, ENORMOUS),            \
   .flags = FIELD_REQUIRED, .help = "The most that it may use. At 0 there is no motor."}
static const Field turning_rows[] = {MOTOR_KEYS("rad/s", "N m")};
static const Field sliding_rows[] = {MOTOR_KEYS("m/s", "N")};
static const FieldTable turning_fields = TABLE("a motor", turning_rows);
static const FieldTable sliding_fields = TABLE("a motor", sliding_rows);

static const Field axis_rows[] = {
  {KEY("x", RANGE, axes[0]), PLACE, .help = "Travel along the frame's x axis."},
  {KEY("y", RANGE, axes[1]), PLACE, .help = "Travel along its y axis."},
  {KEY("z", RANGE, axes[2]), PLACE, .help = "Travel along its z axis."},
  {KEY("rx", RANGE, axes[3]), TURN, .help = "Turn about its x axis."},
  {KEY("ry", RANGE, axes[4]), TURN, .help = "Turn about its y axis."},
  {KEY("rz", RANGE, axes[5]), TURN, .help = "Turn about its z axis."},
};
static const FieldTable axis_fields = TABLE("`axes`", axis_rows);
#undef OWNER

#define OWNER JointEntry
#define DEF(key, kind, member) KEY(key, kind, joint.def.member)
#define LOADED (FIELD_FILE_ONLY | FIELD_UNSAVED)
static const Field joint_rows[] = {
  {KEY("name", TEXT, joint.name), .help = "For expectations and --set."},
  {DEF("type", CHOICE, type), .words = joint_names, .flags = FIELD_REQUIRED,
   .help = "Which motions of a, relative to b, it leaves free."},
  {KEY("a", TEXT, a), .flags = FIELD_FILE_ONLY | FIELD_REQUIRED, .help = "The name of a body."},
  {KEY("b", TEXT, b), .flags = FIELD_FILE_ONLY, .help = "The other body; left out, the world."},
  {KEY("anchor", VECTOR, anchor), PLACE, .flags = LOADED,
   .help = "Where the joint is, in the world as loaded. Left out, it is a's origin."},
  {KEY("anchor_b", VECTOR, anchor_b), PLACE, .flags = LOADED,
   .help = "Its end on b. Left out, it is b's origin for a rod, rope or spring, or else `anchor`."},
  {KEY("axis", VECTOR, axis), WITHIN(1e9), .flags = LOADED, .kinds = ~BY_LENGTH,
   .help = "The direction of the frames' x axis, in the world as loaded."},
  {DEF("frame_a", RECORD, frame_a), .table = &frame_fields,
   .help = "The joint's place and axes in body a, in place of `anchor` and `axis`."},
  {DEF("frame_b", RECORD, frame_b), .table = &frame_fields, .help = "The same in body b."},
  {DEF("limits", RANGE, limits), TURN, .kinds = ONLY(TP_HINGE) | ONLY(TP_CONE_TWIST),
   .help = "The least and greatest turn about the axis, from the loaded pose."},
  {DEF("limits", RANGE, limits), PLACE, .kinds = ONLY(TP_SLIDER),
   .help = "The least and greatest travel along the axis, from the loaded pose."},
  {KEY("motor", RECORD, joint.def), .table = &turning_fields, .kinds = ONLY(TP_HINGE),
   .help = "Turns a about the axis."},
  {KEY("motor", RECORD, joint.def), .table = &sliding_fields, .kinds = ONLY(TP_SLIDER),
   .help = "Pushes a along the axis."},
  {DEF("swing", NUMBER, swing), .unit = "degrees", RANGE(0, 180), .flags = FIELD_ANGLE,
   .kinds = ONLY(TP_CONE_TWIST), .help = "How far a's axis may lean from b's."},
  {KEY("axes", RECORD, joint.def), .table = &axis_fields, .kinds = ONLY(TP_SIX_DOF),
   .help = "For each axis: free, locked or [low, high]. One that is left out is locked."},
  {DEF("length", NUMBER, length), .unit = "m", RANGE(0, TP_MAX_LENGTH), .flags = FIELD_AUTO,
   .kinds = BY_LENGTH, .help = "Between the two anchors. Left on auto, it is as loaded."},
  {DEF("stiffness", NUMBER, stiffness), .unit = "N/m", RANGE(0, ENORMOUS),
   .kinds = ONLY(TP_SPRING), .help = "Force for each metre of stretch."},
  {DEF("damping", NUMBER, damping), .unit = "N s/m", RANGE(0, ENORMOUS),
   .kinds = ONLY(TP_SPRING), .help = "Force for each m/s at which the length changes."},
  {DEF("collide", BOOL, collide), .help = "Whether the two bodies may touch."},
};
FieldTable joint_fields = TABLE("a joint", joint_rows);
// clang-format on
