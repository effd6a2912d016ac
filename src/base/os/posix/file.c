#include "base/os/file.h"

#include "base/os/primitives.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

OsFileInfo os_file_info(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (OsFileInfo){.kind = OS_MISSING};
  return (OsFileInfo){.kind = S_ISREG(status.st_mode)   ? OS_ORDINARY_FILE
                              : S_ISDIR(status.st_mode) ? OS_FOLDER
                                                        : OS_DEVICE,
                      .size = status.st_size,
                      .modified =
                          (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9,
                      .device = status.st_dev,
                      .number = status.st_ino};
}

bool os_empty_file(FILE *file) { return fflush(file) == 0 && ftruncate(fileno(file), 0) == 0; }

// ---- The steps of os_replace_file() -------------------------------------------------------------

bool os_can_write(const char *path) { return access(path, W_OK) == 0; }

// Unlike mkstemp(), open() gives the file the permissions that any new file would get.
FILE *os_create_draft(const char *draft, const char *original) {
  int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) return NULL;
  struct stat old;
  if (stat(original, &old) == 0)
    (void)fchmod(descriptor, old.st_mode & 0777); // not every file system has permissions
  return fdopen(descriptor, "w");
}

bool os_flush_to_disk(FILE *file) { return fsync(fileno(file)) == 0; }

bool os_rename_over(const char *from, const char *to) { return rename(from, to) == 0; }

long os_process_id(void) { return getpid(); }
