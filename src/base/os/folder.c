// The part of folder.h that is the same on every system.
#include "base/os/folder.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/primitives.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void os_add_folder_entry(TextList *names, const char *name) {
  if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) add_text(names, name);
}

bool os_list_folder(const char *path, TextList *names) {
  if (!os_read_folder(path, names)) return false;
  if (names->count) qsort(names->items, (size_t)names->count, sizeof *names->items, compare_names);
  return true;
}

bool os_make_folders(const char *path) {
  char *above = copy_text(path);
  for (char *c = above; *c; c++) {
    if (c == above || !os_is_separator(*c)) continue;
    *c = 0;
    os_make_one_folder(above); // a failure that matters happens again with the whole path
    *c = '/';
  }
  free(above);
  return os_make_one_folder(path) || (errno == EEXIST && os_file_info(path).kind == OS_FOLDER);
}
