// The layer over the operating system. These tests run on every platform.
#include "base/os/clock.h"
#include "base/os/event.h"
#include "base/os/file.h"
#include "base/os/folder.h"
#include "base/os/library.h"
#include "base/os/lock.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "support/check.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER BUILD_DIR "/tests/os/scratch/Zoë's 物理 work"

static void write_text(FILE *out, const void *text) { fputs(text, out); }

static void assert_text(char *text, const char *expected) {
  assert_string_equal(text, expected);
  free(text);
}

static int empty_the_folder(__attribute__((unused)) void **state) {
  TextList names = {0};
  int failures = !os_make_folders(FOLDER) || !os_list_folder(FOLDER, &names);
  for (int i = 0; i < names.count; i++) {
    char *path = os_join_path(FOLDER, names.items[i]);
    failures += remove(path) != 0;
    free(path);
  }
  free_text_list(&names);
  return failures;
}

TEST(a_replaced_file_has_the_new_contents_and_leaves_no_draft) {
  assert_true(os_replace_file(FOLDER "/é.yaml", write_text, "the old contents\n"));
  assert_true(os_replace_file(FOLDER "/a.yaml", write_text, ""));
  OsFileInfo before = os_file_info(FOLDER "/é.yaml"), again = os_file_info(FOLDER "/é.yaml");
  assert_true(os_file_is_unchanged(&before, &again));
  assert_true(os_replace_file(FOLDER "/é.yaml", write_text, "new\n"));
  OsFileInfo after = os_file_info(FOLDER "/é.yaml");
  assert_false(os_file_is_unchanged(&before, &after));
  assert_int_equal(after.size, 4);

  TextList names = {0};
  assert_true(os_list_folder(FOLDER, &names));
  assert_int_equal(names.count, 2);
  assert_string_equal(names.items[0], "a.yaml");
  assert_string_equal(names.items[1], "é.yaml");
  free_text_list(&names);
  assert_true(os_same_file(FOLDER "/a.yaml", FOLDER "/./a.yaml"));
  assert_false(os_same_file(FOLDER "/a.yaml", FOLDER "/é.yaml"));
}

TEST(a_file_that_cannot_be_written_gives_the_reason) {
  assert_false(os_replace_file(FOLDER "/missing/a.yaml", write_text, ""));
  assert_int_equal(errno, ENOENT);
  assert_false(os_replace_file(FOLDER, write_text, ""));
  assert_int_equal(errno, EISDIR);
}

TEST(paths_come_apart_and_join) {
  assert_string_equal(os_file_name("a/b.yaml"), "b.yaml");
  assert_text(os_folder_of("a/b.yaml"), "a/");
  assert_text(os_folder_of("b.yaml"), "./");
  assert_text(os_join_path("a/", "b"), "a/b");
  assert_text(os_join_path("a", "/b"), "/b");
  char *real = os_real_path(FOLDER "/.");
  assert_true(os_is_absolute(real));
  assert_string_equal(os_file_name(real), os_file_name(FOLDER));
  free(real);
  assert_null(os_real_path(FOLDER "/missing"));
}

TEST(a_locked_file_keeps_its_latest_text) {
  char path[] = FOLDER "/note-XXXXXX", text[16];
  OsLockedFile *file = os_create_locked_file(path);
  assert_non_null(file);
  assert_true(os_write_locked_file(file, "a longer text") && os_write_locked_file(file, "short"));
  os_unlock_file(file);
  file = os_lock_file(path);
  assert_non_null(file);
  os_read_locked_file(file, text, sizeof text);
  assert_string_equal(text, "short");
  assert_int_equal(remove(path), 0);
  os_unlock_file(file);
  assert_null(os_lock_file(path));
}

static void *signal_soon(void *event) {
  os_sleep(0.01);
  os_signal_event(event);
  return NULL;
}

TEST(an_event_wakes_a_thread_and_counts_several_signals_as_one) {
  OsEvent *event = os_create_event();
  os_signal_event(event);
  os_signal_event(event);
  assert_true(os_wait_for_event(event, 0));
  assert_false(os_wait_for_event(event, 0.001));
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, signal_soon, event), 0);
  assert_true(os_wait_for_event(event, INFINITY));
  pthread_join(thread, NULL);
  os_destroy_event(event);
}

TEST(a_missing_library_gives_a_reason) {
  char *reason;
  assert_null(os_open_library("missing" OS_LIBRARY_ENDING, &reason));
  assert_true(strlen(reason) > 0);
  free(reason);
}

int main(void) {
  os_start_program();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_replaced_file_has_the_new_contents_and_leaves_no_draft),
      cmocka_unit_test(a_file_that_cannot_be_written_gives_the_reason),
      cmocka_unit_test(paths_come_apart_and_join),
      cmocka_unit_test(a_locked_file_keeps_its_latest_text),
      cmocka_unit_test(an_event_wakes_a_thread_and_counts_several_signals_as_one),
      cmocka_unit_test(a_missing_library_gives_a_reason),
  };
  return cmocka_run_group_tests(tests, empty_the_folder, NULL);
}
