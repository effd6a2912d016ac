#include "base/os/library.h"

#include "base/text.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

OsLibrary *os_open_library(const char *path, char **reason) {
  // dlopen() would look for a bare name among the system's libraries.
  char *file = format_text("%s%s", strchr(path, '/') ? "" : "./", path);
  OsLibrary *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  *reason = library ? NULL : copy_text(dlerror());
  free(file);
  return library;
}

void *os_find_symbol(OsLibrary *library, const char *name) { return dlsym(library, name); }

void os_close_library(OsLibrary *library) { dlclose(library); }
