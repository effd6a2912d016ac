// The Windows API. The program's manifest makes UTF-8 the encoding of the functions that end in A.
#ifndef BASE_OS_WINDOWS_WIN32_H
#define BASE_OS_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <stdbool.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

static inline int errno_of(DWORD error) {
  switch (error) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME:
    return ENOENT;
  case ERROR_ACCESS_DENIED:
  case ERROR_SHARING_VIOLATION:
    return EACCES;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS:
    return EEXIST;
  case ERROR_DIRECTORY:
    return ENOTDIR;
  case ERROR_DISK_FULL:
    return ENOSPC;
  default:
    return EIO;
  }
}

// Returns `success`. If that is false, it sets errno from the call that has just failed.
static inline bool succeeded(bool success) {
  if (!success) errno = errno_of(GetLastError());
  return success;
}

// Opens a file or a folder only to ask about it. On failure it returns NULL and sets errno.
static inline HANDLE open_to_inspect(const char *path) {
  HANDLE file =
      CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  return succeeded(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

static inline void use_forward_slashes(char *path) {
  for (; *path; path++)
    if (*path == '\\') *path = '/';
}

static inline DWORD milliseconds_of(double seconds) { // rounded up, and a day at most
  return seconds <= 0 ? 0 : seconds < 86400 ? (DWORD)(seconds * 1000 + 0.999) : 86400000;
}

#endif
