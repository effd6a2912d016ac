// The trigonometric functions of topple_math.h. Each reduces its argument to a small range by an
// identity, and then sums enough terms of a Taylor series for double precision in that range.
#include "physics/base/double_double.h"
#include "physics/base/portable_math.h"

static const DoubleDouble HALF_PI = {1.5707963267948966, 6.123233995736766e-17};

// ---- Sine, cosine and tangent

// Neighbouring doubles of this size, in radians, are 0.125 apart, so a larger angle means little.
#define LARGEST_PRECISE_ANGLE 1e15

// An angle as a whole number of quarter turns, and a remainder of at most about pi / 4.
typedef struct ReducedAngle {
  unsigned quarter_turns;
  DoubleDouble rest;
} ReducedAngle;

// The subtraction cancels the leading digits of x, so it needs pi to more digits than a double has.
static ReducedAngle reduce_angle(double x) {
  if (fabs(x) <= HALF_PI.high / 2) return (ReducedAngle){0, dd(x)};
  if (!isfinite(x)) return (ReducedAngle){0, dd(NAN)};
  if (fabs(x) > LARGEST_PRECISE_ANGLE) x = fmod(x, 4 * HALF_PI.high);
  int64_t turns = (int64_t)(x / HALF_PI.high + copysign(0.5, x));
  return (ReducedAngle){(unsigned)turns, dd_add(dd(x), dd_multiply(HALF_PI, dd((double)-turns)))};
}

// sin x = x - x^3 / 3! + x^5 / 5! - ..., and the low part of x adds itself times the slope, cos x.
static double sine_series(DoubleDouble angle) {
  static const double TERMS[] = {
      -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
      -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
  double x = angle.high, xx = x * x;
  return x + (x * xx * POLYNOMIAL(TERMS, xx) + angle.low * (1 - xx / 2));
}

// cos x = 1 - x^2 / 2! + x^4 / 4! - ..., and its slope is -sin x.
static double cosine_series(DoubleDouble angle) {
  static const double TERMS[] = {
      1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
      1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000};
  double x = angle.high, xx = x * x;
  return 1 - (xx / 2 - (xx * xx * POLYNOMIAL(TERMS, xx) - angle.low * x));
}

// Each quarter turn takes the sine to the next of sin, cos, -sin and -cos.
static double sine_after(unsigned quarter_turns, DoubleDouble rest) {
  double value = quarter_turns % 2 ? cosine_series(rest) : sine_series(rest);
  return quarter_turns % 4 >= 2 ? -value : value;
}

double tp_sin(double x) {
  ReducedAngle angle = reduce_angle(x);
  return x == 0 ? x : sine_after(angle.quarter_turns, angle.rest);
}

double tp_cos(double x) {
  ReducedAngle angle = reduce_angle(x);
  return sine_after(angle.quarter_turns + 1, angle.rest);
}

double tp_tan(double x) { return tp_sin(x) / tp_cos(x); }

// ---- Their inverses

// For x from 0 to 1. With c as x rounded down to eighths, atan x = atan c + atan t, where
// t = (x - c) / (1 + x c) is less than 1 / 8. Then atan t = t - t^3 / 3 + t^5 / 5 - ...
static double arctangent_series(double x) {
  static const double ATAN_OF_EIGHTHS[] = {0.0,
                                           0.12435499454676144,
                                           0.24497866312686414,
                                           0.35877067027057225,
                                           0.4636476090008061,
                                           0.5585993153435624,
                                           0.6435011087932844,
                                           0.7188299996216245,
                                           0.7853981633974483};
  static const double TERMS[] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                 -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
  int eighths = (int)(x * 8);
  double c = eighths / 8.0, t = eighths ? (x - c) / (1 + x * c) : x, tt = t * t;
  return ATAN_OF_EIGHTHS[eighths] + (t + t * tt * POLYNOMIAL(TERMS, tt));
}

// This reflects the point (x, y) into the first eighth of the circle, and reflects its angle back.
double tp_atan2(double y, double x) {
  if (isnan(x) || isnan(y)) return NAN;
  double across = fabs(x), up = fabs(y), angle;
  if (up > across) {
    double from_vertical = copysign(arctangent_series(across / up), x);
    angle = HALF_PI.high - (from_vertical - HALF_PI.low);
  } else {
    // A division would give NaN for two zeros or two infinities.
    angle = arctangent_series(up == 0 ? 0 : up == across ? 1 : up / across);
    if (signbit(x)) angle = 2 * HALF_PI.high - (angle - 2 * HALF_PI.low);
  }
  return copysign(angle, y);
}

double tp_atan(double x) { return tp_atan2(x, 1); }

// The other side of a right triangle whose hypotenuse is 1. The form 1 - x^2 would lose digits.
static double other_side(double x) { return sqrt((1 - x) * (1 + x)); }

double tp_asin(double x) { return tp_atan2(x, other_side(x)); }
double tp_acos(double x) { return tp_atan2(other_side(x), x); }

// Scaling by a power of two is exact, and keeps the squares from overflowing or underflowing.
double tp_hypot(double x, double y) {
  if (isinf(x) || isinf(y)) return INFINITY;
  if (isnan(x) || isnan(y)) return NAN;
  int exponent;
  frexp(fmax(fabs(x), fabs(y)), &exponent);
  x = ldexp(x, -exponent);
  y = ldexp(y, -exponent);
  return ldexp(sqrt(x * x + y * y), exponent);
}
