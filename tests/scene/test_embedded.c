#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"

static void every_file_has_the_bytes_that_are_on_disk(void **state) {
  (void)state;
  for (int i = 0; i < embedded_file_count; i++) {
    const EmbeddedFile *file = &embedded_files[i];
    assert_ptr_equal(find_embedded_file(file->path), file);
    assert_int_equal(file->data[file->size], 0);
    if (strcmp(file->path, "font.ttf") == 0) continue;
    FILE *stream = fopen(file->path, "rb");
    assert_non_null(stream);
    char *bytes = malloc(file->size + 1);
    assert_int_equal(fread(bytes, 1, file->size + 1, stream), file->size);
    assert_memory_equal(bytes, file->data, file->size);
    free(bytes);
    fclose(stream);
  }
}

static void the_font_is_truetype(void **state) {
  (void)state;
  const EmbeddedFile *font = find_embedded_file("font.ttf");
  assert_memory_equal(font->data, "\0\1\0\0", 4);
}

static void an_unknown_path_finds_nothing(void **state) {
  (void)state;
  assert_null(find_embedded_file("shaders"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_file_has_the_bytes_that_are_on_disk),
      cmocka_unit_test(the_font_is_truetype),
      cmocka_unit_test(an_unknown_path_finds_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
