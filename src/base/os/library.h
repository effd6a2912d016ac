// Shared libraries, which is what plugins are. A browser cannot load any.
#ifndef BASE_OS_LIBRARY_H
#define BASE_OS_LIBRARY_H

#ifdef _WIN32
#define OS_LIBRARY_ENDING ".dll"
#else
#define OS_LIBRARY_ENDING ".so"
#endif

typedef struct OsLibrary OsLibrary;

// A bare name is a file in the current folder, never one of the system's libraries. On failure it
// returns NULL, and `*reason` is a message for free() that names the file.
OsLibrary *os_open_library(const char *path, char **reason);

void *os_find_symbol(OsLibrary *library, const char *name); // NULL if it has none of that name
void os_close_library(OsLibrary *library);

#endif
