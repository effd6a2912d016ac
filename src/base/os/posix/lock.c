#include "base/os/lock.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct OsLockedFile {
  int descriptor;
};

static bool lock(int descriptor) {
  return fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_whence = SEEK_SET}) == 0;
}

OsLockedFile *os_create_locked_file(char *path) {
  int descriptor = mkstemp(path);
  if (descriptor < 0) return NULL;
  lock(descriptor); // on a file system without locks, the file is still of use
  return duplicate(&(OsLockedFile){descriptor}, 1, sizeof(OsLockedFile));
}

OsLockedFile *os_lock_file(const char *path) {
  int descriptor = open(path, O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return NULL;
  if (lock(descriptor)) return duplicate(&(OsLockedFile){descriptor}, 1, sizeof(OsLockedFile));
  int error = errno;
  close(descriptor);
  errno = error;
  return NULL;
}

void os_unlock_file(OsLockedFile *file) {
  if (file) close(file->descriptor);
  free(file);
}

bool os_write_locked_file(OsLockedFile *file, const char *text) {
  return ftruncate(file->descriptor, 0) == 0 && lseek(file->descriptor, 0, SEEK_SET) == 0 &&
         dprintf(file->descriptor, "%s", text) >= 0;
}

void os_read_locked_file(OsLockedFile *file, char *text, size_t size) {
  ssize_t length = pread(file->descriptor, text, size - 1, 0);
  text[length > 0 ? length : 0] = 0;
}
