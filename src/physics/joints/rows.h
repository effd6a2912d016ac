// Joints as constraint rows, the form in which every solver takes them.
//
// A row is one scalar constraint C between bodies a and b. Its rate is linear in their velocities:
//
//   C' = linear . (vb - va) + angular_a . wa + angular_b . wb         J = [-linear, angular_a,
//                                                                          linear, angular_b]
//
// and a force f along the row acts on the bodies as J^T f.
#ifndef JOINTS_ROWS_H
#define JOINTS_ROWS_H

#include "physics/base/vector.h"

typedef enum RowKind {
  ROW_EQUAL, // hold C = 0
  ROW_LIMIT, // hold C >= 0, by pushing only
  ROW_MOTOR, // hold C' = speed, with |f| <= max_force
  ROW_SPRING // f = -stiffness C - damping C', with |f| <= max_force
} RowKind;

typedef struct Row {
  RowKind kind;
  vec3s linear, angular_a, angular_b;
  float error;              // C: m, or radians if `linear` is zero
  float speed;              // motor
  float max_force;          // motor, spring; may be infinite
  float stiffness, damping; // spring
} Row;

enum { POINT_ROWS = 3, MAX_JOINT_ROWS = 12 };

// The hand of tp_grab() is one more joint: a on the body, and frame b the target in the world.
#define JOINT_GRAB TP_JOINT_TYPES

// A joint's two frames as they stand now. Positions may be relative to any common origin.
typedef struct JointFrames {
  tp_pose a, b;
  vec3s arm_a, arm_b; // from each body's centre of mass to its frame's origin
  float last_angle;   // joint_position() a moment ago, so that a hinge can count whole turns;
                      // NAN if there is none, as for a new joint
} JointFrames;

// Do the joint's rows begin with the three of a point constraint, C = origin b - origin a along
// the world's x, y and z? The soft step solves those as one block.
bool joint_has_point(const tp_joint_def *def);

// The number and order of rows depend on the definition alone, so that each row keeps its force
// from step to step. A limit that is far from reached is a row with a large C.
int joint_row_count(const tp_joint_def *def);
void joint_rows(const tp_joint_def *def, const JointFrames *frames, Row rows[MAX_JOINT_ROWS]);

// The coordinate that tp_joint_state reports.
float joint_position(const tp_joint_def *def, const JointFrames *frames);
// The same as a row's `error`, with the Jacobian that gives its rate.
Row joint_coordinate(const tp_joint_def *def, const JointFrames *frames);

// The axis, 0 to 2, whose angle a six-dof joint measures as a twist. The other two are its swing.
int six_dof_twist_axis(const tp_joint_def *def);

// Checks everything but the bodies.
tp_status joint_check(const tp_joint_def *def);

// The definition of a JOINT_GRAB that holds `grab` on a body of this mass and typical moment of
// inertia, whose furthest point is `reach` from its centre. The caller sets frame_b.
tp_joint_def grab_joint(const tp_grab_def *grab, float mass, float inertia, float reach);

#endif
