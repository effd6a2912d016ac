// cmocka, with assertions for measured values. Unlike cmocka's own, these fail on NaN.
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

// cmocka has a type of the same name as one in base/diagnostics.h, so its own is renamed here.
#define SourceLocation CmockaSourceLocation
#include <cmocka.h>
#undef SourceLocation

#include "physics/base/vector.h"

static inline void check_near(double value, double expected, double within, const char *text,
                              const char *file, int line) {
  if (fabs(value - expected) <= within) return;
  print_error("%s is %.9g, not %.9g within %g\n", text, value, expected, within);
  _fail(file, line);
}

static inline void check_near_vector(vec3s value, vec3s expected, double within, const char *text,
                                     const char *file, int line) {
  if (length(sub(value, expected)) <= within) return;
  print_error("%s is (%g, %g, %g), not (%g, %g, %g) within %g\n", text, value.x, value.y, value.z,
              expected.x, expected.y, expected.z, within);
  _fail(file, line);
}

#define assert_near(value, expected, within)                                                       \
  check_near(value, expected, within, #value, __FILE__, __LINE__)
#define assert_near_vector(value, expected, within)                                                \
  check_near_vector(value, expected, within, #value, __FILE__, __LINE__)
#define assert_ok(call) assert_int_equal(call, TP_OK)

// Defines a test that has no use for cmocka's state.
#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
