// The chapters are not built into the program, so this looks for them near it.
#include "ui/panels/chapter.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/pipe.h"
#include "ui/gui.h"

#include <stdlib.h>

// These are seen from the program's folder. The site comes first, because it shows the maths.
static const struct {
  const char *folder, *ending;
} places[] = {
    {"web/course", "html"},                // in the build folder, after `make course`
    {"../docs/course", "md"},              // in the source
    {"../share/topple/docs/course", "md"}, // after `make install`
    {"docs/course", "md"},
};

// Returns a path for free(), or NULL. Where the system does not tell the program's folder, the
// current one stands for it.
static char *find_chapter(const char *name) {
  char *program = os_real_path("/proc/self/exe"), *found = NULL;
  char *folder = os_folder_of(program ? program : "topple");
  for (size_t i = 0; i < sizeof places / sizeof *places && !found; i++) {
    char *path = format_text("%s%s/%s.%s", folder, places[i].folder, name, places[i].ending);
    if (os_file_exists(path)) found = os_real_path(path);
    free(path);
  }
  free(folder);
  free(program);
  return found;
}

void open_chapter(Sandbox *sandbox, const char *name) {
  char *path = find_chapter(name);
  if (!path) {
    sandbox_notify(sandbox, GUI_WARNING,
                   "The course is not installed here. This chapter is docs/course/%s.md in "
                   "Topple's source.",
                   name);
    return;
  }
  FILE *opener = os_open_pipe(OS_OPEN_DOCUMENT, path);
  if (opener && os_close_pipe(opener))
    sandbox_notify(sandbox, GUI_TEXT, "Opening %s", path);
  else
    sandbox_notify(sandbox, GUI_WARNING, "Topple cannot open it for you. The chapter is %s", path);
  free(path);
}
