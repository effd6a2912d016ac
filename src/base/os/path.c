// The part of path.h that is the same on every system.
#include "base/os/path.h"

#include "base/text.h"

const char *os_file_name(const char *path) {
  const char *name = path;
  for (const char *c = path; *c; c++)
    if (os_is_separator(*c)) name = c + 1;
  return name;
}

char *os_folder_of(const char *path) {
  int length = (int)(os_file_name(path) - path);
  return length ? format_text("%.*s", length, path) : copy_text("./");
}

char *os_join_path(const char *folder, const char *name) {
  if (os_is_absolute(name)) return copy_text(name);
  bool needs_separator = *os_file_name(folder) != 0;
  return format_text("%s%s%s", folder, needs_separator ? "/" : "", name);
}
