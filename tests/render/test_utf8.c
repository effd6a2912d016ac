// Decoding UTF-8, as labels and the GUI do to find glyphs.
#include "base/utf8.h"
#include "support/check.h"

#include <string.h>

TEST(code_points_of_every_length_are_decoded) {
  // The compiler encodes the text.
  const char *text = u8"a\u00a0\u07ff\u0800\ud7ff\ue000\U00010000\U0010ffff";
  static const uint32_t expected[] = {'a', 0xa0, 0x7ff, 0x800, 0xd7ff, 0xe000, 0x10000, 0x10ffff};
  for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
    assert_int_equal(next_code_point(&text), expected[i]);
  assert_int_equal(*text, 0);
}

TEST(each_byte_of_an_invalid_sequence_gives_a_replacement_character) {
  // A stray continuation, two that end early, two overlong forms, a surrogate, and two too large.
  static const char *const texts[] = {
      "\x80",         "\xc3",         "\xf0\x9f\x98",     "\xc0\xaf",
      "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    const char *text = texts[i];
    for (size_t left = strlen(text); left > 0; left--)
      assert_int_equal(next_code_point(&text), REPLACEMENT_CHARACTER);
    assert_ptr_equal(text, texts[i] + strlen(texts[i]));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(code_points_of_every_length_are_decoded),
      cmocka_unit_test(each_byte_of_an_invalid_sequence_gives_a_replacement_character),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
