// Autosave writes unsaved edits to the user's state folder, on its own thread.
//
//   unsaved-XXXXXX        the origin file: a letter for the kind of scene, then its path
//   unsaved-XXXXXX.yaml   the scene
//
// A window holds a lock on its origin file, and the system releases the lock however the window
// ends. So an origin file that can be locked marks lost work, and one that cannot belongs to an
// open window.
#include "base/os/clock.h"
#include "base/os/folder.h"
#include "ui/editor.h"

#include <errno.h>

// Writes are at least this many seconds apart, so that a large scene is not written all the time.
#define INTERVAL 1.0

#define ORIGIN_PREFIX "unsaved-"
#define ORIGIN_TEMPLATE ORIGIN_PREFIX "XXXXXX"

enum { NEW_SCENE = 'n', BUNDLED_SCENE = 'b', PLAIN_FILE = 'f' };

static AutosaveFile autosave_file_at(const char *origin_path, OsLockedFile *origin) {
  return (AutosaveFile){format_text("%s.yaml", origin_path), copy_text(origin_path), origin};
}

static void close_autosave_file(AutosaveFile *autosave_file, bool discard) {
  if (!autosave_file->origin_path) return;
  if (discard) remove(autosave_file->scene_path), remove(autosave_file->origin_path);
  os_unlock_file(autosave_file->origin);
  free(autosave_file->scene_path);
  free(autosave_file->origin_path);
  *autosave_file = (AutosaveFile){0};
}

// ---- Writing ------------------------------------------------------------------------------------

static bool open_own_autosave_file(AutosaveFile *autosave_file) {
  char *folder = os_state_folder(), *path = os_join_path(folder, ORIGIN_TEMPLATE);
  OsLockedFile *origin = os_make_folders(folder) ? os_create_locked_file(path) : NULL;
  if (origin) *autosave_file = autosave_file_at(path, origin);
  free(folder);
  free(path);
  return origin != NULL;
}

// The path is made absolute, because the next window may start in another folder.
static bool write_origin(OsLockedFile *origin, const Scene *scene) {
  char *folder = has_own_file(scene) ? os_real_path(".") : NULL;
  char *path = folder ? os_join_path(folder, scene->path) : copy_text(scene->path);
  int kind = scene->bundled ? BUNDLED_SCENE : PLAIN_FILE;
  char *text = format_text("%c%s", path ? kind : NEW_SCENE, path ? path : "");
  bool written = os_write_locked_file(origin, text);
  free(text);
  free(path);
  free(folder);
  return written;
}

static void *write_autosave_file(void *argument) {
  Autosave *autosave = argument;
  save_scene(autosave->scene, autosave->own.scene_path, &autosave->diagnostics);
  free_scene(autosave->scene);
  atomic_store(&autosave->written, true);
  return NULL;
}

static void warn_once(Sandbox *sandbox, const char *reason) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  if (!autosave->warned)
    sandbox_notify(sandbox, GUI_WARNING, "Autosave failed, so a crash would lose your edits: %s",
                   reason);
  autosave->warned = true;
}

static void start_writing(Sandbox *sandbox) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  autosave->revision = sandbox->editor->document.revision;
  if ((!autosave->own.origin_path && !open_own_autosave_file(&autosave->own)) ||
      !write_origin(autosave->own.origin, sandbox->scene)) {
    warn_once(sandbox, strerror(errno));
    return;
  }
  autosave->scene = copy_scene(sandbox->scene);
  autosave->scene->camera = present_camera(sandbox);
  atomic_store(&autosave->written, false);
  autosave->writing = pthread_create(&autosave->thread, NULL, write_autosave_file, autosave) == 0;
  if (!autosave->writing) write_autosave_file(autosave);
}

static void finish_writing(Sandbox *sandbox) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  if (autosave->writing) {
    pthread_join(autosave->thread, NULL);
    autosave->earliest = os_now() + INTERVAL;
  }
  autosave->writing = false;
  if (autosave->diagnostics.errors) warn_once(sandbox, autosave->diagnostics.items[0].text);
  free_diagnostics(&autosave->diagnostics);
}

