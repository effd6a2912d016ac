// The functions of topple_math.h for floats. The engine calls these and never sinf() or its kin.
//
// Each computes in double precision and rounds once, so its error is less than one unit in the last
// place. Most arguments are small, because they are the change in one step. For those, a few terms
// of the Taylor series are enough.
#ifndef PHYSICS_PORTABLE_MATH_H
#define PHYSICS_PORTABLE_MATH_H

#include "physics/topple_math.h"

#include <math.h>

// Up to this size of x, the first term that each series leaves out is less than 2e-8 of the sum.
#define SHORT_SERIES_LIMIT 0.25f

static inline float portable_sinf(float x) {
  if (fabsf(x) > SHORT_SERIES_LIMIT) return (float)tp_sin(x);
  double xx = (double)x * x;
  return (float)(x * (1 - xx * (1.0 / 6 - xx * (1.0 / 120 - xx * (1.0 / 5040)))));
}

static inline float portable_cosf(float x) {
  if (fabsf(x) > SHORT_SERIES_LIMIT) return (float)tp_cos(x);
  double xx = (double)x * x;
  return (float)(1 - xx * (1.0 / 2 - xx * (1.0 / 24 - xx * (1.0 / 720))));
}

static inline float portable_expf(float x) {
  if (fabsf(x) > SHORT_SERIES_LIMIT) return (float)tp_exp(x);
  double xx = (double)x * x;
  double even = 1 + xx * (1.0 / 2 + xx * (1.0 / 24 + xx * (1.0 / 720)));
  return (float)(even + x * (1 + xx * (1.0 / 6 + xx * (1.0 / 120))));
}

static inline float portable_tanf(float x) { return (float)tp_tan(x); }
static inline float portable_atanf(float x) { return (float)tp_atan(x); }
static inline float portable_atan2f(float y, float x) { return (float)tp_atan2(y, x); }

// The square of a float cannot overflow a double.
static inline float portable_hypotf(float x, float y) {
  return (float)sqrt((double)x * x + (double)y * y);
}

// Returns c[0] + c[1] x + c[2] x^2 + ... for an array c, by Horner's rule.
#define POLYNOMIAL(c, x) horner(c, sizeof(c) / sizeof *(c), x)
static inline double horner(const double *coefficients, int count, double x) {
  double sum = coefficients[count - 1];
#pragma GCC unroll 16
  for (int i = count - 2; i >= 0; i--) sum = sum * x + coefficients[i];
  return sum;
}

#endif
