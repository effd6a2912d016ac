#include "base/os/folder.h"

#include "base/os/path.h"
#include "base/os/primitives.h"
#include "base/os/windows/win32.h"

#include <stdlib.h>

// This takes the functions for UTF-16, because the others have no room for a long name in UTF-8.
bool os_read_folder(const char *path, TextList *names) {
  char *pattern = os_join_path(path, "*");
  WCHAR wide_pattern[OS_PATH_SIZE];
  bool fits = MultiByteToWideChar(CP_UTF8, 0, pattern, -1, wide_pattern, OS_PATH_SIZE);
  free(pattern);
  WIN32_FIND_DATAW entry;
  HANDLE search = fits ? FindFirstFileW(wide_pattern, &entry) : INVALID_HANDLE_VALUE;
  if (!succeeded(search != INVALID_HANDLE_VALUE)) return false;
  do {
    char name[OS_PATH_SIZE];
    WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
    os_add_folder_entry(names, name);
  } while (FindNextFileW(search, &entry));
  FindClose(search);
  return true;
}

bool os_make_one_folder(const char *path) { return succeeded(CreateDirectoryA(path, NULL)); }

char *os_home_folder(void) {
  char *home = copy_text(getenv("USERPROFILE"));
  if (home) use_forward_slashes(home);
  return home;
}

char *os_state_folder(void) {
  const char *local = getenv("LOCALAPPDATA");
  char *folder = os_join_path(local ? local : ".", "Topple");
  use_forward_slashes(folder);
  return folder;
}
