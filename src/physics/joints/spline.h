// The curve of a path joint: see spline.c.
#ifndef JOINTS_SPLINE_H
#define JOINTS_SPLINE_H

#include "physics/base/vector.h"
#include "physics/topple_joints.h"

// A place on a curve, with three unit vectors at right angles that turn smoothly along it.
typedef struct CurvePoint {
  vec3s point, tangent, normals[2];
  float distance;  // m along the curve. On a closed one it counts the laps
  float curvature; // 1/m
} CurvePoint;

// Finds where the curve comes nearest to a point, by sliding along it from the distance `start`.
// If that is NAN, it searches the whole curve.
CurvePoint nearest_on_path(const tp_path *path, bool closed, vec3s point, float start);

#endif
