// Joints as constraint rows, which is the form in which every solver takes them.
//
// A row is one scalar constraint C between bodies a and b. Its rate is linear in their velocities:
//
//   rate       C' = linear_a . va + angular_a . wa + linear_b . vb + angular_b . wb
//   Jacobian   J  = [linear_a, angular_a, linear_b, angular_b]
//
// A force f along the row acts on the bodies as J^T f. Most joints push their bodies with opposite
// forces, so linear_a = -linear_b. A pulley does not, and neither does a rack and pinion.
//
// The functions here serve every joint type. They find the type's own code through kind.h.
#ifndef JOINTS_ROWS_H
#define JOINTS_ROWS_H

#include "physics/base/vector.h"
#include "physics/joints/gearing.h"

#include <stddef.h>

typedef enum RowKind {
  ROW_EQUAL, // hold C = 0
  ROW_LIMIT, // hold C >= 0, by pushing only
  ROW_MOTOR, // hold C' = speed, with |f| <= max_force
  ROW_SPRING // f = -stiffness C - damping C', with |f| <= max_force
} RowKind;

typedef struct Row {
  RowKind kind;
  vec3s linear_a, angular_a, linear_b, angular_b;
  float error;              // C: m, or radians if the linear parts are zero
  float speed;              // motor
  float max_force;          // motor, spring; may be infinite
  float stiffness, damping; // spring
} Row;

static inline bool is_angle_row(const Row *row) {
  return length_squared(row->linear_a) + length_squared(row->linear_b) == 0;
}

// How much of a spring's stiffness must be integrated implicitly for a step h to be stable, from 0
// to 1. Its squared angular frequency is its stiffness over the row's effective mass.
static inline float implicit_fraction(float squared_frequency, float h) {
  return glm_clamp(2 * h * h * squared_frequency - 0.5f, 0, 1);
}

enum { POINT_ROWS = 3, MAX_JOINT_ROWS = 12 };

// tp_grab() makes a mouse joint. Its type follows the public ones, so tp_add_joint() refuses it.
#define JOINT_MOUSE TP_JOINT_TYPES

// What a few joints work out before each step, from more than their two frames.
typedef union JointCache {
  Gearing gearing;
  vec3s friction_shares; // ball: the fraction of its friction that each world axis may use
  struct {
    float gain;    // 1/s: the speed that it asks for, for each unit of its error
    float inertia; // kg or kg m^2: roughly what it has to stop
  } servo;
} JointCache;

// A joint's two frames as they stand now.
typedef struct JointFrames {
  tp_pose a, b;
  vec3s arm_a, arm_b; // the anchor offsets: from each body's centre of mass to its frame's origin
  float last_angle;   // The previous joint_position(), from which a hinge counts whole turns and a
                      // path searches. It is NAN for a new joint.
  vec3s origin;       // the point in the world from which the frames' positions are measured
  const JointCache *cache;
} JointFrames;

// A joint's two bodies as a step begins.
typedef struct JointBodies {
  float mass[2], moment[2]; // kg, and a typical moment of inertia; 0 unless the body is dynamic
  vec3s arms[2];            // as in JointFrames
  vec3s relative_spin;      // wa - wb
  float rate;               // steps a second
} JointBodies;

// The mass that resists a change in a coordinate, if each body can only slide, or only turn about
// its anchor. With no dynamic body it is 0.
float anchored_inertia(const JointBodies *bodies, bool is_angle);

// How far a joint lets its bodies turn about its point. Its rows are the point constraint, those of
// the cone, and those that hold_within() writes for the twist.
typedef struct AngleLimits {
  float swing; // rad between the two x axes
  tp_range twist;
} AngleLimits;

// A cone of zero width has no surface to push from, so the axes are aligned as in a hinge. A cone
// of half a turn limits nothing.
static inline int cone_row_count(float swing) { return swing == 0 ? 2 : swing < GLM_PIf; }

