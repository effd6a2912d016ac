// What jacobian.c and mark_jacobian.c share. All vectors are in the world's axes.
#ifndef JACOBIAN_H
#define JACOBIAN_H

#include <cglm/struct.h>

typedef struct Anchors {
  vec3s arm_a, arm_b;   // from each body's centre of mass to its anchor
  vec3s axis_a, axis_b; // a unit vector that is fixed in each body
  vec3s gap;            // from a's anchor to b's
} Anchors;

typedef struct Jacobian {
  vec3s linear_a, angular_a, linear_b, angular_b;
} Jacobian;

Jacobian rod_jacobian(Anchors anchors);
Jacobian plane_jacobian(Anchors anchors);
Jacobian right_angle_jacobian(Anchors anchors);

#endif
