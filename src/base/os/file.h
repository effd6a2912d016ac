// What the program needs of files beyond fopen() and remove(), which work on every system.
// A function that fails leaves the reason in errno.
#ifndef BASE_OS_FILE_H
#define BASE_OS_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum OsFileKind {
  OS_MISSING, // or out of reach: errno says which
  OS_ORDINARY_FILE,
  OS_FOLDER,
  OS_DEVICE, // such as /dev/null, a terminal or a pipe
} OsFileKind;

typedef struct OsFileInfo {
  OsFileKind kind;
  int64_t size;            // bytes
  double modified;         // s since 1970, to within a microsecond
  uint64_t device, number; // together they identify the file, whatever path leads to it
} OsFileInfo;

// Follows symbolic links. For a missing file, all members are zero.
OsFileInfo os_file_info(const char *path);
bool os_file_exists(const char *path);

// Whether two paths lead to one ordinary file.
bool os_same_file(const char *a, const char *b);

// Whether a file was neither written nor replaced between two calls of os_file_info().
bool os_file_is_unchanged(const OsFileInfo *before, const OsFileInfo *after);

// Gives `path` the contents that `write` prints, so that after a failure or a power cut it holds
// either all of the old contents or all of the new. It writes a new file beside the old one and
// renames that over it. A symbolic link stays a link, a read-only file is refused, and a device is
// simply written to.
typedef void OsWriteContents(FILE *out, const void *context);
bool os_replace_file(const char *path, OsWriteContents *write, const void *context);

// Cuts a file that is open for appending to no bytes. This fails for a device.
bool os_empty_file(FILE *file);

#endif