// ---- rows.c

// Is the joint just a point constraint with such limits, which cannot break? Only then may the
// second function be called.
bool joint_only_limits(const tp_joint_spec *spec);
AngleLimits joint_angle_limits(const tp_joint_spec *spec);

// Do the joint's rows begin with the three of a point constraint, C = origin b - origin a along
// the world's x, y and z? A solver may solve those as one block.
bool joint_has_point(const tp_joint_spec *spec);

// The number and order of rows depend on the definition alone, so that each row keeps its force
// from step to step. A limit that is far from being reached is a row with a large C.
int joint_row_count(const tp_joint_spec *spec);
void joint_rows(const tp_joint_spec *spec, const JointFrames *frames, Row rows[MAX_JOINT_ROWS]);

// The coordinate that tp_joint_state reports.
float joint_position(const tp_joint_spec *spec, const JointFrames *frames);
// The same coordinate as a row's `error`, with the Jacobian that gives its rate.
Row joint_coordinate(const tp_joint_spec *spec, const JointFrames *frames);

// Does the joint move its bodies by itself, as a running motor or the mouse joint does?
bool joint_is_driven(const tp_joint_spec *spec);

// The force, in N, with which the joint pulls rigidly on its anchors, given each row's force.
float joint_tension(const tp_joint_spec *spec, const float forces[MAX_JOINT_ROWS]);

// The elastic energy in the joint, in J. It is always 0 unless joint_stores_energy().
bool joint_stores_energy(const tp_joint_spec *spec);
double joint_potential_energy(const tp_joint_spec *spec, const JointFrames *frames);

// Does the joint need anything done before or after a step: see world/joint_upkeep.c?
bool joint_needs_upkeep(const tp_joint_spec *spec);
void joint_begin_step(const tp_joint_spec *spec, const JointBodies *bodies, const float *forces,
                      JointCache *cache);

// The lever arm at which the joint pushes one of its bodies: 0 is a, and 1 is b.
vec3s joint_lever(const tp_joint_spec *spec, const JointFrames *frames, int side);

// ---- strength.c

static inline bool joint_can_break(const tp_joint_spec *spec) {
  return spec->break_force != TP_AUTO || spec->break_torque != TP_AUTO;
}

// The most force that a solver need give a row, which is a little more than breaks the joint.
float row_strength(const tp_joint_spec *spec, const Row *row);

// The load on one body, with its torque about the end of joint_lever(). It leaves out `body`.
tp_joint_load joint_load(const tp_joint_spec *spec, const JointFrames *frames, const float *forces,
                         int side);
bool joint_is_overloaded(const tp_joint_spec *spec, const JointFrames *frames, const float *forces);

// ---- gear.c

// Sets the gear's constant, so that its constraint holds as the frames stand.
void mesh_gear(const tp_joint_spec *spec, const JointFrames *frames, Gearing *gearing);

// ---- row_names.c

// Writes a name for row `index` of those that joint_rows() gave, such as "max about x".
void joint_row_name(const tp_joint_spec *spec, const JointFrames *frames, const Row *rows,
                    int index, char *name, size_t size);

// ---- definition.c

// Checks everything in a definition but the bodies and joints that it names.
tp_status joint_check(const tp_joint_spec *spec);

// Replaces each TP_AUTO in a new joint's definition by the value measured between its frames.
void joint_resolve_auto(tp_joint_spec *spec, const JointFrames *frames);

// ---- mouse.c

// The definition of a mouse joint that holds `grab` on a body of this mass and typical moment of
// inertia, whose furthest point is `reach` from its centre. The caller sets frame_b to the target.
tp_joint_def mouse_joint(const tp_grab_def *grab, float mass, float inertia, float reach);
// Recovers the `grab` that a mouse joint was made from, given the mass that it was made for.
tp_grab_def mouse_joint_grab(const tp_joint_def *def, float mass);

#endif
