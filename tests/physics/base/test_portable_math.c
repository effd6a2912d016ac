// The engine's own mathematical functions, against the C library's.
#include "physics/base/vector.h"
#include "support/check.h"

#include <float.h>

enum { SAMPLES = 20000 };

static uint64_t seed = 1;

// A linear congruential generator, with the multiplier from Knuth's MMIX.
static double between(double low, double high) {
  seed = seed * 6364136223846793005u + 1;
  return low + (high - low) * (double)(seed >> 11) * 0x1p-53;
}

// Half of the samples are spread evenly, and half are spread over many sizes.
static double sample(double largest) {
  return ldexp(between(-largest, largest), between(0, 1) < 0.5 ? 0 : (int)between(-40, 0));
}

// The error in units in the last place. The reference is a long double, so it adds none of its own.
static double error_of(double found, long double expected, int bits) {
  if (isnan(expected)) return isnan(found) ? 0 : INFINITY;
  if (!signbit(found) != !signbit(expected) || isnan(found)) return INFINITY;
  if (found == (double)expected) return 0;
  if (isinf((double)expected) || expected == 0) return INFINITY;
  int exponent = ilogbl(expected) < DBL_MIN_EXP ? DBL_MIN_EXP : ilogbl(expected) + 1;
  return (double)ldexpl(fabsl(found - expected), bits - exponent);
}

static void check(const char *name, double x, double y, double error, double limit) {
  if (error > limit) fail_msg("%s(%.17g, %.17g) is out by %g units", name, x, y, error);
}
#define CHECK_ONE(f, x, limit) check(#f, x, 0, error_of(tp_##f(x), f##l(x), DBL_MANT_DIG), limit)
#define CHECK_TWO(f, x, y) check(#f, x, y, error_of(tp_##f(x, y), f##l(x, y), DBL_MANT_DIG), 2)
#define CHECK_FLOAT(name, x, ...)                                                                  \
  check(#name "f", x, 0,                                                                           \
        error_of(portable_##name##f(__VA_ARGS__), name((double)__VA_ARGS__), FLT_MANT_DIG), 1)

static void check_angle(double x) {
  CHECK_ONE(sin, x, 2);
  CHECK_ONE(cos, x, 2);
  CHECK_ONE(tan, x, 3);
}

static void check_others(double x, double y) {
  CHECK_ONE(asin, x, 3);
  CHECK_ONE(acos, x, 3);
  CHECK_ONE(atan, x, 2);
  CHECK_ONE(exp, x, 2);
  CHECK_ONE(log, x, 2);
  CHECK_TWO(atan2, x, y);
  CHECK_TWO(pow, x, y);
  CHECK_TWO(hypot, x, y);
}

TEST(doubles_are_as_accurate_as_the_header_says) {
  for (int i = 0; i < SAMPLES; i++) {
    check_angle(sample(i % 2 ? 7 : 1e6));
    double x = sample(i % 2 ? 1 : 760);
    check_others(x, sample(i % 3 ? 2 : 2000));
  }
}

TEST(zeros_infinities_and_nan_follow_the_c_standard) {
  const double sizes[] = {0, 5e-324, 1e-300, 0.5, 1, 2, 3, 1e300, INFINITY, NAN};
  enum { COUNT = 2 * sizeof sizes / sizeof *sizes };
  for (int i = 0; i < COUNT; i++) {
    double x = i % 2 ? -sizes[i / 2] : sizes[i / 2];
    if (fabs(x) != 1e300) check_angle(x);
    for (int k = 0; k < COUNT; k++) check_others(x, k % 2 ? -sizes[k / 2] : sizes[k / 2]);
  }
  assert_true(fabs(tp_hypot(tp_sin(1e300), tp_cos(1e300)) - 1) < 1e-15);
}

TEST(a_power_that_a_double_can_hold_is_exact) {
  for (int base = 2; base <= 300; base++) {
    int64_t power = base;
    for (int exponent = 1; power < (int64_t)1 << 53; exponent++, power *= base)
      assert_true(tp_pow(base, exponent) == (double)power);
    assert_true(tp_pow(base * base, 0.5) == base);
  }
}

TEST(floats_are_within_one_unit_in_the_last_place) {
  for (int i = 0; i < SAMPLES; i++) {
    float x = (float)sample(i % 2 ? 0.5 : 80), y = (float)sample(2);
    CHECK_FLOAT(sin, x, x);
    CHECK_FLOAT(cos, x, x);
    CHECK_FLOAT(tan, x, x);
    CHECK_FLOAT(exp, x, x);
    CHECK_FLOAT(atan2, x, x, y);
    CHECK_FLOAT(hypot, x, x, y);
  }
}

static versors random_quaternion(void) {
  versors q;
  for (int i = 0; i < 4; i++) q.raw[i] = (float)between(-1, 1);
  return q;
}

static void assert_all_near(const float *found, const float *expected, int count) {
  for (int i = 0; i < count; i++) assert_true(fabsf(found[i] - expected[i]) < 2e-6f);
}

TEST(quaternions_agree_with_cglm) {
  for (int i = 0; i < 1000; i++) {
    versors raw = random_quaternion(), a = tp_quat_normalize(raw);
    versors b = tp_quat_normalize(random_quaternion());
    vec3s v = vec(b.x, b.y, b.z);
    assert_all_near(a.raw, glms_quat_normalize(raw).raw, 4);
    assert_all_near(tp_quat_multiply(a, b).raw, glms_quat_mul(a, b).raw, 4);
    assert_all_near(quat_nlerp(a, b, 0.3f).raw, glms_quat_nlerp(a, b, 0.3f).raw, 4);
    assert_all_near(tp_quat_rotate(a, v).raw, glms_quat_rotatev(a, v).raw, 3);
    assert_all_near(tp_quat_unrotate(a, tp_quat_rotate(a, v)).raw, v.raw, 3);
    mat3s m = glms_quat_mat3(a), n = glms_quat_mat3(b);
    for (int k = 0; k < 3; k++)
      assert_all_near(matrix_product(m, n).raw[k], glms_mat3_mul(m, n).raw[k], 3);
    vec3s from = direction_or(v, ZERO), to = i ? rotate(a, from) : negate(from);
    assert_all_near(rotate(rotation_between(from, to), from).raw, to.raw, 3);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(doubles_are_as_accurate_as_the_header_says),
      cmocka_unit_test(zeros_infinities_and_nan_follow_the_c_standard),
      cmocka_unit_test(a_power_that_a_double_can_hold_is_exact),
      cmocka_unit_test(floats_are_within_one_unit_in_the_last_place),
      cmocka_unit_test(quaternions_agree_with_cglm),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
