#include "base/os/folder.h"

#include "base/os/primitives.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>

bool os_read_folder(const char *path, TextList *names) {
  DIR *folder = opendir(path);
  if (!folder) return false;
  for (struct dirent *entry; (entry = readdir(folder));) os_add_folder_entry(names, entry->d_name);
  closedir(folder);
  return true;
}

bool os_make_one_folder(const char *path) { return mkdir(path, 0700) == 0; }

char *os_home_folder(void) { return copy_text(getenv("HOME")); }

// As the XDG Base Directory Specification says, which also says to ignore a relative path.
char *os_state_folder(void) {
  const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
  if (state && *state == '/') return format_text("%s/topple", state);
  return format_text("%s/.local/state/topple", home ? home : "");
}
