#include "base/os/library.h"

#include "base/os/path.h"
#include "base/os/windows/win32.h"
#include "base/text.h"

OsLibrary *os_open_library(const char *path, char **reason) {
  // LoadLibrary() would look for a relative path among the system's libraries.
  char whole[OS_PATH_SIZE] = "", message[256] = "";
  GetFullPathNameA(path, sizeof whole, whole, NULL);
  HMODULE library = LoadLibraryA(whole);
  *reason = NULL;
  if (library) return (OsLibrary *)library;
  FormatMessageA(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                     FORMAT_MESSAGE_MAX_WIDTH_MASK,
                 NULL, GetLastError(), 0, message, sizeof message, NULL);
  *reason = format_text("%s: %s", path, message);
  return NULL;
}

void *os_find_symbol(OsLibrary *library, const char *name) {
  return (void *)GetProcAddress((HMODULE)library, name);
}

void os_close_library(OsLibrary *library) { FreeLibrary((HMODULE)library); }
