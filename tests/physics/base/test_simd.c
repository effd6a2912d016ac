// The SIMD operations against their scalar definitions, bit for bit.
#include "physics/base/simd.h"
#include "support/check.h"

#include <string.h>

static const float values[] = {0.0f, -0.0f, 1, -2.5f, 1e-40f, 3e38f, INFINITY, -INFINITY, NAN};
enum { VALUES = sizeof values / sizeof *values };

static uint32_t bits_of(float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

TEST(min_and_max_give_the_second_value_for_nan_and_for_zeros_of_either_sign) {
  for (int i = 0; i < VALUES; i++)
    for (int j = 0; j < VALUES; j++) {
      float a = values[i], b = values[j];
      Float4 first = {a, b, a, b}, second = {b, a, b, a};
      assert_int_equal(bits_of(simd_min(first, second)[0]), bits_of(a < b ? a : b));
      assert_int_equal(bits_of(simd_max(first, second)[3]), bits_of(b > a ? b : a));
    }
}

TEST(splat_abs_and_sqrt_match_the_scalar_functions) {
  for (int i = 0; i < VALUES; i++) {
    if (isnan(values[i])) continue;
    Float4 all = simd_splat(values[i]);
    assert_int_equal(bits_of(all[1]), bits_of(values[i]));
    assert_int_equal(bits_of(simd_abs(all)[2]), bits_of(fabsf(values[i])));
    assert_int_equal(bits_of(simd_sqrt(simd_abs(all))[3]), bits_of(sqrtf(fabsf(values[i]))));
  }
}

// The tree stores a leaf as ~item, which is negative but is not a mask.
TEST(sign_bits_come_from_the_sign_alone) {
  for (unsigned bits = 0; bits <= ALL_FOUR_LANES; bits++) {
    Int4 lanes = {0};
    for (int i = 0; i < 4; i++) lanes[i] = bits >> i & 1 ? ~15 : 15;
    assert_int_equal(simd_sign_bits(lanes), bits);
  }
}

TEST(gather_transposes_and_scatter_restores) {
  float from[LANES][5], to[LANES][5] = {{0}};
  LaneAddresses sources, targets;
  for (int lane = 0; lane < LANES; lane++) {
    for (int i = 0; i < 5; i++) from[lane][i] = (float)(10 * lane + i);
    sources.at[lane] = (char *)from[lane];
    targets.at[lane] = (char *)to[lane];
  }
  FourFields fields = simd_gather(&sources, sizeof(float));
  simd_scatter(&targets, sizeof(float), fields);
  for (int lane = 0; lane < LANES; lane++) {
    float gathered[4] = {fields.x[lane], fields.y[lane], fields.z[lane], fields.w[lane]};
    for (int i = 0; i < 4; i++) {
      assert_near(gathered[i], from[lane][i + 1], 0);
      assert_near(to[lane][i + 1], from[lane][i + 1], 0);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(min_and_max_give_the_second_value_for_nan_and_for_zeros_of_either_sign),
      cmocka_unit_test(splat_abs_and_sqrt_match_the_scalar_functions),
      cmocka_unit_test(sign_bits_come_from_the_sign_alone),
      cmocka_unit_test(gather_transposes_and_scatter_restores),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
