// A locked file is one that is open and not shared for reading or writing.
#include "base/os/lock.h"

#include "base/os/windows/win32.h"

#include <stdio.h>
#include <string.h>

#define UNIQUE_DIGITS 6

static OsLockedFile *open_alone(const char *path, DWORD creation) {
  HANDLE file = CreateFileA(path, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, NULL, creation,
                            FILE_ATTRIBUTE_NORMAL, NULL);
  return succeeded(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

OsLockedFile *os_create_locked_file(char *path) {
  char *digits = path + strlen(path) - UNIQUE_DIGITS;
  for (DWORD number = GetTickCount();; number++) {
    snprintf(digits, UNIQUE_DIGITS + 1, "%06lx", number & 0xffffff);
    OsLockedFile *file = open_alone(path, CREATE_NEW);
    if (file || errno != EEXIST) return file;
  }
}

OsLockedFile *os_lock_file(const char *path) { return open_alone(path, OPEN_EXISTING); }

void os_unlock_file(OsLockedFile *file) {
  if (file) CloseHandle(file);
}

bool os_write_locked_file(OsLockedFile *file, const char *text) {
  DWORD written;
  SetFilePointer(file, 0, NULL, FILE_BEGIN);
  return succeeded(SetEndOfFile(file) &&
                   WriteFile(file, text, (DWORD)strlen(text), &written, NULL));
}

void os_read_locked_file(OsLockedFile *file, char *text, size_t size) {
  DWORD length;
  SetFilePointer(file, 0, NULL, FILE_BEGIN);
  if (!ReadFile(file, text, (DWORD)size - 1, &length, NULL)) length = 0;
  text[length] = 0;
}
