// Saving without risk: write a new file beside the old one, then rename it over the old one.
#include "scene/write/save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Unlike mkstemp(), this gives the file the permissions that any new file would get.
static int create_draft(const char *folder, char **draft) {
  for (int attempt = 0;; attempt++) {
    *draft = format_text("%s/.topple-%ld-%d.tmp", folder, (long)getpid(), attempt);
    int descriptor = open(*draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 || errno != EEXIST) return descriptor;
    free(*draft);
  }
}

// Closes the stream, and returns an errno or 0.
static int write_and_close(const Scene *scene, const char *folder, FILE *out, bool to_disk) {
  if (!out) return errno;
  write_scene(scene, folder, out);
  bool written = fflush(out) == 0 && !ferror(out) && (!to_disk || fsync(fileno(out)) == 0);
  int error = written ? 0 : errno ? errno : EIO;
  return fclose(out) != 0 && !error ? errno : error;
}

static char *folder_of(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? format_text("%.*s", (int)(slash + 1 - path), path) : copy_text(".");
}

static int replace_file(const Scene *scene, const char *path, const char *mesh_folder,
                        const struct stat *old) {
  char *folder = folder_of(path), *draft;
  int descriptor = create_draft(folder, &draft), error = descriptor < 0 ? errno : 0;
  if (!error) {
    if (old) (void)fchmod(descriptor, old->st_mode & 0777); // not every file system has modes
    error = write_and_close(scene, mesh_folder, fdopen(descriptor, "w"), true);
    if (!error && rename(draft, path) != 0) error = errno;
    if (error) unlink(draft);
  }
  free(draft);
  free(folder);
  return error;
}

bool save_scene(const Scene *scene, const char *path, Problems *problems) {
  struct stat old;
  bool exists = stat(path, &old) == 0, ordinary = exists && S_ISREG(old.st_mode);
  char *folder = folder_of(path), *target = realpath(path, NULL); // a link stays a link
  int error;
  if (exists && !ordinary) // such as /dev/stdout, which is not to be replaced
    error = write_and_close(scene, ".", fopen(path, "w"), false);
  else if (exists && access(path, W_OK) != 0)
    error = errno;
  else
    error = replace_file(scene, target ? target : path, folder, exists ? &old : NULL);
  if (error)
    add_error(problems, (Place){.file = path}, "cannot save: %s%s", strerror(error),
              ordinary ? "; the old file is as it was" : "");
  free(target);
  free(folder);
  return !error;
}
