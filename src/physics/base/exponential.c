// The exponential, the logarithm and the power of topple_math.h. A double is m 2^k, and frexp() and
// ldexp() take it apart and put it together exactly, so a series is needed only for m near 1.
#include "physics/base/double_double.h"
#include "physics/base/portable_math.h"

static const DoubleDouble LOG_OF_2 = {0.6931471805599453, 2.3190468138462996e-17};

// For x beyond this size, exp(x) is infinity or zero in double precision.
#define LARGEST_EXPONENT 750

// exp x = 2^k exp r, where r = x - k log 2 is at most 0.35, and exp r = 1 + r + r^2 / 2! + ...
static double exponential(DoubleDouble x) {
  static const double TERMS[] = {
      1.0 / 2,         1.0 / 6,          1.0 / 24,         1.0 / 120,     1.0 / 720,
      1.0 / 5040,      1.0 / 40320,      1.0 / 362880,     1.0 / 3628800, 1.0 / 39916800,
      1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200};
  if (isnan(x.high)) return NAN;
  if (fabs(x.high) > LARGEST_EXPONENT) return x.high > 0 ? INFINITY : 0;
  int k = (int)(x.high / LOG_OF_2.high + copysign(0.5, x.high));
  DoubleDouble r = dd_add(x, dd_multiply(LOG_OF_2, dd(-k)));
  DoubleDouble start = exact_sum(1, r.high);
  double rest = r.high * r.high * POLYNOMIAL(TERMS, r.high) + r.low * start.high;
  return ldexp(start.high + (start.low + rest), k);
}

// For a finite x > 0. log x = k log 2 + log m, where m is between sqrt(1 / 2) and sqrt(2). With
// s = (m - 1) / (m + 1), which is at most 0.18, log m = 2 (s + s^3 / 3 + s^5 / 5 + ...).
static DoubleDouble logarithm(double x) {
  static const double TERMS[] = {1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13, 1.0 / 15,
                                 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23, 1.0 / 25};
  int k;
  double m = frexp(x, &k);
  if (m * m < 0.5) {
    m *= 2;
    k--;
  }
  DoubleDouble s = dd_divide(dd(m - 1), exact_sum(m, 1)), ss = dd_multiply(s, s);
  // Only the first two terms are large enough to need more than a double.
  DoubleDouble series = dd_add(dd(1), dd_divide(ss, dd(3)));
  series = dd_add(series, dd(ss.high * ss.high * POLYNOMIAL(TERMS, ss.high)));
  return dd_add(dd_multiply(LOG_OF_2, dd(k)), dd_multiply(dd_add(s, s), series));
}

double tp_exp(double x) { return exponential(dd(x)); }

double tp_log(double x) {
  if (isnan(x) || x < 0) return NAN;
  if (x == 0) return -INFINITY;
  return isinf(x) ? x : logarithm(x).high;
}

// x^y = exp(y log x), for x >= 0. The exponential magnifies the relative error of its argument up
// to 700 times, which is why the logarithm is kept as a double-double.
static double power_of_positive(double x, double y) {
  if (x == 1) return 1;
  if (x == 0 || isinf(x)) return (x > 1) == (y > 0) ? INFINITY : 0;
  DoubleDouble log_x = logarithm(x);
  double estimate = y * log_x.high;
  return exponential(fabs(estimate) > LARGEST_EXPONENT ? dd(estimate) : dd_multiply(log_x, dd(y)));
}

double tp_pow(double x, double y) {
  if (x == 1 || y == 0) return 1;
  if (isnan(x) || isnan(y)) return NAN;
  if (x < 0 && isfinite(x) && y != floor(y)) return NAN;
  double size = power_of_positive(fabs(x), y);
  return fabs(fmod(y, 2)) == 1 ? copysign(size, x) : size; // an odd power keeps the sign
}
