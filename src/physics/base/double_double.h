// Double-double arithmetic: a number is kept as the sum of two doubles, and so has about 106 bits.
// See Dekker, "A floating-point technique for extending the available precision", 1971.
#ifndef PHYSICS_DOUBLE_DOUBLE_H
#define PHYSICS_DOUBLE_DOUBLE_H

typedef struct DoubleDouble {
  double high; // the number, rounded to a double
  double low;  // what that rounding left out
} DoubleDouble;

static inline DoubleDouble exact_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return (DoubleDouble){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Splits a double into two halves of 26 bits, so that the product of any two halves is exact.
static inline DoubleDouble split_in_halves(double a) {
  double scaled = a * (0x1p27 + 1), high = scaled - (scaled - a);
  return (DoubleDouble){high, a - high};
}

static inline DoubleDouble exact_product(double a, double b) {
  DoubleDouble x = split_in_halves(a), y = split_in_halves(b);
  double product = a * b;
  return (DoubleDouble){product, x.high * y.high - product + x.high * y.low + x.low * y.high +
                                     x.low * y.low};
}

static inline DoubleDouble dd(double a) { return (DoubleDouble){a, 0}; }

static inline DoubleDouble dd_add(DoubleDouble a, DoubleDouble b) {
  DoubleDouble sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static inline DoubleDouble dd_multiply(DoubleDouble a, DoubleDouble b) {
  DoubleDouble product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

// This is long division with two digits, each of which is a double.
static inline DoubleDouble dd_divide(DoubleDouble a, DoubleDouble b) {
  double first = a.high / b.high;
  return exact_sum(first, dd_add(a, dd_multiply(b, dd(-first))).high / b.high);
}

#endif
