#include "scene/write/save.h"

#include "base/os/file.h"
#include "base/os/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct SaveJob {
  const Scene *scene;
  const char *folder; // Mesh paths are written relative to this.
} SaveJob;

static void write_contents(FILE *out, const void *context) {
  const SaveJob *job = context;
  write_scene(job->scene, job->folder, out);
}

bool save_scene(const Scene *scene, const char *path, Diagnostics *diagnostics) {
  OsFileKind kind = os_file_info(path).kind;
  // The folder of a device such as /dev/stdout is not where its output will be kept.
  char *folder = kind == OS_DEVICE ? copy_text(".") : os_folder_of(path);
  bool saved = os_replace_file(path, write_contents, &(SaveJob){scene, folder});
  if (!saved)
    add_error(diagnostics, (SourceLocation){.file = path}, "cannot save: %s%s", strerror(errno),
              kind == OS_ORDINARY_FILE ? "; the old file is as it was" : "");
  free(folder);
  return saved;
}