void update_autosave(Sandbox *sandbox) {
  const Document *document = &sandbox->editor->document;
  Autosave *autosave = &sandbox->editor->files.autosave;
  if (autosave->writing && !atomic_load(&autosave->written)) return;
  finish_writing(sandbox);
  if (!is_unsaved(sandbox))
    close_autosave_file(&autosave->own, true);
  else if (autosave->revision != document->revision && !document->undo.open &&
           os_now() >= autosave->earliest)
    start_writing(sandbox);
}

void finish_autosave(Sandbox *sandbox) {
  Files *files = &sandbox->editor->files;
  bool keep = is_unsaved(sandbox) && !files->dropping_edits;
  finish_writing(sandbox);
  if (keep && files->autosave.revision != sandbox->editor->document.revision) {
    start_writing(sandbox);
    finish_writing(sandbox);
  }
  close_autosave_file(&files->autosave.own, !keep);
  close_autosave_file(&files->autosave.lost, false);
}

// ---- Recovering ---------------------------------------------------------------------------------

static bool is_origin_name(const char *name) {
  return strlen(name) == strlen(ORIGIN_TEMPLATE) &&
         strncmp(name, ORIGIN_PREFIX, strlen(ORIGIN_PREFIX)) == 0;
}

// Takes this autosave as the lost work if no window holds it and it is later than `newest`.
static void consider_autosave(Autosave *autosave, const char *path, double *newest) {
  // A process is not blocked by its own lock, and would lose it by opening the file again.
  if (same_text(path, autosave->own.origin_path)) return;
  OsLockedFile *origin = os_lock_file(path);
  if (!origin) return;
  AutosaveFile found = autosave_file_at(path, origin);
  OsFileInfo scene = os_file_info(found.scene_path);
  if (scene.kind == OS_MISSING || scene.modified <= *newest) {
    close_autosave_file(&found, scene.kind == OS_MISSING);
    return;
  }
  *newest = scene.modified;
  close_autosave_file(&autosave->lost, false);
  autosave->lost = found;
  os_read_locked_file(origin, autosave->lost_origin, sizeof autosave->lost_origin);
}

void look_for_lost_work(Sandbox *sandbox) {
  char *folder = os_state_folder();
  TextList names = {0};
  os_list_folder(folder, &names); // If the folder is missing, the list stays empty.
  double newest = 0;
  for (int i = 0; i < names.count; i++) {
    if (!is_origin_name(names.items[i])) continue;
    char *path = os_join_path(folder, names.items[i]);
    consider_autosave(&sandbox->editor->files.autosave, path, &newest);
    free(path);
  }
  free_text_list(&names);
  free(folder);
}

static const char *lost_path(const Autosave *autosave) {
  return strlen(autosave->lost_origin) > 1 ? autosave->lost_origin + 1 : NULL;
}

const char *lost_work_name(const Autosave *autosave) {
  if (!autosave->lost.origin_path) return NULL;
  return lost_path(autosave) ? os_file_name(lost_path(autosave)) : "a new scene";
}

const char *lost_work_file(Autosave *autosave) { return autosave->lost.scene_path; }

void claim_lost_work(Sandbox *sandbox, Scene *scene) {
  Autosave *autosave = &sandbox->editor->files.autosave;
  free(scene->path);
  scene->path = copy_text(lost_path(autosave));
  scene->bundled = autosave->lost_origin[0] == BUNDLED_SCENE;
  finish_writing(sandbox);
  close_autosave_file(&autosave->own, true);
  // Taking over the old files means that the work is on disk at every moment.
  autosave->own = autosave->lost;
  autosave->lost = (AutosaveFile){0};
}

void release_lost_work(Sandbox *sandbox, bool discard) {
  close_autosave_file(&sandbox->editor->files.autosave.lost, discard);
  if (discard) look_for_lost_work(sandbox);
}
