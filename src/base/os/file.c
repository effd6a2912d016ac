// The part of file.h that is the same on every system.
#include "base/os/file.h"

#include "base/os/path.h"
#include "base/os/primitives.h"

#include <errno.h>
#include <stdlib.h>

bool os_file_exists(const char *path) { return os_file_info(path).kind != OS_MISSING; }

bool os_same_file(const char *a, const char *b) {
  OsFileInfo first = os_file_info(a), second = os_file_info(b);
  return first.kind == OS_ORDINARY_FILE && second.kind == OS_ORDINARY_FILE &&
         first.device == second.device && first.number == second.number;
}

bool os_file_is_unchanged(const OsFileInfo *before, const OsFileInfo *after) {
  return before->number == after->number && before->size == after->size &&
         before->modified == after->modified;
}

// ---- Replacing a file ---------------------------------------------------------------------------

// Returns an errno, or 0 for success.
static int write_and_close(FILE *out, OsWriteContents *write, const void *context, bool to_disk) {
  if (!out) return errno;
  write(out, context);
  bool written = fflush(out) == 0 && !ferror(out) && (!to_disk || os_flush_to_disk(out));
  int error = written ? 0 : errno ? errno : EIO;
  return fclose(out) != 0 && !error ? errno : error;
}

// The draft is in the same folder, because a rename is atomic only within one file system.
static int write_draft_and_rename(const char *path, OsWriteContents *write, const void *context) {
  char *folder = os_folder_of(path), *draft = NULL;
  FILE *out;
  int attempt = 0;
  do {
    free(draft);
    draft = format_text("%s.topple-%ld-%d.tmp", folder, os_process_id(), attempt++);
    out = os_create_draft(draft, path);
  } while (!out && errno == EEXIST);

  bool created = out != NULL;
  int error = write_and_close(out, write, context, true);
  if (!error && !os_rename_over(draft, path)) error = errno;
  if (error && created) remove(draft);
  free(draft);
  free(folder);
  return error;
}

bool os_replace_file(const char *path, OsWriteContents *write, const void *context) {
  OsFileKind kind = os_file_info(path).kind;
  if (kind == OS_ORDINARY_FILE && !os_can_write(path)) return false;
  int error;
  if (kind == OS_FOLDER) {
    error = EISDIR;
  } else if (kind == OS_DEVICE) {
    error = write_and_close(fopen(path, "wb"), write, context, false);
  } else {
    char *target = os_real_path(path); // what a symbolic link leads to
    error = write_draft_and_rename(target ? target : path, write, context);
    free(target);
  }
  errno = error;
  return !error;
}
