// Mathematics that gives the same bits on every platform.
//
// IEEE 754 fixes the results of + - * / and sqrt(), but each C library rounds sin() or exp() in its
// own way, and cglm multiplies quaternions differently on each processor. A simulation magnifies a
// difference in the last bit until it can be seen. Use these functions in their place wherever a
// run must be the same on another computer, and compile with -ffp-contract=off.
#ifndef TOPPLE_MATH_H
#define TOPPLE_MATH_H

#include "topple.h"

#ifdef __cplusplus
extern "C" {
#endif

// Each of these does what its namesake in <math.h> does, also for zeros, infinities and NaN, but
// none sets errno. The error is at most 2 units in the last place, or 3 for tp_tan(), tp_asin() and
// tp_acos(). An angle is treated as if it were uncertain by 1 part in 1e31, which shows only next
// to a multiple of pi / 2. Beyond 1e15 radians it is uncertain by 1 part in 1e16.
double tp_sin(double x);
double tp_cos(double x);
double tp_tan(double x);
double tp_asin(double x);
double tp_acos(double x);
double tp_atan(double x);
double tp_atan2(double y, double x);
double tp_exp(double x);
double tp_log(double x);
double tp_pow(double x, double y);
double tp_hypot(double x, double y);

float tp_quat_dot(tp_quat a, tp_quat b);
// Returns the product of two quaternions, which is the rotation `first` followed by `second`.
tp_quat tp_quat_multiply(tp_quat second, tp_quat first);
// Returns q scaled to unit length, or the identity if q is zero.
tp_quat tp_quat_normalize(tp_quat q);
// These rotate a vector by the unit quaternion q, and by its inverse.
tp_vec3 tp_quat_rotate(tp_quat q, tp_vec3 v);
tp_vec3 tp_quat_unrotate(tp_quat q, tp_vec3 v);

#ifdef __cplusplus
}
#endif

#endif
